package fluid

import (
	"cmp"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// Reservoir is the fluid that stands against a rampart.
type Reservoir struct {
	Fluid terrain.Fluid
	// Level is its surface at the rampart, and Shore its cell there.
	Level uint8
	Shore terrain.Index
	Cells map[terrain.Index]bool
	fed   bool
}

// Behind finds the reservoir that a rampart holds back. It is nil if there is none, or if the
// fluid would have nowhere to go: then the rampart is no dam.
func Behind(grid *terrain.Grid, dam terrain.Index) *Reservoir {
	var best *Reservoir
	for shore := range grid.Sides(dam) {
		if g := grid.Ground[shore]; !g.Standing() || terrain.Surface(g)+1 < grid.Ground[dam].Original {
			continue
		}
		if r := reservoirAt(grid, shore, dam); best == nil || r.compare(best) > 0 {
			best = r
		}
	}
	for next := range grid.Sides(dam) {
		if best != nil && best.reaches(grid, next) {
			return best
		}
	}
	return nil
}

func reservoirAt(grid *terrain.Grid, shore, dam terrain.Index) *Reservoir {
	g := grid.Ground[shore]
	r := &Reservoir{Fluid: g.Fluid, Level: terrain.Surface(g), Shore: shore, Cells: map[terrain.Index]bool{shore: true}}
	for queue := []terrain.Index{shore}; len(queue) > 0; queue = queue[1:] {
		r.fed = r.fed || grid.Ground[queue[0]].Marks&terrain.Source != 0
		for next := range grid.Sides(queue[0]) {
			if there := grid.Ground[next]; there.Fluid == r.Fluid && there.Standing() && next != dam && !r.Cells[next] {
				r.Cells[next], queue = true, append(queue, next)
			}
		}
	}
	return r
}

// compare tells upstream from downstream.
func (r *Reservoir) compare(other *Reservoir) int {
	fed := 0
	if r.fed && !other.fed {
		fed = 1
	} else if other.fed && !r.fed {
		fed = -1
	}
	return cmp.Or(cmp.Compare(r.Level, other.Level), fed, cmp.Compare(len(r.Cells), len(other.Cells)), cmp.Compare(other.Shore, r.Shore))
}

func (r *Reservoir) reaches(grid *terrain.Grid, i terrain.Index) bool {
	return Takes(grid, i, r.Fluid, r.Level) && !r.Cells[i]
}

// Takes reports whether a flood that stands at a level can cover a cell.
func Takes(grid *terrain.Grid, i terrain.Index, fluid terrain.Fluid, level uint8) bool {
	g := grid.Ground[i]
	return g.Altitude <= level && g.Cover == terrain.Soil && g.Marks&terrain.Source == 0 && !grid.KeepsFluidOut(i) &&
		(g.Fluid == terrain.Dry || g.Fluid == fluid)
}

// Flood lists the cells that the reservoir covers once a dam is gone, in rings from the dam on.
// A ring is taken whole, so that no direction is favoured, until there are volume cells.
func (r *Reservoir) Flood(grid *terrain.Grid, dam terrain.Index, volume int) (rings [][]terrain.Index) {
	taken := map[terrain.Index]bool{dam: true}
	// beside takes the cells that touch a ring on that many sides.
	beside := func(ring []terrain.Index, sides int) (found []terrain.Index) {
		touches := map[terrain.Index]int{}
		for _, i := range ring {
			for next := range grid.Sides(i) {
				touches[next]++
				if touches[next] == sides && !taken[next] && r.reaches(grid, next) {
					taken[next], found = true, append(found, next)
				}
			}
		}
		return found
	}
	for ring := []terrain.Index{dam}; len(ring) > 0 && volume > 0; {
		rings, volume = append(rings, ring), volume-len(ring)
		ring = beside(ring, 1)
		if len(rings)%2 == 0 {
			// Every other ring fills its corners, which rounds the front.
			ring = append(ring, beside(ring, 2)...)
		}
	}
	return rings
}
