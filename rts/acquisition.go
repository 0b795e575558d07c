package rts

// pickTargets lets the armed that are free to choose look for a target, each in its own tick of
// the period, and at once when its target is lost. Those left with nothing to do fall asleep.
func (m *Match) pickTargets() {
	targets := m.indexTargets()
	defer targets.release()
	phase := m.tick % m.values.acquisitionPeriod
	for e := range m.eachOfEither(m.awake, m.lookouts(targets, phase)) {
		if e.phase == phase && e.isInLine() && !m.keepsWaiting(e, targets) {
			m.leaveLine(e)
		}
		// A unit that pauses looks about when its pause ends.
		due := e.pause == 1 || e.pause == 0 && e.phase == phase
		if e.target != 0 || due {
			m.pickTarget(e, targets, due)
		}
		if e.target != 0 {
			m.wake(e)
		} else if e.doing == Resting && m.awake.has(e.slot) && m.maySleep(e) {
			m.putToSleep(e)
		}
	}
}

func (m *Match) pickTarget(e *entity, targets *targetIndex, due bool) {
	current := m.teamOf(e).inSight(e.target)
	if current == nil {
		if e.target != 0 {
			// The fight has moved on, and may have made room.
			e.jammed = 0
		}
		e.target, e.pause, e.turned = 0, 0, false
	} else if !due {
		return
	}
	if e.chooses() && (current == nil || !m.worthKeeping(e, current)) {
		m.reconsider(e, current, targets)
	}
}

// reconsider picks a target in place of the current one, which may be nil. A soldier that is held up looks no
// further than its reach, and fights the enemies who bar its way whatever they are. One that is answering an
// attack keeps its target, however far, unless it finds as great a threat.
func (m *Match) reconsider(e, current *entity, targets *targetIndex) {
	screened := current != nil && current.isUnit() && e.barred >= screenTicks && !e.throwsStones()
	heldUp := screened || current != nil && e.stalled >= longestPause
	if e.turned && !heldUp {
		return
	}
	m.acquire(e, targets, heldUp || e.isBuilding() || e.does(Hold) || m.tick < e.waitUntil)
	if current == nil || !heldUp && (!e.answering || !e.away) {
		return
	}
	picked := m.teamOf(e).inSight(e.target)
	if picked == nil || e.threatOf(picked) > e.threatOf(current) && (!screened || picked.isBuilding()) {
		e.target = current.handles[e.team]
	}
}

// chooses reports whether an entity picks its own targets now. A worker never does.
func (e *entity) chooses() bool {
	free := !e.busy() || e.does(AttackMove) || e.does(Hold) || e.does(Attack) && e.waitUntil > 0
	return !e.has(Works) && free && e.canFight()
}

// worthKeeping reports whether a target is in reach and of the highest priority. A building keeps
// whatever it was told to shoot.
func (m *Match) worthKeeping(e, target *entity) bool {
	// One that shoots looks for a better target only just before it does.
	reloading := e.nextBlow >= m.tick+m.values.acquisitionPeriod
	return (e.threatOf(target) == armed && (e.isWarrior() || reloading || m.reluctance(e, target) == 0) || e.ordered) && m.inReach(e, target, target.pos, 0)
}

// A target is chosen by its threat first, then by its distance.
const (
	armed = iota
	working
	harmless
)

// threatOf is how an entity ranks a target. A catapult keeps its stones for what they hurt most.
func (e *entity) threatOf(target *entity) int {
	switch {
	case target.isUnit():
		return e.threatOfRank(target.rank())
	case target.canFight():
		return armed
	}
	return harmless
}

func (e *entity) threatOfRank(rank int) int {
	if rank == workerRank || rank == warriorRank && e.throwsStones() {
		return working
	}
	return armed
}

func (m *Match) acquire(e *entity, targets *targetIndex, stationary bool) {
	e.target, e.ordered, e.turned = 0, false, false
	if best := m.bestTarget(e, targets, stationary); best != nil {
		e.target = best.handles[e.team]
		if !stationary {
			e.leavePost()
		}
	}
}
