package path

import (
	"cmp"
	"math"
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// LeadsNearer reports whether one can walk from a cell to a goal, or at least nearer to it.
func (b *Board) LeadsNearer(from terrain.Cell, goal *Goal) bool {
	return b.Reaches(from, goal) || b.nearestJoined(from, goal.Cells().Clamp(from)) != from
}

// nearestJoined finds the cell nearest to a target among those that can be walked to. A tie goes to
// the cell nearer to the walker, then to the compass.
func (b *Board) nearestJoined(from, target terrain.Cell) terrain.Cell {
	r, region, best := &b.regions, b.region(from), from
	scan := func(area terrain.Rect) {
		for cell := range b.Within(area) {
			if farther := cell.SquaredTo(target) - best.SquaredTo(target); farther <= 0 && b.region(cell) == region {
				step := cell.Sub(best)
				if cmp.Or(farther, cell.SquaredTo(from)-best.SquaredTo(from), dot(step, b.Compass[0]), dot(step, b.Compass[1])) < 0 {
					best = cell
				}
			}
		}
	}
	// Scanning the nearest sector of the region first rules out nearly all the others.
	sectors := func(yield func(area terrain.Rect, distance int) bool) {
		for i := range r.sectors {
			s, area := &r.sectors[i], terrain.Square(r.corner(i), sectorSide)
			if slices.Contains(r.parent[s.first:s.first+s.labels], region) && !yield(area, area.Clamp(target).SquaredTo(target)) {
				return
			}
		}
	}
	nearest, least := terrain.Rect{}, math.MaxInt
	for area, distance := range sectors {
		if distance < least {
			nearest, least = area, distance
		}
	}
	scan(nearest)
	for area, distance := range sectors {
		if distance <= best.SquaredTo(target) && area != nearest {
			scan(area)
		}
	}
	return best
}

func dot(a, b terrain.Cell) int { return a.X*b.X + a.Y*b.Y }
