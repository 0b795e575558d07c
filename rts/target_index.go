package rts

import (
	"math/bits"
	"sync"

	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
	"github.com/rejeu/rejeu/rts/internal/zone"
)

const (
	squareShift   = 2
	squaresAcross = MaxSize >> squareShift
)

// targetIndex files the entities that an enemy sees, by team and by square of the map. It is filled in
// every tick, so all matches share a few, which stay in the cache.
type targetIndex struct {
	// first is an index in entries, where 0 is none.
	first   [MaxSides][squaresAcross * squaresAcross]int32
	entries []indexEntry
	// zones is where each team is filed, and teams has a bit for each that is.
	zones [MaxSides]zone.Set
	teams uint8
}

var targetIndexes = sync.Pool{New: func() any { return &targetIndex{entries: make([]indexEntry, 1)} }}

// indexEntry has what it takes to pass over most candidates without touching them.
type indexEntry struct {
	entity       *entity
	pos          fixed.Vec
	next         int32
	square       uint16
	team, seenBy uint8
	isUnit       bool
}

func (x *targetIndex) add(e *entity) {
	x.teams |= 1 << e.team
	if e.isUnit() {
		x.file(e, e.cell())
		return
	}
	plot := e.footprint()
	for y := plot.Min.Y >> squareShift; y <= plot.Max.Y>>squareShift; y++ {
		for column := plot.Min.X >> squareShift; column <= plot.Max.X>>squareShift; column++ {
			x.file(e, Cell{X: column << squareShift, Y: y << squareShift})
		}
	}
}

func (x *targetIndex) file(e *entity, at terrain.Cell) {
	square := at.Y>>squareShift*squaresAcross + at.X>>squareShift
	first := &x.first[e.team][square]
	x.entries = append(x.entries, indexEntry{e, e.pos, *first, uint16(square), e.team, e.seenBy, e.isUnit()})
	*first = int32(len(x.entries) - 1)
	x.zones[e.team].Add(at)
}

func (x *targetIndex) empty() {
	for i := range x.entries {
		x.first[x.entries[i].team][x.entries[i].square] = 0
	}
	for ; x.teams != 0; x.teams &= x.teams - 1 {
		x.zones[bits.TrailingZeros8(x.teams)] = zone.Set{}
	}
	clear(x.entries)
	x.entries = x.entries[:1]
}

// enemiesIn is the set of a team's enemies that are filed in some zones.
func (x *targetIndex) enemiesIn(team uint8, span zone.Span) (found uint8) {
	for others := x.teams &^ (1 << team); others != 0; others &= others - 1 {
		if other := bits.TrailingZeros8(others); x.zones[other].HasAny(span) {
			found |= 1 << other
		}
	}
	return found
}
