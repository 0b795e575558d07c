package bot

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

const (
	// sightingMemory is how long an enemy that was not seen to die is taken to live.
	sightingMemory = 5 * minute
	// trackMemory is how long it is taken to be where it was seen.
	trackMemory = 10 * second
	// lookRadius is how near an enemy's town hall a unit must come to have had a look at its town.
	lookRadius = 10
)

// intel is what a player has learnt of its enemies, and what it makes of that.
type intel struct {
	sightings map[rts.Handle]sighting
	// seen is the soldiers among the sightings, and towers those on the map as last seen.
	seen, towers force
	// presumed is the soldiers that the enemy should have, in thousandths: what its farms can have
	// fed, less those that died.
	presumed int
	started  bool
	// banked is what its farms have yielded past the population limit, in the same measure.
	banked int
	// monument is the last one whose price was taken off those two.
	monument rts.Handle
	// grewAt is when that army was last thought to be catching up with the player's own.
	grewAt game.Tick
	// lookedAt is the last look into an enemy's town; 0 is never.
	lookedAt        game.Tick
	farms, barracks int
	// grownAtLook says whether the player's own town was grown at the last look.
	grownAtLook bool
	// farmsShort is how many farms fewer than the player the enemy is thought to have built, and
	// farmsRazed how many it has yet to replace.
	farmsShort, farmsRazed int
	// met is the worth of all the soldiers ever seen, by role.
	met mix
}

type sighting struct {
	role   role
	vigour int
	cell   rts.Cell
	at     game.Tick
	// hostileAt is when a worker was last seen to do more than walk or gather.
	hostileAt game.Tick
}

func (in *intel) noteDeath(event rts.Event) {
	delete(in.sightings, event.ID)
	if event.Kind.IsSoldier() {
		in.presumed = max(in.presumed-1000, 0)
	} else if event.Kind.Has(rts.PaysFood) {
		in.farmsRazed++
	}
}

// study adds this turn's view to the intelligence.
func (p *player) study() {
	in, c := &p.intel, &p.census
	for _, unit := range c.enemyUnits {
		s, known := in.sightings[unit.ID]
		s.role, s.vigour, s.cell, s.at = roleOf(unit.Kind), vigour(unit), unit.Cell(), p.now()
		if unit.Doing == rts.Fighting || unit.Doing > rts.Harvesting || unit.Bucket != rts.Dry {
			s.hostileAt = p.now()
		}
		if !known && s.role < soldierRoles {
			in.met[s.role] += p.rules.price[s.role]
		}
		in.sightings[unit.ID] = s
	}
	in.seen, in.towers, in.farms, in.barracks = force{}, c.enemyBuildings.force(), 0, 0
	for id, s := range in.sightings {
		if p.now() > s.at+sightingMemory {
			delete(in.sightings, id)
		} else if s.role < soldierRoles {
			in.seen[s.role] += s.vigour
		}
	}
	inTown := false
	for _, building := range c.enemyBuildings {
		switch {
		case building.Kind.Has(rts.PaysFood):
			in.farms++
		case building.Kind == rts.Barracks:
			in.barracks++
		case building.Kind.Has(rts.KeepsSideIn) && !building.Remembered:
			inTown = inTown || c.soldiers.anyNear(building.Cell(), lookRadius) || c.workers.anyNear(building.Cell(), lookRadius)
		}
	}
	if inTown {
		in.lookedAt, in.grownAtLook = p.now(), p.isGrown()
	}
	if !in.started {
		// A bot that takes over a side expects an enemy as strong as itself.
		in.presumed, in.started = 1000*c.soldierCount*min(len(c.finished[rts.Barracks]), 1), true
	}
	p.presume(inTown)
}

