package node

import (
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/table"
)

func (m *match) obeyRuling(ruling link.Ruling) {
	m.handle(table.Event{Kind: ruling.Kind, Number: ruling.Number})
	m.rulingAwaited = true
}

// acknowledgeRuling stops the hubs from repeating it. No entry may be open.
func (m *match) acknowledgeRuling() {
	if m.rulingAwaited {
		m.rulingAwaited = false
		m.node.Roster.Post.News(link.News{Match: m.id, Node: m.last.Owner, Epoch: m.last.Epoch, Ruled: m.state.Table.Rulings})
	}
}
