package bot

import "github.com/rejeu/rejeu/rts"

const (
	// leastBattery is the number of catapults from which an army goes in around them.
	leastBattery = 5
	// escortRadius is how far from its catapults an army fights.
	escortRadius = 14
	// chargeRadius is how near them the enemy's army must come for the rest to go for it.
	chargeRadius = 9
	// escortLead is how far ahead of them the rest walk, in a town.
	escortLead = 4
)

// escort takes an army into a town around its catapults, which clear the towers, until the defenders come
// out. It reports whether it is doing so. Warriors who went ahead would be dead before a stone was thrown.
func (p *player) escort(army group) bool {
	e := &p.expedition
	return e.camp.left && len(e.breach) == 0 && (p.profile.siege || p.mustStopMonument()) && p.marchAroundBattery(army, escortLead)
}

// marchAroundBattery sends the catapults to the goal, and keeps the rest some cells ahead of them. It
// reports false, and gives no order, if the army has few catapults or has met the enemy's.
func (p *player) marchAroundBattery(army group, lead int) bool {
	e := &p.expedition
	army = army.where(p.isWithArmy)
	battery := army.ofKind(rts.Catapult)
	if p.isStuck(stuckPatience / 3) {
		// Those who wait for the catapults may be standing in their way, as at a gate.
		e.looseUntil = p.now() + 15*second
	}
	if len(battery) < leastBattery || p.now() < e.looseUntil || p.isBehindFront(e.core, marshFar) && within(e.core, p.base.mainHall, farFromHome) {
		return false
	}
	centre, quick := battery.core(), army.where(isQuick)
	if foes := p.census.enemyUnits.near(centre, chargeRadius).where(isSoldier); len(foes) > len(army)/16 {
		return false
	}
	if !e.camp.left {
		// On the road they are drawn out, and the first need the guard.
		centre = battery.nthNearest(e.goal, len(battery)/4).Cell()
	}
	isStray := func(soldier *rts.Entity) bool {
		return !within(soldier.Cell(), centre, lead+8) && within(soldier.Cell(), e.goal, distance(centre, e.goal))
	}
	e.escortedAt = p.now()
	p.march(&e.strays, quick.where(isStray), rts.Move, centre)
	verb := rts.AttackMove
	if p.mustHurry(centre) {
		verb = rts.Move
	}
	p.march(&e.kinds[catapult], battery, verb, e.goal)
	p.march(&e.squad, quick.where(func(soldier *rts.Entity) bool { return !isStray(soldier) }), verb, p.clamped(towards(centre, e.goal, lead, 0)))
	return true
}

func (p *player) isWithArmy(soldier *rts.Entity) bool {
	return within(soldier.Cell(), p.expedition.core, 3*escortRadius)
}
