package mapgen

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const (
	// lakeAltitude leaves room to dig a full moat on the lowest dry ground.
	lakeAltitude = 2
	// valleyReach is the farthest that a fluid shapes the land, in cells.
	valleyReach = 20
)

// riverFluid is the fluid of a variant's river, then that of its shorter flow.
func riverFluid(variant terrain.Biome) (river, flow terrain.Fluid) {
	if variant == terrain.Volcanic {
		return terrain.Lava, terrain.Water
	}
	return terrain.Water, terrain.Lava
}

// runFluids lays the river and, across the map from it, the flow. Both lie on the bowl's floor and
// all dry land stands above it, which is what keeps them at rest.
func (d *sketch) runFluids() {
	p := &d.plan
	lake := max(d.scaled(d.character.lakeRadius), 1)
	spring := min(p.radius-3, d.Size*41/100)
	d.shapeBowl(lake, spring-1)

	upstream := p.homes[0].bearing - (p.homes[1].bearing-p.homes[0].bearing)/2
	sway := min(p.spacing/9, p.radius/9)
	width := paces(d.character.riverWidth) * int32(d.scaled(unit)) / unit
	river, flow := riverFluid(d.Variant)

	course := d.course(p.centre.Add(upstream.times(spring)), p.centre, sway, d.character.bends)
	wet := d.pour(river, course, width, lake)

	opposite := upstream + turn/2
	course = d.course(p.centre.Add(opposite.times(spring)), p.centre.Add(opposite.times(spring*2/3)), sway/2, 2)
	wet = append(wet, d.pour(flow, course, width*2/3, lake/3)...)
	d.toFluid = d.distances(wet, valleyReach)
}

// shapeBowl makes the floor climb by the river's drop between two distances from the centre.
func (d *sketch) shapeBowl(bottom, rim int) {
	d.floor = make(field, len(d.Map.Ground))
	drop := d.Values.RiverDrop
	for i, cell := range d.Map.around(d.plan.centre, d.Size) {
		// The grain bends the contours, on maps large enough for that to make no cliff.
		distance, height := cell.SquaredTo(d.plan.centre), 0
		bend := int(d.grain[i]) * d.scaled(8) / unit
		for ; height < drop; height++ {
			contour := bottom + (rim-bottom)*(height+1)/drop - abs(bend)
			if distance < contour*contour {
				break
			}
		}
		d.floor[i] = int32(lakeAltitude + height)
	}
}

// pour wets a course, which widens from its source, and the pool at its end. It gives the shore.
func (d *sketch) pour(fluid terrain.Fluid, course []terrain.Cell, width int32, pool int) []terrain.Cell {
	var wet []terrain.Cell
	flood := func(centre terrain.Cell, radius func(grain int32) int32, reach int) {
		for i, cell := range d.Map.around(centre, reach) {
			ground := &d.Map.Ground[i]
			if ground.Fluid == terrain.Dry && length(cell.X-centre.X, cell.Y-centre.Y) <= radius(d.grain[i]) {
				ground.Fluid, ground.Marks = fluid, terrain.Bed
				wet = append(wet, cell)
			}
		}
	}
	for step, cell := range course {
		radius := mix(width/4, width*5/8, int32(step*unit/len(course)))
		flood(cell, func(int32) int32 { return radius }, int(radius/pace))
	}
	// A pool is a few overlapping discs, which all hold the course's end.
	end := course[len(course)-1]
	for range 5 {
		radius := d.chance.Between(pool/2, pool*3/4+1)
		centre := end.Add(bearing(d.chance.Below(turn)).times(radius * 2 / 3))
		flood(centre, func(grain int32) int32 { return paces(radius) + grain*paces(min(radius/3, 2))/unit }, radius+2)
	}
	d.Map.Ground[d.Map.index(course[0])].Marks |= terrain.Source
	// Every other cell of the shore is enough to measure distances from.
	return slices.DeleteFunc(wet, func(cell terrain.Cell) bool {
		sides := d.Map.beside(d.Map.index(cell))
		return (cell.X+cell.Y)%2 == 0 || !slices.ContainsFunc(sides[:], func(i int) bool { return d.Map.Ground[i].Fluid == terrain.Dry })
	})
}
