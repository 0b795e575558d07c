package rts

import (
	"sync"

	"github.com/rejeu/rejeu/rts/internal/fixed"
)

const (
	// maxNeighbours bounds the bodies that one looks at, so that a heap of units costs no more each
	// than a crowd.
	maxNeighbours = 31
	// give is the overlap that is let be, so that a crowd comes to rest.
	give = fixed.One / 32
)

type neighbours [2 * (maxNeighbours + 1)]uint16

// crowd finds the units that overlap. It is rebuilt in every tick, so all matches share a few,
// which stay in the cache.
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

var crowds = sync.Pool{New: func() any { return new(crowd) }}

func (c *crowd) fit(size int) {
	if c.stride = int32(size + 2); len(c.first) < (size+2)*(size+2) {
		c.first = make([]uint16, (size+2)*(size+2))
	}
}

// separate pushes overlapping units apart. Pushes are summed before any is applied, so that the
// order of units does not matter.
func (m *Match) separate() {
	c, _ := crowds.Get().(*crowd)
	c.fit(m.board.Size)
	c.bodies = append(c.bodies[:0], body{})
	for _, e := range m.entities {
		if e.kind.IsUnit() {
			cell := int32(e.pos.Y.Floor()+1)*c.stride + int32(e.pos.X.Floor()+1)
			c.bodies = append(c.bodies, body{})
			b := &c.bodies[len(c.bodies)-1]
			b.pos, b.radius, b.cell, b.next, b.unit = e.pos, e.is.radius-give/2, cell, c.first[cell], e
			c.first[cell] = uint16(len(c.bodies) - 1)
		}
	}
	var near neighbours
	for i := 1; i < len(c.bodies); i++ {
		a := &c.bodies[i]
		for _, other := range c.overlaps(a, &near) {
			m.repel(a, &c.bodies[other])
		}
	}
	for i := 1; i < len(c.bodies); i++ {
		b := &c.bodies[i]
		if c.first[b.cell] = 0; b.push != noMotion {
			m.yield(b.unit, b.push)
		}
	}
	// Not deferred: after a panic it would still hold bodies.
	crowds.Put(c)
}

// overlaps lists the bodies that overlap one, in half of the cells round it: that is enough to meet
// each pair once. It writes every candidate and counts only the true ones, because branches that
// cannot be predicted were most of its cost.
func (c *crowd) overlaps(a *body, near *neighbours) []uint16 {
	found, overlapping := 0, 0
	consider := func(other uint16) {
		near[found%len(near)] = other
		found += int(min(other, 1))
	}
	below := c.first[a.cell+c.stride-1:][:3]
	consider(a.next)
	consider(c.first[a.cell+1])
	consider(below[0])
	consider(below[1])
	consider(below[2])
	for at := 0; at < found && at < maxNeighbours; at++ {
		b := &c.bodies[near[at]]
		consider(b.next)
		near[overlapping] = near[at]
		overlapping += int(uint64(a.pos.Sub(b.pos).Squared()-(a.radius+b.radius).Squared()) >> 63)
	}
	return near[:overlapping]
}

// repel adds to two overlapping bodies the pushes that would part them.
func (m *Match) repel(a, b *body) {
	aYields, bYields := a.unit.yieldsTo(b.unit), b.unit.yieldsTo(a.unit)
	if !aYields && !bYields {
		return
	}
	apart := a.pos.Sub(b.pos)
	distance := apart.Length()
	overlap := a.radius + b.radius + give - distance
	if distance == 0 {
		// The way depends on one of them alone, so that the pushes in a stack cannot cancel out.
		step := m.board.Compass[a.unit.handle()%8]
		apart, distance = fixed.Vec{X: fixed.Num(step.X), Y: fixed.Num(step.Y)}, 1
	}
	if aYields && bYields {
		overlap /= 2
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
