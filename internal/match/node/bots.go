package node

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/parallel"
	"github.com/rejeu/rejeu/internal/match/table"
)

const (
	// maxBotCrashes is how often a bot is started afresh before its side is left idle.
	maxBotCrashes = 3
	// maxBotOrders bounds one thought, and so the entry that holds it.
	maxBotOrders = 64
)

// botSeats are the built-in players of a match. They are no part of its state: each owner starts
// them anew from a full view, and only their orders are journaled.
type botSeats struct {
	seats   map[int]*botSeat
	thought *moment
	// orders wait for the next entry, like those of a person who saw the same view.
	orders []table.Event
}

type botSeat struct {
	bot     game.Bot
	watcher game.Watcher
	crashes int
}

func (b *botSeats) waiting() bool { return len(b.orders) > 0 }

func (m *match) thinkBots() {
	seats, current := m.state.Table, momentOf(m.state.Game)
	if !seats.Running() || m.bots.thought != nil && *m.bots.thought == current {
		return
	}
	if m.state.RealTime() && current.tick%max(m.node.BotPeriod, 1) != 0 {
		return
	}
	if m.bots.thought == nil {
		m.bots.seats, m.bots.thought = map[int]*botSeat{}, new(moment)
	}
	*m.bots.thought = current
	for i := range seats.Seats {
		if seats.Seats[i].Bot == "" || !seats.Playing(&seats.Seats[i]) {
			continue
		}
		if m.bots.seats[i] == nil {
			m.bots.seats[i] = new(botSeat)
		}
		if player := m.bots.seats[i]; player.crashes < maxBotCrashes {
			if err := parallel.Guard(func() error { return m.think(i, player) }); err != nil {
				m.log.Error("a bot stopped", "bot", seats.Seats[i].Bot, "tick", current.tick, "error", err)
				*player = botSeat{crashes: player.crashes + 1}
			}
		}
	}
}

func (m *match) think(index int, player *botSeat) (err error) {
	seat := &m.state.Table.Seats[index]
	if player.bot == nil {
		if player.bot, err = m.node.Bots(m.state.Name, seat.Bot); err != nil {
			return err
		}
		player.watcher = m.state.Game.Watch(seat.Side)
	}
	orders := player.bot.Think(player.watcher.Next())
	for _, order := range orders[:min(len(orders), maxBotOrders)] {
		data, err := order.AppendBinary(nil)
		if err != nil {
			return err
		}
		m.bots.orders = append(m.bots.orders, table.Event{Kind: table.Order, Seat: index, Side: seat.Side, Data: data})
	}
	return nil
}

func (m *match) giveBotOrders() {
	if !m.state.Table.Running() {
		return
	}
	for _, order := range m.bots.orders {
		m.handle(order)
	}
	m.bots.orders = m.bots.orders[:0]
}
