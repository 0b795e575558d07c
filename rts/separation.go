package rts

import (
	"github.com/rejeu/rejeu/rts/internal/fixed"
)

// maxContacts bounds the overlaps that one unit looks at in a cell, so that a heap of units costs
// no more each than a crowd.
const maxContacts = 12

// crowd finds the units that overlap. It is rebuilt in every tick.
type crowd struct {
	// first is, for each cell of the map and of a margin round it, the newest body there; 0 is none.
	first  []uint16
	stride int32
	bodies []body
}

type body struct {
	pos, push fixed.Vec
	radius    fixed.Num
	cell      int32
	next      uint16
	unit      *entity
}

func (c *crowd) init(size int) {
	c.stride, c.first = int32(size+2), make([]uint16, (size+2)*(size+2))
}

// separate pushes overlapping units apart. Pushes are summed before any is applied, so that the
// order of units does not matter.
func (m *Match) separate() {
	c := &m.crowd
	c.bodies = append(c.bodies[:0], body{})
	for _, e := range m.entities {
		if e.kind.IsUnit() {
			cell := int32(e.pos.Y.Floor()+1)*c.stride + int32(e.pos.X.Floor()+1)
			c.bodies = append(c.bodies, body{pos: e.pos, radius: e.is.radius, cell: cell, next: c.first[cell], unit: e})
			c.first[cell] = uint16(len(c.bodies) - 1)
		}
	}
	for i := 1; i < len(c.bodies); i++ {
		// Half of the neighbouring cells are enough to meet each pair once.
		a := &c.bodies[i]
		below := c.first[a.cell+c.stride-1:][:3]
		for _, other := range [...]uint16{a.next, c.first[a.cell+1], below[0], below[1], below[2]} {
			for contacts := 0; other != 0 && contacts < maxContacts; contacts++ {
				b := &c.bodies[other]
				if a.pos.Sub(b.pos).Squared() < (a.radius + b.radius).Squared() {
					m.repel(a, b)
				}
				other = b.next
			}
		}
	}
	for i := 1; i < len(c.bodies); i++ {
		b := &c.bodies[i]
		if c.first[b.cell] = 0; b.push != noMotion {
			m.yield(b.unit, b.push)
		}
	}
}

// repel adds to two overlapping bodies the pushes that would part them.
func (m *Match) repel(a, b *body) {
	aYields, bYields := a.unit.yieldsTo(b.unit), b.unit.yieldsTo(a.unit)
	if !aYields && !bYields {
		return
	}
	apart := a.pos.Sub(b.pos)
	distance := apart.Length()
	overlap := a.radius + b.radius - distance
	if distance == 0 {
		step := m.board.Compass[(a.unit.handle()+b.unit.handle())%8]
		apart, distance = fixed.Vec{X: fixed.Num(step.X), Y: fixed.Num(step.Y)}, 1
	}
	if aYields && bYields {
		overlap = overlap/2 + 1
	}
	away := apart.Scale(overlap, distance)
	aside := m.sidestep(a.unit.walk.heading, b.unit.walk.heading, away, overlap)
	if aYields {
		a.push = a.push.Add(a.unit.share(away, aside))
	}
	if bYields {
		b.push = b.push.Sub(b.unit.share(away, aside))
	}
}

// sidestep is the push across their way that lets two units pass each other, if they are going
// opposite ways or one stands.
func (m *Match) sidestep(a, b, away fixed.Vec, overlap fixed.Num) fixed.Vec {
	if a == b || a.Dot(b) > 0 {
		return noMotion
	}
	across := fixed.Vec{X: b.Y - a.Y, Y: a.X - b.X}
	compass := &m.board.Compass
	if lean := across.Dot(away); lean < 0 || lean == 0 && compass[0].X*compass[1].Y < compass[0].Y*compass[1].X {
		overlap = -overlap
	}
	return across.Scale(overlap, across.Length())
}

// share is the push that a unit takes. One that stands only steps aside, or it would be shoved along.
func (e *entity) share(away, aside fixed.Vec) fixed.Vec {
	if aside != noMotion && e.doing != Walking {
		return aside
	}
	return fixed.Vec{X: away.X + aside.X/2, Y: away.Y + aside.Y/2}
}

// yieldsTo reports whether a unit is displaced by another. One on the move gives way to all. One
// that stands gives way to allies only, and not to those passing by while it works or fights.
func (e *entity) yieldsTo(other *entity) bool {
	if e.doing == Walking {
		return true
	}
	occupied := e.doing != Resting || e.target != 0
	return e.team == other.team && !e.does(Hold) && (!occupied || other.doing != Walking)
}

// yield applies a push, kept under the unit's own stride so that it can never stop it.
func (m *Match) yield(e *entity, push fixed.Vec) {
	if limit := m.values.separation.of(m.stride(e)); push.Squared() > limit.Squared() {
		push = push.Scale(limit, push.Length())
	}
	m.shift(e, push)
}
