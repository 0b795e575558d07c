package draft

import (
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
)

// computer chooses for its own teams and for everyone's staff alike.
type computer struct {
	edition edition
	// forecast is nil under the classic policy.
	forecast *forecast
}

// choose gives the rider with the best score in the squad's price range. A rider is scored on each
// terrain that the team values, and keeps the best: the aptitude there, plus the need bonus if that is
// the rider's speciality and the squad is short of such riders, plus the leader bonus on the focus
// terrain. A score rises with one aptitude, so the best is always on the pool's shortlist.
func (c *computer) choose(s *squad, p *pool) int {
	candidates := p.bestAmong(c.priceRange(s, p))
	// The careful policy wants one specialist of every terrain before a second of any.
	coverFirst := c.forecast != nil && slices.Contains(s.specialists[:], 0)
	var best bid
	for terrain := range pack.TerrainCount {
		if s.shares[terrain] < valuedShare {
			continue
		}
		best = max(best, c.withLeaderBonus(s, terrain, candidates.anyone[terrain]))
		if specialist := candidates.specialist[terrain]; s.needs(terrain, coverFirst) && specialist != 0 {
			best = max(best, c.withLeaderBonus(s, terrain, specialist).plus(c.edition.needBonus))
		}
	}
	return best.rider()
}

func (c *computer) withLeaderBonus(s *squad, terrain pack.Terrain, candidate bid) bid {
	if s.wouldLead(terrain, candidate.score()) {
		return candidate.plus(c.edition.leaderBonus)
	}
	return candidate
}

// priceRange gives the listings that the computer considers, of which at least one is available.
// Unlike the rule, it keeps the reserve on a first pick too.
func (c *computer) priceRange(s *squad, p *pool) (from, to int) {
	limit := min(s.left-s.reserve(p), s.placeCeiling())
	if c.forecast != nil {
		limit = min(limit, c.forecast.limit(s))
	}
	to = p.upTo(max(limit, p.cheapest(1)))
	if c.forecast != nil {
		from = c.forecast.leftToOthers(s, p, to)
	}
	return from, to
}

func (s *squad) wouldLead(terrain pack.Terrain, aptitude int16) bool {
	return s.focused && terrain == s.focus && aptitude > s.leaders[1]
}

func (s *squad) needs(terrain pack.Terrain, coverFirst bool) bool {
	return s.isShortOf(terrain) && (!coverFirst || s.specialists[terrain] == 0)
}

// isShortOf reports whether the terrain's specialists would be under its share after one more pick.
func (s *squad) isShortOf(terrain pack.Terrain) bool {
	return s.specialists[terrain]*wholeShare < s.shares[terrain]*(s.size+1)
}
