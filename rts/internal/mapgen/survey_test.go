package mapgen

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// Generate trusts the survey, so each guarantee is broken here on purpose.
func TestSurveyFindsEachFault(t *testing.T) {
	each := func(change func(m *Map, cell terrain.Cell, g *terrain.Ground)) func(*Map) {
		return func(m *Map) {
			for i, cell := range m.around(terrain.Cell{}, m.Size) {
				change(m, cell, &m.Ground[i])
			}
		}
	}
	wall := func(gap bool) func(*Map) {
		return each(func(m *Map, cell terrain.Cell, g *terrain.Ground) {
			if chebyshev(cell, m.Starts[0]) == 3 && (!gap || cell != m.Starts[0].Add(terrain.Cell{X: 3})) {
				g.Altitude += 5
			}
		})
	}
	r := request(2, 288, 0, 1)
	sound := generate(t, r)
	for _, c := range []struct {
		want  string
		spoil func(*Map)
	}{
		{"not all joined", wall(false)},
		{"could each part", wall(true)},
		{"1 starts lack", func(m *Map) { m.Ground[m.index(m.Starts[1])].Altitude++ }},
		{"1 starts lack", func(m *Map) { m.Ground[m.index(m.Starts[1])].Biome++ }},
		{"1 starts lack", each(func(m *Map, cell terrain.Cell, g *terrain.Ground) {
			if g.Cover == terrain.Quarry && chebyshev(cell, m.Starts[3]) <= 8 {
				g.Cover = terrain.Soil
			}
		})},
		{"would move", func(m *Map) { m.Ground[m.index(terrain.Cell{X: 144, Y: 144})].Fluid = terrain.Dry }},
		{"would move", func(m *Map) { m.Ground[m.index(terrain.Cell{X: 144, Y: 144})].Fluid = terrain.Lava }},
		{"drops 3", func(m *Map) { m.Ground[m.index(terrain.Cell{X: 144, Y: 144})].Altitude++ }},
		{"the flow has 0", each(func(_ *Map, _ terrain.Cell, g *terrain.Ground) {
			if g.Fluid == terrain.Lava {
				g.Fluid, g.Marks = terrain.Dry, 0
			}
		})},
		{"of another's", each(func(m *Map, cell terrain.Cell, g *terrain.Ground) {
			if chebyshev(cell, m.Starts[0]) <= homeland {
				g.Amount *= 10
			}
		})},
		{"1 starts have no stream", func(m *Map) { m.Ground[m.index(m.Springs[2])].Marks = terrain.Bed }},
		{"steps from their streams", stretchStream},
		{"are cliffs", each(func(_ *Map, _ terrain.Cell, g *terrain.Ground) { g.Altitude = min(g.Altitude, 14) })},
		{"the relief is 38", each(func(_ *Map, _ terrain.Cell, g *terrain.Ground) {
			if g.Altitude == 30 {
				g.Altitude = 40
			}
		})},
	} {
		m := *sound
		m.Ground = slices.Clone(m.Ground)
		c.spoil(&m)
		if err := m.Survey(r).Fault(); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("the fault is %v, want %q", err, c.want)
		}
	}
}

func TestChokesAgreeWithBlockingEachCellInTurn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := Map{Size: 6, Starts: []terrain.Cell{{}, {X: 5, Y: 5}, {X: 5}}}
		for _, altitude := range rapid.SliceOfN(rapid.SampledFrom([]uint8{1, 1, 1, 2, 0, 3}), 36, 36).Draw(t, "altitudes") {
			m.Ground = append(m.Ground, terrain.Ground{Altitude: altitude})
		}
		for _, start := range m.Starts {
			m.Ground[m.index(start)].Altitude = 1
		}
		parted := func(without int) bool {
			reached := m.reachable(m.Starts[0], 1)
			return slices.ContainsFunc(m.Starts, func(s terrain.Cell) bool { return m.index(s) != without && !reached[m.index(s)] })
		}
		joined, chokes := m.links(1)
		if joined == parted(-1) {
			t.Fatalf("joined is %v", joined)
		}
		found := false
		for i := 1; i < len(m.Ground); i++ {
			m.Ground[i].Fluid = terrain.Lava
			found = found || parted(i)
			m.Ground[i].Fluid = terrain.Dry
		}
		if joined && found != (chokes > 0) {
			t.Fatalf("the search counts %d chokes; blocking cells finds one: %v", chokes, found)
		}
	})
}

// stretchStream brings the first start's pond to its yard, in a cut that keeps it at rest.
func stretchStream(m *Map) {
	pond := m.Ground[m.index(m.Springs[0])]
	pond.Marks = terrain.Bed
	for at, start := m.Springs[0], m.Starts[0]; chebyshev(at, start) > springMargin; {
		if step := start.Sub(at); abs(step.X) > abs(step.Y) {
			at.X += step.X / abs(step.X)
		} else {
			at.Y += step.Y / abs(step.Y)
		}
		m.Ground[m.index(at)] = pond
	}
}
