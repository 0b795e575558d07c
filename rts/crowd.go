package rts

import (
	"iter"
	"math/bits"
	"sync"

	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// crowd files the bodies of some units by cell. It is filled afresh for each use, so all matches share
// a few, which stay in the cache.
type crowd struct {
	// bodies starts with one that stands for none.
	bodies   []body
	occupied cellMap
	// first is the body that was filed last in a cell, if that is occupied. Rows whose length is a power of two
	// would evict one another from the cache.
	first [MaxSize][MaxSize + 32]uint16

	// The rest is room for the phases that use a crowd.
	contacts []contact
	near     obstacles
	wanted   cellMap
	touched  [maxCandidates]uint16
	chosen   []*entity
	still    slots
	// heard is, by body, the blow that it will answer.
	heard      []*blow
	marchers   []marcher
	formations []formation
	// formationAt gives an index in formations.
	formationAt map[formationKey]int
}

var crowds = sync.Pool{New: func() any { return &crowd{bodies: make([]body, 1), formationAt: map[formationKey]int{}} }}

type body struct {
	pos    fixed.Vec
	radius fixed.Num
	// next is the body filed before it in the same cell.
	next uint16
	team uint8
	// bumps is set if its step leads into a solid body.
	bumps bool
	push  fixed.Vec
	unit  *entity
}

func bodyOf(e *entity) body {
	return body{pos: e.pos, radius: e.radius - toleratedOverlap/2, team: e.team, unit: e}
}

func (b *body) overlaps(other *body) bool {
	return b.pos.Sub(other.pos).Squared() < (b.radius + other.radius).Squared()
}

// borrowCrowd gives an empty crowd, to be released.
func borrowCrowd() *crowd {
	c, _ := crowds.Get().(*crowd)
	return c
}

func (c *crowd) release() {
	c.occupied.clear()
	c.bodies = c.bodies[:1]
	crowds.Put(c)
}

// units is the bodies, in the order that they were added.
func (c *crowd) units() []body { return c.bodies[1:] }

// add takes in a body, which is not found until it is filed.
func (c *crowd) add(b body) uint16 {
	c.bodies = append(c.bodies, b)
	return uint16(len(c.bodies) - 1)
}

func (c *crowd) file(i uint16) {
	b := &c.bodies[i]
	cell := terrain.CellAt(b.pos)
	first := &c.first[uint(cell.Y)%MaxSize][uint(cell.X)%MaxSize]
	if c.occupied.has(cell) {
		b.next = *first
	}
	*first = i
	c.occupied.add(cell)
}

// fileWanted files those of some units whose markers are on the wanted cells, without touching them. It leaves no cell wanted.
func (m *Match) fileWanted(c *crowd, units slots) {
	for slot := range units.all() {
		if k := &m.markers[slot]; c.wanted.has(k.cell()) {
			c.file(c.add(body{pos: k.pos, radius: fixed.Num(k.radius) - toleratedOverlap/2, team: k.team, unit: m.entities[slot]}))
		}
	}
	c.wanted.clear()
}

// maxCandidates bounds the bodies that a unit looks at, so that its cost stays bounded in a heap.
const maxCandidates = 72

// touching lists the bodies that overlap a disc of up to two cells. The list holds until the next call.
func (c *crowd) touching(centre fixed.Vec, radius fixed.Num) []uint16 {
	w, count, budget := windowOn(centre, radius+largestRadius), 0, maxCandidates
	for cells := c.occupied.patch(w); cells != 0; cells &= cells - 1 {
		cell := uint(bits.TrailingZeros64(cells))
		for i := c.first[(w.top+cell/8)%MaxSize][(w.left+cell%8)%MaxSize]; i != 0 && budget > 0; budget-- {
			// Every candidate is written and only the true ones are counted, since that branch cannot be predicted.
			b := &c.bodies[i]
			c.touched[count], i = i, b.next
			count += oneIf(b.pos.Sub(centre).Squared() < (radius + b.radius).Squared())
		}
	}
	return c.touched[:count]
}

// within gives the index of each body that is filed in a window.
func (c *crowd) within(w window) iter.Seq[uint16] {
	return func(yield func(uint16) bool) {
		for y := w.top; y <= w.bottom; y++ {
			for cells := c.occupied.row(w, y); cells != 0; cells &= cells - 1 {
				for i := c.first[y%MaxSize][(w.left+uint(bits.TrailingZeros64(cells)))%MaxSize]; i != 0; i = c.bodies[i].next {
					if !yield(i) {
						return
					}
				}
			}
		}
	}
}
