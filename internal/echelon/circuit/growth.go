package circuit

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

const (
	// Talent runs from 0 to talentCount-1, and scales growth from leastGrowthPercent to as far above 100.
	talentCount, leastGrowthPercent = 100, 40
	firstAge, peakAge               = 18, 27

	// A coach adds that much a winter to every rating of a rider who is still growing, and of one who is not.
	coachedYoung, coachedOld pack.Tenths = 3, 1
	// Training for a terrain takes trainingCost of that from every rating, and adds trainingGain to the terrain's own.
	trainingCost, trainingGain pack.Tenths = 1, 5
	// A rider loses a tenth for every scarDays of an injury, if it lasted over harmlessDays.
	scarDays, harmlessDays = 10, 60
	// A rider's winter is better or worse by up to winterLuck, and each rating's by up to ratingLuck.
	winterLuck, ratingLuck = 8, 8
	// maxCorrection bounds what a winter does to bring the circuit back to the level of its pack.
	maxCorrection pack.Tenths = 12
)

// usualGrowth is what the winter after a season adds to a rider, by his age in it from firstAge.
var usualGrowth = []pack.Tenths{22, 21, 19, 17, 14, 10, 7, 4, 2, 0, -1, -3, -6, -9, -13, -17, -21, -26}

// trained gives the attribute that counts most on each terrain.
var trained = [pack.TerrainCount]pack.Attribute{
	pack.Flat: pack.AttrSprint, pack.Hilly: pack.AttrHills, pack.MediumMountain: pack.AttrMediumMountain,
	pack.Mountain: pack.AttrMountain, pack.Cobbles: pack.AttrCobbles, pack.TimeTrial: pack.AttrTimeTrial,
}

func growth(age, talent int) pack.Tenths {
	usual := usualGrowth[clamp(age-firstAge, 0, len(usualGrowth)-1)]
	if usual <= 0 {
		return usual
	}
	return usual * pack.Tenths(leastGrowthPercent+2*(100-leastGrowthPercent)*talent/(talentCount-1)) / 100
}

func growthToPeak(age, talent int) (sum pack.Tenths) {
	for ; age < peakAge; age++ {
		sum += growth(age, talent)
	}
	return sum
}

// coaching is what the coaches of the rider's next team add to all his ratings, and to one of them.
func (c *Circuit) coaching(rider season.Rider) (toAll pack.Tenths, attribute pack.Attribute, toOne pack.Tenths) {
	team := c.nextContract(rider).Team
	if team == state.NoTeam {
		return 0, 0, 0
	}
	coaches, each := pack.Tenths(c.teams[team].coaches), coachedOld
	if c.age(rider) < peakAge {
		each = coachedYoung
	}
	if terrain, special := c.teams[team].training.terrain(); special {
		return coaches * (each - trainingCost), trained[terrain], coaches * trainingGain
	}
	return coaches * each, 0, 0
}

// develop gives these riders their ratings of next season.
func (c *Circuit) develop(riders []season.Rider) {
	stream, changes := c.stream("growth"), make([]pack.Tenths, len(c.riders))
	for _, rider := range riders {
		coached, _, _ := c.coaching(rider)
		changes[rider] = growth(c.age(rider), c.riders[rider].talent) + coached + pack.Tenths(stream.Between(-winterLuck, winterLuck))
		if _, days := c.injury(rider); days > harmlessDays {
			changes[rider] -= pack.Tenths(days / scarDays)
		}
	}
	c.correct(riders, changes)
	for _, rider := range riders {
		_, special, extra := c.coaching(rider)
		ratings := &c.riders[rider].Ratings
		for attribute := range pack.AttributeCount {
			change := changes[rider] + pack.Tenths(stream.Between(-ratingLuck, ratingLuck))
			if attribute == special {
				change += extra
			}
			ratings[attribute] = moved(ratings[attribute], change, stream)
		}
	}
}

// moved rounds by lot, so that small changes add up as they should.
func moved(rating uint8, change pack.Tenths, stream *random.Stream) uint8 {
	return uint8(clamp((10*int(rating)+int(change)+stream.Below(10))/10, 1, 100))
}

// correct keeps ratings meaning what they did in the pack, whatever its mix of ages. Each rider closes half
// of the gap between the riders around his rank and those who held these ranks in the pack.
func (c *Circuit) correct(riders []season.Rider, changes []pack.Tenths) {
	const leastWindow = 40
	levels := make([]pack.Tenths, len(changes))
	for _, rider := range riders {
		levels[rider] = levelOf(c.riders[rider].Ratings) + changes[rider]
	}
	ranked := slices.SortedStableFunc(slices.Values(riders), func(a, b season.Rider) int { return cmp.Compare(levels[b], levels[a]) })
	models := c.models()
	count := min(len(models), len(ranked))
	gapsBefore := make([]pack.Tenths, count+1)
	for rank := range count {
		gapsBefore[rank+1] = gapsBefore[rank] + models[rank].level - levels[ranked[rank]]
	}
	for rank, rider := range ranked {
		from, to := min(rank, count-1)/2, min(2*rank+leastWindow, count)
		gap := (gapsBefore[to] - gapsBefore[from]) / pack.Tenths(to-from)
		changes[rider] += clamp(gap/2, -maxCorrection, maxCorrection)
	}
}

func (c *Circuit) injury(rider season.Rider) (until pack.Date, longest int) {
	if int(rider) >= c.adults {
		return 0, 0
	}
	return c.season.Injury(rider)
}
