package rts

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
	"github.com/rejeu/rejeu/rts/internal/zone"
)

// searchTicks is how long after the last blow from the fog a soldier would go and look for its source again.
const searchTicks game.Tick = 300

// blow is a hit of this tick.
type blow struct {
	// by is nil for a stone whose thrower has died.
	by, victim *entity
	// impact is where a stone fell, and splash how far it hurt.
	impact fixed.Vec
	splash fixed.Num
}

// answerState is what a soldier remembers of the attacks that it answered.
type answerState struct {
	// answering is set until it is back at its post, and its leash is longer by extraLeash meanwhile.
	answering  bool
	extraLeash fixed.Num
	// turned is set once it has left a line to answer. It then keeps its target, though the old fight may be nearer.
	turned bool
	// nextWithdrawal and nextSearch space its looks for a safe place, and for an attacker under the fog.
	nextWithdrawal, nextSearch game.Tick
}

// answerBlows lets each soldier that is free answer the nearest attacker of this tick.
func (m *Match) answerBlows() {
	if len(m.blows) == 0 {
		return
	}
	m.moveMarkers()
	m.breakFlankedLines()
	c := borrowCrowd()
	defer c.release()
	var near zone.Set
	for i := range m.blows {
		near.AddAll(m.zonesHearing(&m.blows[i]))
	}
	for slot := range m.answerers().all() {
		if e := m.entities[slot]; near.Has(m.markers[slot].cell()) && m.isFreeToAnswer(e) {
			c.file(c.add(bodyOf(e)))
		}
	}
	if len(c.units()) == 0 {
		return
	}
	c.heard = slices.Grow(c.heard[:0], len(c.bodies))[:len(c.bodies)]
	defer clear(c.heard)
	for i := range m.blows {
		m.alert(c, &m.blows[i])
	}
	var places withdrawals
	for i, hit := range c.heard {
		if e := c.bodies[i].unit; hit != nil {
			m.wake(e)
			m.answer(e, hit, &places)
		}
	}
}

// answerers is the units, but for those asleep in line.
func (m *Match) answerers() slots {
	m.spareSet = append(m.spareSet[:0], m.units...)
	for at := range m.spareSet {
		m.spareSet[at] &^= m.inLine[at] &^ m.awake[at]
	}
	return m.spareSet
}

// isFreeToAnswer reports whether a soldier has no order against it, and nothing more dangerous to fight.
func (m *Match) isFreeToAnswer(e *entity) bool {
	if e.pause > 1 || e.has(Works) {
		return false
	}
	current := m.teamOf(e).inSight(e.target)
	return (current == nil || e.threatOf(current) != armed) && e.chooses() && !e.does(Hold) && e.hp > 0
}

// alert tells of a blow those of a crowd who are near its victim, unless they know of a more pressing one.
func (m *Match) alert(c *crowd, hit *blow) {
	for i := range c.within(m.windowHearing(hit)) {
		if b := &c.bodies[i]; m.hears(b, hit) && (c.heard[i] == nil || m.isMorePressing(b.unit, hit, c.heard[i])) {
			c.heard[i] = hit
		}
	}
}

// hears reports whether a unit is of a victim's team, and near enough to answer for it.
func (m *Match) hears(b *body, hit *blow) bool {
	return b.team == hit.victim.team && hit.victim.nearestTo(b.pos).Sub(b.pos).Squared() <= m.values.answerRange.Squared()
}

func (m *Match) windowHearing(hit *blow) window {
	return windowOn(hit.victim.pos, m.values.answerRange+fixed.FromInt(hit.victim.values.footprint)/2)
}

func (m *Match) zonesHearing(hit *blow) zone.Span {
	return zone.Over(terrain.Square(hit.victim.cell(), 1).Grow(m.values.answerRange.Ceil() + hit.victim.values.footprint))
}

// isMorePressing puts an attacker in sight before one that is not, and then the nearer first.
func (m *Match) isMorePressing(e *entity, hit, other *blow) bool {
	a, b := m.attackerSeen(e, hit), m.attackerSeen(e, other)
	switch {
	case a == nil && b == nil:
		return hit.victim.pos.Sub(e.pos).Squared() < other.victim.pos.Sub(e.pos).Squared()
	case a == nil || b == nil:
		return b == nil
	}
	farther := a.pos.Sub(e.pos).Squared() - b.pos.Sub(e.pos).Squared()
	return farther < 0 || farther == 0 && m.winsTie(a.side, b.side, a.id < b.id)
}

func (m *Match) attackerSeen(e *entity, hit *blow) *entity {
	if hit.by == nil || !m.teamOf(e).sees(hit.by) {
		return nil
	}
	return hit.by
}

func (m *Match) answer(e *entity, hit *blow, places *withdrawals) {
	attacker := m.attackerSeen(e, hit)
	if attacker == nil {
		m.answerUnseen(e, hit, places)
		return
	}
	if attacker.hp <= 0 {
		return
	}
	if current := m.teamOf(e).inSight(e.target); current != nil && e.threatOf(current) <= e.threatOf(attacker) {
		return
	}
	inReach := m.inReach(e, attacker, attacker.pos, 0)
	reachable := inReach || !e.tooNear(attacker.nearestTo(e.pos)) && m.canGetAt(e, attacker)
	switch {
	case inReach || reachable && m.tick >= e.waitUntil && !e.does(Attack):
		e.target = attacker.handles[e.team]
		if !e.does(Attack) {
			e.leavePost()
			e.answering = true
			e.extraLeash = max(e.extraLeash, min(hit.victim.nearestTo(e.post).Sub(e.post).Length(), m.values.answerRange))
		}
	case e.does(AttackMove), e.does(Attack) && reachable:
		// Its order takes it on.
	default:
		e.nextSearch = m.tick + searchTicks
		m.withdraw(e, dangerOf(attacker, e), places)
	}
}

// answerUnseen sends a soldier at rest to where a blow from the fog fell, once, or out from under stones.
// It goes by nothing that its team does not see.
func (m *Match) answerUnseen(e *entity, hit *blow, places *withdrawals) {
	if e.busy() || e.target != 0 {
		return
	}
	searched := m.tick < e.nextSearch
	e.nextSearch = m.tick + searchTicks
	place := hit.victim.nearestTo(e.pos)
	if hit.splash > 0 {
		place = hit.impact
	}
	if hit.victim == e {
		m.withdraw(e, danger{place, hit.splash}, places)
	} else if !searched && !e.away {
		e.away, e.post = true, place
	}
}

// leavePost ties a soldier that goes after a target to where it stands, unless it is tied already.
func (e *entity) leavePost() {
	if !e.away {
		e.away, e.post, e.answering, e.extraLeash = true, e.pos, false, 0
	}
}
