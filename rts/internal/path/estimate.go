package path

import "github.com/rejeu/rejeu/rts/internal/terrain"

// estimate guesses the cost from a cell to a goal: the distance, and the climb that remains.
type estimate struct {
	box                  terrain.Rect
	side, corner, uphill int32
	// A search from the end of a route has -1 for climb: it pays for what it goes down.
	altitude, reach, climb int32
}

const (
	// levelWeight, in thousandths, overstates distances a little. A search then keeps to a narrow
	// band, at the price of routes that are slightly longer than the best.
	levelWeight = 1030
	mostHaste   = 1200
)

// measureWeight is what a search expects a step to cost: more on a map of many slopes, where the
// best route costs well over its length, in climbs and in detours. It reads only what digging
// never changes.
func (b *Board) measureWeight() int32 {
	slopes := 0
	for i := 1; i < len(b.Ground); i++ {
		if rise := abs(int(b.Ground[i].Original) - int(b.Ground[i-1].Original)); rise > 0 && rise <= b.costs.MaxSlope {
			slopes++
		}
	}
	return b.weightOf(relief{len(b.Ground), slopes})
}

func (b *Board) weightOf(r relief) int32 {
	return min(levelWeight+int32(2*int64(r.slopes)*int64(b.costs.Uphill-Level)/int64(max(r.cells, 1))), mostHaste)
}

func (b *Board) presentWeight() int32 {
	if b.relief != nil {
		return b.weightOf(*b.relief)
	}
	if b.weight == 0 {
		b.weight = b.measureWeight()
	}
	return b.weight
}

func (b *Board) newEstimate(goal *Goal) estimate {
	box, weight := goal.Cells(), b.presentWeight()
	e := estimate{
		box: box, side: weight, corner: (b.costs.Diagonal - Level) * weight / Level,
		uphill: b.costs.Uphill - Level, altitude: int32(b.Altitude(b.Index(box.Min))), reach: int32(goal.Reach.Ceil()), climb: 1,
	}
	if e.altitude == unknownAltitude {
		e.uphill = 0
	}
	return e
}

func (e *estimate) from(cellX, cellY int, altitude uint8) int32 {
	x := int32(max(e.box.Min.X-cellX, cellX-e.box.Max.X, 0))
	y := int32(max(e.box.Min.Y-cellY, cellY-e.box.Max.Y, 0))
	distance := max(x, y)*e.side + min(x, y)*e.corner
	if altitude == unknownAltitude {
		return distance
	}
	return distance + max((e.altitude-int32(altitude))*e.climb-e.reach, 0)*e.uphill
}
