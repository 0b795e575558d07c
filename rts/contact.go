package rts

import (
	"github.com/rejeu/rejeu/rts/internal/fixed"
)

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
		c.wanted.addAll(windowOn(e.pos, reach))
		c.still.put(e.slot, false)
	}
	m.fileWanted(c, c.still)
	for _, e := range stirring {
		c.meet(e)
	}
}

// meet files a unit, and lists its contacts with those that were filed before.
func (c *crowd) meet(e *entity) {
	i := c.add(bodyOf(e))
	a := &c.bodies[i]
	for _, other := range c.touching(a.pos, a.radius) {
		b := &c.bodies[other]
		aBumps, bBumps := e.step != noMotion && b.unit.blocks(e), b.unit.step != noMotion && e.blocks(b.unit)
		a.bumps, b.bumps = a.bumps || aBumps, b.bumps || bBumps
		c.contacts = append(c.contacts, contact{i, other, aBumps, bBumps})
	}
	c.file(i)
}
