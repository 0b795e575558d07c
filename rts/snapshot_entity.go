package rts

import (
	"errors"
	"math"
	"slices"

	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// visitEntity saves room by telling how an entity differs from the last.
func (m *Match) visitEntity(c *codec.Codec, e, last *entity, earthworks *[]*earthwork) {
	codec.DeltaBetween(c, &e.id, &last.id, 1, m.born)
	m.visitOwner(c, &e.side)
	m.visitKind(c, &e.kind, func(k Kind) bool { return !k.IsResearch() })
	m.derive(e)
	for t := range m.teams {
		codec.DeltaBetween(c, &e.handles[t], &last.handles[t], 0, Handle(len(m.teams[t].named)-1))
	}
	codec.DeltaBetween(c, &e.maxHP, &last.maxHP, 1, math.MaxInt32)
	codec.DeltaBetween(c, &e.hp, new(e.maxHP), 0, e.maxHP)
	codec.Between(c, &e.doing, Resting, Pouring)
	codec.Int(c, &e.target)
	codec.Ints(c, &e.phase, &e.nextBlow)
	if m.values.edition.has(counters) {
		codec.Int(c, &e.exposedUntil)
	}
	if e.isBuilding() {
		m.visitBuilding(c, e)
		return
	}
	m.visitPosition(c, &e.pos)
	codec.Flags(c, &e.away)
	if e.away {
		m.visitPosition(c, &e.post)
	}
	codec.Int(c, &e.waitUntil)
	if e.has(Works) {
		codec.Int(c, &e.effort)
		codec.Between(c, &e.load, 0, int32(m.values.load+m.values.kinds[Carts].extraLoad))
		codec.Between(c, &e.loadCover, Soil, Obsidian)
		codec.Between(c, &e.bucket, Dry, Lava)
	}
	if e.working() {
		m.visitIndex(c, &e.facing, 0)
	}
	m.visitWalk(c, &e.walk)
	m.visitBattleState(c, e)
	codec.Slice(c, &e.tasks, maxQueuedOrders, func(job *task) { m.visitTask(c, job, earthworks) })
	if (e.does(Harvest) || e.does(Attack)) && e.tasks[0].at == terrain.Nowhere {
		c.Fail(errors.New("a unit is at a task that was never admitted"))
	}
	if !e.throwsStones() && slices.ContainsFunc(e.tasks, func(job task) bool { return job.do == Bombard }) {
		c.Fail(errors.New("a unit that throws no stones is to bombard"))
	}
	e.rally = terrain.Nowhere
}

func (m *Match) visitBuilding(c *codec.Codec, b *entity) {
	m.visitPlace(c, &b.corner, b.values.footprint)
	b.pos = m.values.centreOf(b.kind, b.corner)
	codec.Flags(c, &b.planned, &b.ordered)
	codec.Between(c, &b.workLeft, 0, b.values.time)
	codec.Ints(c, &b.finishedAt, &b.readyAt)
	m.visitIndex(c, &b.rally, terrain.Nowhere)
	if m.values.edition.has(followedDeposits) {
		codec.Between(c, &b.rallyCover, Soil, Bedrock)
	}
	codec.Slice(c, &b.queue, m.values.queueLength, func(kind *Kind) {
		m.visitKind(c, kind, func(k Kind) bool { return k.MadeBy() == b.kind })
	})
}

// visitBattleState visits how a unit steers and answers. Most do neither, and take one byte.
func (m *Match) visitBattleState(c *codec.Codec, e *entity) {
	if !m.values.edition.has(solidBodies | answers) {
		return
	}
	steers, answered, inLine := e.steering != steering{}, e.answerState != answerState{}, e.isInLine()
	codec.Flags(c, &steers, &answered, &e.answering, &e.unsettled, &inLine, &e.turned)
	if steers {
		codec.Between(c, &e.detour, -1, 1)
		codec.Between(c, &e.detourLeft, 0, detourTicks)
		codec.Between(c, &e.stalled, 0, patienceTicks+squeezeTicks)
		codec.Int(c, &e.barred)
		codec.Between(c, &e.jammed, 0, longJamTicks)
		codec.Between(c, &e.pause, 0, longestPause)
	}
	if e.pause > 0 {
		codec.Between(c, &e.step.X, -fixed.One, fixed.One)
		codec.Between(c, &e.step.Y, -fixed.One, fixed.One)
	}
	if inLine {
		m.visitLine(c, e)
	}
	if answered {
		codec.Between(c, &e.extraLeash, 0, m.values.answerRange)
		codec.Ints(c, &e.nextWithdrawal, &e.nextSearch)
	}
}

func (m *Match) visitWalk(c *codec.Codec, w *walk) {
	slope := int8(m.values.maps.MaxSlope)
	codec.Between(c, &w.rise, -slope, slope)
	codec.Between(c, &w.state, stopped, waiting)
	if w.state == stopped {
		return
	}
	m.visitGoal(c, &w.goal)
	codec.Ints(c, &w.offset.X, &w.offset.Y)
	if shared := w.sharedGoal(); !m.board.Holds(terrain.CellAt(shared.Min)) || !m.board.Holds(terrain.CellAt(shared.Max)) {
		c.Fail(errors.New("a group's goal is off the map"))
	}
	codec.Flags(c, &w.final, &w.short)
	codec.Int(c, &w.route)
	if w.route != 0 {
		codec.Between(c, &w.turn, 0, math.MaxInt32)
	}
	m.visitCells(c, &w.legs)
}

func (m *Match) visitTask(c *codec.Codec, job *task, earthworks *[]*earthwork) {
	codec.Between(c, &job.do, Move, Verb(len(verbNames.Texts)-1))
	lowestTo, lowestAt := terrain.Nowhere, terrain.Nowhere
	switch job.do {
	case Move, AttackMove:
		lowestTo, lowestAt = 0, 0
		if m.values.edition.has(formations) {
			codec.Int(c, &job.leader)
		}
	case Harvest:
		lowestTo = 0
		codec.Between(c, &job.yield, wood, stone)
	case Build:
		lowestTo = 0
		m.visitKind(c, &job.kind, Kind.IsBuilding)
	case Pour:
		lowestTo = 0
		codec.Between(c, &job.fluid, Dry, Lava)
	case Bombard:
		lowestTo = 0
		codec.Flags(c, &job.razing)
	case Dig, Fill, Raise:
		m.visitEarthwork(c, &job.earthwork, earthworks)
	default:
	}
	m.visitIndex(c, &job.to, lowestTo)
	if m.values.edition.has(leanSnapshots) && lowestAt == 0 {
		codec.DeltaBetween(c, &job.at, new(job.to), 0, terrain.Index(len(m.board.Ground)-1))
	} else {
		m.visitIndex(c, &job.at, lowestAt)
	}
	codec.Int(c, &job.target)
}

// visitEarthwork numbers earthworks as they are met, and spells each out that first time only.
func (m *Match) visitEarthwork(c *codec.Codec, work **earthwork, met *[]*earthwork) {
	number := len(*met) + 1
	if !c.Reading() && (*work).number != 0 {
		number = (*work).number
	}
	codec.Between(c, &number, 1, len(*met)+1)
	if number <= len(*met) {
		*work = (*met)[number-1]
		return
	}
	if c.Reading() {
		*work = new(earthwork)
	}
	(*work).number, *met = number, append(*met, *work)
	var last terrain.Index
	codec.Slice(c, &(*work).cells, MaxOrderCells, func(p *workCell) {
		// Most cells of an earthwork touch the one before, and wait for a worker.
		way := 0
		if m.values.edition.has(leanSnapshots) {
			row := terrain.Index(m.setup.Size)
			steps := [...]terrain.Index{0, 1, -1, row, -row}
			if p.worker == 0 {
				way = max(slices.Index(steps[:], p.at-last), 0)
			}
			codec.Below(c, &way, len(steps))
			last += steps[way]
		}
		switch {
		case way == 0:
			m.visitIndex(c, &p.at, 0)
			codec.Int(c, &p.worker)
		case last < 0 || int(last) >= len(m.board.Ground):
			c.Fail(errors.New("an earthwork leaves the map"))
		default:
			p.at = last
		}
		last = p.at
	})
}
