package rts

import "github.com/rejeu/rejeu/rts/internal/fixed"

// toleratedOverlap is the overlap that causes no push, so that a crowd comes to rest.
const toleratedOverlap = fixed.One / 32

// separate corrects the steps that the tasks have made, for formations and for solid bodies, then pushes
// overlapping units apart. Pushes are summed before any is applied, so that the order of units does not matter.
func (m *Match) separate() {
	if !m.values.edition.has(solidBodies) {
		m.separateSoft()
		return
	}
	c := borrowCrowd()
	defer c.release()
	m.wakeOnReshapedGround()
	stirring := m.noteSteps(c)
	if len(stirring) == 0 {
		return
	}
	m.keepFormations(c, stirring)
	m.findContacts(c, stirring)
	still := len(c.units()) - len(stirring)
	m.steer(c, c.units()[still:])
	for _, touch := range c.contacts {
		if a, b := &c.bodies[touch.a], &c.bodies[touch.b]; a.overlaps(b) {
			m.repelSolid(a, b, touch.aBumps, touch.bBumps)
		}
	}
	for i := range c.units() {
		if b := &c.units()[i]; i >= still || b.push != noMotion {
			m.settle(c, b)
		}
	}
}

// settle ends a unit's motion in this tick.
func (m *Match) settle(c *crowd, b *body) {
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
	e.unsettled = e.pos != e.was || e.pause > 0
	m.exposeByGround(e)
}

// repelSolid is repel, except that a unit which has walked into a solid body backs off by itself.
func (m *Match) repelSolid(a, b *body, aBumped, bBumped bool) {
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
	occupied := e.doing != Resting || e.isEngaged()
	return e.team == other.team && !e.does(Hold) && (!occupied || other.doing != Walking)
}

// limitPush keeps a push under the unit's own stride, so that it can never stop it.
func (m *Match) limitPush(e *entity, push fixed.Vec) fixed.Vec {
	if limit := m.values.separation.of(m.stride(e)); push.Squared() > limit.Squared() {
		return push.Scale(limit, push.Length())
	}
	return push
}
