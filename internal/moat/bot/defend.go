package bot

import "github.com/rejeu/rejeu/rts"

// atHome lists the soldiers that are neither scouting nor on an expedition.
func (p *player) atHome() group {
	return p.census.soldiers.where(func(soldier *rts.Entity) bool {
		return !p.expedition.members[soldier.ID] && !p.reserved[soldier.ID]
	})
}

// defend sends the garrison against intruders and outposts when it can beat them, or keeps it at its post.
func (p *player) defend() {
	garrison, t := p.atHome(), &p.threat
	if len(garrison) == 0 || p.base.taken == nil {
		return
	}
	if p.expedition.setOut > 0 && len(garrison) < 10 && !p.isThreatened() && len(t.outposts) == 0 {
		// They are recruits who will soon be sent after the army.
		return
	}
	goal := p.postFor(garrison)
	switch outpost := t.outposts.nearest(goal); {
	case p.manWall(garrison), p.isThreatened() && p.holdBank(garrison):
		return
	case p.isThreatened() && p.shouldMeet(garrison, goal):
		if len(garrison) > 4*(len(t.intruders)+len(t.pests))+4 && p.rules.odds(garrison.force(), t.force) >= mopUpOdds {
			p.chaseOff(garrison)
			return
		}
		goal = t.at
		if battery := garrison.ofKind(rts.Catapult); p.profile.siege && len(battery) >= leastBattery && !t.intruders.anyNear(battery.core(), escortRadius) {
			// The rest keep with the catapults until those are near enough to throw.
			p.march(&p.battery, battery, rts.AttackMove, t.at)
			garrison, goal = garrison.where(isQuick), p.clamped(towards(battery.core(), t.at, escortLead, 0))
		}
	case outpost == nil:
	case p.rules.odds(garrison.force(), p.foesNear(outpost.Cell(), 12)) >= 150:
		goal = outpost.Cell()
	case len(t.siegeTowers) > 0:
		// Catapults outrange towers. The rest keep away.
		battery := garrison.ofKind(rts.Catapult)
		if len(battery) > 0 {
			p.strike(&p.battery, battery, t.siegeTowers.nearest(battery.core()))
		}
		garrison = garrison.where(isQuick)
	}
	verb := rts.AttackMove
	if p.now() < p.expedition.fleeingUntil {
		verb = rts.Move
	}
	p.march(&p.garrison, garrison, verb, goal)
}

// postFor is where a garrison waits: a small one by the town hall, a large one at the front, and none under an enemy's tower.
func (p *player) postFor(garrison group) rts.Cell {
	b, post := &p.base, p.base.post
	if len(garrison) < siegeArmy {
		post = p.highGround(towards(b.mainHall, b.front, 5, 0))
	}
	if monument := p.census.monument; monument != nil && !p.isSheltered(monument) {
		// With no earthwork before it, a Monument needs its guard close by.
		post = towards(monument.Cell(), p.centre(), 5, 0)
	}
	if siege := p.threat.siegeTowers.nearest(post); siege != nil && within(siege.Cell(), post, 13) {
		post = towards(siege.Cell(), b.mainHall, max(13, distance(siege.Cell(), b.mainHall)), 0)
	}
	return p.clamped(post)
}

func (p *player) isSheltered(monument *rts.Entity) bool {
	return monument.Side == p.picture.Side && (p.keep.planned || p.wall.rounds > 0 || p.hasBank() && p.isInRear(monument.Cell()))
}

// shouldMeet reports whether to go to the intruders. A garrison that is outnumbered
// gives up an outlying building to wait for recruits.
func (p *player) shouldMeet(garrison group, post rts.Cell) bool {
	t := &p.threat
	if !p.profile.wary {
		return true
	}
	own := garrison.force().plus(p.census.finished[rts.Tower].near(t.at, 7).force())
	atStake := within(t.at, p.base.mainHall, 8) || within(t.at, post, 7) ||
		p.census.monument != nil && within(t.at, p.census.monument.Cell(), 14)
	return atStake && t.force[tower] == 0 || p.rules.odds(own, t.force) >= 95
}

// chaseOff sends only the nearest few after a small party, so that a scout cannot lure an army away.
func (p *player) chaseOff(garrison group) {
	t := &p.threat
	quick := garrison.where(isQuick)
	if len(quick) > 0 {
		party := quick.near(quick.nearest(t.at).Cell(), 6)
		p.march(&p.garrison, party[:min(len(party), 2+2*(len(t.intruders)+len(t.pests)))], rts.AttackMove, t.at)
	}
}
