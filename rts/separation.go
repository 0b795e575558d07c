package rts

import "github.com/rejeu/rejeu/rts/internal/fixed"

// toleratedOverlap is the overlap that causes no push, so that a crowd comes to rest.
const toleratedOverlap = fixed.One / 32

// separate pushes overlapping units apart. Pushes are summed before any is applied, so that the
// order of units does not matter.
func (m *Match) separate() {
	c, _ := crowds.Get().(*crowd)
	defer crowds.Put(c)
	c.gather(m.entities, m.board.Size)
	for _, pair := range c.overlaps() {
		m.repel(&c.bodies[pair[0]], &c.bodies[pair[1]])
	}
	for i := range c.bodies {
		if b := &c.bodies[i]; b.push != noMotion {
			m.applyPush(b.unit, b.push)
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
	overlap := a.radius + b.radius + toleratedOverlap - distance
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

// applyPush applies a push, kept under the unit's own stride so that it can never stop it.
func (m *Match) applyPush(e *entity, push fixed.Vec) {
	if limit := m.values.separation.of(m.stride(e)); push.Squared() > limit.Squared() {
		push = push.Scale(limit, push.Length())
	}
	m.shift(e, push)
}
