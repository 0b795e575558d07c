package bot

import (
	"slices"

	"github.com/rejeu/rejeu/rts"
)

// hasRoom reports whether the side may train one more unit.
func (p *player) hasRoom() bool {
	c, limit := &p.census, p.standing().PopulationCap
	return limit == 0 || c.count[rts.Worker]+c.soldierCount < limit
}

// freeMaker gives a building that could start on a kind now, or just after what it is finishing.
// Longer queues would only lock resources up.
func (p *player) freeMaker(kind rts.Kind) *rts.Entity {
	for _, maker := range p.census.finished[kind.MadeBy()] {
		finishing := len(maker.Queue) == 1 && p.rules.queueLength > 1 && maker.ReadyAt <= p.now()+2*Period
		if (len(maker.Queue) == 0 || finishing) && !p.assigned[maker.ID] {
			return maker
		}
	}
	return nil
}

// produce orders a unit or a research, and reports whether it did.
func (p *player) produce(verb rts.Verb, kind rts.Kind, money *budget) bool {
	maker := p.freeMaker(kind)
	paid := maker != nil && money.claim(p.rules.cost[kind])
	// The last orders of the ration are kept for workers and for the army.
	if !paid || p.ration.spare() <= 2 {
		return false
	}
	p.assigned[maker.ID] = true
	p.census.add(kind)
	return p.give(rts.Order{Do: verb, Kind: kind}, maker)
}

func (p *player) trainWorkers(money *budget) {
	wanted := min(7+p.paced(p.profile.workerPace, 0, p.profile.workers), p.profile.workers)
	for p.census.count[rts.Worker] < wanted && p.hasRoom() {
		if ordered := p.produce(rts.Train, rts.Worker, money); !ordered {
			return
		}
	}
}

// trainSoldiers keeps the mix that the profile asks for, as far as energy allows.
func (p *player) trainSoldiers(wanted int, money *budget) {
	c := &p.census
	for c.soldierCount < wanted && p.hasRoom() {
		kind := rts.Melee
		short := c.count[rts.Ranged]*100 < p.profile.rangedShare*(c.soldierCount+1)
		if short && money.Energy >= p.rules.cost[rts.Ranged].Energy+p.energyKept() {
			kind = rts.Ranged
		}
		if ordered := p.produce(rts.Train, kind, money); !ordered {
			return
		}
	}
}

// energyKept is what archers must leave for the first research and for a Monument.
func (p *player) energyKept() int {
	if p.wantsMonument() {
		return p.rules.cost[rts.Monument].Energy
	}
	if next, ok := p.nextResearch(); ok && len(p.standing().Research) == 0 && p.profile.scouts <= 1 {
		return p.rules.cost[next].Energy
	}
	return 0
}

func (p *player) nextResearch() (rts.Kind, bool) {
	for _, kind := range p.profile.research {
		if p.rules.allowed[kind] && p.census.count[kind] == 0 && !slices.Contains(p.standing().Research, kind) {
			return kind, p.now() >= p.profile.researchFrom
		}
	}
	return 0, false
}

func (p *player) research(money *budget) {
	if kind, ok := p.nextResearch(); ok {
		p.produce(rts.Research, kind, money)
	}
}
