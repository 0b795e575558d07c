package servertest

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"testing"

	"github.com/coder/websocket"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/httpd"
)

// Client is one browser. It keeps cookies, and follows no redirection.
type Client struct {
	User account.User
	// Header goes with every request.
	Header http.Header
	HTTP   *http.Client
	URL    string
}

// Reply is a whole answer.
type Reply struct {
	Status int
	// Code is that of a refusal.
	Code   string
	Body   string
	Header http.Header
}

// Stranger gives a browser that has never been here.
func (s *Server) Stranger() *Client {
	jar, _ := cookiejar.New(nil) // it cannot fail without options
	return &Client{Header: http.Header{}, URL: s.URL, HTTP: &http.Client{
		Transport: s.transport, Jar: jar,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// As gives a new browser with a session of that user.
func (s *Server) As(tb testing.TB, user account.User) *Client {
	tb.Helper()
	secret := must.Get(s.App.Accounts.OpenSession(tb.Context(), user.ID))
	address := must.Get(url.Parse(s.URL))
	client := s.Stranger()
	client.User = user
	client.HTTP.Jar.SetCookies(address, []*http.Cookie{{Name: httpd.SessionCookie, Value: secret}})
	return client
}

// Do makes a request. A body of []byte or string goes as it is, and any other but nil as JSON.
// It is labelled as JSON unless Header says otherwise.
func (c *Client) Do(tb testing.TB, method, path string, body any) Reply {
	tb.Helper()
	request := must.Get(http.NewRequestWithContext(tb.Context(), method, c.URL+path, bytes.NewReader(encode(tb, body))))
	request.Header.Set("Content-Type", "application/json")
	maps.Copy(request.Header, c.Header)
	response, err := c.HTTP.Do(request)
	must.Succeed(tb, err)
	defer response.Body.Close()
	return readReply(tb, response)
}

// OK makes a request that must succeed.
func (c *Client) OK(tb testing.TB, method, path string, body any) Reply {
	tb.Helper()
	reply := c.Do(tb, method, path, body)
	if reply.Status >= http.StatusMultipleChoices {
		tb.Fatalf("%s %s: %d %.300s", method, path, reply.Status, reply.Body)
	}
	return reply
}

// Refused makes a request that must fail with that code.
func (c *Client) Refused(tb testing.TB, code, method, path string, body any) Reply {
	tb.Helper()
	reply := c.Do(tb, method, path, body)
	if reply.Code != code {
		tb.Errorf("%s %s: want %s, got %d %.300s", method, path, code, reply.Status, reply.Body)
	}
	return reply
}

// Ask makes a request that must succeed, and decodes the reply.
func Ask[T any](tb testing.TB, c *Client, method, path string, body any) (reply T) {
	tb.Helper()
	c.OK(tb, method, path, body).Into(tb, &reply)
	return reply
}

// Create posts a request that must succeed, and gives the id of what it made.
func (c *Client) Create(tb testing.TB, path string, body any) (id string) {
	tb.Helper()
	return Ask[struct{ ID string }](tb, c, "POST", path, body).ID
}

// NewToken gives the secret of a new API token.
func (c *Client) NewToken(tb testing.TB, label string) string {
	tb.Helper()
	return Ask[struct{ Secret string }](tb, c, "POST", "/api/me/tokens", map[string]string{"label": label}).Secret
}

// Tab follows the socket of a match or a replay.
func (c *Client) Tab(tb testing.TB, path string) *probetest.Tab {
	tb.Helper()
	return probetest.Open(tb, func() string { return c.URL + path }, websocket.DialOptions{HTTPClient: c.HTTP})
}

// Seat opens the client's socket to a match.
func (c *Client) Seat(tb testing.TB, match string) *probetest.Tab {
	tb.Helper()
	return c.Tab(tb, "/api/matches/"+match+"/socket")
}

// Dial opens a WebSocket until the end of the test.
func (c *Client) Dial(tb testing.TB, path string) *websocket.Conn {
	tb.Helper()
	socket, reply := c.TryDial(tb, path)
	if socket == nil {
		tb.Fatalf("socket %s: %d %.300s", path, reply.Status, reply.Body)
	}
	return socket
}

// TryDial is Dial, but gives a nil socket if the server refuses.
func (c *Client) TryDial(tb testing.TB, path string) (*websocket.Conn, Reply) {
	tb.Helper()
	socket, response, err := websocket.Dial(tb.Context(), c.URL+path, &websocket.DialOptions{HTTPClient: c.HTTP, HTTPHeader: c.Header}) //nolint:bodyclose // the library does
	if response == nil {
		tb.Fatal(err)
	}
	if err != nil {
		return nil, readReply(tb, response)
	}
	socket.SetReadLimit(-1)
	tb.Cleanup(func() { _ = socket.CloseNow() })
	return socket, Reply{Status: response.StatusCode}
}

// Into decodes the body.
func (r Reply) Into(tb testing.TB, value any) {
	tb.Helper()
	if err := json.Unmarshal([]byte(r.Body), value); err != nil {
		tb.Fatalf("%v in %d %.300s", err, r.Status, r.Body)
	}
}

func encode(tb testing.TB, body any) []byte {
	tb.Helper()
	switch raw := body.(type) {
	case nil:
		return nil
	case []byte:
		return raw
	case string:
		return []byte(raw)
	}
	return must.Get(json.Marshal(body))
}

func readReply(tb testing.TB, response *http.Response) Reply {
	tb.Helper()
	body := must.Get(io.ReadAll(response.Body))
	var refusal struct{ Code string }
	if response.StatusCode >= http.StatusBadRequest {
		_ = json.Unmarshal(body, &refusal) // a page has no code
	}
	return Reply{Status: response.StatusCode, Code: refusal.Code, Body: string(body), Header: response.Header}
}
