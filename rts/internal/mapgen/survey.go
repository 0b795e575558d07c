package mapgen

import (
	"fmt"
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// Survey is what can be measured of a map, from its ground alone.
type Survey struct {
	request Request
	// Relief is the highest altitude less the lowest.
	Relief int
	// Barred is the share of side neighbours that are two levels apart or more, in ten-thousandths.
	Barred int
	Joined bool
	// Chokes counts the cells whose loss would part two starts.
	Chokes int
	// Restless counts the places where a fluid would move or turn to obsidian.
	Restless int
	// River and Flow count the cells that each source feeds. RiverDrop is the river's fall from
	// its source to the centre, or 0 if it does not get there.
	River, Flow, RiverDrop int
	// Unfit counts the starts that lack a level yard, their biome, or a patch of wood or of stone.
	Unfit int
	// WoodRatio and StoneRatio compare the richest homeland with the poorest, in hundredths.
	WoodRatio, StoneRatio int
	Springs               Springs
}

// chokeFreeSize is the size from which no single cell may part two starts.
const chokeFreeSize = 96

// Survey measures the map that a request gave.
func (m *Map) Survey(request Request) Survey {
	s := Survey{request: request}
	altitudes := make([]uint8, len(m.Ground))
	for i, ground := range m.Ground {
		altitudes[i] = ground.Altitude
		if ground.Fluid != terrain.Dry {
			s.surveyFluid(m, i)
		}
	}
	s.Relief = int(slices.Max(altitudes) - slices.Min(altitudes))
	s.Barred = barredShare(altitudes, m.Size)
	s.Joined, s.Chokes = m.links(request.Values.MaxSlope)
	for i, start := range m.Starts {
		atHome := i >= len(request.Sides) || m.Ground[m.index(start)].Biome == request.Sides[i].Biome
		if !atHome || !m.hasYard(start) || !m.hasPatch(start, terrain.Forest, request.Values) ||
			!m.hasPatch(start, terrain.Quarry, request.Values) {
			s.Unfit++
		}
	}
	s.WoodRatio, s.StoneRatio = m.richness(terrain.Forest), m.richness(terrain.Quarry)
	if request.Values.Springs {
		s.Springs = m.surveySprings(request.Values.MaxSlope)
	}
	return s
}

// Fault gives the first guarantee that the map breaks.
func (s Survey) Fault() error {
	size := s.request.Size
	switch {
	case !s.Joined:
		return fmt.Errorf("its %d starts are not all joined on foot", s.request.Starts)
	case s.Chokes > 0 && size >= chokeFreeSize:
		return fmt.Errorf("%d cells could each part two starts", s.Chokes)
	case s.Unfit > 0:
		return fmt.Errorf("%d starts lack a yard, their biome, wood or stone", s.Unfit)
	case s.Restless > 0:
		return fmt.Errorf("fluid would move in %d places", s.Restless)
	case s.RiverDrop != s.request.Values.RiverDrop:
		return fmt.Errorf("the river drops %d levels to the centre", s.RiverDrop)
	case s.Flow == 0 || s.Flow >= s.River:
		return fmt.Errorf("the flow has %d cells and the river %d", s.Flow, s.River)
	case max(s.WoodRatio, s.StoneRatio) > 300:
		return fmt.Errorf("one start has %d %% of another's wood or stone", max(s.WoodRatio, s.StoneRatio))
	case size >= fullSize && (s.Barred < 500 || s.Barred > 600):
		return fmt.Errorf("%d edges in 10,000 are cliffs", s.Barred)
	case size >= fullSize && abs(s.Relief-fullRelief) > 1:
		return fmt.Errorf("the relief is %d levels", s.Relief)
	case s.request.Values.Springs:
		return s.Springs.fault(size, s.request.Starts)
	}
	return nil
}

func (s *Survey) surveyFluid(m *Map, index int) {
	wet := m.Ground[index]
	for _, side := range m.beside(index) {
		if next := m.Ground[side]; terrain.Floods(next, terrain.Surface(wet)) || next.Fluid != terrain.Dry && next.Fluid != wet.Fluid {
			s.Restless++
		}
	}
	if wet.Marks&terrain.Source == 0 || slices.Contains(m.Springs, terrain.Cell{X: index % m.Size, Y: index / m.Size}) {
		return
	}
	fed := m.cluster(index, func(g terrain.Ground) bool { return g.Fluid == wet.Fluid })
	if river, _ := riverFluid(s.request.Variant); wet.Fluid != river {
		s.Flow = len(fed)
		return
	}
	s.River = len(fed)
	if centre := m.index(terrain.Cell{X: m.Size / 2, Y: m.Size / 2}); slices.Contains(fed, centre) {
		s.RiverDrop = int(wet.Altitude) - int(m.Ground[centre].Altitude)
	}
}

// cluster lists the cells that side steps over like ground link to one.
func (m *Map) cluster(from int, alike func(terrain.Ground) bool) []int {
	cells, seen := []int{from}, map[int]bool{from: true}
	for next := 0; next < len(cells); next++ {
		for _, side := range m.beside(cells[next]) {
			if alike(m.Ground[side]) && !seen[side] {
				seen[side] = true
				cells = append(cells, side)
			}
		}
	}
	return cells
}

// hasYard reports whether a town hall stands on level soil, with dry soil all around it.
func (m *Map) hasYard(start terrain.Cell) bool {
	altitude := int(m.Ground[m.index(start)].Altitude)
	for y := -3; y <= 2; y++ {
		for x := -3; x <= 2; x++ {
			cell := start.Add(terrain.Cell{X: x, Y: y})
			if !m.contains(cell) {
				return false
			}
			ground, tolerance := m.Ground[m.index(cell)], 0
			if min(x, y) == -3 || max(x, y) == 2 {
				tolerance = 1
			}
			if !ground.Wettable() || abs(int(ground.Altitude)-altitude) > tolerance {
				return false
			}
		}
	}
	return true
}

// hasPatch reports whether a start has a patch of 5 to 9 cells within range, and nothing nearer.
func (m *Map) hasPatch(start terrain.Cell, cover terrain.Cover, values Values) bool {
	found := false
	for i, cell := range m.around(start, values.PatchFarthest) {
		if m.Ground[i].Cover != cover {
			continue
		}
		if chebyshev(cell, start) < values.PatchNearest {
			return false
		}
		if !found {
			patch := m.cluster(i, func(g terrain.Ground) bool { return g.Cover == cover })
			found = len(patch) >= 5 && len(patch) <= 9 && !slices.ContainsFunc(patch, func(index int) bool {
				return chebyshev(terrain.Cell{X: index % m.Size, Y: index / m.Size}, start) > values.PatchFarthest
			})
		}
	}
	return found
}

// richness is the most that a start has of a resource over the least, in hundredths. It is the
// worse of two readings of a homeland: as a disc and as a square.
func (m *Map) richness(cover terrain.Cover) int {
	discs, squares := make([]int64, len(m.Starts)), make([]int64, len(m.Starts))
	for s, start := range m.Starts {
		for i, cell := range m.around(start, homeland) {
			if m.Ground[i].Cover == cover {
				squares[s] += int64(m.Ground[i].Amount)
				if cell.SquaredTo(start) <= homeland*homeland {
					discs[s] += int64(m.Ground[i].Amount)
				}
			}
		}
	}
	ratio := func(sums []int64) int64 { return (slices.Max(sums)*100 - 1) / max(slices.Min(sums), 1) }
	return int(min(max(ratio(discs), ratio(squares))+1, 1<<30))
}
