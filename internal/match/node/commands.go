package node

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/hosted"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
)

// maxEntryBytes leaves further orders for the next entry, so that each fits in a NATS message.
const maxEntryBytes = 256 << 10

// receive obeys the commands that have come. Its answers stay queued until their entry is stored.
func (m *match) receive(first *link.Command) {
	if first != nil {
		m.obey(first)
	}
	for waiting := len(m.inbox); waiting > 0 && m.openBytes < maxEntryBytes; waiting-- {
		m.obey(<-m.inbox)
	}
}

func (m *match) obey(command *link.Command) {
	if command.Epoch != m.last.Epoch {
		return
	}
	switch v := m.viewers[command.Socket]; {
	case command.Ruling != nil:
		m.obeyRuling(*command.Ruling)
	case command.Detach:
		m.detach(command.Socket)
	case command.Attach != nil && v != nil:
		m.greet(v)
	case command.Attach != nil:
		m.attach(command.Socket, *command.Attach)
	case v == nil:
		m.reply(command.Socket, link.Frame{Kind: link.Unknown})
	case command.Request != nil:
		if err := m.request(v, *command.Request, command.Refusal); err != nil {
			m.tell(v, command.Request.Refuse(hosted.RefusalOf(err)))
		}
		m.showRefusals()
	}
}

func (m *match) attach(socket link.Socket, attachment link.Attach) {
	seats := m.state.Table.Seats
	if attachment.Seat < 0 || attachment.Seat >= len(seats) {
		m.admitSpectator(socket, attachment)
		return
	}
	seat := &seats[attachment.Seat]
	sameClient := attachment.Client != "" && attachment.Client == seat.Client
	known := seat.Connection == socket.String()
	switch {
	case known:
	case seat.Presence == protocol.Left && sameClient:
		// The socket that resigned may stay to the end, and a cut must not change what its client sees.
	case seat.Gone():
		m.admitSpectator(socket, attachment)
		return
	case attachment.Welcomed || attachment.Retry && !sameClient && seat.Presence == protocol.Present:
		// A seat forgets its socket when its match is taken back, and nobody has replaced that one.
		m.displace(socket, sameClient || seat.Connection == "")
		return
	}
	if earlier := m.seated[attachment.Seat]; earlier != nil {
		m.displace(earlier.socket, sameClient || attachment.OnBehalf)
	}
	if !seat.Gone() && (!known || seat.Presence == protocol.Absent) {
		m.handle(table.Event{Kind: table.Join, Seat: attachment.Seat, Connection: socket.String(), Client: attachment.Client})
	}
	v := &viewer{socket: socket, seat: attachment.Seat, side: seat.Side, resumed: sameClient, compact: attachment.Compact}
	if !attachment.Welcomed {
		v.acknowledged = seat.LastOrder
	}
	if attachment.Side != nil && slices.Contains(seat.Commands, *attachment.Side) {
		v.side = *attachment.Side
	}
	m.add(v)
	m.welcome(v)
}

// displace closes the one of two sockets that does not get the seat. Hubs report late at times, so
// of one client's two it may be the live one: that client must be free to come back.
func (m *match) displace(socket link.Socket, sameClient bool) {
	if !sameClient {
		m.dismiss(socket, protocol.Replaced)
		return
	}
	m.remove(socket)
	m.reply(socket, link.Frame{Kind: link.Bye})
}

func (m *match) detach(socket link.Socket) {
	m.remove(socket)
	for i, seat := range m.state.Table.Seats {
		if seat.Presence == protocol.Present && seat.Connection == socket.String() {
			m.handle(table.Event{Kind: table.Drop, Seat: i})
		}
	}
	m.reply(socket, link.Frame{Kind: link.Bye})
}

func (m *match) request(v *viewer, request protocol.Request, refusal game.Refusal) error {
	if request.Type == protocol.WatchSide {
		return m.changeSide(v, *request.Side)
	}
	if v.seat == protocol.NoSeat {
		return protocol.NotAllowed
	}
	event := table.Event{Seat: v.seat}
	switch request.Type {
	case protocol.Order:
		return m.order(v, request, refusal)
	case protocol.SendSignal:
		return m.signal(v, request)
	case protocol.Pause:
		event.Kind = table.Pause
	case protocol.Resume:
		event.Kind = table.Resume
	case protocol.Resign:
		event.Kind = table.Resign
	case protocol.SetSpeed:
		event.Kind, event.Number = table.SetSpeed, int(table.SpeedOf(request.Speed))
	case protocol.Vote:
		event.Kind, event.Number = table.Unvote, request.Seat
		if request.Remove {
			event.Kind = table.Vote
		}
	case protocol.Consent:
		event = table.Consenting(v.seat, request.Allowed())
	default:
		return protocol.NotAllowed
	}
	return m.try(event)
}

func (m *match) order(v *viewer, request protocol.Request, refusal game.Refusal) error {
	if next := m.state.Table.Seats[v.seat].LastOrder + 1; request.N != next {
		// The hub repeats what it has no answer to: say so again, or wait for the missing one.
		if request.N < next {
			v.acknowledged = 0
		}
		return nil
	}
	m.node.metrics.orders.Inc()
	event := table.Event{Kind: table.Order, Seat: v.seat, Number: request.N, Side: v.side}
	if request.Side != nil {
		event.Side = *request.Side
	}
	var err error = refusal
	if refusal == "" {
		event.Data, err = m.encodeOrder(request.Order)
	}
	if err != nil {
		m.handle(table.Event{Kind: table.Skip, Seat: v.seat, Number: request.N})
		return err
	}
	return m.try(event)
}

func (m *match) encodeOrder(text []byte) ([]byte, error) {
	order, err := m.state.Rules.ParseOrder(text)
	if err != nil {
		return nil, err
	}
	return order.AppendBinary(nil)
}

func (m *match) signal(from *viewer, request protocol.Request) error {
	seats := m.state.Table.Seats
	if seats[from.seat].Gone() {
		return protocol.NotAllowed
	}
	message := protocol.Encode(protocol.Signal{Seat: from.seat, To: request.To, Phrase: request.Phrase, At: request.At})
	for _, v := range m.viewers {
		seated := v.seat != protocol.NoSeat
		if request.To == protocol.All && (seated || v.observer) || seated && seats[v.seat].Team == seats[from.seat].Team {
			m.tell(v, message)
		}
	}
	return nil
}

func (m *match) changeSide(v *viewer, side game.Side) error {
	if v.seat == protocol.NoSeat && int(side) >= m.state.Game.Sides() ||
		v.seat != protocol.NoSeat && !slices.Contains(m.state.Table.Seats[v.seat].Commands, side) {
		return protocol.NotYourSide
	}
	v.leaveFeed()
	v.side = side
	m.joinFeed(v)
	return nil
}
