package career

import (
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
)

const (
	lowestRating, highestRating = 1, 100
	// coreWidth is the width of a range that racing narrows no further.
	coreWidth = 11
	// doubtWidth is added for a rider who has not raced, and wears off by a point every daysPerPoint.
	doubtWidth   = 10
	daysPerPoint = 4
)

// Range holds a rating, in whole points, both ends included.
type Range struct {
	Low  int `json:"low"`
	High int `json:"high"`
}

// Middle is the scouts' best guess. Whatever is sorted or summed must use it, never the rating.
func (r Range) Middle() pack.Tenths { return pack.Tenths(5 * (r.Low + r.High)) }

// Ratings is all that a career shows of a rider's ability.
type Ratings struct {
	Attributes [pack.AttributeCount]Range `json:"attributes"`
	Aptitudes  [pack.TerrainCount]Range   `json:"aptitudes"`
}

// Guessed gives the middle of each attribute's range.
func (r *Ratings) Guessed() (guessed pack.Ratings) {
	for attribute, scouted := range r.Attributes {
		guessed[attribute] = uint8(scouted.Middle() / 10)
	}
	return guessed
}

// Best is the terrain on which the rider seems best.
func (r *Ratings) Best() (best pack.Terrain) {
	for terrain := range pack.TerrainCount {
		if r.Aptitudes[terrain].Middle() > r.Aptitudes[best].Middle() {
			best = terrain
		}
	}
	return best
}

// Scout gives a rider's ranges after some days of racing. A rating lies anywhere in its range, by a
// draw of the career's seed. Later ranges lie inside earlier ones, and aptitudes follow from the
// attributes' ranges alone, so no two readings combine into a narrower one.
func Scout(seed game.Seed, rider *pack.Rider, raceDays int) (ranges Ratings) {
	stream := random.New(seed, "career/v1/scout/"+rider.ID)
	doubt := max(doubtWidth-raceDays/daysPerPoint, 0)
	var lows, highs pack.Ratings
	for attribute, rating := range rider.Ratings {
		core := min(max(int(rating)-stream.Between(0, coreWidth), lowestRating), highestRating-coreWidth)
		below := stream.Between(0, doubtWidth) * doubt / doubtWidth
		r := Range{Low: max(core-below, lowestRating), High: min(core+coreWidth+doubt-below, highestRating)}
		ranges.Attributes[attribute], lows[attribute], highs[attribute] = r, uint8(r.Low), uint8(r.High)
	}
	low, high := lows.Aptitudes(), highs.Aptitudes()
	for terrain := range pack.TerrainCount {
		ranges.Aptitudes[terrain] = Range{Low: int(low[terrain] / 10), High: int((high[terrain] + 9) / 10)}
	}
	return ranges
}

// Scout gives the ranges of one of the career's riders.
func (c *Career) Scout(rider, raceDays int) Ratings {
	return Scout(c.Seed, &c.Pack.Riders[rider], raceDays)
}

// ScoutAll gives the ranges of every rider. With no race days, nobody has raced.
func (c *Career) ScoutAll(raceDays []int) []Ratings {
	all := make([]Ratings, len(c.Pack.Riders))
	for rider := range all {
		days := 0
		if rider < len(raceDays) {
			days = raceDays[rider]
		}
		all[rider] = c.Scout(rider, days)
	}
	return all
}
