// Package httpd serves the API, the pages and the sockets. Each area mounts its own routes from a
// package below this one; every route states who may call it, and the router sees to the rest.
package httpd

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/web"
)

const (
	// DefaultMaxBody is the size limit of a request's body, in bytes, where its route sets none.
	DefaultMaxBody = 64 << 10
	compressFrom   = 16 << 10
	// A body has bodyGrace to travel, either way, and more in proportion to its size.
	bodyGrace             = 30 * time.Second
	slowestBytesPerSecond = 32 << 10
)

// Route declares one address.
type Route struct {
	// Pattern is a method and a path, as for http.ServeMux.
	Pattern string
	Access  Access
	// Limit, if set, applies on top of the one that all routes share.
	Limit Limit
	// Summary describes the route in the OpenAPI document.
	Summary string
	// MaxBody replaces DefaultMaxBody.
	MaxBody int64
	// Upload is set on a route of the API whose handler reads the body itself.
	Upload Upload
	// Status replaces 200 in a reply of the API.
	Status int
}

// Upload is the media type under which the OpenAPI document lists a body that is not JSON.
type Upload string

// The kinds of upload.
const (
	RawFile   Upload = "application/octet-stream"
	FilesForm Upload = "multipart/form-data"
)

// Config is what a router stands on. Without Accounts and Site it serves only public, plain routes.
type Config struct {
	Accounts *account.Service
	Site     web.Source
	Clock    clock.Clock
	Log      *slog.Logger
	// PublicURL is the address to share, without a final slash. If empty, a request's own is used.
	PublicURL string
	// TrustedProxies may say whose request they pass on.
	TrustedProxies []netip.Prefix
	Admission      Admission
	// SchemaNames gives the published name of each type that the code calls otherwise.
	SchemaNames map[string]string
}

// Router is the server's handler. Mount every route before it serves.
type Router struct {
	config  Config
	mux     *http.ServeMux
	api     huma.API
	origins *http.CrossOriginProtection
	limiter *limiter
	routes  []Route
	// compressing is mux, with large pages and API replies compressed.
	compressing http.Handler
}

// NewRouter gives a router that serves the assets and the OpenAPI document.
func NewRouter(config Config) (*Router, error) {
	r := &Router{config: config, mux: http.NewServeMux(), origins: http.NewCrossOriginProtection(), limiter: newLimiter(config.Clock)}
	if config.PublicURL != "" {
		if err := r.origins.AddTrustedOrigin(config.PublicURL); err != nil {
			return nil, err
		}
	}
	compress, err := gzhttp.NewWrapper(gzhttp.MinSize(compressFrom), gzhttp.EnableZstd(false),
		gzhttp.CompressionLevel(gzip.BestSpeed), gzhttp.ContentTypes([]string{"text/html", "application/json"}))
	if err != nil {
		return nil, err
	}
	r.compressing = compress(r.mux)
	r.mountAPI()
	if config.Site != nil {
		r.Handle(Route{Pattern: "GET /assets/{file}", Access: Anonymous}, r.serveAsset)
	}
	return r, nil
}

// Handle mounts a route that writes its own reply. An error is answered if nothing was written yet.
func (r *Router) Handle(route Route, handle func(w http.ResponseWriter, req *Request) error) {
	if strings.Contains(route.Pattern, " /api/") {
		r.document(route)
	}
	r.mount(route, handle)
}

func (r *Router) mount(route Route, handle func(w http.ResponseWriter, req *Request) error) {
	if route.Access == "" || !strings.Contains(route.Pattern, " /") {
		panic(fmt.Sprintf("route %q needs a method and an access level", route.Pattern))
	}
	r.routes = append(r.routes, route)
	r.mux.HandleFunc(route.Pattern, func(w http.ResponseWriter, incoming *http.Request) {
		req := r.newRequest(w, incoming)
		req.access = r.config.Admission.tighten(route.Access)
		defer req.recoverPanic()
		err := r.admit(route, req)
		if err == nil {
			err = handle(req.reply, req)
		}
		if err != nil {
			req.fail(err)
		}
	})
}

// Routes lists what is mounted.
func (r *Router) Routes() []Route { return slices.Clone(r.routes) }

// admit runs every check that stands between a request and its handler.
func (r *Router) admit(route Route, req *Request) error {
	if err := r.checkOrigin(req.Request); err != nil {
		return err
	}
	if route.Access != Anonymous {
		if err := r.count(req); err != nil {
			return err
		}
	}
	if err := cmp.Or(req.checkPlayer(), req.access.check(req.User)); errors.Is(err, account.ErrBanned) {
		return account.BanError{Ban: req.Ban}
	} else if err != nil {
		return err
	}
	if err := req.Spend(route.Limit); err != nil {
		return err
	}
	return req.boundBody(cmp.Or(route.MaxBody, DefaultMaxBody))
}

// count identifies the caller and counts the request, by address if its credential is refused.
func (r *Router) count(req *Request) error {
	refused := r.identify(req)
	return cmp.Or(req.Spend(Requests), refused)
}

func (req *Request) boundBody(limit int64) error {
	if req.ContentLength == 0 {
		return nil
	}
	if req.ContentLength > limit {
		return &http.MaxBytesError{Limit: limit}
	}
	req.Body = http.MaxBytesReader(req.reply.ResponseWriter, req.Body, limit)
	return http.NewResponseController(req.reply).SetReadDeadline(transferDeadline(limit))
}

func transferDeadline(bytes int64) time.Time {
	return time.Now().Add(bodyGrace + time.Duration(bytes/slowestBytesPerSecond)*time.Second)
}

func (req *Request) recoverPanic() {
	switch cause := recover(); cause {
	case nil:
	case http.ErrAbortHandler:
		panic(cause)
	default:
		req.fail(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
	}
}

func (r *Router) ServeHTTP(w http.ResponseWriter, incoming *http.Request) {
	protect(w.Header())
	// After the handler, net/http sends what is left of the reply and reads what is left of the body.
	defer func() { _ = http.NewResponseController(w).SetWriteDeadline(transferDeadline(DefaultMaxBody)) }()
	if incoming.ContentLength != 0 {
		_ = http.NewResponseController(w).SetReadDeadline(transferDeadline(DefaultMaxBody))
	}
	if err := checkAddress(incoming); err != nil {
		r.newRequest(w, incoming).fail(err)
		return
	}
	if _, pattern := r.mux.Handler(incoming); pattern != "" && incoming.Header.Get("Upgrade") != "" {
		r.mux.ServeHTTP(w, incoming)
		return
	} else if pattern != "" {
		r.compressing.ServeHTTP(w, incoming)
		return
	}
	req := r.newRequest(w, incoming)
	if allowed := r.methodsAt(incoming); len(allowed) > 0 {
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		req.fail(errWrongMethod)
		return
	}
	if err := r.count(req); errors.Is(err, ErrRateLimited) {
		req.fail(err)
		return
	}
	req.fail(ErrNotFound)
}

func (r *Router) methodsAt(incoming *http.Request) []string {
	probe := incoming.Clone(incoming.Context())
	return slices.DeleteFunc([]string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}, func(method string) bool {
		probe.Method = method
		_, pattern := r.mux.Handler(probe)
		return pattern == ""
	})
}

func (r *Router) serveAsset(w http.ResponseWriter, req *Request) error {
	site, err := r.config.Site()
	if err == nil && !site.ServeAsset(w, req.Request) {
		return ErrNotFound
	}
	return err
}
