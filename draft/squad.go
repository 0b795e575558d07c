package draft

import (
	"math"

	"github.com/rejeu/rejeu/draft/pack"
)

// noCeiling is above every salary, and far from overflow.
const noCeiling pack.Cents = math.MaxInt64 / 2

// squad is one team during the draft.
type squad struct {
	left   pack.Cents // of the draft budget; negative once over it
	places int        // picks still to make
	size   int
	// opening is the draft budget for each place, before any pick.
	opening pack.Cents
	side    *side // nil for a team of the computer

	shares      shares
	focus       pack.Terrain
	focused     bool
	leaders     leaders // on the focus terrain
	specialists [pack.TerrainCount]int
	// foreseen is what the careful policy keeps aside in this round for the later ones.
	foreseen pack.Cents
}

func (s *squad) sign(rider *listing, salary pack.Cents) {
	s.left -= salary
	s.places--
	s.add(rider.speciality, rider.bids[s.focus].score())
}

func (s *squad) add(speciality pack.Terrain, onFocus int16) {
	s.size++
	s.specialists[speciality]++
	s.leaders.admit(onFocus)
}

// reserve is what the squad needs to fill its later places at the lowest salaries.
func (s *squad) reserve(p *pool) pack.Cents { return p.cheapest(s.places - 1) }

func (s *squad) perPlace() pack.Cents { return max(s.left, 0) / pack.Cents(s.places) }

// placeCeiling keeps one pick from taking over three places' money. A first pick is free of it.
func (s *squad) placeCeiling() pack.Cents {
	if s.size == 0 {
		return noCeiling
	}
	return 3 * s.left / pack.Cents(s.places)
}

// ceiling is the highest salary that the rule allows for the squad's next pick. The lowest salary
// always passes, so every team finishes its rounds.
func (s *squad) ceiling(p *pool) pack.Cents {
	if s.size == 0 {
		return noCeiling
	}
	return max(min(s.placeCeiling(), s.left-s.reserve(p)), p.cheapest(1))
}
