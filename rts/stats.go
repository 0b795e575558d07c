package rts

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/game"
)

// stats is what a side has done so far. Amounts are Q16.16 totals.
type stats struct {
	gathered                     [resourceCount]int64
	obsidian, damage             int64
	made, lost                   [MaxKinds]int
	kills, razed, worthDestroyed int
	dug, filled, raised          int
	floods, drowned              int
	firstKill                    game.Tick
	samples                      []Sample
}

func wholeTotal(amount int64) int { return int(amount >> 16) }

func (s *stats) gatheredStock() Stock {
	g := &s.gathered
	return Stock{wholeTotal(g[wood]), wholeTotal(g[stone]), wholeTotal(g[energy]), wholeTotal(g[food])}
}

func (s Stock) total() int { return s.Wood + s.Stone + s.Energy + s.Food }

func (s *stats) score() int { return s.gatheredStock().total() + s.worthDestroyed }

// countMade records and announces a unit, a finished building, or a building's research.
func (m *Match) countMade(e *entity, kind Kind) {
	m.sides[e.side].stats.made[kind]++
	m.announce(e, 1<<e.team, Event{Type: Made, Kind: kind})
}

func (m *Match) countKill(victim *entity) {
	m.sides[victim.side].stats.lost[victim.kind]++
	killer := &m.sides[victim.lastHitBy].stats
	// A site is worth the work that had gone into it.
	killer.worthDestroyed += victim.values.worth() * int(victim.values.time-victim.workLeft) / int(victim.values.time)
	if victim.isBuilding() {
		killer.razed++
	} else {
		killer.kills, killer.firstKill = killer.kills+1, cmp.Or(killer.firstKill, m.tick)
	}
}

func (m *Match) exploredShare(s *side) int {
	return m.teams[s.team].exploredCells * thousand / len(m.board.Ground)
}

func (m *Match) sampleIfDue() {
	if m.tick%SamplePeriod != 0 && m.outcome == nil {
		return
	}
	var samples [MaxSides]Sample
	var tended []*entity
	for _, e := range m.entities {
		for _, job := range e.tasks {
			if site := m.teamOf(e).inSight(job.target); job.do == Resume && !slices.Contains(tended, site) {
				tended = append(tended, site)
			}
		}
	}
	for _, e := range m.entities {
		samples[e.side].count(e, tended)
	}
	for i := range m.sides {
		s, sample := &m.sides[i], samples[i]
		sample.Tick, sample.Explored = m.tick, m.exploredShare(s)
		sample.Gathered, sample.Banked = s.stats.gatheredStock().total(), s.stock.whole().total()
		s.stats.samples = append(s.stats.samples, sample)
	}
}

func (s *Sample) count(e *entity, tended []*entity) {
	switch {
	case e.has(Works):
		s.Workers++
		s.WorkerWorth += e.values.worth()
		if !e.busy() {
			s.IdleWorkers++
		}
	case e.isUnit():
		s.Soldiers++
		s.ArmyWorth += e.values.worth()
	default:
		s.BuildingWorth += e.values.worth()
		if !e.isFinished() && !slices.Contains(tended, e) {
			s.StalledSites++
		}
	}
}

// Report gives the statistics so far, as a *Report.
func (m *Match) Report() any {
	report := &Report{Ticks: m.tick}
	for i := range m.sides {
		s, t := &m.sides[i], &m.sides[i].stats
		report.Sides = append(report.Sides, SideReport{
			Party: m.setup.Sides[i], Start: s.home,
			Gathered: t.gatheredStock(), Obsidian: wholeTotal(t.obsidian),
			Made: byKind(t.made), Lost: byKind(t.lost),
			Kills: t.kills, Razed: t.razed, Damage: wholeTotal(t.damage), WorthDestroyed: t.worthDestroyed,
			FirstKill: t.firstKill, OutAt: s.outAt, Dug: t.dug, Filled: t.filled,
			Raised: t.raised, Floods: t.floods, Drowned: t.drowned,
			Explored: m.exploredShare(s), Score: t.score(), MonumentWon: m.monumentWon(game.Side(i)),
			Samples: slices.Clone(t.samples),
		})
	}
	return report
}

func byKind(counts [MaxKinds]int) map[Kind]int {
	named := map[Kind]int{}
	for kind, count := range counts {
		if count > 0 {
			named[Kind(kind)] = count
		}
	}
	return named
}

func (m *Match) monumentWon(owner game.Side) bool {
	return m.outcome != nil && m.outcome.Reason == ByMonument && slices.Contains(m.outcome.Winners, owner) &&
		slices.ContainsFunc(m.entities, func(e *entity) bool {
			return e.side == owner && m.wins(e)
		})
}
