package moatbench

import (
	"slices"

	"github.com/rejeu/rejeu/rts"
)

// force is an army, as the share of its cost that goes to each kind, front rank first.
type force []share

type share struct {
	kind    rts.Kind
	percent int
}

var (
	warriors  = force{{rts.Melee, 100}}
	archers   = force{{rts.Ranged, 100}}
	mixed     = force{{rts.Melee, 50}, {rts.Ranged, 50}}
	catapults = force{{rts.Catapult, 100}}
	screened  = force{{rts.Melee, 40}, {rts.Catapult, 60}}
	towers    = force{{rts.Tower, 100}}
	workers   = force{{rts.Worker, 100}}
	// towerRush is three builders for each tower, which they have yet to build.
	towerRush = force{{rts.Tower, 60}, {rts.Worker, 40}}
)

// field is the ground of a duel. On any but the open field, the favourite defends it.
type field uint8

const (
	openField field = iota
	// behindWater has three cells of water before the defender.
	behindWater
	// onCliff puts the defender two levels up, with a ramp two cells wide to one side.
	onCliff
	// atBreach has a dry moat before the defender, with a gap of one cell.
	atBreach
	// atHome has the defender wait for the attack.
	atHome
)

// matchup is two armies of equal cost, of which the standard tuning means the favourite to win.
type matchup struct {
	name                string
	favourite, underdog force
	field               field
}

func (m matchup) isRush() bool { return slices.Equal(m.underdog, towerRush) }

var matchups = []matchup{
	{"mix beats warriors", mixed, warriors, openField},
	{"mix beats archers", mixed, archers, openField},
	{"warriors beat archers", warriors, archers, openField},
	{"archers behind water beat warriors", archers, warriors, behindWater},
	{"archers on a cliff beat warriors", archers, warriors, onCliff},
	{"archers at a breach beat warriors", archers, warriors, atBreach},
	{"warriors beat catapults", warriors, catapults, openField},
	{"screened catapults beat archers", screened, archers, openField},
	{"screened catapults beat towers", screened, towers, openField},
	{"towers beat warriors", towers, warriors, atHome},
	{"workers beat a tower rush", workers, towerRush, atHome},
}

func worth(tuning rts.Tuning, kind rts.Kind) int {
	cost := tuning.Cost(kind)
	return max(cost.Wood+cost.Stone+cost.Energy+cost.Food, 1)
}

// roster lists the pieces that a budget buys, front rank first, and what they cost. It buys at least one
// of each kind. The front rank takes what the others leave.
func (f force) roster(tuning rts.Tuning, budget int) (kinds []rts.Kind, cost int) {
	counts := make([]int, len(f))
	for i := len(f) - 1; i >= 0; i-- {
		price, spend := worth(tuning, f[i].kind), budget*f[i].percent/100
		if i == 0 {
			spend = budget - cost
		}
		counts[i] = min(max((spend+price/2)/price, 1), maxRank)
		cost += counts[i] * price
	}
	for i, count := range counts {
		for range count {
			kinds = append(kinds, f[i].kind)
		}
	}
	return kinds, cost
}

func (f force) allowedBy(tuning rts.Tuning) bool {
	for _, s := range f {
		if !tuning.Allows(s.kind) {
			return false
		}
	}
	return true
}
