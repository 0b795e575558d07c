package rts

import (
	"github.com/rejeu/rejeu/rts/internal/fixed"
)

// maxCandidates bounds the bodies that a unit looks at, so that its cost stays bounded in a heap.
const maxCandidates = 72

// contact is two bodies that overlap where they expect to be.
type contact struct {
	a, b uint16
	// aBumps is set if a's step leads into b, which is solid to it.
	aBumps, bBumps bool
}

// findContacts fills a crowd with the units that stand near those that stir, and then with those. Two units
// that both stand still leave each other alone, so an army at rest costs nothing.
func (m *Match) findContacts(c *crowd, stirring []*entity) {
	c.contacts, c.still = c.contacts[:0], append(c.still[:0], m.units...)
	for _, e := range stirring {
		// One that was held up expects to be again.
		if e.steps() && e.justHindered() {
			e.stepBack()
		}
		// That is far enough for all that it may bump, and all that those may be pushed into.
		reach := 2 * fixed.One
		if e.step.Squared() > fixed.Half.Squared() {
			reach = 3 * fixed.One
		}
		c.stirred.addAll(windowOn(e.pos, reach))
		c.still.put(e.slot, false)
	}
	still := c.neighbours[:0]
	for slot := range c.still.all() {
		if c.stirred.has(m.markers[slot].cell()) {
			still = append(still, m.entities[slot])
		}
	}
	c.fileAll(still)
	c.neighbours = still
	c.stirred.clear()
	for _, e := range stirring {
		c.meet(e)
	}
}

// meet files a unit, and lists its contacts with those that were filed before.
func (c *crowd) meet(e *entity) {
	i := c.add(e)
	a, budget := &c.bodies[i], maxCandidates
	for other := range c.within(windowOn(a.pos, a.radius+largestRadius)) {
		if b := &c.bodies[other]; a.overlaps(b) {
			aBumps, bBumps := a.unit.step != noMotion && b.unit.blocks(a.unit), b.unit.step != noMotion && a.unit.blocks(b.unit)
			a.bumps, b.bumps = a.bumps || aBumps, b.bumps || bBumps
			c.contacts = append(c.contacts, contact{i, other, aBumps, bBumps})
		}
		budget--
		if budget == 0 {
			break
		}
	}
	c.file(i)
}
