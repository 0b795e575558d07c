package bot

import (
	"slices"

	"github.com/rejeu/rejeu/rts"
)

// census sorts the entities of the picture. It holds for one turn.
type census struct {
	// Of the player's own side. finished is by kind of building.
	workers, soldiers, sites group
	finished                 [rts.MaxKinds]group
	barracksInUse            group
	// count is by kind. It includes sites and what is in a queue, as soldierCount does.
	count        [rts.MaxKinds]int
	soldierCount int

	// Of the whole team.
	friendlyBuildings group
	monument          *rts.Entity

	// Of the enemies. Fighters are their soldiers in sight and their towers, which are the finished ones.
	enemyUnits, enemyBuildings, enemyFighters, enemyTowers group
	enemyMonument                                          *rts.Entity
}

func (p *player) takeCensus() {
	c := &p.census
	finished := c.finished
	for kind := range finished {
		finished[kind] = finished[kind][:0]
	}
	*c = census{
		finished: finished,
		workers:  c.workers[:0], soldiers: c.soldiers[:0], friendlyBuildings: c.friendlyBuildings[:0],
		enemyUnits: c.enemyUnits[:0], enemyBuildings: c.enemyBuildings[:0], enemyFighters: c.enemyFighters[:0],
	}
	for i := range p.picture.Entities {
		switch entity := &p.picture.Entities[i]; {
		case p.picture.Standings[entity.Side].Out:
		case p.isEnemy(entity.Side):
			c.addEnemy(entity)
		default:
			c.addFriend(entity)
			if entity.Side == p.picture.Side {
				c.addOwn(entity)
			}
		}
	}
}

func (c *census) add(kind rts.Kind) {
	c.count[kind]++
	if kind.IsSoldier() {
		c.soldierCount++
	}
}

func (c *census) addOwn(entity *rts.Entity) {
	c.add(entity.Kind)
	for _, queued := range entity.Queue {
		c.add(queued)
	}
	switch {
	case entity.Kind.Has(rts.Works):
		c.workers = append(c.workers, entity)
	case entity.Kind.IsUnit():
		c.soldiers = append(c.soldiers, entity)
	case entity.Site:
		c.sites = append(c.sites, entity)
	default:
		c.finished[entity.Kind] = append(c.finished[entity.Kind], entity)
	}
}

func (c *census) addFriend(entity *rts.Entity) {
	if entity.Kind.IsBuilding() {
		c.friendlyBuildings = append(c.friendlyBuildings, entity)
	}
	if entity.Kind.Has(rts.WinsByStanding) && leads(entity, c.monument) {
		c.monument = entity
	}
}

func (c *census) addEnemy(entity *rts.Entity) {
	if entity.Kind.IsUnit() {
		c.enemyUnits = append(c.enemyUnits, entity)
	} else {
		c.enemyBuildings = append(c.enemyBuildings, entity)
	}
	if entity.Kind.Weapon() != rts.NoWeapon && !entity.Kind.Has(rts.Works) && !entity.Site {
		c.enemyFighters = append(c.enemyFighters, entity)
		if entity.Kind.IsBuilding() {
			c.enemyTowers = append(c.enemyTowers, entity)
		}
	}
	if entity.Kind.Has(rts.WinsByStanding) && leads(entity, c.enemyMonument) {
		c.enemyMonument = entity
	}
}

// leads reports whether a Monument would win before its rival, which may be nil.
func leads(monument, rival *rts.Entity) bool {
	switch {
	case rival == nil:
		return true
	case monument.Site != rival.Site:
		return rival.Site
	case monument.Site:
		return monument.Progress > rival.Progress
	}
	return monument.WinsAt < rival.WinsAt
}

func isSoldier(entity *rts.Entity) bool { return entity.Kind.IsSoldier() }

// doing is the verb of a unit's current order, or 0 if it is idle.
func doing(unit *rts.Entity) rts.Verb {
	if len(unit.Tasks) == 0 {
		return 0
	}
	return unit.Tasks[0].Do
}

func (g group) doing(verb rts.Verb) group {
	return g.where(func(e *rts.Entity) bool { return doing(e) == verb })
}

// pickWorkers picks the workers that can best be spared for a job at some cell.
func (p *player) pickWorkers(at rts.Cell, count int) group {
	free := p.census.workers.where(func(worker *rts.Entity) bool {
		return p.isFree(worker) && (doing(worker) == 0 || doing(worker) == rts.Harvest)
	})
	var picked group
	for len(picked) < count && len(free) > 0 {
		worker := free.least(func(worker *rts.Entity) int {
			cost := distance(worker.Cell(), at)
			if doing(worker) != 0 {
				cost += 8
			}
			if worker.Load != rts.Soil || worker.Doing == rts.Harvesting {
				cost += 5
			}
			return cost
		})
		picked = append(picked, worker)
		free = slices.DeleteFunc(free, func(e *rts.Entity) bool { return e == worker })
	}
	return picked
}

// isFree reports whether a worker has no other role, and is not cut off from every town hall.
func (p *player) isFree(worker *rts.Entity) bool {
	return !p.assigned[worker.ID] && !p.reserved[worker.ID] && !p.expedition.members[worker.ID] && !p.isStranded(worker)
}
