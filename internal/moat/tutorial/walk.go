package tutorial

import "github.com/rejeu/rejeu/rts"

var sideSteps = []rts.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}

// canWalk reports whether known ground leads from a cell to a row. The page asks the same in tutorial/pass.ts.
func canWalk(picture *rts.Picture, from rts.Cell, row int) bool {
	maxSlope := int(picture.Tuning["ground.max_slope"] / unit)
	seen := map[rts.Cell]bool{from: true}
	for queue := []rts.Cell{from}; len(queue) > 0; queue = queue[1:] {
		if queue[0].Y == row {
			return true
		}
		here, _ := picture.At(queue[0])
		for _, step := range sideSteps {
			cell := queue[0].Add(step)
			next, known := picture.At(cell)
			rise := int(next.Altitude) - int(here.Altitude)
			if known && !seen[cell] && next.Fluid != rts.Lava && max(rise, -rise) <= maxSlope {
				seen[cell], queue = true, append(queue, cell)
			}
		}
	}
	return false
}
