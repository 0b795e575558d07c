package bot

import "github.com/rejeu/rejeu/rts"

const (
	// leastBattery is the number of catapults from which an army goes in around them.
	leastBattery = 5
	// escortRadius is how far from its catapults an army fights.
	escortRadius = 14
)

// escort takes an army into a town around its catapults, which clear the towers, until the defenders come
// out. It reports whether it is doing so. Warriors who went ahead would be dead before a stone was thrown.
func (p *player) escort(army group) bool {
	e := &p.expedition
	if !e.camp.left || len(e.breach) > 0 {
		return false
	}
	army = army.near(e.core, 3*escortRadius)
	battery := army.ofKind(rts.Catapult)
	if len(battery) < leastBattery {
		return false
	}
	centre, quick := battery.core(), army.where(isQuick)
	if foes := p.census.enemyUnits.where(isSoldier).near(centre, escortRadius); len(foes) > len(army)/16 {
		return false
	}
	ahead := p.clamped(towards(centre, e.goal, 4, 0))
	isStray := func(soldier *rts.Entity) bool {
		return !within(soldier.Cell(), centre, 12) && within(soldier.Cell(), e.goal, distance(centre, e.goal))
	}
	p.march(&e.strays, quick.where(isStray), rts.Move, centre)
	p.march(&e.kinds[catapult], battery, rts.AttackMove, e.goal)
	p.march(&e.squad, quick.where(func(soldier *rts.Entity) bool { return !isStray(soldier) }), rts.AttackMove, ahead)
	return true
}
