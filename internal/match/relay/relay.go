// Package relay joins the sockets of one hub to the nodes that hold their matches.
//
// It keeps nothing that matters. When a match changes owner, or a packet is lost, it attaches the
// sockets again, drops deltas until each has had a full view, and repeats the orders that have no
// acknowledgement.
package relay

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/rejeu/rejeu/internal/base/parallel"
	"github.com/rejeu/rejeu/internal/match/bus"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/protocol"
)

const (
	supervisionPeriod = 100 * time.Millisecond
	// silenceLimit is more than two of a node's keep-alives.
	silenceLimit = 2500 * time.Millisecond
	// quietMove is how long a match may be between owners before its players are told.
	quietMove     = 500 * time.Millisecond
	longestRetry  = 2 * time.Second
	inboundLength = 16384
)

// ErrStorage is the error of Locate that players are told of.
var ErrStorage = errors.New("storage is unavailable")

// Location is where a match plays or, with Farewell, the last message of one that never will again.
type Location struct {
	Node     string
	Epoch    int
	Farewell protocol.Message
}

// Config is what a relay is made of.
type Config struct {
	Bus    *bus.Bus
	Roster *link.Roster
	// Locate finds a match an owner if it has none. It must return in bounded time.
	Locate func(ctx context.Context, match string) (Location, error)
	// OnNews must not block.
	OnNews  func(link.News)
	Log     *slog.Logger
	Metrics prometheus.Registerer
}

// Relay is safe for concurrent use.
type Relay struct {
	Config
	// inbound takes the packets of other processes and news alike, so that the end of a match follows its last view.
	inbound chan *nats.Msg
	wake    chan struct{}
	gaps    prometheus.Counter
	sockets prometheus.Gauge

	mutex      sync.Mutex
	channels   map[string]*channel
	lastSocket link.SocketID
}

// channel is one match, as seen from this hub.
type channel struct {
	id      string
	sockets map[link.SocketID]*Socket
	// node is empty while the match has no known owner.
	node     string
	epoch    int
	receiver link.Receiver

	lastHeard, nextLocate time.Time
	locating              bool
	failures              int
	notice                protocol.Notice
}

// New starts listening. Nothing is relayed until Run is called.
func New(config Config) (*Relay, error) {
	metrics := promauto.With(config.Metrics)
	r := &Relay{
		Config: config, inbound: make(chan *nats.Msg, inboundLength), wake: make(chan struct{}, 1), channels: map[string]*channel{},
		gaps:    metrics.NewCounter(prometheus.CounterOpts{Name: "rejeu_relay_gaps_total", Help: "Packets from nodes that never came."}),
		sockets: metrics.NewGauge(prometheus.GaugeOpts{Name: "rejeu_match_sockets", Help: "Players and spectators on this hub."}),
	}
	for _, subject := range []string{link.PacketSubject(r.Roster.Self), link.NewsSubject} {
		if _, err := r.Bus.Conn().ChanSubscribe(subject, r.inbound); err != nil {
			return nil, fmt.Errorf("starting the relay: %w", err)
		}
	}
	r.Roster.Post.OnOwnPiece(r.deliver)
	return r, nil
}

// Run relays until ctx ends.
func (r *Relay) Run(ctx context.Context) error {
	var locators sync.WaitGroup
	defer locators.Wait()
	timer := time.NewTimer(supervisionPeriod)
	defer timer.Stop()
	for {
		select {
		case message := <-r.inbound:
			r.receive(message)
			continue
		case <-timer.C:
		case <-r.wake:
		case <-ctx.Done():
			return nil
		}
		if busy := r.supervise(ctx, &locators); busy {
			timer.Reset(supervisionPeriod)
		}
	}
}

// Playing reports whether a match is known to be in good hands.
func (r *Relay) Playing(match string) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	c := r.channels[match]
	return c != nil && c.node != "" && time.Since(c.lastHeard) < silenceLimit
}

func (r *Relay) superviseSoon() { parallel.Offer(r.wake, struct{}{}) }

