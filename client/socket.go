package client

import (
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"strconv"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/rts"
)

const (
	pingPeriod = 2 * time.Second
	// patience is how many pings may go unanswered.
	patience       = 2
	networkTimeout = 10 * time.Second
	// inboxLength is how many messages may wait for a slow bot.
	inboxLength = 512
)

// connect plays through one socket, until the match ends or the socket fails.
func (p *player) connect(ctx context.Context) error {
	conn, err := p.dial(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = conn.CloseNow() }()
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()

	inbox := make(chan *message, inboxLength)
	var readErr error
	go func() {
		defer close(inbox)
		readErr = read(ctx, conn, inbox)
	}()
	pings := time.NewTicker(pingPeriod)
	defer pings.Stop()
	for unanswered := 0; p.outcome == nil && err == nil; {
		var requests []protocol.Request
		select {
		case m, open := <-inbox:
			if !open {
				return readErr
			}
			if m.Type == "pong" {
				unanswered = 0
			}
			requests, err = p.receive(m)
		case <-pings.C:
			unanswered++
			if unanswered > patience+1 {
				return errors.New("the server has stopped answering")
			}
			requests = []protocol.Request{{Type: protocol.Ping}}
		}
		if err == nil {
			err = p.send(ctx, conn, requests, len(inbox) == 0)
		}
	}
	if p.outcome != nil {
		return nil
	}
	return err
}

// send writes some requests and then, once the bot has caught up, the orders of its next turn.
func (p *player) send(ctx context.Context, conn *websocket.Conn, requests []protocol.Request, caughtUp bool) error {
	if caughtUp {
		orders, err := p.takeTurn()
		if err != nil {
			return err
		}
		requests = append(requests, orders...)
	}
	ctx, cancel := context.WithTimeout(ctx, networkTimeout)
	defer cancel()
	for _, request := range requests {
		if err := wsjson.Write(ctx, conn, request); err != nil {
			return err
		}
	}
	return nil
}

func (p *player) dial(ctx context.Context) (*websocket.Conn, error) {
	query := url.Values{"v": {strconv.Itoa(protocol.Version)}, "compact": {strconv.Itoa(protocol.CompactVersion)}, "client": {p.name}}
	if p.welcomes > 0 {
		query.Set("retry", "1")
	}
	ctx, cancel := context.WithTimeout(ctx, networkTimeout)
	defer cancel()
	address := p.client.server + "/api/matches/" + url.PathEscape(p.match) + "/socket?" + query.Encode()
	//nolint:bodyclose // The library does.
	conn, response, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: p.client.HTTP, HTTPHeader: p.client.header()})
	if err != nil && response != nil && response.Body != nil {
		return nil, refusalOf(response)
	}
	if err == nil {
		conn.SetReadLimit(maxReplyBytes)
	}
	return conn, err
}

func read(ctx context.Context, conn *websocket.Conn, inbox chan<- *message) error {
	var views rts.CompactReader
	for {
		_, data, err := conn.Read(ctx)
		if err != nil {
			return err
		}
		m, err := decode(data, &views)
		if err != nil {
			return err
		}
		select {
		case inbox <- m:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func decode(data []byte, views *rts.CompactReader) (*message, error) {
	m := new(message)
	if !protocol.IsBinary(data) {
		return m, json.Unmarshal(data, m)
	}
	head, body, err := protocol.ReadCompact(data)
	if err == nil {
		m.Type = "view"
		m.View, err = views.Read(head.Tick, head.Full, body)
	}
	return m, err
}
