package rts

import (
	"cmp"
	"math/bits"

	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// targetIndex files entities by square of the map. It is rebuilt in every tick that needs it.
type targetIndex struct {
	across  int
	squares []square
	entries []indexEntry
	// extents bounds, by team, the cells that it is filed in. Most soldiers are far from any enemy's.
	extents [MaxSides]terrain.Rect
	teams   uint8
}

const squareShift = 2

type square struct {
	// first is an index in entries, where 0 is none. teams has a bit for each team present.
	first int32
	teams uint8
}

type indexEntry struct {
	entity       *entity
	square, next int32
}

func (x *targetIndex) init(size int) {
	x.across = size>>squareShift + 1
	x.squares = make([]square, x.across*x.across)
}

func (x *targetIndex) fill(entities []*entity) {
	x.entries = append(x.entries, indexEntry{})
	for _, e := range entities {
		// Only what an enemy sees can be a target.
		if e.seenBy&(e.seenBy-1) == 0 {
			continue
		}
		cells := terrain.Square(e.cell(), 1)
		if e.isBuilding() {
			cells = e.footprint()
		}
		if x.teams>>e.team&1 == 0 {
			x.teams, x.extents[e.team] = x.teams|1<<e.team, cells
		}
		x.extents[e.team] = x.extents[e.team].With(cells.Min).With(cells.Max)
		for y := cells.Min.Y >> squareShift; y <= cells.Max.Y>>squareShift; y++ {
			for at := y*x.across + cells.Min.X>>squareShift; at <= y*x.across+cells.Max.X>>squareShift; at++ {
				s := &x.squares[at]
				x.entries = append(x.entries, indexEntry{e, int32(at), s.first})
				s.first, s.teams = int32(len(x.entries)-1), s.teams|1<<e.team
			}
		}
	}
}

func (x *targetIndex) empty() {
	for _, entry := range x.entries {
		x.squares[entry.square] = square{}
	}
	x.entries, x.teams = x.entries[:0], 0
}

// mayHoldEnemy is false if an area holds no target for a team.
func (x *targetIndex) mayHoldEnemy(team uint8, area terrain.Rect) bool {
	for others := x.teams &^ (1 << team); others != 0; others &= others - 1 {
		if x.extents[bits.TrailingZeros8(others)].Overlaps(area) {
			return true
		}
	}
	return false
}

// pickTargets lets the armed that are free to choose look for a target, each in its own tick of
// the period, and at once when its target is lost.
func (m *Match) pickTargets() {
	phase := m.tick % m.values.acquisitionPeriod
	for _, e := range m.entities {
		e.was, e.wasRise = e.pos, e.walk.rise
		if e.target == 0 && e.phase != phase {
			continue
		}
		current := m.teamOf(e).inSight(e.target)
		if current == nil {
			e.target = 0
		} else if e.phase != phase {
			continue
		}
		if e.chooses() && (current == nil || !m.worthKeeping(e, current)) {
			m.acquire(e)
			m.keepAttacker(e, current)
		}
	}
	m.targets.empty()
}

// keepAttacker leaves a soldier that is answering an attack on its target, however far, unless it has
// picked one that is as much of a threat.
func (m *Match) keepAttacker(e, attacker *entity) {
	if attacker == nil || !e.answering || !e.away {
		return
	}
	if picked := m.teamOf(e).inSight(e.target); picked == nil || e.threatOf(picked) > e.threatOf(attacker) {
		e.target = attacker.handles[e.team]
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

func (m *Match) acquire(e *entity) {
	x := &m.targets
	if len(x.entries) == 0 {
		x.fill(m.entities)
	}
	best := choice{threat: harmless + 1, stationary: e.isBuilding() || e.does(Hold) || m.tick < e.waitUntil}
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
	if distance > reach.Squared() || threat > best.threat || distance < e.values.minReach.Squared() {
		return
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
