package rts

import (
	"cmp"
	"math/bits"

	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
	"github.com/rejeu/rejeu/rts/internal/zone"
)

// pickTargets lets the armed that are free to choose look for a target, each in its own tick of
// the period, and at once when its target is lost.
func (m *Match) pickTargets() {
	targets, _ := targetIndexes.Get().(*targetIndex)
	defer targetIndexes.Put(targets)
	defer targets.empty()
	for e := range m.each(m.sighted) {
		targets.add(e)
	}
	phase := m.tick % m.values.acquisitionPeriod
	m.wakeLookouts(targets, uint8(phase))
	m.preload()
	for e := range m.each(m.awake) {
		e.was, e.wasRise = e.pos, e.walk.rise
		if e.isInLine() && e.phase == phase && !m.keepsWaiting(e, targets) {
			e.placeInLine, e.pause = placeInLine{}, 1
			m.inLine.put(e.slot, false)
		}
		// A unit that pauses looks about when its pause ends.
		due := e.pause == 1 || e.pause == 0 && e.phase == phase
		if e.target != 0 || due {
			m.pickTarget(e, targets, due)
		}
		if e.target == 0 && m.maySleep(e) {
			m.awake.put(e.slot, false)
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
		e.target, e.pause = 0, 0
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

func (m *Match) acquire(e *entity, targets *targetIndex, stationary bool) {
	e.target, e.ordered = 0, false
	if best := m.bestTarget(e, targets, stationary); best != nil {
		e.target = best.handles[e.team]
		if !stationary {
			e.leavePost()
		}
	}
}

func (m *Match) bestTarget(e *entity, targets *targetIndex, stationary bool) *entity {
	best := choice{threat: harmless + 1, stationary: stationary}
	reach := cmp.Or(e.values.acquisition, m.values.acquisition)
	if best.stationary {
		reach = e.values.reach
	}
	corner := fixed.Vec{X: reach, Y: reach}
	area := terrain.Rect{Min: terrain.CellAt(e.pos.Sub(corner)), Max: terrain.CellAt(e.pos.Add(corner))}
	for teams := targets.enemiesIn(e.team, zone.Over(area)); teams != 0; teams &= teams - 1 {
		m.scanArea(e, targets, bits.TrailingZeros8(teams), area, reach, &best)
	}
	return best.target
}

// scanArea weighs the entities of one team. The entity's own square comes first: in a melee, a target there is
// nearer than most other squares.
func (m *Match) scanArea(e *entity, targets *targetIndex, team int, area terrain.Rect, reach fixed.Num, best *choice) {
	first, here := &targets.first[team], Cell{X: e.cell().X >> squareShift, Y: e.cell().Y >> squareShift}
	m.scanSquare(e, targets, first[here.Y*squaresAcross+here.X], reach, best)
	for y := max(area.Min.Y, 0) >> squareShift; y <= min(area.Max.Y>>squareShift, squaresAcross-1); y++ {
		for x := max(area.Min.X, 0) >> squareShift; x <= min(area.Max.X>>squareShift, squaresAcross-1); x++ {
			if at := first[y*squaresAcross+x]; at != 0 && (Cell{X: x, Y: y}) != here && gapToSquare(e.pos, x, y) <= best.limit(reach) {
				m.scanSquare(e, targets, at, reach, best)
			}
		}
	}
}

// limit is the squared distance beyond which no target can be better.
func (c *choice) limit(reach fixed.Num) int64 {
	if c.threat == armed {
		return min(c.distance, reach.Squared())
	}
	return reach.Squared()
}

func gapToSquare(from fixed.Vec, x, y int) int64 {
	const side = fixed.One << squareShift
	low := fixed.Vec{X: fixed.Num(x) * side, Y: fixed.Num(y) * side}
	return fixed.Vec{X: max(low.X-from.X, from.X-low.X-side, 0), Y: max(low.Y-from.Y, from.Y-low.Y-side, 0)}.Squared()
}

func (m *Match) scanSquare(e *entity, targets *targetIndex, first int32, reach fixed.Num, best *choice) {
	limit := best.limit(reach)
	for at := first; at != 0; at = targets.entries[at].next {
		if other := &targets.entries[at]; (other.pos.Sub(e.pos).Squared() <= limit || !other.isUnit) && other.seenBy>>e.team&1 != 0 {
			m.weigh(e, other.entity, reach, best)
			limit = best.limit(reach)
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
