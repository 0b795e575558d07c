package fluid

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const size = 10

type basin struct {
	*terrain.Grid
	*Flow
}

func newBasin(ground []terrain.Ground, orientation int) *basin {
	b := &basin{Grid: terrain.NewGrid(size, ground, orientation)}
	b.Flow = NewFlow(b.Grid, Obsidian{100, 100}, func(i terrain.Index, g terrain.Ground) {
		b.Ground[i] = g
		b.Notice(i)
	})
	return b
}

func drawGround(t *rapid.T) []terrain.Ground {
	ground := make([]terrain.Ground, size*size)
	for i := range ground {
		original := rapid.Uint8Range(8, 12).Draw(t, "original")
		ground[i] = terrain.Ground{Original: original, Altitude: original - rapid.Uint8Range(0, 3).Draw(t, "dug")}
	}
	return ground
}

func drawCell(t *rapid.T) terrain.Index {
	return terrain.Index(rapid.IntRange(0, size*size-1).Draw(t, "cell"))
}

func (b *basin) dig(i terrain.Index) {
	if g := b.Ground[i]; g.Original-g.Altitude < 3 && g.Marks&terrain.Source == 0 {
		g.Altitude--
		b.set(i, g)
	}
}

func (b *basin) wetCells() (count int) {
	for _, g := range b.Ground {
		if g.Fluid != terrain.Dry {
			count++
		}
	}
	return count
}

func TestAPocketNeverGrowsAndComesToRest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := newBasin(drawGround(t), rapid.IntRange(0, 7).Draw(t, "orientation"))
		for range 5 {
			before := b.wetCells()
			b.Pour(drawCell(t), terrain.Fluid(rapid.IntRange(1, 2).Draw(t, "fluid")), 12)
			volume := b.wetCells()
			if volume > before+12 {
				t.Fatalf("a bucket wetted %d cells", volume-before)
			}
			for range 10 {
				b.dig(drawCell(t))
				b.Step()
				if b.wetCells() > volume {
					t.Fatalf("%d wet cells became %d", volume, b.wetCells())
				}
				volume = b.wetCells()
			}
		}
		for range 500 {
			b.Step()
		}
		if !b.AtRest() {
			t.Fatal("it never rests")
		}
	})
}

func TestFluidNeverRisesAboveTheSurfaceThatItCameFrom(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ground, spring := drawGround(t), drawCell(t)
		ground[spring].Fluid, ground[spring].Marks = terrain.Water, terrain.Source
		b, surface := newBasin(ground, 0), terrain.Surface(ground[spring])
		for range 60 {
			b.dig(drawCell(t))
			if target := drawCell(t); ground[target].Altitude <= surface && rapid.IntRange(0, 20).Draw(t, "pour") == 0 {
				b.Pour(target, terrain.Water, 12)
			}
			b.Step()
			for i, g := range ground {
				if g.Fluid != terrain.Dry && g.Altitude > surface {
					t.Fatalf("cell %d is wet at %d, above %d", i, g.Altitude, surface)
				}
			}
		}
	})
}

func TestRestingChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ground := drawGround(t)
		for fluid := terrain.Water; fluid <= terrain.Lava; fluid++ {
			spring := &ground[drawCell(t)]
			spring.Fluid, spring.Marks = fluid, terrain.Source
		}
		warm := newBasin(ground, 3)
		for range 80 {
			if rapid.IntRange(0, 5).Draw(t, "dig") == 0 {
				warm.dig(drawCell(t))
			}
			cold := newBasin(slices.Clone(ground), 3)
			warm.Step()
			cold.Step()
			if !slices.Equal(cold.Ground, warm.Ground) {
				t.Fatal("a new flow moved what the old one left at rest")
			}
		}
	})
}
