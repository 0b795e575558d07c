package rts

import (
	"math"

	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const (
	// maxObstacles bounds the bodies that one steers round, so that the cost of a unit stays bounded in a heap.
	maxObstacles = 16
	// A unit turns by up to a right angle to pass a friend, and further to get round those at a building,
	// or to follow a line of enemies.
	turnsForFriend, turnsRoundBuilding, turnsForEnemy = 3, 4, 5
)

// turns holds the cosine and sine of 0°, 30°, 60° and so on.
var turns = [turnsForEnemy + 1]fixed.Vec{
	{X: 65536}, {X: 56755, Y: 32768}, {X: 32768, Y: 56755}, {Y: 65536}, {X: -32768, Y: 56755}, {X: -56755, Y: 32768},
}

// stepState is what a unit's step in this tick needs.
type stepState struct {
	// step is the motion that its task asks for, and way the direction of that, one cell long.
	step, way fixed.Vec
}

// noteSteps lists the units that stir: those that step, and those that have yet to settle.
func (m *Match) noteSteps(c *crowd) []*entity {
	stirring := c.chosen[:0]
	for e := range m.each(m.awake) {
		if e.pause == 0 {
			m.noteStep(e)
		}
		if e.pause == 0 && (e.unsettled || e.pos != e.was) {
			stirring = append(stirring, e)
		} else {
			m.exposeByGround(e)
		}
	}
	c.chosen = stirring
	return stirring
}

// noteStep records the step that a unit's task has made it take, for steer to check.
func (m *Match) noteStep(e *entity) {
	e.step, e.way = noMotion, noMotion
	step := e.pos.Sub(e.was)
	switch {
	// A unit that was put out of a building's way, or left a cell that is now built on, keeps its new place.
	case e.doing == Walking && step != noMotion && step.Squared() < fixed.One.Squared() && m.mayStepBack(e):
		e.step = step
	case e.target != 0 || m.tick < e.waitUntil:
		// It may be fighting those who bar its way.
		e.steering = steering{barred: e.barred, jammed: max(e.jammed, 1) - 1}
	default:
		e.steering = steering{}
	}
}

func (m *Match) mayStepBack(e *entity) bool {
	back := terrain.CellAt(e.was).Sub(e.cell())
	return back == Cell{} || m.mayStep(e, m.board.Under(e.pos), back)
}

// steps reports whether it tries to move in this tick.
func (e *entity) steps() bool { return e.step != noMotion && e.pause == 0 }

func (e *entity) stepBack() { e.pos, e.walk.rise = e.was, e.wasRise }

// direction is that of its step. Few units need it, so it is worked out on demand.
func (e *entity) direction() fixed.Vec {
	if e.way == noMotion {
		e.way = e.step.Scale(fixed.One, max(e.step.Length(), 1))
	}
	return e.way
}

// steer turns aside or holds back the steps that lead into a solid body. Each unit is steered round the
// places where the others expect to be, so that the order of units does not matter.
func (m *Match) steer(c *crowd, units []body) {
	for i := range units {
		switch b := &units[i]; {
		case !b.unit.steps():
		case b.bumps || b.unit.justHindered():
			m.findStep(c, b)
		default:
			b.unit.goFreely()
		}
	}
	for i := range units {
		units[i].pos = units[i].unit.pos
	}
}

// findStep makes the first step that is free: the one asked for, or that one turned further and further.
func (m *Match) findStep(c *crowd, b *body) {
	e := b.unit
	e.stepBack()
	near := c.obstaclesTo(b, e.step.Length())
	if !near.hit(e.step) {
		m.shift(e, e.step)
		e.goFreely()
		return
	}
	s, widest, barred := &e.steering, turnsForFriend, near.hitsEnemy(e.step)
	if e.target != 0 && e.walk.state != stopped && e.walk.goal.Min != e.walk.goal.Max {
		widest = turnsRoundBuilding
	}
	if barred {
		s.barred, widest = min(s.barred, math.MaxUint8-1)+1, turnsForEnemy
	}
	s.jammed = min(s.jammed+1, longJamTicks)
	if ahead := m.friendToWaitBehind(e, near); ahead != nil {
		m.waitBehind(e, ahead)
		return
	}
	fresh := s.detourLeft == 0
	if fresh {
		s.detour = m.sideAwayFrom(near.lean(e.step))
	}
	s.detourLeft = detourTicks
	for try := range 2 * widest {
		// A detour keeps to its side for as long as it can, or the unit would dither between two bodies.
		turn, side := try%widest+1, s.detour*int8(1-try/widest*2)
		if fresh {
			turn, side = try/2+1, s.detour*int8(1-try%2*2)
		}
		step := turned(e.step, turn, side)
		if near.hit(step) {
			continue
		}
		if moved := m.tryShift(e, step); moved {
			s.detour, e.walk.heading = side, step
			s.countStall(false)
			return
		}
	}
	e.walk.heading = noMotion
	s.countStall(true)
	e.pauseIfHemmedIn(barred)
}

// sideAwayFrom is the side to turn to, for obstacles that lean to one side of a step. The compass settles a tie.
func (m *Match) sideAwayFrom(lean int64) int8 {
	compass := &m.board.Compass
	if lean > 0 || lean == 0 && compass[0].X*compass[1].Y < compass[0].Y*compass[1].X {
		return -1
	}
	return 1
}

func turned(v fixed.Vec, turn int, side int8) fixed.Vec {
	across := fixed.Vec{X: -v.Y, Y: v.X}
	return v.Scale(turns[turn].X, fixed.One).Add(across.Scale(turns[turn].Y*fixed.Num(side), fixed.One))
}
