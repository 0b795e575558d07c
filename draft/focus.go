package draft

import (
	"math/bits"

	"github.com/rejeu/rejeu/draft/pack"
)

// leaders are a squad's two best aptitudes on one terrain, best first; zero where there is no rider yet.
type leaders [2]int16

func (l *leaders) admit(aptitude int16) {
	l[0], l[1] = max(l[0], aptitude), max(l[1], min(l[0], aptitude))
}

// strength is twice the leaders' mean, which keeps it whole.
func (l leaders) strength() int64 {
	if l[1] == 0 {
		return 2 * int64(l[0])
	}
	return int64(l[0]) + int64(l[1])
}

var terrainFocus = [pack.TerrainCount]pack.Focus{
	pack.Flat: pack.FocusSprint, pack.Hilly: pack.FocusHilly, pack.MediumMountain: pack.FocusGC,
	pack.Mountain: pack.FocusGC, pack.Cobbles: pack.FocusClassics, pack.TimeTrial: pack.FocusTimeTrial,
}

// spread sums up the strengths of a division's teams on one terrain.
type spread struct{ count, sum, squares int64 }

// squaredZScale is the fixed point of a squared z-score, in which 0.75² is whole.
const (
	squaredZScale = 1 << 20
	leastSquaredZ = squaredZScale * 9 / 16
)

// squaredZ is the square of a strength's z-score, or 0 if it is not above the mean.
func (s spread) squaredZ(strength int64) uint64 {
	deviation, variance := s.count*strength-s.sum, s.count*s.squares-s.sum*s.sum
	if deviation <= 0 {
		return 0
	}
	high, low := bits.Mul64(uint64(deviation*deviation), squaredZScale)
	squared, _ := bits.Div64(high, low, uint64(variance))
	return squared
}

// inferFocuses gives a focus to each team without one: the terrain on which its leaders of before the
// draft stand out most from their division, if by a z-score of 0.75, and otherwise balanced.
func inferFocuses(p *pack.Pack, index map[string]int, rated []aptitudes) {
	best := make([][pack.TerrainCount]leaders, len(p.Teams))
	for rider := range p.Riders {
		if team, signed := index[p.Riders[rider].Team]; signed {
			for terrain, aptitude := range rated[rider] {
				best[team][terrain].admit(aptitude)
			}
		}
	}
	var spreads [pack.DivisionCount][pack.TerrainCount]spread
	for team := range p.Teams {
		for terrain, pair := range best[team] {
			if strength := pair.strength(); strength > 0 {
				s := &spreads[p.Teams[team].Division][terrain]
				s.count, s.sum, s.squares = s.count+1, s.sum+strength, s.squares+strength*strength
			}
		}
	}
	for i := range p.Teams {
		team := &p.Teams[i]
		if team.Focus != pack.FocusUnwritten {
			continue
		}
		team.Focus = pack.FocusBalanced
		toBeat := uint64(leastSquaredZ - 1)
		for terrain, pair := range best[i] {
			if z := spreads[team.Division][terrain].squaredZ(pair.strength()); z > toBeat {
				team.Focus, toBeat = terrainFocus[terrain], z
			}
		}
	}
}
