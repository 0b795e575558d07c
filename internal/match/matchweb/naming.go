package matchweb

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/protocol"
)

// rereadPeriod makes up for a lost notice of a change.
const rereadPeriod = time.Minute

// facts are what SQL knows of a match or a replay, and its journal or its file does not.
type facts struct {
	seats []hub.Seat
	// setupName belongs in the setup, and so in each full view.
	setupName string
	// displaced is set for a player whose match has the label of that notice.
	displaced bool
	// referee made the latest ruling.
	referee string
}

// namingPeer puts names in the messages on their way to a socket. Nodes know none, and a replay in
// memory may hold some that have been deleted since.
type namingPeer struct {
	protocol.Peer
	names archive.SetupNames

	mutex sync.Mutex
	facts facts
	// table is the last one sent, at tableTime. It is nil until the socket has been welcomed.
	table     *protocol.Table
	tableTime time.Time
}

// named wraps a peer, and keeps its facts up to date until ctx ends.
func (s Services) named(ctx context.Context, id string, peer protocol.Peer, read func() (facts, error)) (protocol.Peer, error) {
	p := &namingPeer{Peer: peer, names: s.SetupNames}
	var reading sync.Mutex
	reread := func() error {
		reading.Lock()
		defer reading.Unlock()
		known, err := read()
		if err == nil {
			known.setupName, err = s.SetupNames.NameIn(ctx, s.DB, id)
		}
		if err == nil {
			p.learn(known)
		}
		return err
	}
	// A later reading that fails leaves the facts as they are until the next.
	stop, err := s.Hub.OnChange(id, func() { _ = reread() })
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, stop)
	go func() {
		for clock.Sleep(ctx, rereadPeriod) == nil {
			_ = reread()
		}
	}()
	return p, reread()
}

// namedMatch also reports that a player is there.
func (s Services) namedMatch(ctx context.Context, id, address string, seat int, peer protocol.Peer) (protocol.Peer, error) {
	return s.named(ctx, id, peer, func() (facts, error) {
		match, err := s.Hub.Find(ctx, s.DB, id)
		if err != nil {
			return facts{}, err
		}
		playing := seat != protocol.NoSeat && !match.Seats[seat].Out
		if playing {
			s.Attend(ctx, match, address)
		}
		known := facts{seats: match.Seats, displaced: playing && match.Labels[protocol.Displaced.Code] != ""}
		if match.Ruling != nil {
			known.referee = match.Ruling.Referee
		}
		return known, nil
	})
}

func (s Services) namedReplay(ctx context.Context, id string, peer protocol.Peer) (protocol.Peer, error) {
	return s.named(ctx, id, peer, func() (known facts, err error) {
		summary, err := archive.Describe(ctx, s.DB, id)
		// An uploaded replay has no match, and does not say who left.
		played, _ := s.Hub.Find(ctx, s.DB, id)
		for i, participant := range summary.Participants {
			known.seats = append(known.seats, hub.Seat{Name: participant.Name, Left: i < len(played.Seats) && played.Seats[i].Left})
		}
		return known, err
	})
}

func (p *namingPeer) learn(known facts) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	before := p.facts
	p.facts = known
	if p.table == nil {
		return
	}
	renamed := !slices.EqualFunc(before.seats, known.seats, func(a, b hub.Seat) bool { return a.Name == b.Name })
	if renamed || p.table.Referee != nil && before.referee != known.referee {
		p.sendTable(p.table.After(time.Since(p.tableTime)))
	}
	if known.displaced && !before.displaced {
		p.Peer.Send(protocol.Encode(protocol.Displaced))
	}
}

// Send implements protocol.Peer.
func (p *namingPeer) Send(message []byte) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	var carried protocol.TableMessage
	switch view, _ := protocol.Head(message); {
	case view.Full:
		p.Peer.Send(protocol.RewriteJSON(message, func(text []byte) []byte { return p.names.Named(text, p.facts.setupName) }))
	case bytes.HasPrefix(message, []byte(`{"type":"table",`)) && json.Unmarshal(message, &carried) == nil:
		first := p.table == nil
		p.sendTable(carried.Table)
		if first && p.facts.displaced {
			p.Peer.Send(protocol.Encode(protocol.Displaced))
		}
	default:
		p.Peer.Send(message)
	}
}

func (p *namingPeer) sendTable(shown protocol.Table) {
	for i := range shown.Seats {
		var known hub.Seat
		if i < len(p.facts.seats) {
			known = p.facts.seats[i]
		}
		shown.Seats[i].Name, shown.Seats[i].Account = known.Name, string(known.Account)
		if known.Left && shown.Seats[i].Presence != protocol.Removed {
			shown.Seats[i].Presence = protocol.Left
		}
	}
	if shown.Referee != nil {
		shown.Referee = &protocol.Referee{Name: p.facts.referee}
	}
	p.table, p.tableTime = &shown, time.Now()
	p.Peer.Send(protocol.Encode(protocol.TableMessage{Table: shown}))
}
