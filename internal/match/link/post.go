package link

import (
	"bytes"
	"encoding/json"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
)

// burstGap is the least time between two bursts of messages to other processes.
const burstGap = 10 * time.Millisecond

// Post carries one process's commands, packets and news. What is for the process itself never
// reaches the bus. The rest leaves in order and in bursts, each of which costs the processes on its
// way one write and one wake-up. It is safe for concurrent use.
type Post struct {
	conn *nats.Conn
	self string

	ownNode atomic.Pointer[func(*Command)]
	ownHub  atomic.Pointer[func(Header, []byte)]

	mutex     sync.Mutex
	held      []letter
	lastBurst time.Time
}

type letter struct {
	subject string
	data    []byte
}

// OnCommand gives a node its commands until stop is called. Calls of handle may overlap, and must not block.
func (p *Post) OnCommand(handle func(*Command)) (stop func(), err error) {
	subscription, err := p.conn.Subscribe(commandSubject(p.self), func(message *nats.Msg) {
		var command Command
		if json.Unmarshal(message.Data, &command) == nil {
			handle(&command)
		}
	})
	if err != nil {
		return nil, fmt.Errorf("listening for commands: %w", err)
	}
	p.ownNode.Store(&handle)
	return func() {
		p.ownNode.Store(nil)
		_ = subscription.Unsubscribe() // It fails only if the connection is already closed.
	}, nil
}

// OnOwnPiece gives a hub the pieces from the node of its own process. Calls of handle may overlap,
// and must not block.
func (p *Post) OnOwnPiece(handle func(header Header, piece []byte)) { p.ownHub.Store(&handle) }

// Command gives one to a node. Nothing that it points to may change afterwards.
func (p *Post) Command(node string, command Command) {
	if handle := p.ownNode.Load(); node == p.self && handle != nil {
		(*handle)(&command)
	} else {
		p.sendJSON(commandSubject(node), command)
	}
}

// News reaches every hub, after all that was sent before it. It does not wait for a burst.
func (p *Post) News(news News) {
	p.sendJSON(NewsSubject, news)
	p.Flush()
}

func (p *Post) piece(hub string, header Header, piece []byte) {
	if handle := p.ownHub.Load(); hub == p.self && handle != nil {
		(*handle)(header, bytes.Clone(piece))
	} else {
		p.send(PacketSubject(hub), header.wrap(piece))
	}
}

func (p *Post) sendJSON(subject string, message any) {
	if data, err := json.Marshal(message); err == nil {
		p.send(subject, data)
	}
}

func (p *Post) send(subject string, data []byte) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.held = append(p.held, letter{subject, data})
	switch wait := burstGap - time.Since(p.lastBurst); {
	case wait <= 0:
		p.burst()
	case len(p.held) == 1:
		time.AfterFunc(wait, p.Flush)
	}
}

// Flush hands the bus all that is held.
func (p *Post) Flush() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.held) > 0 {
		p.burst()
	}
}

func (p *Post) burst() {
	for _, l := range p.held {
		_ = p.conn.Publish(l.subject, l.data) // It fails only while the bus is away, which is a loss like any other.
	}
	clear(p.held)
	p.held, p.lastBurst = p.held[:0], time.Now()
}
