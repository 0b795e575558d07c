package honours

import (
	"math"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// Thresholds of the awards.
const (
	mapMasterPercent   = 70
	indomitablePercent = 60
	indomitableAfter   = 5 * minute
	lightningWithin    = 10 * minute
	fortressAfter      = 5 * minute
	harvestKingLead    = 1.5
	enduranceAfter     = 45 * minute
	builderBuildings   = 40
)

var awards = []struct {
	name      string
	needsWin  bool
	earnedFor func(judgedSide) (Figures, bool)
}{
	{"firstBlood", false, firstBlood},
	{"mapMaster", false, mapMaster},
	{"economicMiracle", false, most(func(c judgedSide) float64 { return math.Round(c.income()) })},
	{"indomitable", true, indomitable},
	{"lightningVictory", true, lightningVictory},
	{"fortress", false, fortress},
	{"damageDealer", false, most(func(c judgedSide) float64 { return float64(c.Damage) })},
	{"harvestKing", false, harvestKing},
	{"triad", false, triad},
	{"endurance", false, endurance},
	{"headHunter", false, most(func(c judgedSide) float64 { return float64(c.Kills) })},
	{"builder", false, builder},
}

// AwardNames lists the awards, in the order in which they are shown.
func AwardNames() []string {
	names := make([]string, len(awards))
	for i, award := range awards {
		names[i] = award.name
	}
	return names
}

// AwardsOf gives the awards of a player of a side. Whether they won is the caller's to say: one
// who leaves loses, whatever their team does.
func AwardsOf(report *rts.Report, side game.Side, won bool) []Honour {
	earned := []Honour{}
	for _, award := range awards {
		if figures, deserved := award.earnedFor(judgedSideOf(report, side)); deserved && (won || !award.needsWin) {
			earned = append(earned, Honour{award.name, figures})
		}
	}
	return earned
}

func (c judgedSide) bestOfOthers(measure func(judgedSide) float64) (best float64) {
	for _, other := range c.others() {
		best = max(best, measure(other))
	}
	return best
}

// most rewards all who share the highest measure, if it is above zero.
func most(measure func(judgedSide) float64) func(judgedSide) (Figures, bool) {
	return func(c judgedSide) (Figures, bool) {
		own, next := measure(c), c.bestOfOthers(measure)
		return Figures{"own": own, "next": next}, own > 0 && own >= next
	}
}

func firstBlood(c judgedSide) (Figures, bool) {
	first := c.FirstKill > 0
	for _, other := range c.others() {
		first = first && (other.FirstKill == 0 || other.FirstKill >= c.FirstKill)
	}
	return Figures{"seconds": seconds(c.FirstKill)}, first
}

func mapMaster(c judgedSide) (Figures, bool) {
	return Figures{"explored": c.exploredPercent()}, c.exploredPercent() > mapMasterPercent
}

// indomitable looks for the moment at which the team stood lowest against the strongest enemy team.
func indomitable(c judgedSide) (Figures, bool) {
	var lowest Figures
	lowestShare := math.Inf(1)
	for i, sample := range c.Samples {
		if sample.Tick <= indomitableAfter {
			continue
		}
		own, enemy := c.worthsAt(i)
		if share := percent(own, enemy); enemy > 0 && share < lowestShare {
			lowestShare = share
			lowest = Figures{"share": math.Round(share), "own": own, "enemy": enemy, "seconds": seconds(sample.Tick)}
		}
	}
	return lowest, lowestShare <= indomitablePercent
}

func (c judgedSide) worthsAt(sample int) (own, strongestEnemy float64) {
	var teams [rts.MaxSides]float64
	for _, side := range c.report.Sides {
		s := side.Samples[sample]
		teams[side.Team] += float64(s.WorkerWorth + s.ArmyWorth + s.BuildingWorth)
	}
	for team, worth := range teams {
		if team != c.Team {
			strongestEnemy = max(strongestEnemy, worth)
		}
	}
	return teams[c.Team], strongestEnemy
}

func lightningVictory(c judgedSide) (Figures, bool) {
	return Figures{"seconds": seconds(c.report.Ticks)}, c.report.Ticks < lightningWithin
}

func fortress(c judgedSide) (Figures, bool) {
	return Figures{"seconds": seconds(c.played())}, c.played() >= fortressAfter && count(c.Lost, rts.Kind.IsBuilding) == 0
}

func harvestKing(c judgedSide) (Figures, bool) {
	own, next := c.gathered(), c.bestOfOthers(judgedSide.gathered)
	return Figures{"own": own, "next": next}, own > 0 && own >= harvestKingLead*next
}

func triad(c judgedSide) (Figures, bool) {
	wood, stone, obsidian := c.Gathered.Wood, c.Gathered.Stone-c.Obsidian, c.Obsidian
	return Figures{"wood": float64(wood), "stone": float64(stone), "obsidian": float64(obsidian)}, min(wood, stone, obsidian) > 0
}

func endurance(c judgedSide) (Figures, bool) {
	return Figures{"seconds": seconds(c.played())}, c.played() > enduranceAfter
}

func builder(c judgedSide) (Figures, bool) {
	built := count(c.Made, rts.Kind.IsBuilding)
	return Figures{"buildings": built}, built > builderBuildings
}
