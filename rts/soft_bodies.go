package rts

import (
	"math"
	"slices"
	"sync"
)

const (
	// maxNeighbours bounds the bodies that one looks at in a row, so that the cost of a unit
	// stays bounded in a heap.
	maxNeighbours = 24
	// rowStep leaves a gap between the cells of two rows.
	rowStep = MaxSize + 2
)

// softCrowd finds the units that overlap in edition 1, whose hashes depend on which of them meet in a heap.
type softCrowd struct {
	// bodies is sorted by cell, and ends with one that lies beyond the map.
	bodies   []softBody
	byColumn []uint16
	pairs    [][2]uint16
}

type softBody struct {
	body
	cell int32
}

var softCrowds = sync.Pool{New: func() any { return new(softCrowd) }}

// separateSoft is separation without solid bodies: all units may overlap, and are pushed apart.
func (m *Match) separateSoft() {
	c, _ := softCrowds.Get().(*softCrowd)
	defer softCrowds.Put(c)
	c.gather(m.entities, m.board.Size)
	for _, pair := range c.overlaps() {
		m.repel(&c.bodies[pair[0]].body, &c.bodies[pair[1]].body)
	}
	for i := range c.bodies {
		if b := &c.bodies[i]; b.push != noMotion {
			m.wake(b.unit)
			m.shift(b.unit, m.limitPush(b.unit, b.push))
		}
	}
}

// gather sorts the units by counting: by column, then by row. In one cell the newest comes first.
func (c *softCrowd) gather(entities []*entity, size int) {
	var columns, rows [MaxSize + 1]uint16
	count := 0
	for _, e := range entities {
		if e.isUnit() {
			columns[e.pos.X.Floor()]++
			rows[e.pos.Y.Floor()+1]++
			count++
		}
	}
	for i := 1; i < size; i++ {
		columns[i] += columns[i-1]
		rows[i] += rows[i-1]
	}
	c.byColumn, c.bodies = slices.Grow(c.byColumn[:0], count)[:count], slices.Grow(c.bodies[:0], count+1)[:count+1]
	for i, e := range entities {
		if e.isUnit() {
			place := &columns[e.pos.X.Floor()]
			*place--
			c.byColumn[*place] = uint16(i)
		}
	}
	for _, i := range c.byColumn {
		e := entities[i]
		place := &rows[e.pos.Y.Floor()]
		c.bodies[*place] = softBody{bodyOf(e), int32(e.pos.Y.Floor()*rowStep + e.pos.X.Floor())}
		*place++
	}
	c.bodies[count] = softBody{cell: math.MaxInt32}
}

// overlaps lists each overlapping pair once: a body looks only to its right, and in the row below.
func (c *softCrowd) overlaps() [][2]uint16 {
	c.pairs = c.pairs[:0]
	for i, below := 0, 0; i < len(c.bodies)-1; i++ {
		cell := c.bodies[i].cell
		for c.bodies[below].cell < cell+rowStep-1 {
			below++
		}
		c.meet(i, i+1, cell+1)
		c.meet(i, below, cell+rowStep+1)
	}
	return c.pairs
}

// meet pairs a body with those that overlap it, from one on and up to a cell. It writes every
// candidate and counts only the true ones, since that branch cannot be predicted.
func (c *softCrowd) meet(one, first int, lastCell int32) {
	bodies, found := c.bodies, len(c.pairs)
	if bodies[first].cell > lastCell {
		return
	}
	pairs, a := slices.Grow(c.pairs, maxNeighbours)[:found+maxNeighbours], bodies[one]
	for other := first; other < first+maxNeighbours && bodies[other].cell <= lastCell; other++ {
		b := &bodies[other]
		pairs[found] = [2]uint16{uint16(one), uint16(other)}
		found += int(uint64(a.pos.Sub(b.pos).Squared()-(a.radius+b.radius).Squared()) >> 63)
	}
	c.pairs = pairs[:found]
}
