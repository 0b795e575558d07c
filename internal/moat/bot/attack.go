package bot

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

const (
	// battleRadius is how far around an army the two sides' strength is weighed.
	battleRadius = 20
	// An army turns back at odds under retreatOdds, and from mopUpOdds it no longer minds the defenders.
	retreatOdds, mopUpOdds = 70, 600
	// longMarch is the distance between two starts that takes an army over a minute.
	longMarch = 130
	// stuckPatience is how long an army may stand still, out of any fight, before it tries elsewhere.
	stuckPatience = 45 * second
)

// expedition is the army that is out to attack, and the workers that go with it.
type expedition struct {
	squad
	kinds            [soldierRoles]squad
	wreckers, strays squad
	members          map[rts.Handle]bool
	// core is where the army is. goal is where it is going, to raze target unless that is 0.
	core, goal rts.Cell
	target     rts.Handle
	// setOut is the number of soldiers that left.
	setOut int
	// breach is the cells to clear for it to reach its goal.
	breach     []rts.Cell
	breachFrom rts.Cell
	// defeats makes each wave larger than the last. defeatsBefore is what it was when this one set out.
	defeats, defeatsBefore              int
	defeatedAt, restUntil, fleeingUntil game.Tick

	// escortedAt is when it last marched around its catapults, which it does not until looseUntil.
	escortedAt, looseUntil game.Tick

	camp camp
	// campDue is when to look again for a plot in the camp.
	campDue game.Tick

	// It last fought or moved on at activeAt, near activeNear.
	activeAt   game.Tick
	activeNear rts.Cell
	// retryAt holds the targets that it could not reach, and when to try them again.
	retryAt map[rts.Handle]game.Tick
}

func (p *player) leadExpedition() {
	e := &p.expedition
	p.sendOut()
	army := p.census.soldiers.where(func(soldier *rts.Entity) bool { return e.members[soldier.ID] })
	if len(army) == 0 {
		if e.setOut > 0 {
			p.disband(true)
		}
		return
	}
	if army = p.wreckMonument(army); len(army) == 0 {
		return
	}
	body, rest := p.findBody(army)
	target := p.chooseTarget()
	if p.profile.headlong {
		if p.every(5 * second) {
			p.give(rts.Order{Do: rts.AttackMove, To: new(e.goal)}, army...)
		}
		p.checkProgress(army)
		return
	}
	p.breakCamp()
	contact, odds := p.census.enemyFighters.nearest(e.core), overwhelming
	if contact != nil && body.anyNear(contact.Cell(), 12) {
		odds = p.rules.odds(body.force(), p.foesNear(contact.Cell(), battleRadius))
	}

	p.pressOn(army, odds)
	desperate, outmatched := p.mustStopMonument(), p.profile.wary && odds < p.leastOdds()
	switch {
	case outmatched && (!desperate || p.now() < p.deadline()-assaultTime) && p.fallBack():
		p.approach(army, body)
		return
	case !desperate && outmatched:
		p.disband(true)
		return
	case !desperate && p.isNeededAtHome(target):
		p.disband(false)
		return
	case target != nil && p.shouldStrike(target, odds):
		p.strike(&e.squad, body, target)
	case p.escort(army):
	case odds < mopUpOdds && len(e.breach) == 0 && !p.isLured(contact):
		p.march(&e.squad, body, rts.AttackMove, contact.Cell())
	case p.approach(army, body):
		if e.camp.since > 0 || e.setOut == 0 {
			return
		}
	case len(e.breach) > 0 && odds >= mopUpOdds && e.camp.left && p.mustStopMonument():
		p.march(&e.squad, body, rts.AttackMove, p.clamped(towards(e.breach[0], e.breachFrom, 3, 0)))
	default:
		p.advance(body, e.goal)
	}
	if e.escortedAt == p.now() {
		rest = slices.DeleteFunc(rest, p.isWithArmy)
	}
	p.marchByKind(rest, e.core)
	p.checkProgress(army)
}

// leastOdds is where the army turns back. Against a Monument, it keeps its catapults for another try. Otherwise a rich
// side presses an assault, and the harder with barracks close behind and a long march before another try.
func (p *player) leastOdds() int {
	switch {
	case p.mustStopMonument():
		return siegeOdds
	case !p.isRich() || !p.expedition.camp.left:
		return retreatOdds
	case len(p.campBarracks()) >= 6 && p.isEnemyFar():
		return retreatOdds / 3
	}
	return retreatOdds * 2 / 3
}

// findBody follows the army's main body from turn to turn, and gives those who have yet to join it.
// Catapults are slow, so the body is wherever the others are.
func (p *player) findBody(army group) (body, rest group) {
	e, radius := &p.expedition, 12+root(len(army))
	front := army
	if e.camp.since > 0 {
		// A few recruits on the road must not draw the rest back.
		if there := army.near(e.goal, distance(e.camp.at, e.goal)+2*campRadius); len(there) > 0 {
			front = there
		}
	}
	van := front.where(isQuick)
	if len(van) <= len(front)/8 {
		van = front
	}
	if near := van.near(e.core, radius); len(near) > len(van)/8 {
		van = near
	}
	e.core = van.core()
	for _, soldier := range army {
		if within(soldier.Cell(), e.core, radius) {
			body = append(body, soldier)
		} else {
			rest = append(rest, soldier)
		}
	}
	return body, rest
}

// isNeededAtHome reports whether the army should turn back for the team's Monument, or for a town
// that the garrison cannot hold, unless it is much nearer to its target.
func (p *player) isNeededAtHome(target *rts.Entity) bool {
	if p.census.monument != nil {
		return true
	}
	core := p.expedition.core
	engaged := target != nil && distance(core, target.Cell()) < distance(core, p.threat.at)/3
	if p.profile.wary && p.expedition.camp.since == 0 && p.isEnemyComing() {
		return true
	}
	return p.profile.wary && !engaged && p.isThreatened() && p.threat.force.soldiers() > p.expedition.setOut/5 &&
		p.rules.odds(p.atHome().force(), p.threat.force) < 100
}

func (p *player) disband(defeated bool) {
	e := &p.expedition
	clear(e.members)
	e.camp = camp{}
	e.setOut, e.target, e.restUntil = 0, 0, p.now()+10*second
	if defeated {
		e.restUntil, e.fleeingUntil = p.now()+30*second, p.now()+10*second
		p.countDefeat()
	}
}

// countDefeat counts the setbacks of one fight as one.
func (p *player) countDefeat() {
	if e := &p.expedition; e.defeats == 0 || p.now() > e.defeatedAt+90*second {
		e.defeats, e.defeatedAt = e.defeats+1, p.now()
	}
}

// isStuck reports whether the army has stood still for too long. Sappers get time to come and work.
func (p *player) isStuck(patience game.Tick) bool {
	if len(p.expedition.breach) > 0 {
		patience = 5 * minute
	}
	return p.now() > p.expedition.activeAt+patience
}

// checkProgress gives up, for a while, a target that the army cannot get at.
func (p *player) checkProgress(army group) {
	e := &p.expedition
	fighting := slices.ContainsFunc(army, func(soldier *rts.Entity) bool { return soldier.Doing == rts.Fighting })
	if fighting || !within(e.core, e.activeNear, 5) {
		e.activeAt, e.activeNear = p.now(), e.core
	}
	if p.isStuck(stuckPatience) {
		e.retryAt[e.target], e.activeAt = p.now()+3*minute, p.now()
	}
}
