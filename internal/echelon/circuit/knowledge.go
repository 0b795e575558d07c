package circuit

import (
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

// talentBand is how closely a scout places a rider's talent. Without one, nothing is known of it.
const talentBand = 25

// reading keeps a rider's ranges, as all see them and as a scout does, after that many days of racing.
type reading struct {
	raceDays        int
	public, scouted *belief
}

// belief is all that a team knows of a rider's ability.
type belief struct {
	career.Ratings
	// aptitudes are the middles of the ranges, and level is the best of them.
	aptitudes             [pack.TerrainCount]pack.Tenths
	level                 pack.Tenths
	lowTalent, highTalent int
}

func (c *Circuit) read(rider season.Rider, scouted bool) *belief {
	r, kept := &c.riders[rider], &c.readings[rider]
	if days := r.RaceDays + c.record(rider).RaceDays; days != kept.raceDays {
		*kept = reading{raceDays: days}
	}
	place := &kept.public
	if scouted {
		place = &kept.scouted
	}
	if *place == nil {
		b := &belief{Ratings: career.Sight{Season: c.earlier, RaceDays: kept.raceDays, Scouted: scouted}.Read(c.career.Seed, &r.Rider), highTalent: talentCount - 1}
		for terrain, aptitude := range b.Aptitudes {
			b.aptitudes[terrain] = aptitude.Middle()
		}
		b.level = slices.Max(b.aptitudes[:])
		if scouted {
			b.lowTalent = r.talent / talentBand * talentBand
			b.highTalent = b.lowTalent + talentBand - 1
		}
		*place = b
	}
	return *place
}

func (c *Circuit) hasScouted(team Team, rider season.Rider) bool {
	_, found := slices.BinarySearch(c.teams[team].scouted, c.riders[rider].id)
	return found
}

func (c *Circuit) belief(team Team, rider season.Rider) *belief {
	return c.read(rider, c.hasScouted(team, rider))
}

// Ranges gives a rider's ratings as a team knows them.
func (c *Circuit) Ranges(viewer Team, rider season.Rider) career.Ratings {
	return c.belief(viewer, rider).Ratings
}

// potential is where a rider's best aptitude should peak, without coaches or injuries.
func (b *belief) potential(age int) career.Range {
	best := b.Aptitudes[b.Best()]
	return career.Range{Low: min(best.Low+int(growthToPeak(age, b.lowTalent)/10), 100), High: min(best.High+int((growthToPeak(age, b.highTalent)+9)/10), 100)}
}

// trend is what a rider should gain or lose by the middle of a contract of two seasons.
func (b *belief) trend(age int) pack.Tenths {
	talent := (b.lowTalent + b.highTalent) / 2
	return growth(age, talent) + growth(age+1, talent)/2
}

// expected gives the aptitudes that a team counts on from a rider.
func (c *Circuit) expected(team Team, rider season.Rider) [pack.TerrainCount]pack.Tenths {
	b := c.belief(team, rider)
	aptitudes, trend := b.aptitudes, b.trend(c.age(rider))
	for terrain := range aptitudes {
		aptitudes[terrain] += trend
	}
	return aptitudes
}
