package rts

import (
	"errors"
	"math"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
	"github.com/rejeu/rejeu/rts/internal/vision"
)

// maxBorn is far more entities than a match can make in its time.
const maxBorn = 1 << 21

// maxRoutes is far more routes than a side can search for before the first of them expire.
const maxRoutes = 1 << 17

// visitState is the one description of the state, ground and samples apart. Saving, restoring and
// hashing all go through it, so a field that is saved is also hashed.
func (m *Match) visitState(c *codec.Codec) {
	codec.Between(c, &m.tick, 0, math.MaxInt32/2)
	codec.Between(c, &m.born, 0, maxBorn)
	m.visitPlace(c, &m.landmarkAt, 1)
	m.visitOutcome(c)
	for i := range m.sides {
		m.visitSide(c, &m.sides[i])
	}
	for t := range m.teams {
		m.visitTeam(c, &m.teams[t])
	}
	var earthworks []*earthwork
	var last entity
	codec.Slice(c, &m.entities, maxEntities, func(e **entity) {
		if c.Reading() {
			*e = newEntity()
		}
		m.visitEntity(c, *e, &last, &earthworks)
	})
	for _, work := range earthworks {
		work.number = 0
		m.visitRetreat(c, work)
	}
	m.visitStones(c)
	m.visitEarthAndFloods(c)
}

func (m *Match) visitOutcome(c *codec.Codec) {
	over := m.outcome != nil
	codec.Flags(c, &over)
	if !over {
		return
	}
	if c.Reading() {
		m.outcome = &game.Outcome{Winners: []game.Side{}, Tick: m.tick}
	}
	reasons := []string{ByElimination, ByMonument, ByTime}
	reason := slices.Index(reasons, m.outcome.Reason)
	codec.Between(c, &reason, 0, len(reasons)-1)
	m.outcome.Reason = reasons[reason]
	codec.Slice(c, &m.outcome.Winners, len(m.sides), func(s *game.Side) { m.visitOwner(c, s) })
}

func (m *Match) visitSide(c *codec.Codec, s *side) {
	m.visitPlace(c, &s.home, 1)
	last, flags := m.values.edition.lastKind, append(make([]*bool, 0, MaxKinds), &s.resigned)
	for kind := Worker; kind <= last; kind++ {
		if kind.IsResearch() {
			flags = append(flags, &s.researched[kind])
		}
	}
	for some := range slices.Chunk(flags, 6) {
		codec.Flags(c, some...)
	}
	codec.Ints(c, &s.outAt, &s.births)
	t := &s.stats
	for r := range s.stock {
		codec.Between(c, &s.stock[r], 0, m.values.stockCap)
		codec.Int(c, &t.gathered[r])
	}
	for kind := Worker; kind <= last; kind++ {
		codec.Ints(c, &t.made[kind], &t.lost[kind])
	}
	codec.Ints(c, &t.obsidian, &t.damage)
	codec.Ints(c, &t.kills, &t.razed, &t.worthDestroyed, &t.dug, &t.filled)
	codec.Int(c, &t.firstKill)

	codec.Int(c, &s.lastRoute)
	codec.Slice(c, &s.waiting, maxBorn, func(h *Handle) { codec.Int(c, h) })
	codec.Slice(c, &s.routes, maxRoutes, func(r **route) {
		if c.Reading() {
			*r = new(route)
		}
		m.visitRoute(c, *r)
	})
}

func (m *Match) visitRoute(c *codec.Codec, r *route) {
	codec.Int(c, &r.id)
	codec.Int(c, &r.usedAt)
	codec.Flags(c, &r.short)
	m.visitGoal(c, &r.goal)
	m.visitCells(c, &r.turns)
	if len(r.turns) == 0 {
		c.Fail(errors.New("a route has no turn"))
	} else if c.Reading() {
		m.bound(r)
	}
}

func (m *Match) visitTeam(c *codec.Codec, t *team) {
	handles := Handle(len(t.named))
	codec.Between(c, &handles, 1, m.born+1)
	if c.Reading() {
		t.named = make([]*entity, handles)
	}
	codec.Slice(c, &t.memories, maxBorn, func(lastSeen *memory) {
		codec.Between(c, &lastSeen.handle, 1, handles-1)
		m.visitOwner(c, &lastSeen.side)
		m.visitKind(c, &lastSeen.kind, Kind.IsBuilding)
		m.visitPlace(c, &lastSeen.corner, m.values.kinds[lastSeen.kind].footprint)
		codec.Ints(c, &lastSeen.hp, &lastSeen.maxHP)
		codec.Between(c, &lastSeen.workLeft, 0, m.values.kinds[lastSeen.kind].time)
	})
	if m.values.edition.has(gates) {
		m.visitCells(c, &t.earthworks)
	}
	if m.values.edition.has(followedDeposits) {
		m.visitSpent(c, t)
	}
}

