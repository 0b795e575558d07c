package rts

import (
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// slack is how far inside its reach a unit walks before it stops, so that a nudge does not put it
// out again.
const slack = fixed.One / 4

var noMotion fixed.Vec

// walk is a unit's way to one goal.
type walk struct {
	state walkState
	// final is set once legs ends at the goal, and short if that is as near as it can get.
	final, short bool
	// rise is the slope of the step into the present cell, which sets the pace across it.
	rise int8
	// heading is this tick's motion.
	heading fixed.Vec
	// route names the shared route that it follows, if any, and turn the next turn of it.
	route, turn int32
	goal        path.Goal
	// legs is a stack of the cells to walk straight to, the next one last.
	legs []terrain.Index
	// offset is from the goal that its group shares to its own.
	offset Cell
}

type walkState uint8

const (
	stopped walkState = iota
	walking
	// waiting is in the side's queue for a search.
	waiting
)

// walkResult is how a walk is going.
type walkResult uint8

const (
	underway walkResult = iota
	arrived
	// stranded is as near as it can get.
	stranded
)

func (w *walk) stop() {
	w.state, w.route = stopped, 0
	w.replan()
}

func (w *walk) replan() { w.legs, w.final, w.short = w.legs[:0], false, false }

// march walks a unit to its spot, and reports whether it is there, or as near as it can get.
func (m *Match) march(e *entity, job *task) bool {
	spot := m.board.Cell(job.at)
	return m.walkTo(e, path.Point(terrain.Centre(spot), 0), spot.Sub(m.board.Cell(job.to))) != underway
}

// approach walks a unit until it is within reach of a goal.
func (m *Match) approach(e *entity, goal path.Goal) walkResult {
	margin := slack
	if e.walk.state == stopped {
		margin = 0
	}
	if m.boardOf(e).Meets(&goal, e.pos, margin) {
		e.walk.stop()
		return arrived
	}
	if going := m.walkTo(e, goal, Cell{}); going == stranded {
		return stranded
	}
	return underway
}

// walkTo spends a unit's tick on the way to a goal.
func (m *Match) walkTo(e *entity, goal path.Goal, offset Cell) walkResult {
	w := &e.walk
	if w.state == stopped || w.goal != goal {
		w.stop()
		w.state, w.goal, w.offset = walking, goal, offset
	}
	for stride := m.stride(e); stride > 0 && w.state == walking; {
		m.cutCorner(e)
		if len(w.legs) == 0 && !w.final {
			m.plan(e)
			continue
		}
		if len(w.legs) > 0 {
			stride = m.walkLeg(e, stride)
		}
		if len(w.legs) == 0 && w.final {
			return m.endWalk(e)
		}
	}
	return underway
}

func (m *Match) endWalk(e *entity) walkResult {
	short := e.walk.short
	e.walk.stop()
	if short {
		return stranded
	}
	return arrived
}

// walkLeg moves a unit along its next leg, and returns what is left of its stride.
func (m *Match) walkLeg(e *entity, stride fixed.Num) fixed.Num {
	w := &e.walk
	last := len(w.legs) - 1
	ahead := terrain.Centre(m.board.Cell(w.legs[last])).Sub(e.pos)
	distance := ahead.Length()
	if distance > stride {
		ahead = ahead.Scale(stride, distance)
	}
	if moved := m.advance(e, ahead); !moved {
		w.replan()
		return 0
	}
	if distance <= stride || last == 0 && w.goal.Reach == 0 && distance-stride <= m.values.arrival {
		w.legs = w.legs[:last]
	}
	return stride - distance
}

// cutCorner lets a unit that is near a turn go on to the next, so that a crowd does not queue for
// the exact centre of one cell.
func (m *Match) cutCorner(e *entity) {
	w := &e.walk
	last := len(w.legs) - 1
	if last < 0 || e.cell().SquaredTo(m.board.Cell(w.legs[last])) > 1 || m.inLava(e) {
		return
	}
	if last == 0 && !w.final || last > 0 && m.boardOf(e).Clear(e.pos, terrain.Centre(m.board.Cell(w.legs[last-1])), 0) {
		w.legs = w.legs[:last]
	}
}

// stride is how far a unit walks in this tick.
func (m *Match) stride(e *entity) fixed.Num {
	stride := e.values.speed
	if m.sides[e.side].researched[Boots] {
		stride = m.values.kinds[Boots].effect.of(stride)
	}
	cost := int64(m.board.SlopeCost(int(e.walk.rise)))
	if m.board.Wet(m.board.Under(e.pos)) {
		cost = cost * int64(m.values.wading) / thousand
	}
	if cost != path.Level {
		stride = fixed.Num(int64(stride) * path.Level / cost)
	}
	// No tick may cross a whole cell, whatever the tuning.
	return min(stride, fixed.One-1)
}

// advance is a unit's own motion. It reports whether all of it was possible.
func (m *Match) advance(e *entity, motion fixed.Vec) bool {
	if motion != noMotion {
		e.walk.heading, e.doing = motion, Walking
	}
	return m.shift(e, motion)
}

// shift moves a unit by less than a cell. Against an edge that it may not cross, it slides along
// it and reports false.
func (m *Match) shift(e *entity, motion fixed.Vec) bool {
	if moved := m.tryShift(e, motion); moved {
		return true
	}
	first, second := fixed.Vec{X: motion.X}, fixed.Vec{Y: motion.Y}
	if second.Squared() > first.Squared() {
		first, second = second, first
	}
	if moved := m.tryShift(e, first); !moved {
		m.tryShift(e, second)
	}
	return false
}

func (m *Match) tryShift(e *entity, motion fixed.Vec) bool {
	to := e.pos.Add(motion)
	if step := terrain.CellAt(to).Sub(e.cell()); step != (Cell{}) {
		if !m.mayStep(e, m.board.Under(e.pos), step) {
			return false
		}
		e.walk.rise = int8(m.rise(e.pos, to))
		m.displaced.add(e.slot)
	}
	e.pos = to
	return true
}

// mayStep reports whether a unit can truly take a step. Its team sees all that is beside it, so its own
// board differs there only by being shut at the gates of others.
func (m *Match) mayStep(e *entity, from terrain.Index, step Cell) bool {
	return m.board.Allows(from, step) && m.boardOf(e).Allows(from, step)
}

// relocate puts a unit on a cell nearby without walking, when its own is taken from under it.
func (m *Match) relocate(e *entity, to terrain.Index) {
	e.pos, e.walk.rise = terrain.Centre(m.board.Cell(to)), 0
	m.displaced.add(e.slot)
	m.markers[e.slot].pos = e.pos
	m.wake(e)
	e.walk.replan()
}
