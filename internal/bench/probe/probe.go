// Package probe is a bare client of the match socket, for tests and benches. It follows
// docs/protocol.md to the letter, knows no game, and hands over every message as it came.
package probe

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/parallel"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	pingPeriod = 2 * time.Second
	retryPause = 100 * time.Millisecond
)

// Message is any message of the server. Its type says which fields count.
type Message struct {
	Type      string               `json:"type"`
	Code      string               `json:"code"`
	Cause     string               `json:"cause"`
	Meta      map[string]string    `json:"meta"`
	N         int                  `json:"n"`
	Request   protocol.RequestType `json:"request"`
	Tick      game.Tick            `json:"tick"`
	Side      game.Side            `json:"side"`
	Full      bool                 `json:"full"`
	View      json.RawMessage      `json:"view"`
	Role      protocol.Role        `json:"role"`
	Seat      int                  `json:"seat"`
	NextOrder int                  `json:"nextOrder"`
	Resumed   bool                 `json:"resumed"`
	Table     *protocol.Table      `json:"table"`
	Outcome   *game.Outcome        `json:"outcome"`
	Phrase    string               `json:"phrase"`
	Text      string               `json:"text"`
	Names     []string             `json:"names"`
	Observer  bool                 `json:"observer"`
	Paused    bool                 `json:"paused"`
	Length    game.Tick            `json:"length"`
	Indexed   game.Tick            `json:"indexed"`
	// Compact takes the place of View in a view of that form.
	Compact []byte `json:"-"`
}

// Client is one seat or spectator. Its methods are safe for concurrent use.
type Client struct {
	// Address gives the socket's URL for each attempt, so that it may name another hub.
	Address func() string
	Dial    websocket.DialOptions
	// Compact asks for views in their compact form, as a browser does.
	Compact bool
	// Receive is called for every message but pongs, one at a time.
	Receive func(Message)
	// Skim, if set, sees each message's bytes first, and may return true to spare its decoding.
	Skim func(text []byte) bool

	mutex     sync.Mutex
	conn      *websocket.Conn
	welcomed  bool
	nextOrder int
	pending   []protocol.Request
}

// Run stays connected until the server's last message, which it gives, or until ctx ends.
func (c *Client) Run(ctx context.Context) (Message, error) {
	name := store.NewID()
	for {
		last, err := c.connect(ctx, name)
		if err == nil {
			return last, nil
		}
		if cause := clock.Sleep(ctx, retryPause); cause != nil {
			return Message{}, fmt.Errorf("%w, after: %w", cause, err)
		}
	}
}

func (c *Client) connect(ctx context.Context, name string) (Message, error) {
	address, err := url.Parse(c.Address())
	if err != nil {
		return Message{}, err
	}
	query := address.Query()
	query.Set("client", name)
	if c.Compact {
		query.Set("compact", strconv.Itoa(protocol.CompactVersion))
	}
	if c.welcomed {
		query.Set("retry", "1")
	}
	address.RawQuery = query.Encode()
	const dialTimeout = 5 * time.Second
	dialing, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	conn, _, err := websocket.Dial(dialing, address.String(), &c.Dial) //nolint:bodyclose // The library does.
	if err != nil {
		return Message{}, err
	}
	conn.SetReadLimit(-1)
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	defer c.use(nil)
	defer func() { _ = conn.CloseNow() }()
	pongs := make(chan struct{}, 1)
	go keepAlive(ctx, conn, pongs)
	return c.read(conn, pongs)
}

func keepAlive(ctx context.Context, conn *websocket.Conn, pongs <-chan struct{}) {
	defer func() { _ = conn.CloseNow() }()
	ticker := time.NewTicker(pingPeriod)
	defer ticker.Stop()
	for unanswered := 0; unanswered <= 2; {
		select {
		case <-ticker.C:
			unanswered++
			write(conn, protocol.Request{Type: protocol.Ping})
		case <-pongs:
			unanswered = 0
		case <-ctx.Done():
			return
		}
	}
}

func (c *Client) read(conn *websocket.Conn, pongs chan<- struct{}) (Message, error) {
	for {
		_, text, err := conn.Read(context.Background())
		if err != nil {
			return Message{}, err
		}
		if c.Skim != nil && c.Skim(text) {
			continue
		}
		message, err := decode(text)
		if err != nil {
			return Message{}, fmt.Errorf("the server sent a bad message: %w", err)
		}
		switch message.Type {
		case "pong":
			parallel.Offer(pongs, struct{}{})
			continue
		case "welcome":
			c.greet(conn, message)
		case "ack":
			c.acknowledge(message.N)
		}
		c.Receive(message)
		if message.Type == "end" || message.Type == "bye" {
			return message, nil
		}
	}
}

func decode(data []byte) (message Message, err error) {
	if !protocol.IsBinary(data) {
		err = json.Unmarshal(data, &message)
		return message, err
	}
	head, body, err := protocol.ReadCompact(data)
	return Message{Type: "view", Tick: head.Tick, Side: head.Side, Full: head.Full, Compact: body}, err
}

func (c *Client) use(conn *websocket.Conn) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.conn = conn
}

func (c *Client) greet(conn *websocket.Conn, welcome Message) {
	c.acknowledge(welcome.NextOrder - 1)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if !welcome.Resumed {
		c.pending, c.nextOrder = nil, welcome.NextOrder
	}
	c.conn, c.welcomed, c.nextOrder = conn, true, max(c.nextOrder, welcome.NextOrder)
	for _, order := range c.pending {
		write(conn, order)
	}
}

func (c *Client) acknowledge(upTo int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for len(c.pending) > 0 && c.pending[0].N <= upTo {
		c.pending = c.pending[1:]
	}
}

// Order gives an order and its number. It gives 0, and sends nothing, while the client is not connected.
func (c *Client) Order(order json.RawMessage) int {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.conn == nil {
		return 0
	}
	request := protocol.Request{Type: protocol.Order, N: c.nextOrder, Order: order}
	c.nextOrder++
	c.pending = append(c.pending, request)
	write(c.conn, request)
	return request.N
}

// Send writes any message as it is, if the client is connected.
func (c *Client) Send(message any) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.conn != nil {
		write(c.conn, message)
	}
}

// Cut drops the connection, which Run then opens again.
func (c *Client) Cut() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.conn != nil {
		_ = c.conn.CloseNow()
	}
}

func write(conn *websocket.Conn, message any) {
	if text, err := json.Marshal(message); err == nil {
		_ = conn.Write(context.Background(), websocket.MessageText, text) // The reader meets the same error.
	}
}

// Bearer gives the options of a client that signs in with a token.
func Bearer(token string) websocket.DialOptions {
	return websocket.DialOptions{HTTPHeader: http.Header{"Authorization": {"Bearer " + token}}}
}
