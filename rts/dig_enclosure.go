package rts

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// cellSet is a set that keeps its order.
type cellSet struct {
	list []terrain.Index
	has  map[terrain.Index]bool
}

// comingBarriers is the cells that the present orders of a worker's side will make impassable.
func (m *Match) comingBarriers(e *entity) cellSet {
	t, barriers := m.teamOf(e), cellSet{has: map[terrain.Index]bool{}}
	var met []*earthwork
	for _, worker := range m.entities {
		if worker.side != e.side || !worker.does(Dig) && !worker.does(Raise) || slices.Contains(met, worker.tasks[0].earthwork) {
			continue
		}
		job := &worker.tasks[0]
		met = append(met, job.earthwork)
		fillsWithLava := job.do == Dig && m.touchesLava(t, job.earthwork)
		for _, p := range job.earthwork.cells {
			g := t.known(p.at)
			levels := g.Dug()
			if job.do == Raise {
				levels = g.Raised()
			}
			if (fillsWithLava || levels >= m.values.maps.MaxSlope) && m.workable(job.do, g) && !barriers.has[p.at] {
				barriers.list, barriers.has[p.at] = append(barriers.list, p.at), true
			}
		}
	}
	return barriers
}

func (m *Match) touchesLava(t *team, work *earthwork) bool {
	for _, p := range work.cells {
		for side := range m.board.Sides(p.at) {
			if t.known(side).Fluid == Lava {
				return true
			}
		}
	}
	return false
}

// depthsFromOpenGround counts the steps to the barriers, and to the yards behind them, from the most
// open ground that a worker can walk to. That ground has depth 0, as far as it lies beside a barrier.
func (m *Match) depthsFromOpenGround(e *entity, barriers cellSet) map[terrain.Index]int {
	board, depths := m.boardOf(e), map[terrain.Index]int{}
	beside, ranks := m.rankGroundBeside(e, barriers)
	best := 0
	for _, i := range beside {
		best = max(best, ranks[i])
	}
	queue := slices.DeleteFunc(beside, func(i terrain.Index) bool { return ranks[i] < best })
	for _, i := range queue {
		depths[i] = 0
	}
	for ; len(queue) > 0; queue = queue[1:] {
		here := queue[0]
		for next := range board.Sides(here) {
			_, reached := depths[next]
			enclosed := barriers.has[next] || ranks[next] > 0 && ranks[next] < best
			if !reached && enclosed && board.Allows(here, board.Cell(next).Sub(board.Cell(here))) {
				depths[next], queue = depths[here]+1, append(queue, next)
			}
		}
	}
	return depths
}

// rankGroundBeside lists the cells around some barriers that a worker can walk to, and gives the
// openness that they and the cells joined to them will be left with.
func (m *Match) rankGroundBeside(e *entity, barriers cellSet) (beside []terrain.Index, ranks map[terrain.Index]int) {
	board, ranks := m.boardOf(e), map[terrain.Index]int{}
	for _, barrier := range barriers.list {
		for cell, i := range board.Within(terrain.Square(board.Cell(barrier), 1).Grow(1)) {
			if barriers.has[i] || !board.Joined(cell, e.cell()) {
				continue
			}
			beside = append(beside, i)
			if ranks[i] != 0 {
				continue
			}
			// Ground that touches what has been found open is open too, which spares most of the search.
			rank := 0
			room := board.Room(i, baseCells, func(next terrain.Index) bool {
				rank = max(rank, ranks[next])
				return barriers.has[next] || rank > 0
			})
			if rank == 0 {
				rank = m.openness(e, room)
			}
			for _, joined := range room {
				ranks[joined] = rank
			}
		}
	}
	return beside, ranks
}
