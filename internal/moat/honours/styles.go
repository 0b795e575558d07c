package honours

import (
	"math"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// Each leaning is 1 at these marks, which a player who is set on that style reaches.
const (
	opening            = 5 * minute
	rusherArmyPercent  = 35
	allResearches      = 5
	turtleTowerPercent = 25
	economistWorkers   = 60
	economistIncome    = 5000
	economistBuildings = 60
	scoutLeadPercent   = 60
	swarmMeleeSoldiers = 120
)

// Style is the strongest of a side's six leanings.
type Style struct {
	Honour
	Leanings map[string]float64 `json:"leanings" doc:"By style. A leaning of 1 is a marked one."`
}

// Judge tells the styles of the matches of one setup.
type Judge struct {
	Tuning rts.Tuning
	// Size is the map's width.
	Size int
	// After is how long a side must have played, usually StyleAfter. The samples and the pieces
	// that it needs are in proportion.
	After time.Duration
}

var styles = []struct {
	name    string
	leaning func(Judge, judgedSide) (float64, Figures)
}{
	{"rusher", Judge.rusher},
	{"technologist", Judge.technologist},
	{"turtle", Judge.turtle},
	{"economist", Judge.economist},
	{"scout", Judge.scout},
	{"swarm", Judge.swarm},
}

// StyleNames lists the styles. Of two equal leanings, the earlier wins.
func StyleNames() []string {
	names := make([]string, len(styles))
	for i, style := range styles {
		names[i] = style.name
	}
	return names
}

// StyleOf gives a side's style, or nil if the match shows too little of it.
func (j Judge) StyleOf(report *rts.Report, side game.Side) *Style {
	c := judgedSideOf(report, side)
	if !j.sawEnough(c) {
		return nil
	}
	style, strongest := Style{Leanings: map[string]float64{}}, -1.0
	for _, candidate := range styles {
		leaning, figures := candidate.leaning(j, c)
		leaning = math.Round(100*leaning) / 100 // compared as it is shown
		style.Leanings[candidate.name] = leaning
		if leaning > strongest {
			style.Honour, strongest = Honour{candidate.name, figures}, leaning
		}
	}
	return &style
}

// sawEnough asks for the time, the samples that it should have left, and a thing made for each of its minutes.
func (j Judge) sawEnough(c judgedSide) bool {
	needed := game.Tick(j.After / rts.Rules{}.Interval())
	return c.played() >= needed &&
		len(c.samplesUntil(c.played())) >= int(needed/rts.SamplePeriod) &&
		count(c.Made, func(rts.Kind) bool { return true }) >= float64(needed/minute)
}

// rusher puts the army before the workers.
func (Judge) rusher(c judgedSide) (float64, Figures) {
	var army, workers float64
	for _, sample := range c.samplesUntil(opening) {
		army, workers = army+float64(sample.ArmyWorth), workers+float64(sample.WorkerWorth)
	}
	share := percent(army, army+workers)
	return share / rusherArmyPercent, Figures{"army": math.Round(share)}
}

// technologist researches, and fields the dearer soldier.
func (Judge) technologist(c judgedSide) (float64, Figures) {
	researches, ranged := count(c.Made, rts.Kind.IsResearch), c.shareOfSoldiers(rts.MissileWeapon)
	return researches / allResearches * (0.5 + ranged), Figures{"researches": researches, "ranged": math.Round(100 * ranged)}
}

// turtle spends on towers. A Monument is left out: it is a way to win, and would hide all else.
func (j Judge) turtle(c judgedSide) (float64, Figures) {
	var spent, onTowers, towers float64
	for kind, made := range c.Made {
		cost := float64(made) * total(j.Tuning.Cost(kind))
		if !kind.Has(rts.WinsByStanding) {
			spent += cost
		}
		if kind.IsBuilding() && kind.Weapon() != rts.NoWeapon {
			onTowers, towers = onTowers+cost, towers+float64(made)
		}
	}
	share := percent(onTowers, spent)
	return share / turtleTowerPercent, Figures{"towers": towers, "share": math.Round(share)}
}

// economist has many workers, a large harvest, and the buildings that go with them.
func (Judge) economist(c judgedSide) (float64, Figures) {
	workers := c.peak(func(s rts.Sample) int { return s.Workers })
	buildings := count(c.Made, func(kind rts.Kind) bool { return kind.Has(rts.TakesLoads | rts.PaysFood | rts.PaysEnergy) })
	return (workers/economistWorkers + c.income()/economistIncome + buildings/economistBuildings) / 3,
		Figures{"workers": workers, "income": math.Round(c.income()), "buildings": buildings}
}

// scout explores. It counts for less where that is easy: on a small map, or when the enemy saw as much.
func (j Judge) scout(c judgedSide) (float64, Figures) {
	var sum, enemies float64
	for _, other := range c.others() {
		if other.Team != c.Team {
			sum, enemies = sum+other.exploredPercent(), enemies+1
		}
	}
	own, enemy := c.exploredPercent(), ratio(sum, enemies)
	return max(0, own-enemy/2) * min(1, float64(j.Size)/rts.DefaultSize) / scoutLeadPercent,
		Figures{"explored": math.Round(own), "enemy": math.Round(enemy)}
}

// swarm fields many soldiers of the cheaper kind.
func (Judge) swarm(c judgedSide) (float64, Figures) {
	soldiers, melee := c.peak(func(s rts.Sample) int { return s.Soldiers }), c.shareOfSoldiers(rts.HandWeapon)
	return soldiers * melee / swarmMeleeSoldiers, Figures{"soldiers": soldiers, "melee": math.Round(100 * melee)}
}

func (c judgedSide) shareOfSoldiers(weapon rts.Weapon) float64 {
	armed := count(c.Made, func(kind rts.Kind) bool { return kind.IsSoldier() && kind.Weapon() == weapon })
	return ratio(armed, count(c.Made, rts.Kind.IsSoldier))
}
