package rts

import (
	"cmp"

	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// pickTargets lets the armed that are free to choose look for a target, each in its own tick of
// the period, and at once when its target is lost.
func (m *Match) pickTargets() {
	phase := m.tick % m.values.acquisitionPeriod
	for _, e := range m.entities {
		e.was, e.wasRise = e.pos, e.walk.rise
		// A unit that pauses looks about when its pause ends.
		due := e.pause == 1 || e.pause == 0 && e.phase == phase
		if e.target == 0 && !due {
			continue
		}
		current := m.teamOf(e).inSight(e.target)
		if current == nil {
			e.target, e.pause = 0, 0
		} else if !due {
			continue
		}
		if e.chooses() && (current == nil || !m.worthKeeping(e, current)) {
			m.reconsider(e, current)
		}
	}
	m.targets.empty()
}

// reconsider picks a target in place of the current one, which may be nil. A soldier that is held up looks no
// further than its reach, and fights the enemies who bar its way whatever they are. One that is answering an
// attack keeps its target, however far, unless it finds as great a threat.
func (m *Match) reconsider(e, current *entity) {
	screened := current != nil && current.isUnit() && e.barred >= screenTicks && !e.throwsStones()
	heldUp := screened || current != nil && e.stalled >= longestPause
	m.acquire(e, heldUp || e.isBuilding() || e.does(Hold) || m.tick < e.waitUntil)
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
	return (e.threatOf(target) == armed && (e.isWarrior() || m.reluctance(e, target) == 0) || e.ordered) && m.inReach(e, target, target.pos, 0)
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
	case target.has(Works), e.throwsStones() && target.isWarrior():
		return working
	case target.isUnit() || target.canFight():
		return armed
	}
	return harmless
}

// choice is the best target found so far.
type choice struct {
	target   *entity
	threat   int
	distance int64
	// stationary limits it to what is in reach without a step.
	stationary bool
}

func (m *Match) acquire(e *entity, stationary bool) {
	x := &m.targets
	if len(x.entries) == 0 {
		x.fill(m.entities)
	}
	best := choice{threat: harmless + 1, stationary: stationary}
	reach := cmp.Or(e.values.acquisition, m.values.acquisition)
	if best.stationary {
		reach = e.values.reach
	}
	// Its own square comes first: in a melee, a target there is nearer than most other squares.
	here, area := e.cell(), terrain.Square(e.cell(), 1).Grow(reach.Ceil())
	e.target, e.ordered = 0, false
	if !x.mayHoldEnemy(e.team, area.Grow(1)) {
		return
	}
	m.scanSquare(e, here.X>>squareShift, here.Y>>squareShift, reach, &best)
	for y := max(area.Min.Y, 0) >> squareShift; y <= min(area.Max.Y>>squareShift, x.across-1); y++ {
		for column := max(area.Min.X, 0) >> squareShift; column <= min(area.Max.X>>squareShift, x.across-1); column++ {
			if x.squares[y*x.across+column].teams&^(1<<e.team) != 0 && (y != here.Y>>squareShift || column != here.X>>squareShift) {
				m.scanSquare(e, column, y, reach, &best)
			}
		}
	}
	if best.target != nil {
		e.target = best.target.handles[e.team]
		if !best.stationary {
			e.leavePost()
		}
	}
}

func (m *Match) scanSquare(e *entity, x, y int, reach fixed.Num, best *choice) {
	const side = fixed.One << squareShift
	low := fixed.Vec{X: fixed.Num(x) * side, Y: fixed.Num(y) * side}
	gap := fixed.Vec{X: max(low.X-e.pos.X, e.pos.X-low.X-side, 0), Y: max(low.Y-e.pos.Y, e.pos.Y-low.Y-side, 0)}.Squared()
	if gap > reach.Squared() || best.threat == armed && gap > best.distance {
		return
	}
	index, t := &m.targets, m.teamOf(e)
	for at := index.squares[y*index.across+x].first; at != 0; at = index.entries[at].next {
		if other := index.entries[at].entity; other.team != e.team && t.sees(other) {
			m.weigh(e, other, reach, best)
		}
	}
}

func (m *Match) weigh(e, other *entity, reach fixed.Num, best *choice) {
	distance, threat := other.nearestTo(e.pos).Sub(e.pos).Squared(), e.threatOf(other)
	tooNear := distance < e.values.minReach.Squared()
	if distance > reach.Squared() || threat > best.threat || tooNear && other.isUnit() {
		return
	}
	if tooNear {
		// A building stays put, so it is worth backing away from once there is nothing else.
		distance += reach.Squared()
	}
	distance += m.reluctance(e, other)
	if threat == best.threat && (distance > best.distance || distance == best.distance && !m.winsTie(other.side, best.target.side, other.id < best.target.id)) {
		return
	}
	if m.inReach(e, other, other.pos, 0) || !best.stationary && m.canGetAt(e, other) {
		best.target, best.threat, best.distance = other, threat, distance
	}
}

func (m *Match) canGetAt(e, target *entity) bool {
	goal := m.weaponGoal(e, target, target.pos)
	return m.boardOf(e).Reaches(e.cell(), &goal)
}
