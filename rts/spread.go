package rts

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// spread gives each unit of a group on the move its own cell around the ordered one. It gives nil
// for a task that is no move.
func (m *Match) spread(crew []*entity, job *task, queued bool) []terrain.Index {
	if job.do != Move && job.do != AttackMove {
		return nil
	}
	goal := m.board.Cell(job.to)
	spots := m.freeSpots(crew, goal)
	for i := 0; len(spots) < len(crew); i++ {
		spots = append(spots, spots[i])
	}
	from := make([]Cell, len(crew))
	for i, e := range crew {
		from[i] = e.cell()
		if queued && e.busy() && e.tasks[len(e.tasks)-1].at != terrain.Nowhere {
			from[i] = m.board.Cell(e.tasks[len(e.tasks)-1].at)
		}
	}
	job.leader = m.leaderOf(crew)
	// Ranking units and spots alike keeps the front in front and the left on the left.
	heading := goal.Sub(middle(from))
	units, places := backToFront(from, heading), backToFront(spots, heading)
	rankOf := func(unit int) int { return crew[unit].rank() }
	if job.leader != 0 {
		slices.SortStableFunc(units, func(a, b int) int { return rankOf(b) - rankOf(a) })
	}
	assigned, across, width := make([]terrain.Index, len(crew)), Cell{X: -heading.Y, Y: heading.X}, int(fixed.Sqrt(uint64(len(crew))))
	for len(units) > 0 {
		row := min(width, len(units))
		for job.leader != 0 && rankOf(units[row-1]) != rankOf(units[0]) {
			row--
		}
		sortAlong(units[:row], from, across)
		sortAlong(places[:row], spots, across)
		for i, unit := range units[:row] {
			assigned[unit] = m.board.Index(spots[places[i]])
		}
		units, places = units[row:], places[row:]
	}
	return assigned
}

// freeSpots lists up to one cell for each unit, nearest to the goal first, joined to it within the
// radius of spreading, and not taken by another unit of the team.
func (m *Match) freeSpots(crew []*entity, goal Cell) []Cell {
	radius := max(m.values.spread, int(fixed.Sqrt(uint64(len(crew)))))
	area, side := terrain.Square(goal, 1).Grow(radius), 2*radius+1
	local := func(c Cell) int { return (c.Y-area.Min.Y)*side + c.X - area.Min.X }
	taken, reached := make([]bool, side*side), make([]bool, side*side)
	for e := range m.each(m.byTeam[crew[0].team]) {
		if spot, has := m.spotOf(e); has && area.Holds(spot) && !inCrew(crew, e) {
			taken[local(spot)] = true
		}
	}

	board := m.boardOf(crew[0])
	first := board.Nearest(goal, crew[0].cell(), radius, board.Open)
	if first == terrain.Nowhere {
		return []Cell{goal}
	}
	cells := []Cell{m.board.Cell(first)}
	reached[local(cells[0])] = true
	for at := 0; at < len(cells); at++ {
		for _, step := range m.board.Compass[:4] {
			next := cells[at].Add(step)
			if next.SquaredTo(goal) <= radius*radius && !reached[local(next)] && board.Allows(m.board.Index(cells[at]), step) {
				reached[local(next)], cells = true, append(cells, next)
			}
		}
	}
	nearest := cells[0]
	cells = slices.DeleteFunc(cells, func(c Cell) bool { return taken[local(c)] })
	if len(cells) == 0 {
		return []Cell{nearest}
	}
	slices.SortStableFunc(cells, func(a, b Cell) int { return a.SquaredTo(goal) - b.SquaredTo(goal) })
	return cells[:min(len(cells), len(crew))]
}

func inCrew(crew []*entity, e *entity) bool {
	_, found := slices.BinarySearchFunc(crew, e.id, func(member *entity, id Handle) int { return int(member.id - id) })
	return found
}

// spotOf is the cell that a unit rests on, or is on its way to rest on.
func (m *Match) spotOf(e *entity) (Cell, bool) {
	if len(e.tasks) == 1 && (e.does(Move) || e.does(AttackMove)) {
		return m.board.Cell(e.tasks[0].at), true
	}
	return e.cell(), e.isUnit() && (!e.busy() || e.does(Hold))
}

func middle(cells []Cell) (sum Cell) {
	for _, c := range cells {
		sum = sum.Add(c)
	}
	return Cell{X: sum.X / len(cells), Y: sum.Y / len(cells)}
}

// backToFront gives the indexes of some cells, in their order along a heading.
func backToFront(cells []Cell, heading Cell) []int {
	order := make([]int, len(cells))
	for i := range order {
		order[i] = i
	}
	sortAlong(order, cells, heading)
	return order
}

func sortAlong(order []int, cells []Cell, axis Cell) {
	slices.SortFunc(order, func(a, b int) int {
		step := cells[a].Sub(cells[b])
		return cmp.Or(step.X*axis.X+step.Y*axis.Y, a-b)
	})
}