// presume moves the estimate of the enemy's army on by one turn. What has not been seen of its town is
// taken to be like the player's own.
func (p *player) presume(inTown bool) {
	in, c, r := &p.intel, &p.census, &p.rules
	farms, before := len(c.finished[rts.Farm]), in.presumed
	if inTown {
		// A look takes in only a part of a town.
		in.farmsShort = max(farms-in.farmsRazed-in.farms*2, 0) * 2 / 3
	}
	if p.every(8*second) && p.now() > in.lookedAt+minute && in.farmsRazed > 0 {
		in.farmsRazed--
	}
	food := max(farms-in.farmsRazed-in.farmsShort, in.farms) * r.farmYield
	if in.barracks == 0 && c.count[rts.Barracks] == 0 || p.isOutOfWood() {
		food = 0
	} else if c.count[rts.Worker] < p.workersWanted() && in.barracks <= c.count[rts.Barracks] {
		// It is still making workers, unless it has armed sooner than the player.
		food /= 3
	}
	in.presumed += 10 * food / max(r.cost[rts.Melee].Food, 1)
	seen := 1000 * in.seen.soldiers()
	// Whatever it has would have come to meet soldiers in its town.
	if len(c.soldiers.near(p.enemyHall(), 18)) >= 2 {
		in.presumed -= (in.presumed - seen) / 4
	}
	if inTown && p.expedition.setOut > 0 && within(p.expedition.core, p.scouting.trail, 2*lookRadius) || p.isOutOfWood() {
		in.presumed -= (in.presumed - seen) / 20
	}
	if limit := p.standing().PopulationCap; limit > 0 {
		like := p.enemyMix()
		fitting := func(room int) int { return 1000 * room * like.soldiers() * whole / r.populationOf(like) }
		most := fitting(limit - len(c.workers))
		if c.enemyMonument != nil {
			// It keeps the guard that it has, but replaces less of it.
			most = min(max(before, fitting(limit-len(c.workers)-r.population[rts.Monument])), most)
		}
		over := max(in.presumed-most, 0)
		in.presumed, in.banked = in.presumed-over, in.banked+over
	}
	if c.enemyMonument != nil && c.enemyMonument.ID != in.monument {
		price := 1000 * r.cost[rts.Monument].Food / max(r.cost[rts.Melee].Food, 1)
		in.presumed -= min(max(price-in.banked, 0), in.presumed/2)
		in.monument, in.banked = c.enemyMonument.ID, 0
	}
	in.presumed = max(in.presumed, seen)
	if food > 0 && in.presumed < 900*len(c.soldiers) && in.presumed > before {
		in.grewAt = p.now()
	}
}

// enemyArmy is the soldiers that were seen, and those that are presumed, in the same mix.
func (p *player) enemyArmy() force {
	army := p.intel.seen
	unseen := p.intel.presumed/10 - army.soldiers()*whole
	like := p.enemyMix()
	for i := range soldierRoles {
		army[i] += unseen * like[i] / (like.soldiers() * whole)
	}
	return army
}

// isGrown reports whether the town has most of its farms.
func (p *player) isGrown() bool { return 3*len(p.census.finished[rts.Farm]) >= 2*p.profile.farms }

// isEnemySmall reports whether a recent look has shown under a third of the player's farms and barracks. So small a town
// is taken to have no more soldiers than were seen.
func (p *player) isEnemySmall() bool {
	c, in := &p.census, &p.intel
	return p.profile.counters && in.grownAtLook && p.now() < in.lookedAt+sightingMemory &&
		3*in.farms < c.count[rts.Farm] && 3*in.barracks < c.count[rts.Barracks]
}

// enemyHall is the centre of the enemy's first town hall, or where it should be.
func (p *player) enemyHall() rts.Cell {
	if hall := p.census.enemyBuildings.ofKind(rts.TownHall).nearest(p.acrossTheMap()); hall != nil {
		return hall.Cell()
	}
	return p.acrossTheMap()
}

// enemyMix is what the enemy's army is like. Until several soldiers have been seen, they are taken to be warriors and archers.
func (p *player) enemyMix() force {
	return p.intel.seen.plus(force{warrior: 3 * whole, archer: 2 * whole})
}

// foesNear is the enemy's towers around a cell, and the soldiers that are there or have just been.
func (p *player) foesNear(cell rts.Cell, radius int) (f force) {
	for _, s := range p.intel.sightings {
		if s.role < soldierRoles && p.now() <= s.at+trackMemory && within(s.cell, cell, radius) {
			f[s.role] += s.vigour
		}
	}
	return f.plus(p.census.enemyTowers.near(cell, min(radius, 12)).force())
}

// isEnemyComing reports whether an army has lately been seen nearer to the town than the player's own is to
// the enemy's. Meeting it at home is then better than meeting it on the way, or missing it.
func (p *player) isEnemyComing() bool {
	reach, marching := distance(p.base.mainHall, p.acrossTheMap())-campDistance*3/4, 0
	if e := &p.expedition; e.setOut > 0 {
		if !within(e.core, p.base.mainHall, distance(e.core, e.goal)) {
			return false
		}
		reach = min(reach, distance(e.core, e.goal))
	}
	for _, s := range p.intel.sightings {
		if s.role < soldierRoles && p.now() < s.at+40*second && within(s.cell, p.base.mainHall, reach) {
			marching++
		}
	}
	return marching > max(siegeArmy, len(p.census.soldiers)/8)
}

// isOutbuilt reports whether the enemy has been seen to arm faster than the player, who has the farms to follow.
func (p *player) isOutbuilt() bool {
	c, in := &p.census, &p.intel
	barracks, seen := c.count[rts.Barracks], in.seen.soldiers()
	// A bot that counters allows for barracks that its spy has missed, and keeps its own in step with its farms.
	short := p.mindsRushes() && in.barracks > 0 && barracks < 1+c.count[rts.Farm]/6
	return barracks < min(1+c.count[rts.Farm]/4, p.profile.barracks) &&
		(short || in.barracks > barracks || seen > 0 && barracks == 0 || seen > c.soldierCount+1)
}
