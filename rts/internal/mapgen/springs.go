package mapgen

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const (
	// springMargin keeps a spring's fluid from every start, in cells: lava there burns no town hall.
	springMargin = 5
	// usefulFall is the fall from a spring that lets a dam flood the ground beside its stream, in levels.
	usefulFall = 3
)

// stream is a spring's pond, then the cells of its course, with the altitude of each one's bed.
type stream struct {
	cells []terrain.Cell
	beds  []uint8
	// flaws is lower for a better stream.
	flaws int
}

// springDistance is from a start to its spring: past its patches, and within a short channel of its base.
func (d *sketch) springDistance() int { return min(max(d.plan.spacing/4, springMargin+2), 14) }

// openSprings gives each start a pond on its plateau and a stream that runs down from it. All have
// the river's fluid, the same pond and the same length, since water and lava are not worth the same.
func (d *sketch) openSprings() {
	fluid, _ := riverFluid(d.Variant)
	var wet []terrain.Cell
	for _, start := range d.Map.Starts {
		h := d.plan.homes[slices.IndexFunc(d.plan.homes, func(h home) bool { return h.at == start })]
		var best *stream
		inward, hand := h.bearing+turn/2, bearing(1-2*d.chance.Below(2))
		for aside := -turn / 2; aside < turn/2; aside++ {
			s := d.planStream(h.at, inward+hand*bearing(aside))
			if s == nil {
				continue
			}
			// Enemies come from the centre and from the sides, never from behind.
			s.flaws += abs(aside) + max(abs(aside)-turn/4, 0)*4
			if best == nil || s.flaws < best.flaws {
				best = s
			}
		}
		if best == nil {
			// The survey rejects the sketch.
			return
		}
		for n, cell := range best.cells {
			g := &d.Map.Ground[d.Map.index(cell)]
			g.Altitude, g.Original, g.Fluid, g.Marks = best.beds[n], best.beds[n], fluid, terrain.Bed
		}
		d.Map.Ground[d.Map.index(best.cells[0])].Marks |= terrain.Source
		d.Map.Springs, wet = append(d.Map.Springs, best.cells[0]), append(wet, best.cells...)
	}
	for i, distance := range d.distances(wet, valleyReach) {
		d.toFluid[i] = min(d.toFluid[i], distance)
	}
}

// planStream lays out a stream along a bearing from a start, or gives nil if there is no room for it.
func (d *sketch) planStream(start terrain.Cell, towards bearing) *stream {
	spring := start.Add(towards.times(d.springDistance()))
	s := &stream{cells: []terrain.Cell{spring}}
	s.addDisc(spring, min(d.plan.spacing/10, 6))
	pond := len(s.cells)
	end := start.Add(towards.times(max(d.homeRadius()*4/3, d.springDistance()+1)))
	for _, cell := range d.course(spring, end, apart(spring, end)/8, 2) {
		s.add(cell)
	}
	s.addDisc(end, min(d.plan.spacing/40, 2))
	if slices.ContainsFunc(s.cells, func(cell terrain.Cell) bool { return !d.hasRoomForStream(cell) }) {
		return nil
	}
	d.cutBed(s, pond)
	for n, cell := range s.cells {
		i := d.Map.index(cell)
		depth := int(d.Map.Ground[i].Altitude - s.beds[n])
		s.flaws += (depth - 1) * (depth - 1)
		if d.toRoad[i] <= roadHalfWidth+pace || d.toSite[i] < paces(siteRadius) {
			s.flaws += 10
		}
	}
	// Its foot should lie near a road, for that is where an army is flooded.
	s.flaws += int(d.toRoad[d.Map.index(end)]/pace) * 2
	s.flaws += max(usefulFall-int(s.beds[0]-s.beds[len(s.beds)-1]), 0) * 40
	return s
}

func (s *stream) add(cell terrain.Cell) {
	if !slices.Contains(s.cells, cell) {
		s.cells = append(s.cells, cell)
	}
}

func (s *stream) addDisc(centre terrain.Cell, squaredRadius int) {
	for y := -2; y <= 2; y++ {
		for x := -2; x <= 2; x++ {
			if x*x+y*y <= squaredRadius {
				s.add(centre.Add(terrain.Cell{X: x, Y: y}))
			}
		}
	}
}

// hasRoomForStream reports whether a cell is clear of the map's edge, of the yards and of other fluid.
func (d *sketch) hasRoomForStream(cell terrain.Cell) bool {
	if min(cell.X, cell.Y) < 1 || max(cell.X, cell.Y) > d.Size-2 ||
		slices.ContainsFunc(d.Map.Starts, func(start terrain.Cell) bool { return chebyshev(start, cell) < springMargin }) {
		return false
	}
	for i := range d.Map.around(cell, 1) {
		if d.Map.Ground[i].Fluid != terrain.Dry {
			return false
		}
	}
	return true
}

// cutBed puts the pond, all level, and then each cell in turn, one level under its lowest bank and
// no higher than the cell before. That is what keeps the stream at rest.
func (d *sketch) cutBed(s *stream, pond int) {
	bed := uint8(terrain.Highest)
	for _, cell := range s.cells {
		here := d.Map.index(cell)
		bed = min(bed, d.Map.Ground[here].Altitude-1)
		for _, side := range d.Map.beside(here) {
			if !slices.Contains(s.cells, terrain.Cell{X: side % d.Size, Y: side / d.Size}) {
				bed = min(bed, d.Map.Ground[side].Altitude-1)
			}
		}
		s.beds = append(s.beds, bed)
	}
	for n := range pond {
		s.beds[n] = s.beds[pond-1]
	}
}
