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
	// leaders is how many of a plan's dearest riders are scouted before it is made again.
	leaders = 3
	// overbidPercent of a rider's demand is a little more than computer teams are seen to pay.
	overbidPercent = 116
	// leaderDiscount is about what a leader's role takes off the asking price of a rider who expects it.
	leaderDiscount = 0.88
	// A rider scores e times as much for every pointsPerE of aptitude.
	pointsPerE = 2.7
	// Each further rider on a terrain is worth that share of the one before.
	nextShare = 0.55
	// The points of a race that a higher division enters count for that share.
	reachAbove = 0.5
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
	if card.Asking > m.budget.Limit/8 && m.budget.Leaders > 0 {
		p.cost *= leaderDiscount
	}
	// A young rider makes about this much of his way to his peak by the middle of his contract.
	change := float64(card.Potential.Middle()-card.Aptitudes[card.Best].Middle()) / 10 * min(3.3/float64(max(27-card.Age, 1)), 1)
	switch {
	case card.Age <= 25:
		p.years = circuit.MaxYears
	case card.Age >= 30:
		p.years, change = 1, -0.38*float64(card.Age-28)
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
func (m *market) gain(d *depth, p *prospect, hope float64) (gain float64) {
	const deepest = 6
	for terrain, force := range p.force {
		if !p.Scouted {
			force *= 1 + hope
		}
		share := m.worth[terrain]
		for _, other := range d[terrain][:min(len(d[terrain]), deepest)] {
			gain += share * max(force-other, 0)
			force, share = min(force, other), share*nextShare
		}
		gain += share * force
	}
	return gain
}

// plan gives the riders to sign, from the dearest. It is the best of several, from the most lavish on one rider to the most thrifty.
// Hope is the share of force that it adds to the riders who have not been scouted.
func (m *market) plan(hope float64) (best []*prospect) {
	money, bestRate, bestGain := float64(max(m.budget.Left, 0)+m.budget.Reserved), 0.0, 0.0
	d := m.depth()
	for _, p := range m.free {
		if p.cost >= money/10 && p.cost <= money {
			bestRate = max(bestRate, m.gain(d, p, hope)/p.cost)
		}
	}
	for _, thrift := range []float64{0.05, 0.2, 0.35, 0.5, 0.7} {
		if chosen, gain := m.choose(money, thrift*bestRate, hope); gain > bestGain {
			best, bestGain = chosen, gain
		}
	}
	slices.SortStableFunc(best, func(a, b *prospect) int { return cmp.Compare(b.cost, a.cost) })
	return best
}

func (m *market) depth() *depth {
	d := new(depth)
	for _, p := range m.signed {
		d.add(p)
	}
	return d
}

// choose takes, while it can pay him, the rider whose gain is furthest above his cost at that rate. It stops once
// the squad has its minimum and nobody is worth his cost.
func (m *market) choose(money, gainPerCent, hope float64) (chosen []*prospect, total float64) {
	d, least := m.depth(), float64(m.budget.LeastSalary)*overbidPercent/100
	for count := len(m.signed); count < m.budget.Max; count++ {
		var best *prospect
		margin, most := math.Inf(-1), max(money-least*float64(max(m.budget.Min-count-1, 0)), least)
		for _, p := range m.free {
			if p.cost > most {
				continue
			}
			if own := m.gain(d, p, hope) - gainPerCent*p.cost; own > margin && !slices.Contains(chosen, p) {
				best, margin = p, own
			}
		}
		if best == nil || count >= m.budget.Min && (margin < 0 || best.cost > money) {
			break
		}
		chosen, money, total = append(chosen, best), money-best.cost, total+m.gain(d, best, hope)
		d.add(best)
	}
	return chosen, total
}
