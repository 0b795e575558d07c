package rts

import (
	"math/bits"
	"sync"

	"github.com/rejeu/rejeu/rts/internal/zone"
)

const (
	squareShift   = 2
	squaresAcross = MaxSize >> squareShift
)

// targetIndex files the entities that an enemy sees, by the square of the map that holds their centre. It is
// filled from the markers in every tick, so all matches share a few, which stay in the cache.
type targetIndex struct {
	// layers holds each team's units, then its buildings. filled has a bit for each that is not empty.
	layers [2 * MaxSides]layer
	filled uint16
	// next links the entities of one square. Links are slots plus one, and 0 is none.
	next [maxEntities + 1]uint16
}

type layer struct {
	zones zone.Set
	first [squaresAcross][squaresAcross]uint16
}

var targetIndexes = sync.Pool{New: func() any { return new(targetIndex) }}

// indexTargets gives an index, to be released.
func (m *Match) indexTargets() *targetIndex {
	x, _ := targetIndexes.Get().(*targetIndex)
	for slot := range m.sighted.all() {
		k := &m.markers[slot]
		at, cell := 2*k.team, k.cell()
		if k.class == buildingClass {
			at++
		}
		l := &x.layers[at]
		first := &l.first[uint(cell.Y)%MaxSize>>squareShift][uint(cell.X)%MaxSize>>squareShift]
		x.next[slot+1], *first = *first, uint16(slot+1)
		l.zones.Add(cell)
		x.filled |= 1 << at
	}
	return x
}

func (x *targetIndex) release() {
	const squares = zone.Side >> squareShift
	for ; x.filled != 0; x.filled &= x.filled - 1 {
		l := &x.layers[bits.TrailingZeros16(x.filled)]
		for column, row := range l.zones.All() {
			for y := range squares {
				*(*[squares]uint16)(l.first[row*squares+y][column*squares:]) = [squares]uint16{}
			}
		}
		l.zones = zone.Set{}
	}
	targetIndexes.Put(x)
}

// enemyLayers has a bit for each layer that holds enemies of a team.
func (x *targetIndex) enemyLayers(team uint8) uint16 { return x.filled &^ (3 << (2 * team)) }

// holdsEnemy reports whether an enemy of a team is filed in some zones.
func (x *targetIndex) holdsEnemy(team uint8, span zone.Span) bool {
	for layers := x.enemyLayers(team); layers != 0; layers &= layers - 1 {
		if x.layers[bits.TrailingZeros16(layers)].zones.HasAny(span) {
			return true
		}
	}
	return false
}
