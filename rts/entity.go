package rts

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
	"github.com/rejeu/rejeu/rts/internal/vision"
)

// entity is a unit or a building. Entities refer to one another by their team's handles, not by
// pointer, so that a rule cannot reach what the team does not see.
//
// A server finds a match out of the processor's caches in every tick, so the fields are in order of use: the first
// 64 bytes serve most phases, and the first 320 all of an ordinary tick.
type entity struct {
	// pos is its centre. was is pos at the start of the tick, which is what others act on, so
	// that it does not matter who moves first.
	pos, was fixed.Vec
	// radius, abilities, class and weapon are copies of its kind's.
	radius    fixed.Num
	abilities Ability
	class     class
	weapon    Weapon
	team      uint8
	// seenBy has a bit for each team that sees it.
	seenBy uint8
	// wasDoing is what it was doing in the tick before.
	doing, wasDoing Activity
	// slot is its index in Match.entities.
	slot   int32
	target Handle
	// phase staggers its looks for a target.
	phase game.Tick
	steering
	// wasRise is walk.rise at the start of the tick.
	wasRise int8
	// unsettled is set if it may overlap others: it is new, or has moved or paused since it last stood still.
	unsettled bool
	stepState
	placeInLine

	tasks []task
	// taskRoom and legRoom back tasks and walk.legs until they grow.
	taskRoom [1]task
	values   *kindValues
	side     game.Side
	combatState
	workerState
	legRoom [4]terrain.Index
	// eye is its own in the sight of its team, once it has one.
	eye  vision.Eye
	kind Kind
	walk walk

	hp, maxHP fixed.Num
	// id is its rank of birth, and its handle for game.Everyone.
	id      Handle
	handles [MaxSides]Handle
	// lastHitBy is the side that gets the kill, if it dies in the tick of lastHitAt.
	lastHitAt game.Tick
	lastHitBy game.Side
	buildingState
	answerState
}

// combatState is the state of anything armed.
type combatState struct {
	nextBlow game.Tick
	// Before waitUntil it walks to no target, and a digger looks for no cell.
	waitUntil game.Tick
	// exposedUntil is when a warrior has his shield up again, or work on a site that was struck goes on.
	exposedUntil game.Tick
	// While away after a target of its own choosing, a soldier is tied to its post.
	post fixed.Vec
	away bool
}

// workerState is the state of a worker.
type workerState struct {
	// effort counts the ticks spent on the present piece of work.
	effort game.Tick
	// facing is the cell that it works on, while it does.
	facing    terrain.Index
	load      int32
	loadCover Cover
	bucket    Fluid
}

// buildingState is the state of a building.
type buildingState struct {
	// workLeft is in worker-ticks; crew counts those who worked on it at tick crewAt.
	workLeft, crewAt game.Tick
	crew             int32
	finishedAt       game.Tick
	readyAt          game.Tick
	rally            terrain.Index
	// rallyCover is what lay on the rally point, which says what to harvest once it is spent.
	rallyCover Cover
	// ordered is set on a building that was told what to shoot.
	planned, ordered bool
	corner           Cell
	queue            []Kind
}

func newEntity() *entity {
	e := new(entity)
	e.tasks, e.walk.legs = e.taskRoom[:0], e.legRoom[:0]
	return e
}

// derive fills in what follows from an entity's kind and side.
func (m *Match) derive(e *entity) {
	e.team, e.values = m.sides[e.side].team, &m.values.kinds[e.kind]
	row := e.kind.row()
	e.class, e.abilities, e.weapon = row.class, row.abilities, row.weapon
	e.radius = e.values.radius
}

func (e *entity) isUnit() bool { return e.class == unitClass }

func (e *entity) isBuilding() bool { return e.class == buildingClass }

func (e *entity) has(ability Ability) bool { return e.abilities&ability != 0 }

// canFight reports whether it has a weapon, and is no site.
func (e *entity) canFight() bool { return e.weapon != NoWeapon && (e.isUnit() || e.workLeft == 0) }

