package path

import (
	"iter"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// Survey gives the footing of a cell.
type Survey func(terrain.Index) Footing

// NewChart is a Board of what a survey tells, which may be less than the grid holds, or out of date.
// None of its answers depends on ground that the survey leaves unexplored. The caller reports each
// first sight of a cell to Reveal, and every other change to Update. The survey must leave all cells
// Unexplored but those of charted, which come in ascending order.
func NewChart(grid *terrain.Grid, costs Costs, survey Survey, charted iter.Seq[terrain.Index]) *Board {
	b := newBlankBoard(grid, costs, survey)
	b.relief = new(relief)
	for i := range charted {
		b.footings[i] = survey(i)
		if here := b.footings[i]; here.known() {
			b.relief.cells++
			b.relief.slopes += b.slopeBetween(b.footings[max(i-1, 0)], here)
		}
	}
	return b
}

// relief counts the known cells of a chart, and the slopes between those that follow one another.
type relief struct{ cells, slopes int }

func (b *Board) setFooting(i terrain.Index, f Footing) {
	if b.relief == nil || b.footings[i].altitude() == f.altitude() {
		b.footings[i] = f
		return
	}
	b.countRelief(i, -1)
	b.footings[i] = f
	b.countRelief(i, 1)
}

func (b *Board) countRelief(i terrain.Index, change int) {
	here := b.footings[i]
	if !here.known() {
		return
	}
	b.relief.cells += change
	for _, next := range b.footings[max(i-1, 0):min(int(i)+2, len(b.footings))] {
		b.relief.slopes += change * b.slopeBetween(here, next)
	}
}

// slopeBetween is 1 for a walkable slope between known cells, and else 0.
func (b *Board) slopeBetween(one, other Footing) int {
	if rise := int(other.altitude()) - int(one.altitude()); rise != 0 && abs(rise) <= b.costs.MaxSlope {
		return 1
	}
	return 0
}

// Reveal takes in the first sight of a cell, which can close ways but opens none. It reports whether
// the cell is other than it was taken to be.
func (b *Board) Reveal(i terrain.Index) (surprise bool) {
	found, cell := b.survey(i), terrain.Square(b.Cell(i), 1)
	surprise = found.fluid() != terrain.Dry
	for _, next := range b.Within(cell.Grow(1)) {
		surprise = surprise || b.footings[next].known() && b.footings[next].altitude() != found.altitude()
	}
	if surprise {
		b.Study(cell)
	} else {
		b.setFooting(i, found)
	}
	return surprise
}

// Outdated reports whether the survey of an area differs from the board.
func (b *Board) Outdated(area terrain.Rect) bool {
	for _, i := range b.Within(area) {
		if b.footings[i] != b.survey(i) {
			return true
		}
	}
	return false
}
