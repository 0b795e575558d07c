package path

import "github.com/rejeu/rejeu/rts/internal/terrain"

// Footing is all that a cell means to a walker, in an eighth of the room of its Ground: its altitude,
// and its fluid or else that it is built on.
type Footing uint8

const builtOn Footing = 3

// unknownAltitude is more than a step above all ground, so a step to or from it has the cost of no slope.
const unknownAltitude = terrain.Highest + steepest + 1

// Unexplored is the footing of a cell that was never seen. It is taken to be dry, and level with all its neighbours.
const Unexplored Footing = unknownAltitude << 2

// FootingOf is the footing of open ground.
func FootingOf(altitude uint8, fluid terrain.Fluid) Footing {
	return Footing(altitude<<2 | uint8(fluid))
}

// BuiltOn is the same cell under a building.
func (f Footing) BuiltOn() Footing { return f | builtOn }

func (f Footing) altitude() uint8 { return uint8(f >> 2) }

func (f Footing) fluid() terrain.Fluid { return terrain.Fluid(f & 3) }

func (f Footing) known() bool { return f.altitude() != unknownAltitude }

// stepCosts is by rise, which wraps round, and fluid entered.
type stepCosts [128 * 4]int32

func (c *stepCosts) between(from, to Footing) int32 {
	return c[(uint(to)-uint(from&^3))%uint(len(c))]
}

// Known reports whether a cell has been explored.
func (b *Board) Known(i terrain.Index) bool { return b.footings[i].known() }

// Altitude is the level at which a known cell is walked on.
func (b *Board) Altitude(i terrain.Index) int { return int(b.footings[i].altitude()) }

// Wet reports whether a cell is under water.
func (b *Board) Wet(i terrain.Index) bool { return b.footings[i].fluid() == terrain.Water }

// Blocked reports whether a building bars a cell.
func (b *Board) Blocked(i terrain.Index) bool { return b.footings[i]&builtOn == builtOn }
