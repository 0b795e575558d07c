package bot

import (
	"cmp"

	"github.com/rejeu/rejeu/rts"
)

// staleLook is the age at which a look into the enemy's town is worth another spy.
const staleLook = 60 * second

// A spy turns into the enemy's town from flankWidth cells beside its hall, and flankLead before it.
const flankWidth, flankLead = 26, 4

// leadSpy sends a unit through the enemy's town whenever the last look is stale: at first a worker, later a warrior.
func (p *player) leadSpy() {
	s, c := &p.scouting, &p.census
	spy := p.picture.Entity(s.spy)
	if spy == nil {
		if spy = p.recruitSpy(); spy == nil {
			return
		}
		s.spy, p.reserved[spy.ID] = spy.ID, true
		if p.sendRoundGarrison(spy) {
			return
		}
	} else {
		s.spyDue = p.now() + staleLook/2
		if p.learnRoad(spy.Cell()); isOnItsWay(spy) {
			return
		}
	}
	goal, found := rts.Cell{}, false
	if hall := c.enemyBuildings.ofKind(rts.TownHall).nearest(p.acrossTheMap()); hall == nil {
		goal, found = p.nextStart()
	} else if p.intel.lookedAt == 0 || p.now() > p.intel.lookedAt+staleLook/2 {
		goal, found = p.clamped(towards(hall.Cell(), spy.Cell(), -7, 0)), doing(spy) != 0 || !within(spy.Cell(), hall.Cell(), 20)
	}
	if !found {
		// It is free again, and goes home with the next order to its kind.
		delete(p.reserved, s.spy)
		s.spy, goal = 0, p.base.post
	}
	p.give(rts.Order{Do: rts.Move, To: &goal}, spy)
}

// sendRoundGarrison has a grown town's spies take each flank in turn, since the enemy's soldiers stand in front. It reports whether it did.
func (p *player) sendRoundGarrison(spy *rts.Entity) bool {
	s := &p.scouting
	if !p.profile.counters || !p.isGrown() || p.intel.seen.soldiers() == 0 {
		return false
	}
	s.flank = -cmp.Or(s.flank, flankWidth)
	p.give(rts.Order{Do: rts.Move, To: new(p.clamped(towards(p.enemyHall(), p.base.mainHall, flankLead, s.flank)))}, spy)
	return true
}

// learnRoad turns the front to where a spy leaves the town, since the enemy will come in the same way. Earthworks fix it for good.
func (p *player) learnRoad(spy rts.Cell) {
	s, b := &p.scouting, &p.base
	edge := distance(b.mainHall, b.front) + marshFar
	switch {
	case within(spy, b.mainHall, edge):
		s.leftBy = &spy
	case s.leftBy != nil && !within(spy, b.mainHall, edge+16):
		if !p.isFortifying() && p.dam.flood == nil && len(p.picture.Sides) == 2 {
			p.face(*s.leftBy)
		}
		s.leftBy = nil
	}
}

func (p *player) recruitSpy() *rts.Entity {
	c := &p.census
	stale := p.intel.lookedAt == 0 || p.now() > p.intel.lookedAt+staleLook
	if !p.profile.spies || !stale || p.now() < p.scouting.spyDue || p.isThreatened() || p.expedition.setOut > 0 {
		return nil
	}
	if warriors := p.atHome().ofKind(rts.Melee); len(warriors) >= 4 {
		return warriors[0]
	}
	if len(c.workers) >= 7 && (p.intel.lookedAt == 0 || len(c.workers) >= 30) {
		return p.pickWorkers(p.base.front, 1).nearest(p.base.front)
	}
	return nil
}
