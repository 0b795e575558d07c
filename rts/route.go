package rts

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const (
	// nearCells is the distance up to which a unit finds its own way, and joins another's route.
	nearCells = 16
	// joinEffort is the most cells searched to join a route.
	joinEffort = 500
	// chosenTargetEffort is the most cells searched to get at a target that a soldier picked itself.
	chosenTargetEffort = 400
	// routeLife is how long a route that nobody follows is kept.
	routeLife game.Tick = 300
	// detourCost is the surcharge up to which a straight line beats looking for a way round.
	detourCost = 2 * path.Level
)

// routing is one side's routes. Sides share neither routes nor the budget of searches, so that
// one side's orders cannot be felt by another.
type routing struct {
	// routes is in ascending order of id.
	routes    []*route
	lastRoute int32
	// waiting is the units whose search is for a later tick, first come first served.
	waiting []Handle
	// budget is the cells that may still be searched in this tick.
	budget int
}

// route is the way to a far goal. Any unit of the side that is going there may join it, and keeps
// to its own offset from it where the ground allows, so a group travels abreast.
type route struct {
	id    int32
	goal  path.Goal
	turns []terrain.Index
	short bool
	// usedAt is when a unit last took a turn of it.
	usedAt game.Tick
	// The rest follows from its turns.
	start, end Cell
	length     int
	bounds     terrain.Rect
}

func (m *Match) serveRouteQueues() {
	for i := range m.sides {
		s := &m.sides[i]
		s.budget = m.values.searchBudget
		for len(s.waiting) > 0 && s.budget > 0 {
			e := m.teams[s.team].inSight(s.waiting[0])
			s.waiting = s.waiting[1:]
			if e != nil && e.walk.state == waiting {
				e.walk.state = walking
				m.plan(e)
			}
		}
		if m.tick%routeLife == 0 {
			s.routes = slices.DeleteFunc(s.routes, func(r *route) bool { return r.usedAt+routeLife < m.tick })
		}
	}
}

// plan gives a unit its next legs, or sends it to wait for a search.
func (m *Match) plan(e *entity) {
	w, s := &e.walk, &m.sides[e.side]
	if bank := m.bankToLeaveBy(e); bank != terrain.Nowhere {
		w.legs = append(w.legs, bank)
		return
	}
	r := s.routeNamed(w.route)
	if r == nil && e.cell().SquaredTo(terrain.CellAt(w.goal.Nearest(e.pos))) > nearCells*nearCells {
		r = m.joinRoute(e)
		if r == nil {
			w.final = m.goStraight(e, w.goal, 0)
			if w.final {
				return
			}
			if s.budget <= 0 {
				s.queueSearch(e)
				return
			}
			r = m.openRoute(e)
		}
		w.route = r.id
	}
	following := r != nil && m.followRoute(e, r)
	if !following {
		w.final = m.layLegs(e, w.goal, 0)
	}
}

func (s *routing) routeNamed(id int32) *route {
	if at, found := slices.BinarySearchFunc(s.routes, id, func(r *route, id int32) int { return int(r.id - id) }); found {
		return s.routes[at]
	}
	return nil
}

// sharedGoal is the goal of a unit's whole group.
func (w *walk) sharedGoal() path.Goal {
	goal, offset := w.goal, fixed.Vec{X: fixed.FromInt(w.offset.X), Y: fixed.FromInt(w.offset.Y)}
	goal.Min, goal.Max = goal.Min.Sub(offset), goal.Max.Sub(offset)
	return goal
}

// joinRoute finds a route to the unit's goal with a turn close by: the farthest along that a
// straight line leads to, or else the nearest, if a small search leads there.
func (m *Match) joinRoute(e *entity) *route {
	var nearest *route
	goal, least := e.walk.sharedGoal(), nearCells*nearCells
	for _, r := range slices.Backward(m.sides[e.side].routes) {
		for turn := len(r.turns) - 1; turn >= 0 && r.goal == goal; turn-- {
			cell := m.board.Cell(r.turns[turn])
			distance := cell.SquaredTo(e.cell())
			if distance <= nearCells*nearCells && m.boardOf(e).Clear(e.pos, terrain.Centre(cell), 2*detourCost) {
				e.walk.turn = int32(turn)
				return r
			}
			if distance <= least {
				nearest, least, e.walk.turn = r, distance, int32(turn)
			}
		}
	}
	if s := &m.sides[e.side]; nearest != nil && s.budget > 0 {
		found := m.boardOf(e).Find(e.cell(), path.Point(terrain.Centre(m.board.Cell(nearest.turns[e.walk.turn])), 0), joinEffort)
		s.budget -= found.Effort
		if !found.Short {
			return nearest
		}
	}
	return nil
}

func (m *Match) openRoute(e *entity) *route {
	s, goal := &m.sides[e.side], e.walk.sharedGoal()
	turns, short := m.search(e, terrain.Centre(e.cell()), goal, path.NoLimit)
	s.lastRoute++
	// The first turn is where it starts, for those behind to join at.
	r := &route{id: s.lastRoute, goal: goal, turns: append([]terrain.Index{m.board.Under(e.pos)}, turns...), short: short, usedAt: m.tick}
	m.bound(r)
	s.routes, e.walk.turn = append(s.routes, r), 1
	return r
}

func (m *Match) bound(r *route) {
	r.start = m.board.Cell(r.turns[0])
	r.end, r.length, r.bounds = r.start, 0, terrain.Square(r.start, 1)
	for _, turn := range r.turns {
		to := m.board.Cell(turn)
		r.end, r.length, r.bounds = to, r.length+cellsApart(r.end, to), r.bounds.With(to)
	}
	r.bounds = r.bounds.Grow(1)
}

// followRoute leads a unit to the next turn of a route. It reports false when only the last is
// left, as each unit finds its own end.
func (m *Match) followRoute(e *entity, r *route) bool {
	w := &e.walk
	for r.usedAt = m.tick; int(w.turn) < len(r.turns)-1; w.turn++ {
		turn := m.board.Cell(r.turns[w.turn])
		aim := m.abreast(e, turn)
		if aim.SquaredTo(e.cell()) <= 1 {
			continue
		}
		if laid := m.layLegs(e, path.Point(terrain.Centre(aim), 0), detourCost); laid {
			w.turn++
		}
		return true
	}
	return false
}

// abreast is where a unit passes a turn: at its offset, or half of it, if straight lines lead there.
func (m *Match) abreast(e *entity, turn Cell) Cell {
	for offset := e.walk.offset; offset != (Cell{}); offset.X, offset.Y = offset.X/2, offset.Y/2 {
		aim := turn.Add(offset)
		if m.board.Holds(aim) && m.boardOf(e).Clear(terrain.Centre(turn), terrain.Centre(aim), detourCost) &&
			m.boardOf(e).Clear(e.pos, terrain.Centre(aim), 2*detourCost) {
			return aim
		}
	}
	return turn
}
