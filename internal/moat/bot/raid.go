package bot

import "github.com/rejeu/rejeu/rts"

const (
	// A town raids with up to raiders warriors, once it has raidAt workers.
	raiders, raidAt = 12, 12
	// preyRange is how near an enemy must be for a raider to stop and fight.
	preyRange = 6
)

// raid is a few warriors who go for the workers of an enemy that has put growth before soldiers.
type raid struct {
	squad
	members map[rts.Handle]bool
	// sent counts those who have left. A raid that has met its match is over, and there is no other.
	sent int
	over bool
}

// wantsRaid reports whether the match is young, and the enemy has shown far fewer soldiers than the raid has.
func (p *player) wantsRaid() bool {
	in, r, c := &p.intel, &p.raid, &p.census
	unarmed := in.lookedAt > 0 && in.barracks <= 3 && in.seen.soldiers() < 2+r.sent/2 && in.towers == (force{})
	return p.profile.raids && unarmed && !r.over && r.sent < raiders && len(c.workers) >= raidAt && c.soldierCount < raiders*3/2 && !p.isThreatened()
}

// lacksRaiders reports whether a raid needs more warriors than are at home or in training.
func (p *player) lacksRaiders() bool {
	inTraining := p.census.soldierCount - len(p.census.soldiers)
	return p.wantsRaid() && p.raid.sent+inTraining+len(p.atHome()) < raiders
}

// leadRaid sends each warrior off as he comes, and calls them all home once they are outmatched or needed.
func (p *player) leadRaid() {
	r, c := &p.raid, &p.census
	if p.wantsRaid() {
		for _, recruit := range p.atHome().ofKind(rts.Melee) {
			r.members[recruit.ID], p.reserved[recruit.ID] = true, true
			r.sent++
		}
	}
	party := c.soldiers.where(func(soldier *rts.Entity) bool { return r.members[soldier.ID] })
	if len(party) == 0 {
		return
	}
	town := p.enemyHall()
	head := party.nearest(town).Cell()
	if p.isThreatened() && p.threat.force.soldiers() > 1 || p.rules.odds(party.near(head, 12).force(), p.foesNear(head, 10)) < retreatOdds {
		p.give(rts.Order{Do: rts.Move, To: &p.base.post}, party...)
		for _, raider := range party {
			delete(p.reserved, raider.ID)
		}
		clear(r.members)
		r.over = true
		return
	}
	// One who has no worker in sight would stop at the first building.
	goal, hasPrey := p.nextPrey(head, town), func(raider *rts.Entity) bool { return c.enemyUnits.anyNear(raider.Cell(), preyRange) }
	p.march(&r.squad, party.where(func(raider *rts.Entity) bool { return !hasPrey(raider) }), rts.Move, goal)
	p.give(rts.Order{Do: rts.AttackMove, To: &goal}, party.doing(rts.Move).where(hasPrey)...)
}

// nextPrey is the nearest place in a town where an enemy's worker was last seen, or else the town itself.
func (p *player) nextPrey(from, town rts.Cell) rts.Cell {
	best, bestID := town, rts.Handle(0)
	for id, s := range p.intel.sightings {
		gone := s.at < p.now() && within(s.cell, from, preyRange-1)
		if s.role != labourer || gone || !within(s.cell, town, townRadius+10) {
			continue
		}
		if lead := best.SquaredTo(from) - s.cell.SquaredTo(from); bestID == 0 || lead > 0 || lead == 0 && id < bestID {
			best, bestID = s.cell, id
		}
	}
	return best
}
