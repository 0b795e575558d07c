package rts

import "github.com/rejeu/rejeu/rts/internal/zone"

// An entity sleeps while a tick would leave it as it is, and the phases then pass it by. Sleep is no part of the
// state: a restored match starts all awake, and has the same hashes. So whatever gives an entity something to do
// must wake it: an order, a push, an answer, an enemy nearby, or a change of the ground under it.

func (m *Match) wake(e *entity) { m.awake.add(e.slot) }

// maySleep is asked at the start of a tick, of an entity that has found no target.
func (m *Match) maySleep(e *entity) bool {
	if e.doing != Resting || !e.isInLine() && !e.isIdle() {
		return false
	}
	if e.isBuilding() {
		return true
	}
	here := m.board.Under(e.pos)
	return m.board.Open(here) && !m.board.Wet(here) && !m.isOnExposingGround(e)
}

func (e *entity) isIdle() bool {
	free := !e.busy() || len(e.tasks) == 1 && e.does(Hold)
	return free && e.walk.state == stopped && !e.away && !e.unsettled && e.steering == steering{} && e.step == noMotion
}

// wakeLookouts wakes those whose turn it is to look about, if they wait in line or a target may be in range.
func (m *Match) wakeLookouts(targets *targetIndex, phase uint8) {
	if targets.teams == 0 && m.inLine.isEmpty() {
		return
	}
	for i, k := range m.markers {
		if slot := int32(i); k.phase == phase && !m.awake.has(slot) &&
			(m.inLine.has(slot) || targets.enemiesIn(k.team, k.around(m.farthestLook)) != 0) {
			m.awake.add(slot)
		}
	}
}

// wakeOnReshapedGround wakes the units that may now stand in a fluid.
func (m *Match) wakeOnReshapedGround() {
	if !m.anyReshaped {
		return
	}
	for e := range m.within(&m.reshaped, unitClass) {
		m.wake(e)
	}
	m.reshaped, m.anyReshaped = zone.Set{}, false
}
