package relay

import (
	"slices"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/protocol"
)

const (
	repeatAfter = time.Second
	// leavingLimit is how long a hub tries to report a lost socket. After that, the grace does it.
	leavingLimit = 20 * time.Second
	// A client whose unacknowledged orders pass either bound is cut off. It still has them.
	maxPendingOrders = 1024
	maxPendingBytes  = 1 << 20
	maxHeldRequests  = 16
)

// Socket is one client of a live match.
type Socket struct {
	relay      *Relay
	channel    *channel
	id         link.SocketID
	peer       protocol.Peer
	attachment link.Attach

	// attached is whether the present owner has answered, and synced whether deltas make sense.
	attached, synced bool
	// asked is when something that needs an answer was last sent.
	asked time.Time
	// left is set once the client has gone, until the node has been told.
	left time.Time

	nextOrder    int
	pending      []link.Command
	pendingBytes int
	// held are other requests that came while the match had no owner.
	held []link.Command
}

// Open connects a client to a match. The caller has checked that the seat is theirs.
func (r *Relay) Open(match string, attachment link.Attach, peer protocol.Peer) *Socket {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	c := r.channels[match]
	if c == nil {
		c = &channel{id: match, sockets: map[link.SocketID]*Socket{}, lastHeard: time.Now(), notice: protocol.Clear}
		r.channels[match] = c
		r.superviseSoon()
	} else if c.notice != protocol.Clear {
		peer.Send(protocol.Encode(c.notice))
	}
	r.lastSocket++
	s := &Socket{relay: r, channel: c, id: r.lastSocket, peer: peer, attachment: attachment}
	c.sockets[s.id] = s
	r.sockets.Inc()
	s.attach()
	return s
}

// Request passes on a well-formed request. With a refusal, it is an order that only uses up its number.
func (s *Socket) Request(request protocol.Request, refusal game.Refusal) {
	s.relay.mutex.Lock()
	defer s.relay.mutex.Unlock()
	command := link.Command{Request: &request, Refusal: refusal}
	switch isOrder := request.Type == protocol.Order; {
	case s.channel.sockets[s.id] == nil:
	case isOrder && s.attachment.Seat == protocol.NoSeat:
		s.peer.Send(request.Refuse(protocol.NotAllowed))
	case isOrder && (!s.attachment.Welcomed || request.N > s.nextOrder):
		s.peer.Send(request.Refuse(protocol.BadRequest))
	case isOrder:
		s.order(command)
	case s.attached && s.channel.node != "":
		s.send(command)
	case len(s.held) < maxHeldRequests:
		s.held = append(s.held, command)
	default:
		s.peer.Send(request.Refuse(protocol.TooFast))
	}
}

func (s *Socket) order(command link.Command) {
	if command.Request.N == s.nextOrder {
		if len(s.pending) >= maxPendingOrders || s.pendingBytes >= maxPendingBytes {
			s.peer.Finish(nil)
			return
		}
		if len(s.pending) == 0 && s.attached {
			s.asked = time.Now()
		}
		s.nextOrder++
		s.pending = append(s.pending, command)
		s.pendingBytes += len(command.Request.Order)
	}
	if s.attached {
		s.send(command)
	}
}

// Close reports that the client has gone. A hub that shuts down does not call it: its players
// have not left.
func (s *Socket) Close() {
	s.relay.mutex.Lock()
	defer s.relay.mutex.Unlock()
	if s.channel.sockets[s.id] != nil {
		s.left, s.pending, s.held = time.Now(), nil, nil
		s.attach()
	}
}

func (s *Socket) send(command link.Command) {
	if c := s.channel; c.node != "" {
		command.Match, command.Epoch, command.Socket = c.id, c.epoch, link.Socket{Hub: s.relay.Roster.Self, ID: s.id}
		s.relay.Roster.Post.Command(c.node, command)
	}
}

// attach tells the owner where this socket stands, from nothing.
func (s *Socket) attach() {
	s.attached, s.synced, s.asked = false, false, time.Now()
	if s.left.IsZero() {
		s.send(link.Command{Attach: new(s.attachment)})
	} else {
		s.send(link.Command{Detach: true})
	}
}

func (s *Socket) repeat(now time.Time) {
	switch {
	case !s.left.IsZero() && now.Sub(s.left) > leavingLimit:
		s.forget()
	case now.Sub(s.asked) < repeatAfter || s.channel.notice != protocol.Clear:
	case !s.attached:
		s.attach()
	case len(s.pending) > 0:
		s.sendWaiting()
	}
}

func (s *Socket) sendWaiting() {
	s.asked = time.Now()
	for _, command := range slices.Concat(s.pending, s.held) {
		s.send(command)
	}
	s.held = nil
}

func (s *Socket) deliver(frame link.Frame) {
	if frame.Kind == link.Bye {
		s.finish(frame.Payload)
		return
	}
	if !s.left.IsZero() {
		return
	}
	switch frame.Kind {
	case link.Welcome:
		if !s.attachment.Welcomed {
			s.attachment.Welcomed, s.nextOrder = true, frame.Number+1
			s.peer.Send(frame.Payload)
		}
		s.attached = true
		s.sendWaiting()
	case link.Unknown:
		if s.attached {
			s.attach()
		}
	case link.Alive:
	default:
		if s.attachment.Welcomed && s.track(frame) {
			s.peer.Send(frame.Payload)
		}
	}
}

// track notes what a frame says of the stream, and reports whether the client should have it.
func (s *Socket) track(frame link.Frame) bool {
	switch frame.Kind {
	case link.FullView:
		s.synced, s.attachment.Side = true, new(game.Side(frame.Number)+game.Everyone)
	case link.Delta:
		return s.synced
	case link.Ack:
		for len(s.pending) > 0 && s.pending[0].Request.N <= frame.Number {
			s.pendingBytes -= len(s.pending[0].Request.Order)
			s.pending, s.asked = s.pending[1:], time.Now()
		}
	default:
	}
	return true
}

func (s *Socket) finish(message []byte) {
	s.peer.Finish(message)
	s.forget()
}

func (s *Socket) forget() {
	delete(s.channel.sockets, s.id)
	s.relay.sockets.Dec()
}
