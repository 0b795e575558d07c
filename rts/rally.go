package rts

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// spentTicks is how long a spent deposit can still be ordered: longer than a click takes to arrive.
const spentTicks game.Tick = 50

// spentPerCell is the most deposits that one cell can hold in turn: its own, then obsidian.
const spentPerCell = 2

// spentDeposit is a deposit that a team saw run out.
type spentDeposit struct {
	at     terrain.Index
	cover  Cover
	seenAt game.Tick
}

// noteSpent remembers a cell that was a deposit when last seen, if it is one no longer.
func (m *Match) noteSpent(t *team, i terrain.Index, was Cover) {
	if m.values.edition.has(followedDeposits) && was.IsDeposit() && !t.truth[i].Cover.IsDeposit() {
		t.spent = slices.DeleteFunc(t.spent, func(old spentDeposit) bool { return old.seenAt+spentTicks < m.tick })
		t.spent = append(t.spent, spentDeposit{i, was, m.tick})
	}
}

// depositMeant is the cover that an order on a cell is about: the known one, or a deposit that has just run out.
func (m *Match) depositMeant(t *team, i terrain.Index) Cover {
	for _, spent := range t.spent {
		if spent.at == i && m.tick <= spent.seenAt+spentTicks && !t.known(i).Cover.IsDeposit() {
			return spent.cover
		}
	}
	return t.known(i).Cover
}

func (m *Match) visitSpent(c *codec.Codec, t *team) {
	codec.Slice(c, &t.spent, spentPerCell*len(t.truth), func(spent *spentDeposit) {
		m.visitIndex(c, &spent.at, 0)
		codec.Between(c, &spent.cover, Forest, Obsidian)
		codec.Int(c, &spent.seenAt)
	})
}

func (m *Match) setRally(b *entity, to terrain.Index) {
	b.rally = to
	if m.values.edition.has(followedDeposits) {
		b.rallyCover = m.depositMeant(m.teamOf(b), to)
	}
}

// sendToRally gives a new unit its first order. A worker harvests a rally point that is a deposit.
func (m *Match) sendToRally(unit, b *entity) {
	t := m.teamOf(b)
	if unit.has(Works) && m.values.edition.has(followedDeposits) {
		m.followDeposit(unit, b)
	}
	order := Order{Do: Move, To: new(m.board.Cell(b.rally))}
	if unit.has(Works) && t.known(b.rally).Cover.IsDeposit() {
		order.Do = Harvest
	}
	// Both orders have just been checked as far as they can fail.
	_ = m.command([]*entity{unit}, &order)
}

// followDeposit moves a rally point from a spent deposit to the next, so that it keeps up with a
// wood that recedes.
func (m *Match) followDeposit(worker, b *entity) {
	if cover := m.teamOf(b).known(b.rally).Cover; cover.IsDeposit() {
		b.rallyCover = cover
	} else if b.rallyCover.IsDeposit() {
		if next := m.depositNear(worker, b.rally, yieldOf(b.rallyCover)); next != terrain.Nowhere {
			b.rally = next
		}
	}
}
