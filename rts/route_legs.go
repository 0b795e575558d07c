package rts

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// layLegs gives a unit its own way to a goal: a straight line, if it costs at most surcharge more
// than level ground. It reports false if the unit has to wait.
func (m *Match) layLegs(e *entity, goal path.Goal, surcharge int32) bool {
	w := &e.walk
	if straight := m.goStraight(e, goal, surcharge); straight {
		return true
	}
	if s := &m.sides[e.side]; s.budget <= 0 {
		s.queueSearch(e)
		return false
	}
	limit := path.NoLimit
	if e.away && e.target != 0 {
		limit = chosenTargetEffort
	}
	turns, short := m.search(e, e.pos, goal, limit)
	w.legs, w.short = append(w.legs, turns...), short
	if len(turns) == 0 && !short {
		w.legs = append(w.legs, m.board.Under(e.pos))
	}
	slices.Reverse(w.legs)
	return true
}

func (m *Match) goStraight(e *entity, goal path.Goal, surcharge int32) bool {
	aim := m.boardOf(e).ApproachPoint(&goal, e.cell())
	if !m.boardOf(e).Meets(&goal, aim, 0) || !m.boardOf(e).Clear(e.pos, aim, surcharge) {
		return false
	}
	e.walk.legs, e.walk.short = append(e.walk.legs, m.board.Under(aim)), false
	return true
}

// queueSearch makes a unit wait for a tick in which its side has budget.
func (s *routing) queueSearch(e *entity) {
	e.walk.state = waiting
	if !slices.Contains(s.waiting, e.handle()) {
		s.waiting = append(s.waiting, e.handle())
	}
}

// search gives the turns of a route, valid until the next search.
func (m *Match) search(e *entity, from fixed.Vec, goal path.Goal, limit int) (turns []terrain.Index, short bool) {
	found := m.boardOf(e).Find(e.cell(), goal, limit)
	m.sides[e.side].budget -= found.Effort + 1
	return m.boardOf(e).Straighten(from, found.Cells), found.Short
}
