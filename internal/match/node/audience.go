package node

import (
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/hosted"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
)

const keepAlivePeriod = time.Second

// viewer is a socket that follows the match.
type viewer struct {
	socket link.Socket
	hub    *hubLine
	seat   int
	side   game.Side
	feed   *feed
	// compact is set if it takes views in their binary form.
	compact bool
	// observer is set for a spectator who needs no consent, and has no delay.
	observer bool
	// synced is false while the viewer waits for a full view.
	synced bool
	// resumed is whether the seat's previous socket had the same client.
	resumed bool
	// acknowledged and tableRevision are what it was last told.
	acknowledged, tableRevision int
}

// hubLine is the way to the viewers behind one hub.
type hubLine struct {
	*link.Sender
	lastSent time.Time
	// batch gathers the sockets of the frame being written.
	batch []link.SocketID
}

// audience is everyone who follows a match.
type audience struct {
	viewers map[link.Socket]*viewer
	// seated has the viewer of each seat, or nil.
	seated []*viewer
	hubs   map[string]*hubLine
	// present shows the match as it stands, and gallery as it stood a while ago.
	present    *stage
	gallery    gallery
	spectators int
	reported   watchingReport
}

func newAudience(state *hosted.State) audience {
	return audience{
		viewers: map[link.Socket]*viewer{}, seated: make([]*viewer, len(state.Table.Seats)),
		hubs: map[string]*hubLine{}, present: newStage(state.Game),
	}
}

func (m *match) line(hub string) *hubLine {
	line := m.hubs[hub]
	if line == nil {
		line = &hubLine{Sender: m.node.Roster.Post.Sender(hub, m.id, m.last.Epoch)}
		m.hubs[hub] = line
	}
	return line
}

func (m *match) add(v *viewer) {
	v.hub = m.line(v.socket.Hub)
	m.viewers[v.socket] = v
	if v.seat == protocol.NoSeat {
		m.spectators++
	} else {
		m.seated[v.seat] = v
	}
	m.joinFeed(v)
}

func (m *match) remove(socket link.Socket) {
	v := m.viewers[socket]
	if v == nil {
		return
	}
	v.leaveFeed()
	delete(m.viewers, socket)
	if v.seat == protocol.NoSeat {
		m.spectators--
	} else {
		m.seated[v.seat] = nil
	}
}

func (m *match) dismiss(socket link.Socket, bye protocol.Bye) {
	m.remove(socket)
	m.reply(socket, link.Frame{Kind: link.Bye, Payload: protocol.Encode(bye)})
}

// greet starts a known viewer afresh, after its hub has missed something.
func (m *match) greet(v *viewer) {
	if alreadyGreeted := !v.synced && v.feed != nil; alreadyGreeted {
		return
	}
	v.synced, v.acknowledged = false, 0
	m.welcome(v)
}

func (m *match) welcome(v *viewer) {
	welcome := protocol.Welcome{
		Protocol: protocol.Version, Match: m.id, Game: m.state.Name, Role: protocol.Player, Seat: v.seat, Side: v.side,
		IntervalMs: m.state.Rules.Interval().Milliseconds(), NextOrder: 1, Resumed: v.resumed, Meta: m.state.Labels,
	}
	switch {
	case v.observer:
		welcome.Role, welcome.Observer = protocol.Spectator, true
	case v.seat == protocol.NoSeat:
		welcome.Role, welcome.DelayMs = protocol.Spectator, m.state.Table.SpectatorDelay().Milliseconds()
	default:
		welcome.NextOrder += m.state.Table.Seats[v.seat].LastOrder
	}
	m.reply(v.socket, link.Frame{Kind: link.Welcome, Number: welcome.NextOrder - 1, Payload: protocol.Encode(welcome)})
	m.showTableTo(v, m.shownTable())
	if v.feed == nil {
		m.tell(v, protocol.Encode(protocol.Preparing))
	}
}

func (m *match) reply(socket link.Socket, frame link.Frame) {
	frame.Sockets = []link.SocketID{socket.ID}
	m.line(socket.Hub).Add(frame)
}

func (m *match) tell(v *viewer, message []byte) { m.reply(v.socket, link.Frame{Payload: message}) }

// broadcast sends one frame to each hub, for the sockets that were put in its batch.
func (m *match) broadcast(frame link.Frame) {
	for _, line := range m.hubs {
		if len(line.batch) > 0 {
			frame.Sockets = line.batch
			line.Add(frame)
			line.batch = line.batch[:0]
		}
	}
}

func (v *viewer) enlist() { v.hub.batch = append(v.hub.batch, v.socket.ID) }

// flush sends what is queued. No entry may be open.
func (m *match) flush() {
	for _, line := range m.hubs {
		if line.Flush() {
			line.lastSent = time.Now()
		}
	}
}

// keepAlive lets a hub tell a quiet match from a lost one, and disown the sockets that it no longer has.
func (m *match) keepAlive(now time.Time) {
	for _, v := range m.viewers {
		if now.Sub(v.hub.lastSent) >= keepAlivePeriod {
			v.enlist()
		}
	}
	m.broadcast(link.Frame{Kind: link.Alive})
}

// forgetLostHubs keeps the seats behind a dead hub as they are: their players did not leave.
func (m *match) forgetLostHubs() {
	for hub := range m.hubs {
		if !m.node.Roster.Suspects(hub) {
			continue
		}
		unused := true
		for socket, v := range m.viewers {
			if socket.Hub != hub {
				continue
			}
			unused = false
			m.remove(socket)
			// A hub that was only slow attaches them again at once.
			m.reply(socket, link.Frame{Kind: link.Unknown})
			if v.seat != protocol.NoSeat {
				m.fault(table.Fault)
			}
		}
		if unused {
			delete(m.hubs, hub)
		}
	}
}

func (m *match) shownTable() protocol.Table { return m.state.Table.Show(m.now().Sub(m.state.Time)) }

func (m *match) showTable() {
	var shown protocol.Table
	for _, v := range m.viewers {
		if v.tableRevision != m.state.Table.Revision {
			if shown.Seats == nil {
				shown = m.shownTable()
			}
			m.showTableTo(v, shown)
		}
	}
}

func (m *match) showTableTo(v *viewer, shown protocol.Table) {
	shown.CanPause = m.state.Table.MayPause(v.seat)
	v.tableRevision = m.state.Table.Revision
	m.tell(v, protocol.Encode(protocol.TableMessage{Table: shown}))
}

func (m *match) showRefusals() {
	for _, refusal := range m.state.TakeRefusals() {
		if v := m.seated[refusal.Seat]; v != nil {
			m.tell(v, protocol.Encode(protocol.Refused{N: refusal.Number, Code: refusal.Code}))
		}
	}
}

func (m *match) acknowledge() {
	tick := m.state.Game.Tick()
	if m.state.RealTime() {
		tick++
	}
	for seat, v := range m.seated {
		if last := m.state.Table.Seats[seat].LastOrder; v != nil && v.acknowledged < last {
			v.acknowledged = last
			m.reply(v.socket, link.Frame{Kind: link.Ack, Number: last, Payload: protocol.Encode(protocol.Ack{N: last, Tick: tick})})
		}
	}
}
