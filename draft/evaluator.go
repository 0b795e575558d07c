package draft

import (
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
)

// Evaluator scores riders for one team as the computer does in a careful draft, from whatever aptitudes
// it is given. A career's market gives it what the team believes. A copy is independent of its original.
type Evaluator struct{ squad squad }

// NewEvaluator starts from an empty squad. The team's focus must be written.
func NewEvaluator(p *pack.Pack, team pack.Team) Evaluator {
	days := calendarOf(p)
	e := Evaluator{squad{shares: days.sharesOf(team, PolicyCareful)}}
	e.squad.focus, e.squad.focused = team.Focus.Terrain()
	return e
}

// Add counts a rider in the squad.
func (e *Evaluator) Add(rider [pack.TerrainCount]pack.Tenths) {
	rated := shortened(rider)
	e.squad.add(rated.speciality(), rated[e.squad.focus])
}

// Score is the rider's best aptitude, once the bonuses for a need and for a leader are added on their terrains.
func (e *Evaluator) Score(rider [pack.TerrainCount]pack.Tenths) pack.Tenths {
	s, rated, edition := &e.squad, shortened(rider), editions[Version]
	speciality, coverFirst, best := rated.speciality(), slices.Contains(s.specialists[:], 0), int16(0)
	for terrain := range pack.TerrainCount {
		score := rated[terrain]
		if s.wouldLead(terrain, score) {
			score += edition.leaderBonus
		}
		if terrain == speciality && s.needs(terrain, coverFirst) {
			score += edition.needBonus
		}
		best = max(best, score)
	}
	return pack.Tenths(best)
}

func shortened(tenths [pack.TerrainCount]pack.Tenths) (rated aptitudes) {
	for terrain, aptitude := range tenths {
		rated[terrain] = int16(aptitude)
	}
	return rated
}
