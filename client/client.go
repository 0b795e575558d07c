// Package client lets a Go program play Moat on a Rejeu server. It signs in with an API token,
// joins or starts a match, keeps the picture up to date, and reconnects by itself without losing
// or doubling an order. docs/sdk.md shows it at work.
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	callTimeout   = 30 * time.Second
	maxReplyBytes = 16 << 20
)

// Client is one account on one server. It is safe for concurrent use.
type Client struct {
	// HTTP makes the requests and opens the sockets. Nil is http.DefaultClient.
	HTTP   *http.Client
	server string
	token  string
}

// New makes a client for a server's address, such as "http://127.0.0.1:8080". Tokens are made on
// the server's account page.
func New(server, token string) (*Client, error) {
	address, err := url.Parse(server)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, fmt.Errorf("the server's address %q must look like http://HOST:PORT", server)
	}
	token = strings.TrimSpace(token)
	if token == "" {
		return nil, fmt.Errorf("no API token: make one at %s", address.JoinPath("account"))
	}
	return &Client{server: strings.TrimSuffix(server, "/"), token: token}, nil
}

// Error is a refusal by the server.
type Error struct {
	// Code is stable, such as "lobbyFull" or "replaced".
	Code    string `json:"code"`
	Message string `json:"message"`
	// Cause may say more: a match that is "setAside" is "damaged" if the server's storage lost part of it.
	Cause string `json:"cause,omitempty"`
	// Status is that of HTTP, and 0 when a socket was told to go.
	Status int `json:"-"`
}

func (e *Error) Error() string { return fmt.Sprintf("%s (%s)", e.Message, e.Code) }

// lasting reports whether asking again would get the same answer.
func (e *Error) lasting() bool {
	return e.Status < http.StatusInternalServerError && e.Status != http.StatusTooManyRequests
}

func (c *Client) header() http.Header { return http.Header{"Authorization": {"Bearer " + c.token}} }

// Call makes any request of the API, which /api/openapi.json describes. It sends body as JSON and
// decodes the answer into reply; either may be nil. A refusal is an *Error.
func (c *Client) Call(ctx context.Context, method, path string, body, reply any) error {
	return c.request(ctx, method, path, body, func(answer io.Reader) error {
		if reply == nil {
			return nil
		}
		return json.NewDecoder(answer).Decode(reply)
	})
}

// Replay gives the replay file of a match that is over.
func (c *Client) Replay(ctx context.Context, match string) (file []byte, err error) {
	err = c.request(ctx, http.MethodGet, "/api/replays/"+url.PathEscape(match)+"/file", nil, func(answer io.Reader) (err error) {
		file, err = io.ReadAll(answer)
		return err
	})
	return file, err
}

func (c *Client) request(ctx context.Context, method, path string, body any, read func(io.Reader) error) (err error) {
	var content bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&content).Encode(body); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	defer func() {
		// net/http gives the context's cause, which need not be its error.
		if err != nil && ctx.Err() != nil && !errors.Is(err, ctx.Err()) {
			err = fmt.Errorf("%w: %w", ctx.Err(), err)
		}
	}()
	request, err := http.NewRequestWithContext(ctx, method, c.server+path, &content)
	if err != nil {
		return err
	}
	request.Header = c.header()
	request.Header.Set("Content-Type", "application/json")
	response, err := cmp.Or(c.HTTP, http.DefaultClient).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return refusalOf(response)
	}
	return read(io.LimitReader(response.Body, maxReplyBytes))
}

func refusalOf(response *http.Response) *Error {
	refusal := &Error{Code: "http", Message: response.Status, Status: response.StatusCode}
	// A proxy's page is no JSON, and the status then says it all.
	_ = json.NewDecoder(io.LimitReader(response.Body, maxReplyBytes)).Decode(refusal)
	return refusal
}
