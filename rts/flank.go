package rts

import (
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/zone"
)

// breakFlankedLines frees to answer the soldiers in line near the victim of a shot, if it came from their own side
// of the fight that they wait for. An enemy who strikes by hand is met when it comes within reach.
func (m *Match) breakFlankedLines() {
	if m.inLine.isEmpty() {
		return
	}
	var near zone.Set
	shots := 0
	for i := range m.blows {
		if hit := &m.blows[i]; m.isSeenShot(hit) {
			near.AddAll(m.zonesHearing(hit))
			shots++
		}
	}
	if shots == 0 {
		return
	}
	c := borrowCrowd()
	defer c.release()
	for slot := range m.inLine.all() {
		if e := m.entities[slot]; near.Has(m.markers[slot].cell()) && e.isInLine() {
			c.file(c.add(bodyOf(e)))
		}
	}
	for i := range m.blows {
		if hit := &m.blows[i]; m.isSeenShot(hit) {
			for at := range c.within(m.windowHearing(hit)) {
				if b := &c.bodies[at]; m.hears(b, hit) && b.unit.isInLine() && m.isShortOfFight(b.unit, hit.by.pos) {
					m.leaveLine(b.unit)
					b.unit.jammed, b.unit.stalled, b.unit.turned = 0, 0, true
				}
			}
		}
	}
}

func (m *Match) isSeenShot(hit *blow) bool {
	attacker := m.attackerSeen(hit.victim, hit)
	return attacker != nil && !attacker.strikesByHand() && attacker.team != hit.victim.team
}

// isShortOfFight reports whether a place is on a soldier's side of the enemy at the head of its line.
func (m *Match) isShortOfFight(e *entity, place fixed.Vec) bool {
	head := m.headOfLine(e)
	if head == nil {
		return true
	}
	enemy := m.teamOf(e).inSight(head.target)
	return enemy == nil || place.Sub(enemy.pos).Dot(e.pos.Sub(enemy.pos)) > 0
}
