package bot

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

const (
	// dangerRadius is how near an enemy fighter makes a place unsafe for work.
	dangerRadius = 8
	// threatMemory is how long the garrison stays on an enemy that has left sight.
	threatMemory = 8 * second
	// townRadius is how far from a town hall the enemy may not build.
	townRadius = 26
)

// threat is what the enemy has in the team's towns.
type threat struct {
	// intruders is its soldiers there, and pests its workers that are up to something.
	intruders, pests group
	// outposts is its buildings there, and siegeTowers the finished towers among them.
	outposts, siegeTowers group
	// force is the main body of the intruders. at is where the nearest of it was last seen, at lastSeen.
	force    force
	at       rts.Cell
	lastSeen game.Tick
	// peak is the most soldiers of the present attack, and repelled the large attacks that are over.
	peak, repelled int
	repelledAt     game.Tick
	// An army was last at the town at armyAt, near armyNear.
	armyAt   game.Tick
	armyNear rts.Cell
	// fallen is when the enemy's last soldiers died with the player's army at home, the earliest first.
	fallen [10]game.Tick
}

func (p *player) noteFallen(death rts.Event) {
	if fallen := p.threat.fallen[:]; death.Kind.IsSoldier() && p.expedition.setOut == 0 {
		copy(fallen, fallen[1:])
		fallen[len(fallen)-1] = p.now()
	}
}

// isUnderStream reports whether a distant enemy keeps coming. The march draws its army out, so few are seen at once.
func (p *player) isUnderStream() bool {
	earliest := p.threat.fallen[0]
	return p.profile.siege && p.isEnemyFar() && earliest > 0 && p.now() < earliest+90*second
}

func (t *threat) sawArmySince(tick game.Tick) bool { return t.armyAt > max(tick, 0) }

func (p *player) isDangerous(cell rts.Cell) bool {
	return p.census.enemyFighters.anyNear(cell, dangerRadius)
}

func (p *player) isThreatened() bool {
	return p.threat.lastSeen > 0 && p.now() <= p.threat.lastSeen+threatMemory
}

// watchForThreats looks for enemies near the team's buildings, an ally's as well as its own.
func (p *player) watchForThreats() {
	c, t := &p.census, &p.threat
	radius, atWar := min(14, p.picture.Size/6), p.now() >= p.profile.peace
	var town group
	if len(c.enemyUnits) > 0 {
		// What stands in a camp or at the enemy's door is no town.
		centres := c.friendlyBuildings.where(func(building *rts.Entity) bool { return building.Kind.Has(rts.KeepsSideIn | rts.WinsByStanding) })
		town = c.friendlyBuildings.where(func(building *rts.Entity) bool { return centres.anyNear(building.Cell(), townRadius+6) })
	}
	inTown := c.enemyUnits.where(func(unit *rts.Entity) bool { return town.anyNear(unit.Cell(), radius) })
	t.intruders = inTown.where(func(unit *rts.Entity) bool { return isSoldier(unit) && (atWar || unit.Doing == rts.Fighting) })
	visitors := inTown.ofKind(rts.Worker)
	t.pests = visitors.where(func(worker *rts.Entity) bool {
		hostileAt := p.intel.sightings[worker.ID].hostileAt
		return worker.Doing == rts.Fighting || atWar && (hostileAt > 0 && p.now() < hostileAt+20*second || len(visitors) >= 3)
	})
	t.outposts = c.enemyBuildings.where(func(building *rts.Entity) bool {
		return atWar && c.finished[rts.TownHall].anyNear(building.Cell(), min(townRadius, p.picture.Size/4))
	})
	t.siegeTowers = t.outposts.where(func(building *rts.Entity) bool { return building.Kind == rts.Tower && !building.Site })

	body := t.intruders
	if len(body) == 0 {
		body = t.pests.where(func(pest *rts.Entity) bool { return !t.siegeTowers.anyNear(pest.Cell(), dangerRadius) })
	}
	if len(body) == 0 {
		if !p.isThreatened() {
			if t.peak >= 2*siegeArmy && (t.repelled == 0 || p.now() > t.repelledAt+90*second) {
				t.repelled, t.repelledAt = t.repelled+1, p.now()
			}
			t.force, t.peak = force{}, 0
		}
		return
	}
	// The main body matters more than a stray, and the Monument more than anything.
	t.at, t.lastSeen = body.near(body.core(), 20).nearest(p.base.mainHall).Cell(), p.now()
	if c.monument != nil && body.anyNear(c.monument.Cell(), 14) {
		t.at = body.nearest(c.monument.Cell()).Cell()
	}
	t.force = p.foesNear(t.at, 24).plus(t.pests.force())
	t.peak = max(t.peak, t.force.soldiers())
	if t.force.soldiers() >= siegeArmy {
		t.armyAt, t.armyNear = p.now(), t.at
	}
}

// isShunned reports whether a cell is where workers would be caught: out on the side from which an army has lately come,
// or where others have just died.
func (p *player) isShunned(cell rts.Cell) bool {
	t := &p.threat
	return p.profile.wary && (t.sawArmySince(p.now()-minute) && !p.isSafeSide(cell) && within(cell, t.armyNear, 30) || p.isDeadly(cell))
}