func (e *entity) cell() Cell { return terrain.CellAt(e.pos) }

func (e *entity) handle() Handle { return e.handles[e.team] }

func (e *entity) footprint() terrain.Rect { return terrain.Square(e.corner, e.values.footprint) }

func (e *entity) working() bool { return e.doing.isWork() }

// isFinished reports whether it is a finished building.
func (e *entity) isFinished() bool { return e.isBuilding() && e.workLeft == 0 }

// around is the goal of coming within reach of the wall of a building, or of a unit at a position.
func (e *entity) around(at fixed.Vec, reach fixed.Num) path.Goal {
	if e.isBuilding() {
		return path.Area(e.footprint(), reach)
	}
	return path.Point(at, reach)
}

// nearestTo is the point that ranges are measured to: a unit's centre, or on a building's wall.
func (e *entity) nearestTo(from fixed.Vec) fixed.Vec {
	if e.isUnit() {
		return e.pos
	}
	walls := path.Area(e.footprint(), 0)
	return walls.Nearest(from)
}

// aimPoint is nearestTo, with a unit taken to be at a position.
func (e *entity) aimPoint(at, from fixed.Vec) fixed.Vec {
	if e.isUnit() {
		return at
	}
	return e.nearestTo(from)
}

// add brings an entity into the match, at full health.
func (m *Match) add(owner game.Side, kind Kind, pos fixed.Vec) *entity {
	s := &m.sides[owner]
	m.born++
	e := newEntity()
	e.pos, e.was, e.kind, e.side, e.id = pos, pos, kind, owner, m.born
	m.derive(e)
	e.maxHP = m.fullHP(s, kind)
	e.hp, e.rally, e.seenBy = e.maxHP, terrain.Nowhere, 1<<s.team
	e.unsettled = e.isUnit() && m.values.edition.has(solidBodies)
	e.phase = (m.tick + s.births) % m.values.acquisitionPeriod
	s.births++
	m.count(s, kind, 1)
	m.teams[s.team].name(e)
	m.entities = append(m.entities, e)
	m.enrol(e)
	return e
}

// addBuilding adds a finished building that does not block yet.
func (m *Match) addBuilding(owner game.Side, kind Kind, corner Cell) *entity {
	e := m.add(owner, kind, m.values.centreOf(kind, corner))
	e.corner, e.finishedAt = corner, m.tick
	return e
}

func (v *values) centreOf(building Kind, corner Cell) fixed.Vec {
	half := fixed.FromInt(v.kinds[building].footprint) / 2
	return fixed.Vec{X: fixed.FromInt(corner.X) + half, Y: fixed.FromInt(corner.Y) + half}
}

// remove takes out of the match the entities that gone accepts.
func (m *Match) remove(gone func(*entity) bool) {
	kept, freed := m.entities[:0], m.spareSlots[:0]
	for _, e := range m.entities {
		if gone(e) {
			m.release(e)
			freed = append(freed, e.slot)
		} else {
			kept = append(kept, e)
		}
	}
	if m.spareSlots = freed; len(freed) == 0 {
		return
	}
	clear(m.entities[len(kept):])
	m.entities = kept
	m.strikeOff(freed)
	for slot := freed[0]; int(slot) < len(kept); slot++ {
		kept[slot].slot = slot
	}
}

// release announces an entity's death, and frees all that it holds.
func (m *Match) release(e *entity) {
	if !e.planned {
		m.announce(e, e.seenBy, Event{Type: Died, Kind: e.kind})
	}
	m.count(&m.sides[e.side], e.kind, -1)
	if e.isBuilding() && !e.planned {
		m.vacatePlot(e)
	}
	for len(e.queue) > 0 {
		m.unqueue(e, len(e.queue)-1)
	}
	if t := m.teamOf(e); e.eye != 0 {
		t.lostEyes, m.anyEyeLost = append(t.lostEyes, e.eye), true
	}
	for t := range m.teams {
		m.teams[t].named[e.handles[t]] = nil
	}
}
