package rts

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// Ranks of a group, from front to back.
const (
	warriorRank = iota
	archerRank
	catapultRank
	workerRank
	rankCount
)

const (
	// formationCells is the distance beyond which parts of a group do not wait for one another.
	formationCells = 24 * fixed.One
	// Shares of the group's pace, for a unit that lets the rank before it pass or the rank behind it catch up.
	yieldingPace, waitingPace factor = 350, 600
)

func (e *entity) rank() int {
	switch {
	case e.has(Works):
		return workerRank
	case e.strikesByHand():
		return warriorRank
	case e.throwsStones():
		return catapultRank
	}
	return archerRank
}

// leaderOf names a crew that is to march in formation, by one of its units. It is 0 for a crew of
// one rank, which keeps together by itself.
func (m *Match) leaderOf(crew []*entity) Handle {
	mixed := slices.ContainsFunc(crew, func(e *entity) bool { return e.rank() != crew[0].rank() })
	if !mixed || !m.values.edition.has(formations) {
		return 0
	}
	return crew[0].handle()
}

// formation is the units that are marching under one order, rank by rank. It is worked out in each tick.
type formation [rankCount]rankOnMarch

type formationKey struct {
	team   int32
	leader Handle
	to     terrain.Index
}

type rankOnMarch struct {
	count, sumX, sumY int64
	speed             fixed.Num
	// halfDepth is about the distance from its middle to the next rank.
	middle    fixed.Vec
	halfDepth fixed.Num
}

func (f *formation) measure() {
	for rank := range f {
		if r := &f[rank]; r.count > 0 {
			r.middle = fixed.Vec{X: fixed.Num(r.sumX / r.count), Y: fixed.Num(r.sumY / r.count)}
			r.halfDepth = fixed.One + fixed.FromInt(int(fixed.Sqrt(uint64(r.count))))/3
		}
	}
}

// formationOf is the index of a formation, which it starts if need be.
func (c *crowd) formationOf(key formationKey) int {
	at, known := c.formationAt[key]
	if !known {
		at, c.formations = len(c.formations), append(c.formations, formation{})
		c.formationAt[key] = at
	}
	return at
}

// keepFormations shortens the steps of the units that would otherwise leave their place in a group.
func (m *Match) keepFormations(c *crowd, stirring []*entity) {
	c.marchers, c.formations = c.marchers[:0], c.formations[:0]
	clear(c.formationAt)
	last, at := formationKey{}, 0
	for _, e := range stirring {
		if !e.steps() || e.target != 0 || !e.busy() || e.tasks[0].leader == 0 {
			continue
		}
		if key := (formationKey{int32(e.team), e.tasks[0].leader, e.tasks[0].to}); key != last {
			last, at = key, c.formationOf(key)
		}
		r := &c.formations[at][e.rank()]
		r.count, r.sumX, r.sumY, r.speed = r.count+1, r.sumX+int64(e.was.X), r.sumY+int64(e.was.Y), e.values.speed
		c.marchers = append(c.marchers, marcher{e, at})
	}
	for i := range c.formations {
		c.formations[i].measure()
	}
	for _, member := range c.marchers {
		e := member.unit
		if pace := c.formations[member.formation].paceOf(e); pace < e.values.speed {
			e.step = e.step.Scale(pace, e.values.speed)
			e.stepBack()
			m.shift(e, e.step)
		}
	}
}

type marcher struct {
	unit      *entity
	formation int
}

// paceOf is the speed that brings a unit to its place: ahead of the ranks behind it, and behind those
// before it. It is never 0, so that a group always arrives.
func (f *formation) paceOf(e *entity) fixed.Num {
	own, pace := e.rank(), e.values.speed
	var passed, late, early bool
	// depth is how far ahead of each rank behind it the unit may be.
	depth := f[own].halfDepth
	for rank := range f {
		r := &f[rank]
		if rank == own || r.count == 0 {
			continue
		}
		offset := e.was.Sub(r.middle)
		if offset.Squared() > formationCells.Squared() {
			continue
		}
		pace = min(pace, r.speed)
		lead := fixed.Num(offset.Dot(e.direction()) >> 16)
		if rank < own {
			passed = passed || lead > -r.halfDepth
			continue
		}
		depth += 2 * r.halfDepth
		late, early = late || lead < r.halfDepth, early || lead > depth
	}
	switch {
	case passed:
		return yieldingPace.of(pace)
	case late:
		return e.values.speed
	case early:
		return waitingPace.of(pace)
	}
	return pace
}
