package bot

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

const (
	// battleRadius is how far around an army the two sides' strength is weighed.
	battleRadius = 20
	// stuckPatience is how long an army may stand still, out of any fight, before it tries elsewhere.
	stuckPatience = 45 * second
)

// expedition is the army that is out to attack, and the workers that go with it.
type expedition struct {
	squad
	members map[rts.Handle]bool
	// core is where the army is. goal is where it is going, to raze target unless that is 0.
	core, goal rts.Cell
	target     rts.Handle
	// setOut is the number of soldiers that left.
	setOut int
	raid   raid
	// defeats makes each wave larger than the last.
	defeats                 int
	restUntil, fleeingUntil game.Tick
	// regroupUntil is when an army that was thrown back from a Monument goes in again.
	regroupUntil game.Tick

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
	e.core = army.core()
	target := p.chooseTarget()
	contact := p.census.enemyFighters.nearest(e.core)
	foes := 0
	if contact != nil && army.anyNear(contact.Cell(), 12) && within(contact.Cell(), e.core, 2*battleRadius) {
		foes = p.strength(p.census.enemyFighters.near(contact.Cell(), battleRadius))
	}
	own := p.strength(army.near(e.core, battleRadius+root(len(army))))

	desperate, outmatched := p.mustStopMonument(), p.profile.wary && foes > own*5/4
	if desperate && outmatched && p.now() >= e.regroupUntil {
		e.regroupUntil = min(p.now()+minute, p.deadline()-assaultTime)
	}
	if !desperate {
		p.timeRaid(target)
	}
	raidOver := e.raid.leaveAt > 0 && p.now() >= e.raid.leaveAt
	switch {
	case desperate && p.now() < e.regroupUntil:
		p.regroup(army)
	case !desperate && outmatched:
		p.disband(true)
	case !desperate && (raidOver || p.isNeededAtHome(target)):
		p.disband(false)
	case target != nil && p.shouldStrike(target, foes, own):
		p.strike(&e.squad, army, target)
	case foes > own/8:
		p.march(&e.squad, army, rts.AttackMove, contact.Cell())
	default:
		p.advance(army)
	}
	p.checkProgress(army)
}

// isNeededAtHome reports whether the army should turn back for the team's Monument, or for a town
// that the garrison cannot hold, unless it is much nearer to its target.
func (p *player) isNeededAtHome(target *rts.Entity) bool {
	if p.census.monument != nil {
		return true
	}
	core := p.expedition.core
	engaged := target != nil && distance(core, target.Cell()) < distance(core, p.threat.at)/2
	return p.profile.wary && !engaged && p.threat.strength > p.strength(p.atHome())+5*p.rules.strength[rts.Melee]
}

func (p *player) disband(defeated bool) {
	e := &p.expedition
	clear(e.members)
	e.setOut, e.target, e.restUntil = 0, 0, p.now()+20*second
	if defeated {
		e.restUntil, e.fleeingUntil = p.now()+minute, p.now()+12*second
	}
	if defeated && !e.raid.underway {
		e.defeats++
	}
	e.raid = raid{}
}

// chooseTarget sets the expedition's goal: a Monument, else the nearest building with town halls
// first, since they alone keep a side in the match. With none known it searches, and gives nil.
func (p *player) chooseTarget() *rts.Entity {
	e := &p.expedition
	target := p.census.enemyBuildings.where(func(building *rts.Entity) bool {
		return p.now() >= e.retryAt[building.ID]
	}).least(func(building *rts.Entity) int {
		cost := distance(building.Cell(), e.core)
		if !building.Kind.Has(rts.KeepsSideIn) {
			cost += 40
		}
		if building.ID == e.target {
			cost -= 8
		}
		return cost
	})
	if p.mustStopMonument() {
		target = p.census.enemyMonument
	}
	if target == nil {
		if e.target != 0 || e.goal == (rts.Cell{}) || within(e.core, e.goal, 8) || p.isStuck(8*second) {
			e.goal, e.activeAt = p.searchGoal(e.core), p.now()
		}
		e.target = 0
		return nil
	}
	e.goal, e.target = target.Cell(), target.ID
	p.scouting.trail, p.scouting.hasTrail = e.goal, true
	return target
}

// shouldStrike reports whether to ignore the defenders and bring a building down.
func (p *player) shouldStrike(target *rts.Entity, foes, own int) bool {
	near := within(p.expedition.core, target.Cell(), 22)
	if target.WinsAt > 0 && target.WinsAt < p.now()+30*second {
		return near
	}
	return near && foes <= own/8 && target.Kind.Has(rts.WinsByStanding|rts.KeepsSideIn)
}

// advance marches on the goal. Those far ahead wait, so that the army arrives as one.
func (p *player) advance(army group) {
	e := &p.expedition
	lead := distance(e.core, e.goal) - 6 - root(len(army))
	isAhead := func(soldier *rts.Entity) bool { return lead > 0 && within(soldier.Cell(), e.goal, lead) }
	if p.profile.wary && e.target != 0 {
		if p.every(4 * second) {
			p.give(rts.Order{Do: rts.Stop}, army.doing(rts.AttackMove).where(isAhead)...)
		}
		army = slices.DeleteFunc(slices.Clone(army), isAhead)
	}
	p.march(&e.squad, army, rts.AttackMove, e.goal)
}

// isStuck reports whether the army has stood still for too long. Sappers get time to come and work.
func (p *player) isStuck(patience game.Tick) bool {
	if len(p.digging.breach) > 0 {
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
