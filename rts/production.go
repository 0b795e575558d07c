package rts

import (
	"math"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// enqueue pays for a unit or a research, and queues it in the least busy of some buildings.
func (m *Match) enqueue(buildings []*entity, kind Kind) error {
	b := slices.MinFunc(buildings, func(a, b *entity) int { return len(a.queue) - len(b.queue) })
	s := &m.sides[b.side]
	if kind.IsResearch() && m.hasOrQueues(b.side, kind) {
		return errAlreadyKnown
	}
	if len(b.queue) >= m.values.queueLength {
		return errQueueFull
	}
	if err := m.checkPurchase(s, kind); err != nil {
		return err
	}
	s.pay(m.values.kinds[kind].cost)
	m.count(s, kind, 1)
	b.queue = append(b.queue, kind)
	if len(b.queue) == 1 {
		m.startItem(b)
	}
	return nil
}

func (m *Match) startItem(b *entity) {
	b.readyAt, m.dueAt[b.slot] = 0, 0
	if len(b.queue) > 0 {
		b.readyAt = m.tick + m.values.kinds[b.queue[0]].time
	}
}

func (m *Match) unqueue(b *entity, at int) {
	m.count(&m.sides[b.side], b.queue[at], -1)
	b.queue = slices.Delete(b.queue, at, at+1)
	if at == 0 {
		m.startItem(b)
	}
}

// cancel gives up the sites among some buildings or else, with a refund, the last item of a kind
// (of any, for 0) in the longest of their queues.
func (m *Match) cancel(buildings []*entity, kind Kind) error {
	var longest *entity
	sites, item := 0, 0
	for _, b := range buildings {
		if !b.isFinished() {
			m.abandon(b)
			sites++
		}
		for at, queued := range b.queue {
			if (kind == 0 || queued == kind) && (longest == nil || len(b.queue) >= len(longest.queue)) {
				longest, item = b, at
			}
		}
	}
	if sites > 0 {
		// The plot of a site that was only planned is free for the very next order.
		m.remove(func(e *entity) bool { return e.planned && e.hp <= 0 })
		return nil
	}
	if longest == nil {
		return errNothingToCancel
	}
	m.refund(&m.sides[longest.side], m.values.kinds[longest.queue[item]].cost)
	m.unqueue(longest, item)
	return nil
}

// produce lets finished buildings pay out, and deliver what they have made.
func (m *Match) produce() {
	for slot, due := range m.dueAt {
		if due <= m.tick {
			next := m.produceIn(m.entities[slot])
			m.dueAt[slot] = next
		}
	}
}

// produceIn gives the next tick in which the entity may have something to do, unless it is finished or given an item meanwhile.
func (m *Match) produceIn(b *entity) (next game.Tick) {
	next = math.MaxInt32
	if !b.isFinished() {
		return next
	}
	if b.has(PaysFood | PaysEnergy) {
		age, period := max(m.tick-b.finishedAt, 0), m.values.payPeriod
		if age > 0 && age%period == 0 {
			m.payOut(b)
		}
		next = m.tick + period - age%period
	}
	if len(b.queue) > 0 && m.tick >= b.readyAt {
		m.deliverItem(b)
	}
	if len(b.queue) > 0 {
		next = min(next, b.readyAt)
	}
	return next
}

func (m *Match) payOut(b *entity) {
	s, amount := &m.sides[b.side], b.values.payout
	var near [Lava + 1]bool
	for _, i := range m.board.Within(b.footprint().Grow(m.values.fluidRange)) {
		near[m.board.Ground[i].Fluid] = true
	}
	if b.has(PaysEnergy) {
		if near[Water] || near[Lava] {
			amount = m.values.energyNearFluid.of(amount)
		}
		m.earn(s, energy, amount)
		return
	}
	race, bonus := &m.values.races[s.race], factor(thousand)
	if near[Water] {
		bonus = race.farmNearWater
	}
	if near[Lava] {
		bonus = max(bonus, race.farmNearLava)
	}
	m.earn(s, food, bonus.of(amount))
}

func (m *Match) deliverItem(b *entity) {
	kind := b.queue[0]
	if kind.IsResearch() {
		m.unqueue(b, 0)
		m.completeResearch(b.side, kind)
		m.countMade(b, kind)
		return
	}
	exit := m.exitOf(b)
	if exit == terrain.Nowhere {
		return
	}
	m.unqueue(b, 0)
	unit := m.add(b.side, kind, terrain.Centre(m.board.Cell(exit)))
	m.countMade(unit, kind)
	if b.rally != terrain.Nowhere {
		m.sendToRally(unit, b)
	}
}
