package soak

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"sync"

	"github.com/coder/websocket"

	"github.com/rejeu/rejeu/internal/store"
)

type object = map[string]any

// visit is one story being played. After its first error, every step does nothing.
type visit struct {
	*crowd
	ctx     context.Context
	err     error
	people  []*person
	readers sync.WaitGroup
}

func (v *visit) ok(err error) bool {
	if v.err == nil {
		v.err = err
	}
	return v.err == nil
}

func (v *visit) leave() {
	v.readers.Wait()
	for _, p := range v.people {
		p.http.CloseIdleConnections()
	}
}

// person is one browser.
type person struct {
	v       *visit
	http    *http.Client
	address string
}

func (v *visit) stranger() *person {
	jar, _ := cookiejar.New(nil) // it cannot fail without options
	p := &person{v: v, http: &http.Client{Jar: jar, Transport: &http.Transport{}}, address: v.newAddress()}
	v.people = append(v.people, p)
	return p
}

func (v *visit) guest() *person { return v.arrive("/api/guests", nil) }

func (v *visit) member() *person {
	return v.arrive("/api/accounts", object{"name": store.NewID(), "password": store.NewID()})
}

// arrive signs in, and follows the live socket as every page does.
func (v *visit) arrive(entrance string, body any) *person {
	p := v.stranger()
	p.call("POST", entrance, body, nil)
	if live := p.dial("/api/live"); live != nil {
		v.readers.Go(func() {
			for err := error(nil); err == nil; {
				_, _, err = live.Read(v.ctx)
			}
			_ = live.CloseNow() // the end of the visit has closed it
		})
	}
	return p
}

func (p *person) header() http.Header { return http.Header{"X-Forwarded-For": {p.address}} }

// call sends a body as JSON and decodes the reply. Either may be nil.
func (p *person) call(method, path string, body, reply any) {
	if p.v.err != nil {
		return
	}
	content, err := p.exchange(method, path, body)
	if err == nil && reply != nil {
		err = json.Unmarshal(content, reply)
	}
	if err != nil {
		p.v.ok(fmt.Errorf("%s %s: %w", method, path, err))
	}
}

func (p *person) exchange(method, path string, body any) (content []byte, err error) {
	if body != nil {
		if content, err = json.Marshal(body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(p.v.ctx, method, p.v.server.URL()+path, bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	request.Header = p.header()
	request.Header.Set("Content-Type", "application/json")
	response, err := p.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if content, err = io.ReadAll(response.Body); err == nil && response.StatusCode >= http.StatusBadRequest {
		err = fmt.Errorf("%s: %.200s", response.Status, content)
	}
	return content, err
}

func (p *person) get(paths ...string) {
	for _, path := range paths {
		p.call("GET", path, nil, nil)
	}
}

func (p *person) create(path string, body any) string {
	var created struct{ ID string }
	p.call("POST", path, body, &created)
	return created.ID
}

func (p *person) dialOptions() websocket.DialOptions {
	return websocket.DialOptions{HTTPClient: p.http, HTTPHeader: p.header(), CompressionMode: websocket.CompressionContextTakeover}
}

func (p *person) dial(path string) *websocket.Conn {
	if p.v.err != nil {
		return nil
	}
	socket, _, err := websocket.Dial(p.v.ctx, p.v.server.URL()+path, new(p.dialOptions())) //nolint:bodyclose // the library does
	p.v.ok(err)
	return socket
}

// fallSilent opens a socket, then neither reads nor writes, like a laptop that was shut.
func (p *person) fallSilent(path string) {
	if socket := p.dial(path); socket != nil {
		p.v.keepSilent(socket)
	}
}
