package bot

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

const (
	// campDistance is how far from its goal an army stops to form up, and campPatience how long it waits there at most.
	campDistance = 50
	// campReach is how far out it may stop, since a fortified town reaches far from its town hall.
	campReach    = 65
	campPatience = 100 * second
	// campRadius is how far around a camp its barracks stand.
	campRadius      = 16
	maxCampBarracks = 22
	// mostAssaults is how many may fail before it goes home to win another way.
	mostAssaults = 2
	// holdingOdds is the least with which it keeps a camp that is attacked.
	holdingOdds = 120
	// farFromHome is the distance from which barracks in the camp repay their cost.
	farFromHome = 45
)

// camp is where an army forms up before it goes in, and falls back to.
type camp struct {
	at rts.Cell
	// since is when the army came there; 0 is not yet.
	since game.Tick
	// left is set once it has gone in.
	left bool
}

func isQuick(soldier *rts.Entity) bool { return soldier.Kind != rts.Catapult }

// approach leads an army until it has formed up near its goal, and reports whether it is still doing so.
// A formation keeps to its slowest, so catapults get there at their own pace.
func (p *player) approach(army, body group) bool {
	e := &p.expedition
	if e.camp.left || !p.profile.wary {
		return false
	}
	// A ford or a ramp draws an army out into a file, whose head must not walk on into the town.
	head := e.core
	if e.camp.since == 0 && len(army) >= 2*siegeArmy {
		head = army.nthNearest(e.goal, len(army)/8).Cell()
	}
	switch {
	case e.camp.since == 0 && !p.isCampGround(head):
		if len(body) < len(army)/2 && !p.isStuck(stuckPatience/2) {
			// What is left after a fight waits for those who are coming.
			p.march(&e.squad, body, rts.AttackMove, e.core)
		} else if p.profile.siege && p.marchAroundBattery(army, 2*escortLead) {
			return true
		} else if quick := body.where(isQuick); len(quick) > 0 {
			p.advance(quick, e.goal)
			p.march(&e.kinds[catapult], body.ofKind(rts.Catapult).doing(0), rts.AttackMove, e.goal)
		} else {
			p.advance(body, e.goal)
		}
		return true
	case e.camp.since == 0:
		e.camp = camp{at: head, since: p.now()}
	}
	p.shiftCamp(army)
	formed := army.near(e.camp.at, 5+root(len(army)))
	odds, all := p.oddsInTown(formed.force()), len(army)
	ready := odds >= aheadOdds && 100*len(formed) >= 80*len(army.near(e.camp.at, 40)) ||
		odds >= 90 && 100*len(formed) >= 85*all
	switch {
	case p.mustStopMonument():
		// Recruits from home can be minutes away, so it does not wait long for the last of them.
		share := 80
		if p.now() > e.camp.since+campPatience/2 {
			share = 60
		}
		full := !p.hasRoom() && 100*len(formed) >= share*p.census.soldierCount
		e.camp.left = full || odds >= clearOdds && 100*len(formed) >= 75*all || p.now() > p.deadline()-assaultTime
	case ready || p.now() > e.camp.since+campPatience && odds >= retreatOdds:
		e.camp.left = true
	case p.now() > e.camp.since+campPatience:
		p.disband(true)
		return true
	}
	e.activeAt = p.now()
	if p.now() < e.fleeingUntil {
		p.march(&e.squad, army, rts.Move, e.camp.at)
	} else {
		p.marchByKind(army, e.camp.at)
	}
	return true
}

// shiftCamp moves a camp back along the road while the enemy holds it, or recruits would come to it one by one and die there.
func (p *player) shiftCamp(army group) {
	e := &p.expedition
	foes := p.foesNear(e.camp.at, campRadius)
	if foes.soldiers() < 5 || p.now() < e.camp.since+10*second || p.rules.odds(army.near(e.camp.at, campRadius).force(), foes) >= holdingOdds {
		return
	}
	back := distance(e.camp.at, e.goal) + campRadius
	if next := army.least(func(soldier *rts.Entity) int { return abs(distance(soldier.Cell(), e.goal) - back) }); !within(next.Cell(), e.camp.at, campRadius/2) {
		e.camp, e.fleeingUntil = camp{at: next.Cell(), since: p.now()}, p.now()+3*second
	}
}

// breakCamp has an army that is done with an outpost form up again before it goes into the town.
func (p *player) breakCamp() {
	if e := &p.expedition; e.camp.since > 0 && e.target != 0 && !within(e.core, e.goal, campDistance*2) && !p.isCampGround(e.core) &&
		(e.camp.left || !p.isCampGround(e.camp.at) && len(p.campBarracks()) < 3) {
		e.camp = camp{}
	}
}

