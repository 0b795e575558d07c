package httpd

import (
	"context"
	"mime"
	"net/http"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/web"
)

// Request is a request that has passed its route's checks.
type Request struct {
	*http.Request
	// User is the zero value for a stranger.
	User account.User
	// Ban is that of a browser whose User is marked Banned.
	Ban    account.Ban
	access Access
	router *Router
	reply  *reply
	// secret is that of the token or the session, and session the cookie that holds a session of this server, if any.
	secret  string
	session *http.Cookie
}

type requestKey struct{}

func (r *Router) newRequest(w http.ResponseWriter, incoming *http.Request) *Request {
	req := &Request{router: r, reply: &reply{ResponseWriter: w}}
	req.Request = incoming.WithContext(context.WithValue(incoming.Context(), requestKey{}, req))
	return req
}

// From gives the request that a handler's context belongs to.
func From(ctx context.Context) *Request {
	req, _ := ctx.Value(requestKey{}).(*Request)
	return req
}

// Language is the one chosen on the site, or else the browser's.
func (req *Request) Language() web.Language {
	return web.ChooseLanguage(req.cookie("lang"), req.Header.Get("Accept-Language"))
}

// T translates a key, with parameters given as name, value, name, value…
func (req *Request) T(key string, pairs ...any) string {
	site, err := req.router.config.Site()
	if err != nil {
		return key
	}
	return site.Messages.T(req.Language(), key, pairs...)
}

func (req *Request) cookie(name string) string {
	if cookie, err := req.Cookie(name); err == nil {
		return cookie.Value
	}
	return ""
}

// Attach makes the browser save the reply under a name, which may hold any character.
func Attach(w http.ResponseWriter, filename string) {
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": filename}))
}

// reply notes the status once it is sent, after which an error can no longer be answered.
type reply struct {
	http.ResponseWriter
	status int
}

func (r *reply) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

func (r *reply) Write(content []byte) (int, error) {
	if r.status == 0 {
		r.status = http.StatusOK
	}
	// It fails only on a connection that is gone, as the write then does.
	_ = http.NewResponseController(r.ResponseWriter).SetWriteDeadline(transferDeadline(int64(len(content))))
	return r.ResponseWriter.Write(content)
}

// Unwrap lets sockets and deadlines reach the connection.
func (r *reply) Unwrap() http.ResponseWriter { return r.ResponseWriter }
