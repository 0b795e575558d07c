package httpd_test

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/httpd"
)

type note struct {
	Text string `json:"text" maxLength:"10"`
}

func newRouter(t *testing.T, config httpd.Config) *httpd.Router {
	t.Helper()
	config.Log = slog.New(slog.DiscardHandler)
	r := must.Get(httpd.NewRouter(config))
	httpd.API(r, httpd.Route{Pattern: "POST /api/notes", Access: httpd.Public, MaxBody: 1 << 10},
		func(_ context.Context, _ account.User, in *struct{ Body note }) (note, error) {
			switch in.Body.Text {
			case "fail":
				return note{}, errors.New("secret cause")
			case "panic":
				panic("secret cause")
			}
			return in.Body, nil
		})
	r.Handle(httpd.Route{Pattern: "GET /link", Access: httpd.Public, Limit: httpd.Limit{Name: "links", Burst: 2, Every: time.Minute}},
		func(w http.ResponseWriter, req *httpd.Request) error {
			_, err := io.WriteString(w, r.Link(req.Request, "/here"))
			return err
		})
	return r
}

func TestBadRequestsGetACode(t *testing.T) {
	server := httptest.NewServer(newRouter(t, httpd.Config{Clock: clock.Stopped()}))
	defer server.Close()
	long := `{"text":"` + strings.Repeat("a", 2000) + `"}`
	for _, c := range []struct {
		request string
		body    io.Reader
		status  int
		want    string
	}{
		{"POST /api/notes", strings.NewReader(`{"text":"\\u0000"}`), 200, `u0000`},
		{"POST /api/notes", strings.NewReader(`{"text":"\\\u0000"}`), 422, `NUL`},
		{"POST /api/notes", strings.NewReader(`{"text":"secret and long"}`), 422, `body.text: expected length`},
		{"POST /api/notes", strings.NewReader(`{"text":`), 422, `"invalidRequest"`},
		{"POST /api/notes", strings.NewReader(`{"text":"a","TEXT":"secret and long"}`), 422, `a key is given twice`},
		{"POST /api/notes", nil, 422, `body is required`},
		{"POST /api/notes", strings.NewReader(long), 413, `the limit is 1 kB`},
		{"POST /api/notes", io.MultiReader(strings.NewReader(long)), 413, `the limit is 1 kB`}, // of unknown length
		{"POST /api/notes", strings.NewReader(`{"text":"fail"}`), 500, `"internal"`},
		{"POST /api/notes", strings.NewReader(`{"text":"panic"}`), 500, `"internal"`},
		{"GET /api/notes", nil, 405, `"wrongMethod"`},
		{"GET /api/nothing", nil, 404, `"notFound"`},
		{"GET /api/%ff", nil, 422, `not UTF-8`},
		{"GET /link?a=%zz&b=%00", nil, 422, `not UTF-8`},
		{"GET /api/openapi.json", nil, 200, `"operationId":"post-notes"`},
	} {
		method, path, _ := strings.Cut(c.request, " ")
		request, _ := http.NewRequestWithContext(t.Context(), method, server.URL+path, c.body)
		reply, err := server.Client().Do(request)
		must.Succeed(t, err)
		body, _ := io.ReadAll(reply.Body)
		reply.Body.Close()
		if reply.StatusCode != c.status || !strings.Contains(string(body), c.want) || strings.Contains(string(body), "secret") {
			t.Errorf("%s: got %d %.200s, want %d %s", c.request, reply.StatusCode, body, c.status, c.want)
		}
		if !strings.HasPrefix(reply.Header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s has no content policy", c.request)
		}
	}
}

// getLink calls the router directly, with no network, as if from that address.
func getLink(r *httpd.Router, peer string, headers ...string) *httptest.ResponseRecorder {
	request, reply := httptest.NewRequest(http.MethodGet, "http://club.example/link", nil), httptest.NewRecorder()
	request.RemoteAddr = netip.AddrPortFrom(netip.MustParseAddr(peer), 1000).String()
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	r.ServeHTTP(reply, request)
	return reply
}

func TestLimitsCountEachClientAndTrustOnlyNamedProxies(t *testing.T) {
	now := clock.Stopped()
	r := newRouter(t, httpd.Config{Clock: now, TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}})
	for i, c := range []struct {
		wait            time.Duration
		peer, forwarded string
		retryAfter      string
	}{
		{0, "192.0.2.1", "", ""},
		{0, "10.0.0.1", "192.0.2.1, 10.0.0.2", ""},
		{0, "192.0.2.1", "192.0.2.77", "60"},
		{15 * time.Second, "10.0.0.1", "192.0.2.77, 192.0.2.1", "45"},
		{0, "10.0.0.1", "192.0.2.2", ""},
		{45 * time.Second, "192.0.2.1", "", ""},
		{0, "192.0.2.1", "", "60"},
		{0, "2001:db8::1", "", ""},
		{0, "2001:db8::2", "", ""},
		{0, "2001:db8::3", "", "60"},
		{0, "2001:db8:1::3", "", ""},
	} {
		now.Advance(c.wait)
		reply := getLink(r, c.peer, "X-Forwarded-For", c.forwarded)
		if got := reply.Header().Get("Retry-After"); got != c.retryAfter || (got == "") != (reply.Code == http.StatusOK) {
			t.Errorf("request %d: %d, retry after %q, want %q", i, reply.Code, got, c.retryAfter)
		}
	}
}

func TestLinksAreThoseThatOthersCanOpen(t *testing.T) {
	proxied := newRouter(t, httpd.Config{Clock: clock.Stopped(), TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.1/32")}})
	public := newRouter(t, httpd.Config{Clock: clock.Stopped(), PublicURL: "https://play.example"})
	for want, reply := range map[string]*httptest.ResponseRecorder{
		"http://club.example/here":  getLink(proxied, "192.0.2.1", "X-Forwarded-Proto", "https"),
		"https://club.example/here": getLink(proxied, "10.0.0.1", "X-Forwarded-Proto", "https"),
		"https://play.example/here": getLink(public, "192.0.2.1", "Upgrade", "websocket", "Origin", "https://play.example"),
	} {
		if got := reply.Body.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestLargeRepliesAreCompressed(t *testing.T) {
	r := newRouter(t, httpd.Config{Clock: clock.Stopped()})
	httpd.API(r, httpd.Route{Pattern: "GET /api/long", Access: httpd.Public}, func(context.Context, account.User, *httpd.None) (note, error) {
		return note{strings.Repeat("long ", 10_000)}, nil
	})
	request, reply := httptest.NewRequest(http.MethodGet, "/api/long", nil), httptest.NewRecorder()
	request.Header.Set("Accept-Encoding", "gzip")
	r.ServeHTTP(reply, request)
	if reply.Header().Get("Content-Encoding") != "gzip" || reply.Body.Len() > 1000 {
		t.Errorf("%d bytes, with %v", reply.Body.Len(), reply.Header())
	}
}

func TestARouteMustStateItsAccess(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("the route was mounted")
		}
	}()
	newRouter(t, httpd.Config{}).Handle(httpd.Route{Pattern: "GET /open"}, nil)
}
