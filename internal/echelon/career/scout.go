package career

import (
	"strconv"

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
	// halfValues is how many ratings each half of that range holds. A scout tells in which half a rating lies.
	halfValues = (coreWidth + 1) / 2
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

// Sight is how well a team has seen a rider.
type Sight struct {
	// Season counts the career's seasons before this one, and RaceDays his days of racing in all of them.
	Season, RaceDays int
	Scouted          bool
}

// Scout gives a rider's ranges after some days of racing in the first season.
func Scout(seed game.Seed, rider *pack.Rider, raceDays int) Ratings {
	return Sight{RaceDays: raceDays}.Read(seed, rider)
}

// Read gives a rider's ranges. A rating lies anywhere in its range, by a draw of the career's seed. Within a season,
// later ranges lie inside earlier ones, and aptitudes follow from the attributes' ranges alone, so no two readings
// combine into a narrower one. A rating keeps to its half for life, so readings of two seasons do not either.
func (s Sight) Read(seed game.Seed, rider *pack.Rider) (ranges Ratings) {
	stream, shifts := random.New(seed, "career/v1/scout/"+rider.ID), s.shifts(seed, rider)
	doubt := max(doubtWidth-s.RaceDays/daysPerPoint, 0)
	var lows, highs pack.Ratings
	for attribute, rating := range rider.Ratings {
		place := shifted(stream.Between(0, coreWidth), shifts[attribute])
		core := min(max(int(rating)-place, lowestRating), highestRating-coreWidth)
		below := stream.Between(0, doubtWidth) * doubt / doubtWidth
		r := Range{Low: max(core-below, lowestRating), High: min(core+coreWidth+doubt-below, highestRating)}
		if s.Scouted {
			r.Low = core + (int(rating)-core)/halfValues*halfValues
			r.High = r.Low + halfValues - 1
		}
		ranges.Attributes[attribute], lows[attribute], highs[attribute] = r, uint8(r.Low), uint8(r.High)
	}
	low, high := lows.Aptitudes(), highs.Aptitudes()
	for terrain := range pack.TerrainCount {
		ranges.Aptitudes[terrain] = Range{Low: int(low[terrain] / 10), High: int((high[terrain] + 9) / 10)}
	}
	return ranges
}

// shifts move each range by up to a point in a later season. Without them, the ratings that a draft
// shows and the moves of the ranges would give every later rating.
func (s Sight) shifts(seed game.Seed, rider *pack.Rider) (shifts [pack.AttributeCount]int) {
	if s.Season > 0 {
		stream := random.New(seed, "career/v1/shift/"+strconv.Itoa(s.Season)+"/"+rider.ID)
		for attribute := range shifts {
			shifts[attribute] = stream.Between(-1, 1)
		}
	}
	return shifts
}

// shifted swaps a place with its neighbour in the same half, which leaves every place as likely as before.
func shifted(place, shift int) int {
	other := place + shift*(1-place%2*2)
	if other < 0 || other/halfValues != place/halfValues {
		return place
	}
	return other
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
