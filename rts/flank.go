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
	c := borrowCrowd()
	defer c.release()
	var near zone.Set
	shots := c.heard[:0]
	for i := range m.blows {
		if hit := &m.blows[i]; m.isFlankShot(hit) {
			near.AddAll(m.zonesHearing(hit))
			shots = append(shots, hit)
		}
	}
	c.heard = shots
	if len(shots) == 0 {
		return
	}
	defer clear(shots)
	for slot := range m.inLine.all() {
		if e := m.entities[slot]; near.Has(m.markers[slot].cell()) && e.isInLine() {
			c.file(c.add(bodyOf(e)))
		}
	}
	for _, hit := range shots {
		for at := range c.within(m.windowHearing(hit)) {
			if b := &c.bodies[at]; m.hears(b, hit) && b.unit.isInLine() && m.isShortOfFight(b.unit, hit.by.pos) {
				m.leaveLine(b.unit)
				b.unit.jammed, b.unit.stalled, b.unit.turned = 0, 0, true
			}
		}
	}
}

// isFlankShot leaves out the shots that fly over a front, which are nearly all of a battle's.
func (m *Match) isFlankShot(hit *blow) bool {
	attacker := m.attackerSeen(hit.victim, hit)
	return attacker != nil && !attacker.strikesByHand() && attacker.team != hit.victim.team &&
		!m.isAtFront(hit.victim) && m.isShortOfFight(hit.victim, attacker.pos)
}

// isShortOfFight reports whether a place is nearer to a soldier than to the enemy at the head of its line.
func (m *Match) isShortOfFight(e *entity, place fixed.Vec) bool {
	head := m.headOfLine(e)
	if head == nil {
		return true
	}
	enemy := m.teamOf(e).inSight(head.target)
	return enemy == nil || place.Sub(e.pos).Squared() < place.Sub(enemy.pos).Squared()
}
