package season

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// terrainWeights is how much each terrain counts when the staff judges a rider for a stage race.
var terrainWeights = [pack.TerrainCount]pack.Tenths{
	pack.Flat: 1, pack.Hilly: 2, pack.MediumMountain: 3, pack.Mountain: 6, pack.Cobbles: 2, pack.TimeTrial: 4,
}

// restBeforeTargetDays is how long the staff keeps a rider from racing before a target.
const restBeforeTargetDays = 3

// guess is all that any staff knows of a rider's ability: the middle of the ranges that players see.
type guess struct {
	raceDays  int
	ratings   pack.Ratings
	aptitudes [pack.TerrainCount]pack.Tenths
}

func (s *Season) guess(rider Rider, raceDays int) guess {
	known := &s.guesses[rider]
	if known.raceDays != raceDays || known.ratings == (pack.Ratings{}) {
		ranges := career.Sight{Season: s.world.Earlier, RaceDays: s.past(rider).RaceDays + raceDays}.Read(s.world.Seed, &s.world.Pack.Riders[rider])
		known.raceDays, known.ratings = raceDays, ranges.Guessed()
		known.aptitudes = known.ratings.Aptitudes()
	}
	return *known
}

// claim is how much a race may call on a rider, from the most to the least.
type claim int

const (
	targeted claim = iota
	unclaimed
	// A rider who is kept for a target, or entered elsewhere by a person, starts only if nobody else can.
	keptForTarget
	booked
)

func (s *Season) claimOn(rider Rider, race Race) claim {
	if _, elsewhere := s.bookedDuring(rider, race); elsewhere {
		return booked
	}
	races := s.world.Pack.Races
	targets, _ := s.Targets(rider)
	switch {
	case slices.Contains(targets, race):
		return targeted
	case slices.ContainsFunc(targets, func(target Race) bool {
		return target > race && races[target].Date < freeAfter(&races[race])+restBeforeTargetDays
	}):
		return keptForTarget
	default:
		return unclaimed
	}
}

type candidate struct {
	rider          Rider
	claim          claim
	shape, overall pack.Tenths
	aptitudes      [pack.TerrainCount]pack.Tenths
}

// completeLineup adds those who target the race, the best rider for it as a whole, the best for each of
// its terrains, then the next best for the whole. Form and fatigue count as they stand on the first day.
func (s *Season) completeLineup(index Race, team Team, starters []Rider) []Rider {
	race, candidates := &s.world.Pack.Races[index], s.candidates(index, team)
	take := func(c candidate) {
		if len(starters) < race.Starters && !slices.Contains(starters, c.rider) {
			starters = append(starters, c.rider)
		}
	}
	for _, c := range candidates {
		if c.claim <= unclaimed {
			take(c)
		}
		if c.claim != targeted {
			break
		}
	}
	for terrain := range pack.TerrainCount {
		if len(candidates) > 0 && slices.Contains(race.Stages, terrain) {
			take(slices.MinFunc(candidates, func(a, b candidate) int {
				return cmp.Or(cmp.Compare(max(a.claim, unclaimed), max(b.claim, unclaimed)), cmp.Compare(b.aptitudes[terrain]+b.shape, a.aptitudes[terrain]+a.shape))
			}))
		}
	}
	for _, c := range candidates {
		take(c)
	}
	slices.Sort(starters)
	return starters
}

// candidates lists a team's free riders, by the race's claim on them and then from the best.
func (s *Season) candidates(index Race, team Team) []candidate {
	race, candidates := &s.world.Pack.Races[index], make([]candidate, 0, len(s.world.Squads[team]))
	for _, rider := range s.world.Squads[team] {
		if !s.free(rider, index) {
			continue
		}
		known, condition := s.guess(rider, s.riders[rider].RaceDays), s.conditionOn(rider, race.Date)
		shape := stage.Shape(condition.Form, condition.Fatigue, known.ratings[pack.AttrRecovery])
		candidates = append(candidates, candidate{rider, s.claimOn(rider, index), shape, Suitability(race.Stages, known.aptitudes) + shape, known.aptitudes})
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.claim, b.claim), cmp.Compare(b.overall, a.overall), cmp.Compare(a.rider, b.rider))
	})
	return candidates
}

// Suitability is the mean aptitude for a race's stages, each weighted by how much it decides.
func Suitability(stages []pack.Terrain, aptitudes [pack.TerrainCount]pack.Tenths) pack.Tenths {
	var sum, weights pack.Tenths
	for _, terrain := range stages {
		sum += terrainWeights[terrain] * aptitudes[terrain]
		weights += terrainWeights[terrain]
	}
	return sum / weights
}
