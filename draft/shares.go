package draft

import "github.com/rejeu/rejeu/draft/pack"

// shares say how much each terrain matters to a team, in thousandths.
type shares [pack.TerrainCount]int

const (
	wholeShare = 1000
	// valuedShare is the least share of a terrain on which a team values riders.
	valuedShare = 100
)

// focusShares has no row for a balanced focus, which follows the calendar.
var focusShares = [pack.FocusCount]shares{
	pack.FocusClassics:  {pack.Cobbles: 700, pack.Hilly: 300},
	pack.FocusGC:        {pack.Mountain: 600, pack.MediumMountain: 200, pack.TimeTrial: 200},
	pack.FocusSprint:    {pack.Flat: 1000},
	pack.FocusHilly:     {pack.Hilly: 700, pack.MediumMountain: 300},
	pack.FocusTimeTrial: {pack.TimeTrial: 1000},
}

// calendar counts the race days that each division may ride on each terrain.
type calendar [pack.DivisionCount][pack.TerrainCount]int

func calendarOf(p *pack.Pack) (days calendar) {
	for _, race := range p.Races {
		for _, division := range race.Divisions {
			for _, terrain := range race.Stages {
				days[division][terrain]++
			}
		}
	}
	return days
}

// sharesOf is half the division's calendar and half the focus. The careful policy raises every
// terrain to the valued share, so that no squad is without a climber or a cobbles rider.
func (c *calendar) sharesOf(team pack.Team, policy Policy) (result shares) {
	total := 0
	for _, days := range c[team.Division] {
		total += days
	}
	for terrain, days := range c[team.Division] {
		share := wholeShare / int(pack.TerrainCount)
		if total > 0 {
			share = wholeShare * days / total
		}
		if team.Focus != pack.FocusBalanced {
			share = (share + focusShares[team.Focus][terrain]) / 2
		}
		if policy == PolicyCareful {
			share = max(share, valuedShare)
		}
		result[terrain] = share
	}
	return result
}
