package bot

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/rts"
)

const (
	// A Monument's owner does without one worker for each woodForAWorker in stock, down to leastWorkers.
	woodForAWorker, leastWorkers = 120, 16
	// A levy takes from leastLevy to mostLevy workers at a time.
	leastLevy, mostLevy = 4, 10
)

// workersWanted is the profile's number, or fewer while a Monument leaves little population for its guard.
func (p *player) workersWanted() int {
	most, monument := p.profile.workers, p.census.monument
	if !p.profile.siege || monument == nil || monument.Side != p.picture.Side {
		return most
	}
	return max(most-p.standing().Stock.Wood/woodForAWorker, min(leastWorkers, most))
}

// leadLevy sends spare workers against the enemy's town, so that soldiers can take their place in the population.
func (p *player) leadLevy() {
	if !p.every(4 * second) {
		return
	}
	p.levy = slices.DeleteFunc(p.levy, func(id rts.Handle) bool { return p.picture.Entity(id) == nil })
	spare := len(p.census.workers) - len(p.levy) - p.workersWanted()
	canReplace := p.standing().Stock.Food > mostLevy*p.rules.cost[rts.Melee].Food
	if spare >= leastLevy && p.room() < 6 && canReplace {
		picked := p.pickWorkers(p.base.front, min(spare, mostLevy))
		if given := p.give(rts.Order{Do: rts.Move, To: new(p.enemyHall())}, picked...); given {
			for _, worker := range picked {
				p.levy, p.reserved[worker.ID] = append(p.levy, worker.ID), true
			}
		}
	}
	arrived := p.census.workers.doing(0).where(func(worker *rts.Entity) bool { return slices.Contains(p.levy, worker.ID) })
	if len(arrived) == 0 {
		return
	}
	at := arrived[0].Cell()
	if target := cmp.Or(p.census.enemyFighters.nearest(at), p.census.enemyBuildings.nearest(at)); target != nil {
		p.give(rts.Order{Do: rts.Attack, Target: target.ID}, arrived...)
	}
}
