package path

import "github.com/rejeu/rejeu/rts/internal/terrain"

// footing is all that a cell means to a walker, in an eighth of the room of its Ground: its altitude,
// and its fluid or else that it is built on.
type footing uint8

const builtOn footing = 3

func footingOf(g *terrain.Ground, built bool) footing {
	if built {
		return footing(g.Altitude<<2) | builtOn
	}
	return footing(g.Altitude<<2 | uint8(g.Fluid))
}

func (f footing) altitude() uint8 { return uint8(f >> 2) }

func (f footing) fluid() terrain.Fluid { return terrain.Fluid(f & 3) }

// stepCosts is by fluid entered, and rise + steepest.
type stepCosts [4][8]int32

func (c *stepCosts) between(from, to footing) int32 {
	return c[to.fluid()][(to.altitude()-from.altitude()+steepest)&7]
}

// Altitude is that of Ground, and quicker to reach.
func (b *Board) Altitude(i terrain.Index) int { return int(b.footings[i].altitude()) }

// Wet reports whether a cell is under water.
func (b *Board) Wet(i terrain.Index) bool { return b.footings[i].fluid() == terrain.Water }
