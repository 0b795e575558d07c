package matchweb

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/bounded"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/match/protocol"
)

const (
	maxMessageBytes = 64 << 10
	maxBacklog      = 1024
	maxBacklogBytes = 32 << 20
	// A client that says nothing for quietLimit is pinged, and has as long again to answer.
	quietLimit = 5 * time.Second
	// Shorter messages do not repay the work of compressing them.
	compressAbove     = 384
	messagesPerSecond = 100
	messageBurst      = 300
	longestType       = 32
)

// socket is the WebSocket of one player, spectator or replay viewer. It implements protocol.Peer.
type socket struct {
	conn *websocket.Conn
	// queue ends with a nil message when the socket should close.
	queue       chan []byte
	queuedBytes atomic.Int64
	finish      sync.Once
	heard       atomic.Bool
	// time is that of its limits.
	time clock.GameTime
	// stop ends the connection at once.
	stop   context.CancelFunc
	writer sync.WaitGroup
}

// accept upgrades a request. It gives nil if it has answered that it cannot; otherwise the caller
// must call read or refuse. The context ends with the connection.
func accept(w http.ResponseWriter, req *httpd.Request) (*socket, context.Context) {
	options := websocket.AcceptOptions{CompressionMode: websocket.CompressionNoContextTakeover, CompressionThreshold: compressAbove}
	if asksCompact(req) {
		options.CompressionMode = websocket.CompressionDisabled
	}
	conn, err := httpd.Accept(w, req, &options)
	if err != nil {
		return nil, nil
	}
	conn.SetReadLimit(maxMessageBytes)
	ctx, stop := context.WithCancel(req.Context())
	s := &socket{conn: conn, queue: make(chan []byte, maxBacklog), stop: stop}
	context.AfterFunc(ctx, func() { _ = conn.CloseNow() })
	s.writer.Go(func() { s.write(ctx) })
	s.watch(ctx)
	if asksOther(req, "v", protocol.Version) || asksOther(req, "compact", protocol.CompactVersion) {
		s.refuse(ctx, protocol.BadVersion)
		return nil, nil
	}
	return s, ctx
}

// refuse says a last word, and returns when the connection has closed.
func (s *socket) refuse(ctx context.Context, farewell protocol.Message) {
	s.Finish(protocol.Encode(farewell))
	s.read(ctx, func(protocol.Request) {})
}

// Send implements protocol.Peer.
func (s *socket) Send(message []byte) {
	if s.queuedBytes.Add(int64(len(message))) > maxBacklogBytes {
		s.stop()
		return
	}
	select {
	case s.queue <- message:
	default:
		s.stop()
	}
}

// Finish implements protocol.Peer.
func (s *socket) Finish(message []byte) {
	s.finish.Do(func() {
		if message != nil {
			s.Send(message)
		}
		s.Send(nil)
	})
}

// Backlog implements protocol.Peer.
func (s *socket) Backlog() int { return len(s.queue) }

// Reads and writes take a context that never ends, which spares each a registration: closing the
// connection is what interrupts them.
func (s *socket) write(ctx context.Context) {
	defer s.stop()
	endless := context.WithoutCancel(ctx)
	for {
		select {
		case <-ctx.Done():
			return
		case message := <-s.queue:
			if message == nil {
				_ = s.conn.Close(websocket.StatusNormalClosure, "") // The client may have left first.
				return
			}
			s.queuedBytes.Add(-int64(len(message)))
			kind := websocket.MessageText
			if protocol.IsBinary(message) {
				kind = websocket.MessageBinary
			}
			if s.conn.Write(endless, kind, message) != nil {
				return
			}
		}
	}
}

// watch drops a connection that has died without a word.
func (s *socket) watch(ctx context.Context) {
	time.AfterFunc(quietLimit, func() {
		if !s.heard.Swap(false) {
			answering, cancel := context.WithTimeout(ctx, quietLimit)
			defer cancel()
			if s.conn.Ping(answering) != nil && !s.heard.Load() {
				s.stop()
			}
		}
		if ctx.Err() == nil {
			s.watch(ctx)
		}
	})
}

// read hands over each well-formed request but pings, and returns when the connection has closed.
func (s *socket) read(ctx context.Context, handle func(protocol.Request)) {
	defer s.writer.Wait()
	defer s.stop()
	endless, pace := context.WithoutCancel(ctx), rate.NewLimiter(messagesPerSecond, messageBurst)
	for ctx.Err() == nil {
		now := s.time.At(time.Now())
		if wait := pace.ReserveN(now, 1).DelayFrom(now); wait > 0 && clock.Sleep(ctx, wait) != nil {
			return
		}
		_, text, err := s.conn.Read(endless)
		if err != nil {
			return
		}
		s.heard.Store(true)
		var request protocol.Request
		err = cmp.Or(json.Unmarshal(text, &request), bounded.Limits{Bytes: maxMessageBytes}.Check(text))
		switch {
		case request.Type == "" || len(request.Type) > longestType:
			s.Finish(protocol.Encode(protocol.BadMessage))
		case err != nil || !request.WellFormed():
			s.Send(request.Refuse(protocol.BadRequest))
		case request.Type == protocol.Ping:
			s.Send(protocol.Encode(protocol.Pong{T: request.T}))
		default:
			handle(request)
		}
	}
}

// asksOther reports whether an address names another version than the one that is spoken.
func asksOther(req *httpd.Request, parameter string, spoken int) bool {
	version := req.URL.Query().Get(parameter)
	return version != "" && version != strconv.Itoa(spoken)
}

func asksCompact(req *httpd.Request) bool { return req.URL.Query().Get("compact") != "" }

// sideOf gives the side that an address asks for, if any.
func sideOf(req *httpd.Request) *game.Side {
	side, err := strconv.Atoi(req.URL.Query().Get("side"))
	if err != nil {
		return nil
	}
	return new(game.Side(side))
}