func (r *Relay) receive(message *nats.Msg) {
	if message.Subject == link.NewsSubject {
		var news link.News
		if json.Unmarshal(message.Data, &news) == nil {
			r.hear(news)
			r.OnNews(news)
		}
		return
	}
	if header, piece, err := link.ReadPiece(message.Data); err == nil {
		r.deliver(header, piece)
	}
}

func (r *Relay) hear(news link.News) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	switch c := r.channels[news.Match]; {
	case c == nil || news.Epoch < c.epoch:
	case news.Node == "":
		c.node = ""
		r.superviseSoon()
	case news.Epoch > c.epoch:
		c.point(news.Node, news.Epoch)
	}
}

func (r *Relay) deliver(header link.Header, packet []byte) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	c := r.channels[header.Match]
	current := c != nil && c.epoch == header.Epoch
	if current {
		c.lastHeard, c.failures = time.Now(), 0
		c.announce(protocol.Clear)
		var gap bool
		packet, gap = c.receiver.Take(header, packet)
		if gap {
			r.gaps.Inc()
			c.attachAll()
		}
	} else if !header.First || !header.Last {
		return
	}
	_ = link.ReadFrames(packet, func(frame link.Frame) { // A node writes no damaged packet.
		for _, id := range frame.Sockets {
			if current && c.sockets[id] != nil {
				c.sockets[id].deliver(frame)
			} else if frame.Kind != link.Bye {
				// Journaling this is also how a deposed node learns its fate.
				r.Roster.Post.Command(header.Node, link.Command{
					Match: header.Match, Epoch: header.Epoch, Socket: link.Socket{Hub: r.Roster.Self, ID: id}, Detach: true,
				})
			}
		}
	})
}

func (r *Relay) supervise(ctx context.Context, locators *sync.WaitGroup) (busy bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	now := time.Now()
	for _, c := range r.channels {
		for _, socket := range c.sockets {
			socket.repeat(now)
		}
		if len(c.sockets) == 0 {
			delete(r.channels, c.id)
			continue
		}
		if c.node != "" && r.Roster.Suspects(c.node) {
			c.node, c.nextLocate = "", now
		}
		switch silence := now.Sub(c.lastHeard); {
		case c.node != "" && silence < silenceLimit:
			if silence < quietMove/2 || !r.Roster.Doubts(c.node) {
				continue
			}
		case c.node != "":
			c.announce(protocol.Storage)
		case c.notice == protocol.Clear && (c.epoch > 0 && silence > quietMove || silence > silenceLimit):
			c.announce(protocol.Recovering)
		}
		if !c.locating && !now.Before(c.nextLocate) {
			c.locating = true
			locators.Go(func() { r.locate(ctx, c) })
		}
	}
	return len(r.channels) > 0
}

func (r *Relay) locate(ctx context.Context, c *channel) {
	location, err := r.Locate(ctx, c.id)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	c.locating = false
	c.failures++
	c.nextLocate = time.Now().Add(min(time.Duration(c.failures)*supervisionPeriod, longestRetry))
	switch {
	case err != nil:
		r.Log.Debug("match not located", "match", c.id, "error", err)
		if errors.Is(err, ErrStorage) {
			c.announce(protocol.Storage)
		}
	case location.Farewell != nil:
		farewell := protocol.Encode(location.Farewell)
		for _, socket := range c.sockets {
			socket.finish(farewell)
		}
	case location.Epoch > c.epoch || location.Epoch == c.epoch && (c.node == "" || c.notice != protocol.Clear):
		c.point(location.Node, location.Epoch)
	}
}

func (c *channel) point(node string, epoch int) {
	if epoch != c.epoch {
		c.receiver, c.lastHeard = link.Receiver{}, time.Now()
	}
	c.node, c.epoch = node, epoch
	c.attachAll()
}

func (c *channel) attachAll() {
	for _, socket := range c.sockets {
		socket.attach()
	}
}

func (c *channel) announce(notice protocol.Notice) {
	if notice == c.notice {
		return
	}
	c.notice = notice
	message := protocol.Encode(notice)
	for _, socket := range c.sockets {
		socket.peer.Send(message)
	}
}
