package rts

import "github.com/rejeu/rejeu/rts/internal/fixed"

// toleratedOverlap is the overlap that causes no push, so that a crowd comes to rest.
const toleratedOverlap = fixed.One / 32

// separate pushes overlapping units apart. Pushes are summed before any is applied, so that the
// order of units does not matter.
func (m *Match) separate() {
	c, _ := crowds.Get().(*crowd)
	defer crowds.Put(c)
	if m.values.edition.has(solidBodies) {
		m.separateSolid(c)
		return
	}
	c.gather(m.entities, m.board.Size)
	for _, pair := range c.overlaps() {
		m.repel(&c.bodies[pair[0]], &c.bodies[pair[1]])
	}
	for i := range c.bodies {
		if b := &c.bodies[i]; b.push != noMotion {
			m.wake(b.unit)
			m.shift(b.unit, m.limitPush(b.unit, b.push))
		}
	}
}

// separateSolid first corrects the steps that the tasks have made, for formations and for solid bodies.
func (m *Match) separateSolid(c *crowd) {
	m.wakeOnReshapedGround()
	m.noteSteps()
	m.keepFormations(c)
	for e := range m.each(m.awake) {
		// One that was held up expects to be again.
		if e.steps() && e.justHindered() {
			e.stepBack()
		}
	}
	c.gather(m.entities, m.board.Size)
	overlaps := c.overlaps()
	m.steer(c, overlaps)
	for _, pair := range overlaps {
		if a, b := &c.bodies[pair[0]], &c.bodies[pair[1]]; a.pos.Sub(b.pos).Squared() < (a.radius + b.radius).Squared() {
			m.repelSolid(a, b)
		}
	}
	for i := range len(c.bodies) - 1 {
		b := &c.bodies[i]
		e := b.unit
		if b.push != noMotion {
			if push := m.limitPush(e, b.push); !c.pushesIntoEnemy(b, push) {
				m.wake(e)
				m.shift(e, push)
			}
		}
		if e.step != noMotion && e.walk.heading == noMotion {
			e.doing = Resting
		}
		m.exposeByGround(e)
	}
}

// repelSolid is repel, except that a unit which has walked into a solid body backs off by itself.
func (m *Match) repelSolid(a, b *body) {
	aBumped, bBumped := a.unit.step != noMotion && b.unit.blocks(a.unit), b.unit.step != noMotion && a.unit.blocks(b.unit)
	apart := a.pos.Sub(b.pos)
	if !aBumped && !bBumped || apart == noMotion {
		m.repel(a, b)
		return
	}
	distance := max(apart.Length(), 1)
	overlap := a.radius + b.radius + toleratedOverlap - distance
	if aBumped && bBumped {
		overlap /= 2
	}
	if aBumped {
		a.push = a.push.Add(apart.Scale(overlap, distance))
	}
	if bBumped {
		b.push = b.push.Sub(apart.Scale(overlap, distance))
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

// limitPush keeps a push under the unit's own stride, so that it can never stop it.
func (m *Match) limitPush(e *entity, push fixed.Vec) fixed.Vec {
	if limit := m.values.separation.of(m.stride(e)); push.Squared() > limit.Squared() {
		return push.Scale(limit, push.Length())
	}
	return push
}