// isCampGround reports whether a cell is near the enemy's town, and clear of the player's own.
func (p *player) isCampGround(cell rts.Cell) bool {
	foes := p.census.enemyBuildings
	return foes.anyNear(cell, campRadius) ||
		(within(cell, p.expedition.goal, campReach) || foes.anyNear(cell, campDistance*2/3)) && !p.isBehindFront(cell, marshFar+7)
}

func (p *player) marchByKind(soldiers group, to rts.Cell) {
	for r := range soldierRoles {
		p.march(&p.expedition.kinds[r], soldiers.ofKind(roleKinds[r]), rts.AttackMove, to)
	}
}

// fallBack takes an outmatched army to its camp, if it has one and a reason to stay, and reports whether it did.
func (p *player) fallBack() bool {
	e := &p.expedition
	stays := p.mustStopMonument() || len(p.campBarracks()) >= 3 && e.defeats < e.defeatsBefore+mostAssaults
	if e.camp.since == 0 || !stays || within(e.core, e.camp.at, campRadius) && p.now() >= e.fleeingUntil {
		return false
	}
	if e.camp.left {
		p.countDefeat()
	}
	e.camp.since, e.camp.left, e.fleeingUntil = p.now(), false, p.now()+3*second
	return true
}

// campBarracks lists the finished barracks that serve the army where it is.
func (p *player) campBarracks() group {
	if p.expedition.camp.since == 0 || !p.hasFarCamp() {
		return nil
	}
	return p.census.finished[rts.Barracks].near(p.expedition.camp.at, 2*campRadius)
}

func (p *player) isEnemyFar() bool { return !within(p.picture.Home, p.acrossTheMap(), longMarch) }

// hasFarCamp reports whether the camp is worth barracks. Against a near enemy, only a Monument keeps an army there long enough.
func (p *player) hasFarCamp() bool {
	return p.profile.camps && (p.isEnemyFar() || p.mustStopMonument()) && !within(p.expedition.camp.at, p.base.mainHall, farFromHome)
}

// buildCamp has the sappers put up barracks behind a distant camp, so that recruits need not cross the map.
func (p *player) buildCamp() {
	e, c := &p.expedition, &p.census
	if e.camp.since == 0 || !p.hasFarCamp() || len(e.breach) > 0 && e.camp.left || p.now() < e.campDue || p.ration.Left() <= 2 {
		return
	}
	count := len(p.campBarracks()) + len(c.sites.near(e.camp.at, 2*campRadius))
	builder := c.workers.near(e.camp.at, 2*campRadius).where(func(worker *rts.Entity) bool {
		return e.members[worker.ID] && doing(worker) != rts.Resume
	}).nearest(e.camp.at)
	if builder == nil || count >= min(c.count[rts.Farm]/5+min(p.money.Food, p.money.Wood)/250, maxCampBarracks) || !p.money.claim(p.rules.cost[rts.Barracks]) {
		return
	}
	side := p.rules.footprint[rts.Barracks]
	corner, found := p.findGround(p.clamped(towards(e.camp.at, e.goal, -9, 0)), side)
	if !found {
		e.campDue = p.now() + surveyPeriod
	} else if given := p.give(rts.Order{Do: rts.Build, Kind: rts.Barracks, To: &corner}, builder); given {
		p.base.tried = append(p.base.tried, attempt{corner, side, p.now()})
	}
}

// buildRefuge has the sappers found a town hall beside the army while the town is overrun, since a side with none is out.
func (p *player) buildRefuge() {
	e, c, t := &p.expedition, &p.census, &p.threat
	if !p.profile.camps || e.setOut == 0 || !p.every(3*second) || !p.isThreatened() || t.force.soldiers() < 2*siegeArmy ||
		p.rules.odds(p.atHome().force(), t.force) >= retreatOdds {
		return
	}
	sappers := c.workers.where(func(worker *rts.Entity) bool {
		return e.members[worker.ID] && !within(worker.Cell(), t.at, farFromHome)
	})
	if len(sappers) == 0 {
		return
	}
	at := sappers.core()
	if c.friendlyBuildings.ofKind(rts.TownHall).anyNear(at, farFromHome) || !p.money.claim(p.rules.cost[rts.TownHall]) {
		return
	}
	if corner, found := p.findGround(at, p.rules.footprint[rts.TownHall]); found {
		p.give(rts.Order{Do: rts.Build, Kind: rts.TownHall, To: &corner}, sappers...)
	}
}
