package matchweb

import (
	"sync/atomic"
	"time"

	"github.com/rejeu/rejeu/internal/match/protocol"
)

// timingPeer tells a socket's clock how far the match has gone, by the views on their way to it.
type timingPeer struct {
	*socket
	interval time.Duration
	tick     atomic.Int64
}

// timed has the limits of a seat follow the match's time. Those of a spectator stay in real time.
func (s Services) timed(peer *socket, game string, seat int) protocol.Peer {
	rules := s.Open[game]
	if rules == nil || seat == protocol.NoSeat {
		return peer
	}
	return &timingPeer{socket: peer, interval: rules.Interval()}
}

// Send implements protocol.Peer.
func (p *timingPeer) Send(message []byte) {
	if view, isView := protocol.Head(message); isView {
		tick := int64(view.Tick)
		p.time.Played(time.Now(), time.Duration(max(tick-p.tick.Swap(tick), 0))*p.interval)
	}
	p.socket.Send(message)
}
