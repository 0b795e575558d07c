package bot

import (
	"slices"

	"github.com/rejeu/rejeu/rts"
)

// leadMilitia has workers fight where that tips the balance, flee where it does not, and go back to work afterwards.
func (p *player) leadMilitia() {
	if !p.profile.wary {
		return
	}
	targets := p.militiaTargets()
	fighting := p.census.workers.doing(rts.Attack).where(p.isFree)
	astray := fighting.where(func(worker *rts.Entity) bool { return !targets.anyNear(worker.Cell(), 2*dangerRadius) })
	if len(astray) > 0 && p.every(3*second) {
		p.sendToGather(astray, wood, p.countCrews())
	}
	if len(targets) == 0 {
		return
	}
	at := targets.nearest(p.base.mainHall).Cell()
	targets = targets.near(at, 10)
	foes := p.foesNear(at, 12).plus(targets.ofKind(rts.Worker).force())
	guards := p.census.soldiers.near(at, 12).force().plus(p.census.finished[rts.Tower].near(at, 6).force())
	if guards != (force{}) && p.rules.odds(guards, foes) >= 170 {
		return
	}
	// Workers cannot catch a soldier, so only those near one turn on it.
	reach := townRadius
	if foes.soldiers() > 0 {
		reach = dangerRadius
	}
	// Builders stay at their work, since a barracks or a tower does more good.
	able := p.census.workers.near(at, reach).where(func(worker *rts.Entity) bool { return p.isFree(worker) && doing(worker) != rts.Resume })
	if p.rules.odds(guards.plus(able.force()), foes) < 100 && foes.soldiers() > 0 {
		p.flee(able)
		return
	}
	slices.SortStableFunc(able, func(a, b *rts.Entity) int { return a.Cell().SquaredTo(at) - b.Cell().SquaredTo(at) })
	wanted := 2 + 2*len(targets) + 4*foes.soldiers()
	p.mob(able[:min(len(able), wanted)], targets)
}

// militiaTargets is the enemy's units and towers' sites in the town, but for those that its towers cover.
// Workers would be kept from the woods for too long by any other site.
func (p *player) militiaTargets() group {
	t := &p.threat
	sites := t.outposts.where(func(building *rts.Entity) bool { return building.Site && building.Kind == rts.Tower })
	return slices.Concat(t.intruders, t.pests, sites).where(func(target *rts.Entity) bool {
		return !p.census.enemyTowers.anyNear(target.Cell(), p.rules.reach[tower]+1) &&
			p.census.finished[rts.TownHall].anyNear(target.Cell(), townRadius)
	})
}

// mob sets workers on their nearest targets. A tower's site comes first, since a blow stops the work on it.
func (p *player) mob(crew, targets group) {
	free := crew.where(func(worker *rts.Entity) bool {
		p.assigned[worker.ID] = true
		return doing(worker) != rts.Attack || worker.Doing != rts.Fighting && p.every(3*second)
	})
	if p.isBusy() && !p.every(4*second) {
		return
	}
	for orders := 0; orders < 2 && len(free) > 0; orders++ {
		first := free[0].Cell()
		target := targets.least(func(target *rts.Entity) int {
			if target.Kind == rts.Tower {
				return distance(target.Cell(), first) - 6
			}
			return distance(target.Cell(), first)
		})
		party := free
		if orders == 0 {
			party = free.near(first, 4)
		}
		p.give(rts.Order{Do: rts.Attack, Target: target.ID}, party.where(func(worker *rts.Entity) bool {
			return doing(worker) != rts.Attack || worker.Tasks[0].Target != target.ID
		})...)
		free = free.where(func(worker *rts.Entity) bool { return !slices.Contains(party, worker) })
	}
}

// flee sends workers to gather somewhere safe.
func (p *player) flee(workers group) {
	exposed := workers.where(func(worker *rts.Entity) bool {
		return doing(worker) != rts.Harvest || p.isDangerous(worker.Tasks[0].To) || p.isShunned(worker.Tasks[0].To)
	})
	if len(exposed) > 0 && p.every(2*second) {
		crews := p.countCrews()
		_ = p.sendToGather(exposed, wood, crews) || p.sendToGather(exposed, stone, crews)
	}
}