func (m *Match) visitSamples(c *codec.Codec) {
	for i := range m.sides {
		var last Sample
		codec.Slice(c, &m.sides[i].stats.samples, math.MaxInt32, func(s *Sample) {
			codec.Delta(c, &s.Tick, &last.Tick)
			codec.Ints(c, &s.Workers, &s.IdleWorkers, &s.Soldiers, &s.StalledSites)
			codec.Delta(c, &s.WorkerWorth, &last.WorkerWorth)
			codec.Delta(c, &s.ArmyWorth, &last.ArmyWorth)
			codec.Delta(c, &s.BuildingWorth, &last.BuildingWorth)
			codec.Delta(c, &s.Gathered, &last.Gathered)
			codec.Delta(c, &s.Banked, &last.Banked)
			codec.Delta(c, &s.Explored, &last.Explored)
		})
	}
}

// visitKind visits a kind of the match's edition, which must fit its place in the state.
func (m *Match) visitKind(c *codec.Codec, kind *Kind, fits func(Kind) bool) {
	codec.Between(c, kind, Worker, m.values.edition.lastKind)
	if c.Reading() && !fits(*kind) {
		c.Fail(errMisplacedKind)
	}
}

var errMisplacedKind = errors.New("a kind is out of its place")

func (m *Match) visitOwner(c *codec.Codec, s *game.Side) {
	codec.Between(c, s, 0, game.Side(len(m.sides)-1))
}

// visitPlace visits the lowest corner of a square that must lie on the map.
func (m *Match) visitPlace(c *codec.Codec, corner *Cell, side int) {
	codec.Between(c, &corner.X, 0, m.setup.Size-side)
	codec.Between(c, &corner.Y, 0, m.setup.Size-side)
}

func (m *Match) visitPosition(c *codec.Codec, p *fixed.Vec) {
	codec.Between(c, &p.X, 0, fixed.FromInt(m.setup.Size)-1)
	codec.Between(c, &p.Y, 0, fixed.FromInt(m.setup.Size)-1)
}

// visitCorner visits a position that is most often a whole number of half cells.
func (m *Match) visitCorner(c *codec.Codec, p *fixed.Vec) {
	const half = fixed.One / 2
	round := m.values.edition.has(leanSnapshots)
	if round {
		round = p.X%half == 0 && p.Y%half == 0
		codec.Flags(c, &round)
	}
	if !round {
		m.visitPosition(c, p)
		return
	}
	side := 2 * m.setup.Size
	halves := int(p.Y/half)*side + int(p.X/half)
	codec.Below(c, &halves, side*side)
	if c.Reading() {
		p.X, p.Y = fixed.FromInt(halves%side)/2, fixed.FromInt(halves/side)/2
	}
}

// visitIndex visits a cell of the map, or terrain.Nowhere if that is the lowest allowed.
func (m *Match) visitIndex(c *codec.Codec, i *terrain.Index, lowest terrain.Index) {
	codec.Between(c, i, lowest, terrain.Index(len(m.board.Ground)-1))
}

func (m *Match) visitCells(c *codec.Codec, cells *[]terrain.Index) {
	last, end := terrain.Index(0), terrain.Index(len(m.board.Ground)-1)
	codec.Slice(c, cells, len(m.board.Ground), func(i *terrain.Index) { codec.DeltaBetween(c, i, &last, 0, end) })
}

func (m *Match) visitGoal(c *codec.Codec, g *path.Goal) {
	point := g.Min == g.Max
	shuns := g.Shunned != 0
	codec.Flags(c, &point, &g.Firm, &shuns)
	if shuns {
		codec.Between(c, &g.Shunned, 1, path.AllAround)
	}
	m.visitCorner(c, &g.Min)
	if point {
		g.Max = g.Min
	} else {
		m.visitCorner(c, &g.Max)
	}
	codec.Between(c, &g.Reach, 0, fixed.FromInt(vision.MaxRadius))
	codec.Int(c, &g.Slope)
}
