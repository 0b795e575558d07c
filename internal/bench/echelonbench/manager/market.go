package manager

import (
	"cmp"
	"math"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

const (
	// leaders is how many of a squad's riders are expected to score.
	leaders = 7
	// overbidPercent of a rider's demand is a little more than computer teams are seen to pay.
	overbidPercent = 116
	// A rider scores e times as much for every pointsPerE of aptitude.
	pointsPerE = 3.0
	// Each further rider on a terrain is worth that share of the one before.
	nextShare = 0.55
	// The points of a race that a higher division enters count for that share.
	reachAbove = 0.3
)

// prospect is a rider with what he should bring over a contract.
type prospect struct {
	circuit.Card
	years int
	cost  float64
	// force is by terrain, in no unit.
	force [pack.TerrainCount]float64
}

// market is what a builder knows in one round.
type market struct {
	// worth is how many points each terrain has to give.
	worth        [pack.TerrainCount]float64
	signed, free []*prospect
	budget       circuit.Budget
}

func (b *Builder) market(office circuit.Office) *market {
	m := &market{budget: office.Budget}
	for _, race := range b.Calendar {
		if !race.OpenTo(office.NextDivision) {
			continue
		}
		reach := 1.0
		if slices.Min(race.Divisions) < office.NextDivision {
			reach = reachAbove
		}
		// The general classification goes to the hardest terrain.
		points := reach * float64(season.WinnerPoints(race))
		m.worth[slices.MaxFunc(race.Stages, func(a, b pack.Terrain) int { return cmp.Compare(hardness[a], hardness[b]) })] += points
		for _, terrain := range race.Stages {
			m.worth[terrain] += reach * float64(season.StagePoints(race, 0)) / 2
		}
	}
	for _, card := range b.Office.Squad(b.Team, b.Team) {
		if card.Next != nil && card.Next.Team == b.Team {
			m.signed = append(m.signed, new(m.appraise(card)))
		}
	}
	query := circuit.Query{MaxAsking: max(office.Budget.Most(), 1), Limit: circuit.MaxPage}
	for total := 1; query.Offset < total; query.Offset += query.Limit {
		var page []circuit.Card
		page, total = b.Office.Search(b.Team, query)
		for _, card := range page {
			m.free = append(m.free, new(m.appraise(card)))
		}
	}
	return m
}

var hardness = [pack.TerrainCount]int{pack.Flat: 0, pack.Hilly: 1, pack.Cobbles: 2, pack.MediumMountain: 3, pack.TimeTrial: 4, pack.Mountain: 5}

func (m *market) appraise(card circuit.Card) prospect {
	p := prospect{Card: card, years: 2, cost: float64(card.Asking) * overbidPercent / 100}
	// A young rider makes about this much of his way to his peak in the first half of his contract.
	change := float64(card.Potential.Middle()-card.Aptitudes[card.Best].Middle()) / 10 * min(2.5/float64(max(27-card.Age, 1)), 1)
	switch {
	case card.Age <= 25:
		p.years = circuit.MaxYears
	case card.Age >= 30:
		p.years, change = 1, -0.3*float64(card.Age-29)
	}
	for terrain, aptitude := range card.Aptitudes {
		p.force[terrain] = math.Exp((float64(aptitude.Middle())/10 + change - 70) / pointsPerE)
	}
	return p
}

// depth lists a squad's forces on each terrain, from the greatest.
type depth [pack.TerrainCount][]float64

func (d *depth) add(p *prospect) {
	for terrain, force := range p.force {
		at, _ := slices.BinarySearchFunc(d[terrain], force, func(a, b float64) int { return cmp.Compare(b, a) })
		d[terrain] = slices.Insert(d[terrain], at, force)
	}
}

// gain is what a rider adds to a squad: his force at his place, less what those behind him lose by moving down.
func (m *market) gain(d *depth, p *prospect) (gain float64) {
	const deepest = 6
	for terrain, force := range p.force {
		share := m.worth[terrain]
		for _, other := range d[terrain][:min(len(d[terrain]), deepest)] {
			gain += share * max(force-other, 0)
			force, share = min(force, other), share*nextShare
		}
		gain += share * force
	}
	return gain
}

// plan gives the riders to sign, from the dearest. It looks for the price of a point at which the money just runs out.
func (m *market) plan() (best []*prospect) {
	const halvings = 12
	low, high := -25.0, 0.0
	for range halvings {
		middle := (low + high) / 2
		if chosen, cost := m.choose(math.Exp(middle)); cost <= float64(max(m.budget.Left, 0)+m.budget.Reserved) {
			best, high = chosen, middle
		} else {
			low = middle
		}
	}
	slices.SortStableFunc(best, func(a, b *prospect) int { return cmp.Compare(b.cost, a.cost) })
	return best
}

// choose fills the squad to just over its minimum, each time with the rider whose gain is furthest above his cost.
func (m *market) choose(gainPerCent float64) (chosen []*prospect, cost float64) {
	var d depth
	for _, p := range m.signed {
		d.add(p)
	}
	for count := len(m.signed); count < m.budget.Max; count++ {
		var best *prospect
		margin := math.Inf(-1)
		for _, p := range m.free {
			if own := m.gain(&d, p) - gainPerCent*p.cost; own > margin && !slices.Contains(chosen, p) {
				best, margin = p, own
			}
		}
		if best == nil || count > m.budget.Min && margin < 0 {
			break
		}
		d.add(best)
		chosen, cost = append(chosen, best), cost+best.cost
	}
	return chosen, cost
}
