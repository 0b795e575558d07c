package path

import "github.com/rejeu/rejeu/rts/internal/terrain"

// spot is a cell with its altitude.
type spot struct{ x, y, altitude int32 }

func (b *Board) spotAt(c terrain.Cell) spot {
	return spot{int32(c.X), int32(c.Y), int32(b.Altitude(b.Index(c)))}
}

func (s spot) cell() terrain.Cell { return terrain.Cell{X: int(s.x), Y: int(s.y)} }

func rise(from, to spot) int32 {
	if max(from.altitude, to.altitude) == unknownAltitude {
		return 0
	}
	return to.altitude - from.altitude
}

// ruler gives costs between spots as if nothing were in the way.
type ruler struct {
	// corner and uphill are what a diagonal and a level up add to a step, and downhill what a level down takes from it.
	corner, uphill, downhill int32
}

func (c *Costs) ruler() ruler { return ruler{c.Diagonal - Level, c.Uphill - Level, Level - c.Downhill} }

// length is the cost over level ground.
func (r *ruler) length(from, to spot) int32 {
	x, y := abs(from.x-to.x), abs(from.y-to.y)
	return max(x, y)*Level + min(x, y)*r.corner
}

// climb is the least that slopes add.
func (r *ruler) climb(from, to spot) int32 {
	levels := rise(from, to)
	return max(levels*r.uphill, levels*r.downhill)
}

// tilt is what a way costs over the mean of it and its reverse, which is all that the atlas holds.
func (r *ruler) tilt(from, to spot) int32 { return rise(from, to) * (r.uphill + r.downhill) >> 1 }
