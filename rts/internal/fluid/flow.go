// Package fluid moves water and lava over a grid.
//
// Each step is worked out from the grid alone. A Flow remembers only where the wet cells are and
// whether they are at rest, so that a map at rest costs nothing.
package fluid

import (
	"math/bits"
	"sync"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// Flow is the fluids of one grid.
type Flow struct {
	grid *terrain.Grid
	// set is how a Flow changes the grid. It must end by calling Notice.
	set      func(terrain.Index, terrain.Ground)
	obsidian Obsidian
	wetBits  []uint64
	restless bool

	// scratch is borrowed for each step.
	*scratch
}

// scratch is shared by all flows. level is 0 for a cell not yet reached, else its surface plus one.
type scratch struct {
	level      []uint8
	wet, queue []terrain.Index
	moves      []move
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func (f *Flow) borrowScratch() {
	f.scratch, _ = scratches.Get().(*scratch)
	if cells := len(f.grid.Ground); len(f.level) < cells {
		f.level = make([]uint8, cells)
	}
}

func (f *Flow) releaseScratch() {
	scratches.Put(f.scratch)
	f.scratch = nil
}

// move wets a cell and, in a pocket, dries another.
type move struct {
	from, to terrain.Index
	fluid    terrain.Fluid
}

// Obsidian is the reserve of a cell where the two fluids meet: in a natural bed, and elsewhere.
type Obsidian struct{ InBed, Stray uint16 }

// NewFlow studies a grid.
func NewFlow(grid *terrain.Grid, obsidian Obsidian, set func(terrain.Index, terrain.Ground)) *Flow {
	cells := len(grid.Ground)
	f := &Flow{grid: grid, set: set, obsidian: obsidian, restless: true, wetBits: make([]uint64, (cells+63)/64)}
	for i := range grid.Ground {
		if grid.Ground[i].Fluid != terrain.Dry {
			f.wetBits[i/64] |= 1 << (i % 64)
		}
	}
	return f
}

// Notice takes in a change to a cell: its ground, or what is built on it.
func (f *Flow) Notice(i terrain.Index) {
	word, bit := &f.wetBits[i/64], uint64(1)<<(i%64)
	f.restless = f.restless || *word&bit != 0
	*word &^= bit
	if f.grid.Ground[i].Fluid != terrain.Dry {
		*word |= bit
		f.restless = true
	}
	for next := range f.grid.Sides(i) {
		f.restless = f.restless || f.grid.Ground[next].Fluid != terrain.Dry
	}
}

// AtRest reports whether Step has nothing to do.
func (f *Flow) AtRest() bool { return !f.restless }

// Step advances every fluid by one cell, all at once.
func (f *Flow) Step() {
	if !f.restless {
		return
	}
	f.restless = false
	f.borrowScratch()
	f.coolLava()
	f.moves = f.moves[:0]
	f.feed()
	for _, i := range f.wet {
		if f.level[i] == 0 && f.grid.Ground[i].Standing() {
			f.slidePocket(i)
		}
	}
	for _, i := range f.wet {
		f.level[i] = 0
	}
	for _, m := range f.moves {
		f.apply(m)
	}
	if len(f.moves) > 0 {
		f.coolLava()
	}
	f.releaseScratch()
}

// coolLava turns lava that touches water to stone, and lists the cells that were wet.
func (f *Flow) coolLava() {
	f.wet = f.wet[:0]
	for w, word := range f.wetBits {
		for ; word != 0; word &= word - 1 {
			f.wet = append(f.wet, terrain.Index(w*64+bits.TrailingZeros64(word)))
		}
	}
	for _, i := range f.wet {
		if g := f.grid.Ground[i]; g.Fluid != terrain.Lava || g.Marks&terrain.Source != 0 {
			continue
		}
		for next := range f.grid.Sides(i) {
			if f.grid.Ground[next].Fluid == terrain.Water {
				f.harden(i)
				break
			}
		}
	}
}

func (f *Flow) harden(i terrain.Index) {
	g := f.grid.Ground[i]
	switch {
	case g.Marks&terrain.Spilt != 0 || g.Raised() > 0:
	case g.Marks&terrain.Yielded != 0:
		g.Cover = terrain.Bedrock
	case g.Marks&terrain.Bed != 0:
		g.Cover, g.Amount, g.Marks = terrain.Obsidian, f.obsidian.InBed, g.Marks|terrain.Yielded
	default:
		g.Cover, g.Amount, g.Marks = terrain.Obsidian, f.obsidian.Stray, g.Marks|terrain.Yielded
	}
	f.set(i, g.Dried())
}

// feed finds the fluid that is linked to a source, its surface, and the cells that it runs into.
func (f *Flow) feed() {
	ground, levels, queue := f.grid.Ground, f.level, f.queue[:0]
	for _, i := range f.wet {
		if ground[i].Marks&terrain.Source != 0 {
			levels[i], queue = terrain.Surface(ground[i])+1, append(queue, i)
		}
	}
	for at := 0; at < len(queue); at++ {
		i := queue[at]
		surface, fluid := levels[i]-1, ground[i].Fluid
		for next := range f.grid.Sides(i) {
			there := &ground[next]
			if there.Fluid == fluid && there.Standing() {
				// A cut through a hill fills no higher than the fluid that enters it.
				if level := min(terrain.Surface(*there), max(surface, there.Altitude)) + 1; level > levels[next] {
					levels[next], queue = level, append(queue, next)
				}
			} else if terrain.Floods(*there, surface) && !f.grid.KeepsFluidOut(next) {
				f.moves = append(f.moves, move{terrain.Nowhere, next, fluid})
			}
		}
	}
	f.queue = queue
}

// slidePocket moves the highest cell of the pocket that holds start to the lowest dry cell beside it.
func (f *Flow) slidePocket(start terrain.Index) {
	ground, lowest := f.grid.Ground, terrain.Nowhere
	fluid := ground[start].Fluid
	f.level[start], f.queue = 1, append(f.queue[:0], start)
	for at := 0; at < len(f.queue); at++ {
		for next := range f.grid.Sides(f.queue[at]) {
			switch {
			case ground[next].Fluid == fluid && ground[next].Standing() && f.level[next] == 0:
				f.level[next], f.queue = 1, append(f.queue, next)
			case f.wettable(next) && (lowest == terrain.Nowhere || ground[next].Altitude < ground[lowest].Altitude):
				lowest = next
			}
		}
	}
	if lowest == terrain.Nowhere {
		return
	}
	// Of equally high cells the farthest leaves, which tends to keep the pocket in one piece.
	highest, outlet := start, f.grid.Cell(lowest)
	for _, i := range f.queue {
		rise := int(ground[i].Altitude) - int(ground[highest].Altitude)
		if rise > 0 || rise == 0 && f.grid.Cell(i).SquaredTo(outlet) > f.grid.Cell(highest).SquaredTo(outlet) {
			highest = i
		}
	}
	if ground[lowest].Altitude < ground[highest].Altitude {
		f.moves = append(f.moves, move{highest, lowest, fluid})
	}
}

func (f *Flow) wettable(i terrain.Index) bool {
	return f.grid.Ground[i].Wettable() && !f.grid.KeepsFluidOut(i)
}

func (f *Flow) apply(m move) {
	switch there := f.grid.Ground[m.to]; {
	case there.Wettable():
		f.wetWith(m.to, m.fluid)
	case there.Fluid != terrain.Dry && there.Fluid != m.fluid:
		f.harden(m.to)
	default:
		return
	}
	if m.from != terrain.Nowhere {
		f.wetWith(m.from, terrain.Dry)
	}
}

func (f *Flow) wetWith(i terrain.Index, fluid terrain.Fluid) {
	g := f.grid.Ground[i]
	g.Fluid = fluid
	f.set(i, g)
}
