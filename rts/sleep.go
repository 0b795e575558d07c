package rts

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/zone"
)

// An entity sleeps while a tick would leave it as it is, and the phases then pass it by. Sleep is no part of the
// state: a restored match starts all awake, and has the same hashes. So whatever gives an entity something to do
// must wake it: an order, a push, an answer, an enemy nearby, or a change of the ground under it.

func (m *Match) wake(e *entity) { m.awake.add(e.slot) }

func (m *Match) putToSleep(e *entity) {
	m.awake.put(e.slot, false)
	m.inLine.put(e.slot, e.isInLine())
}

// maySleep is asked at the start of a tick, of an entity at rest that has found no target.
func (m *Match) maySleep(e *entity) bool {
	if !e.isInLine() && !e.isIdle() {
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
	return free && e.walk.state == stopped && !e.away && !e.turned && !e.unsettled && e.steering == steering{} && e.step == noMotion
}

// lookouts is the sleepers whose turn it is to look about, if they wait in line or a target may be in range.
func (m *Match) lookouts(targets *targetIndex, phase game.Tick) slots {
	m.spareSet = append(m.spareSet[:0], m.armedByPhase[phase]...)
	found := m.spareSet
	for at := range found {
		found[at] &^= m.awake[at]
	}
	for slot := range found.all() {
		if k := &m.markers[slot]; !m.inLine.has(int32(slot)) && !targets.holdsEnemy(k.team, k.around(m.farthestLook+halfFootprint)) {
			found.put(int32(slot), false)
		}
	}
	return found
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
