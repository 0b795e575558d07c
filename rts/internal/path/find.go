package path

import (
	"math"
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// Result is a route of cells.
type Result struct {
	// Cells leaves out the first cell. It is valid until the next search.
	Cells []terrain.Index
	// Short is set when the goal cannot be reached: the route ends as near to it as it can.
	Short bool
	// Effort is the number of cells examined.
	Effort int
}

// NoLimit lets a search run to its end.
const NoLimit = math.MaxInt32

// Find searches for a route to a goal or, failing that, to the reachable cell nearest to it.
// After limit cells it gives up, with a short and empty route.
func (b *Board) Find(from terrain.Cell, goal Goal, limit int) Result {
	if limit > 0 && b.Meets(&goal, terrain.Centre(from), 0) {
		return Result{}
	}
	if b.Reaches(from, &goal) {
		return b.route(from, &goal, limit)
	}
	if limit < NoLimit {
		return Result{Short: true}
	}
	goal = Point(terrain.Centre(b.nearestJoined(from, goal.Cells().Clamp(from))), 0)
	result := b.route(from, &goal, limit)
	result.Short = true
	return result
}

const (
	// A goal within nearGoal cells is first sought with no guide, for nearEffort cells.
	nearGoal, nearEffort = 24, 300
)

// worthAGuide is false where distance alone is a good estimate: on a board with no slopes, and on one that is
// mostly unexplored, and so taken to be level. A plain search is then as quick, and needs no atlas.
func (b *Board) worthAGuide() bool {
	return b.costs.Guided && b.presentWeight() > levelWeight && (b.relief == nil || 2*b.relief.cells >= len(b.footings))
}

// route picks the way to search.
func (b *Board) route(from terrain.Cell, goal *Goal, limit int) Result {
	if limit < NoLimit || !b.Open(b.Index(from)) || !b.worthAGuide() {
		return b.explore(from, goal, limit)
	}
	var trial Result
	if from.SquaredTo(goal.Cells().Clamp(from)) <= nearGoal*nearGoal {
		trial = b.explore(from, goal, nearEffort)
		if !trial.Short {
			return trial
		}
	}
	found := b.guided(from, goal)
	found.Effort += trial.Effort
	return found
}

// trialEffort is how long a search runs before the other end is tried, and for as long.
const trialEffort = 1500

// explore finds a route. A detour near a search's goal makes it flood all the ground before, and one
// near its start does not. So a long search goes on from the end that has met the longer detour.
func (b *Board) explore(from terrain.Cell, goal *Goal, limit int) Result {
	ahead := b.newSearch(goal, false)
	defer searches.Put(ahead)
	b.startAt(ahead, from)
	end, met := b.advance(ahead, min(limit, trialEffort))
	spent := 0
	if !met && limit == NoLimit && b.Open(b.Index(from)) {
		back := b.searchBack(from, goal)
		defer searches.Put(back)
		end, met := b.advance(back, trialEffort)
		if !met && back.detour() > ahead.detour() {
			end, met = b.advance(back, NoLimit)
		}
		spent = back.effort
		if met {
			return Result{Cells: b.trace(back, end)[1:], Effort: ahead.effort + spent}
		}
	}
	if !met {
		end, met = b.advance(ahead, limit)
	}
	if !met && ahead.effort == limit {
		return Result{Short: true, Effort: limit}
	} else if !met {
		end = b.nearestReached(ahead, from)
	}
	cells := b.trace(ahead, end)
	slices.Reverse(cells)
	return Result{Cells: cells[1:], Short: !met, Effort: ahead.effort + spent}
}

// searchBack starts from every cell of a goal that can be walked to. Out of lava, a step that is
// legal one way is legal the other.
func (b *Board) searchBack(from terrain.Cell, goal *Goal) *search {
	s := b.newSearch(new(Point(terrain.Centre(from), 0)), true)
	for cell := range b.Within(goal.Cells().Grow(goal.Reach.Ceil())) {
		if b.Joined(from, cell) && b.Meets(goal, terrain.Centre(cell), 0) {
			b.startAt(s, cell)
		}
	}
	return s
}

// nearestReached is where a search that failed should end. Only one from lava can fail.
func (b *Board) nearestReached(s *search, from terrain.Cell) terrain.Index {
	nearest, least := b.Index(from), math.MaxInt
	for _, entry := range s.open.entries[1:] {
		cell := b.Cell(entry.cell)
		if distance := cell.SquaredTo(s.guess.box.Clamp(cell)); distance < least && b.Open(entry.cell) {
			nearest, least = entry.cell, distance
		}
	}
	return nearest
}
