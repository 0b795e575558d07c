package rts

import (
	"iter"
	"math"
	"slices"
	"sort"
	"sync"

	"github.com/rejeu/rejeu/rts/internal/fixed"
)

const (
	// maxNeighbours bounds the bodies that one looks at in a row, so that the cost of a unit
	// stays bounded in a heap.
	maxNeighbours = 24
	// rowStep leaves a gap between the cells of two rows.
	rowStep = MaxSize + 2
)

// crowd finds the units that overlap. It is rebuilt in every tick, so all matches share a few,
// which stay in the cache.
type crowd struct {
	// bodies is sorted by cell, and ends with one that lies beyond the map.
	bodies []body
	// rowEnds is, for each row of the map, the index after its last body.
	rowEnds  [MaxSize + 1]uint16
	size     int
	byColumn []uint16
	pairs    [][2]uint16

	// The rest is room for the phases that use a crowd.
	near        obstacles
	chosen      []*entity
	marchers    []marcher
	formations  []formation
	formationAt map[formationKey]int
}

var crowds = sync.Pool{New: func() any { return &crowd{formationAt: map[formationKey]int{}} }}

type body struct {
	pos, push fixed.Vec
	radius    fixed.Num
	cell      int32
	unit      *entity
	// bumps is set if its step leads into a solid body, and heard is the blow that it will answer.
	bumps bool
	heard *blow
}

// gather sorts the units by counting: by column, then by row. In one cell the newest comes first.
func (c *crowd) gather(entities []*entity, size int) {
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
		b := &c.bodies[*place]
		b.pos, b.push, b.radius, b.unit = e.pos, noMotion, e.values.radius-toleratedOverlap/2, e
		b.bumps, b.heard = false, nil
		b.cell = int32(e.pos.Y.Floor()*rowStep + e.pos.X.Floor())
		*place++
	}
	c.bodies[count] = body{cell: math.MaxInt32}
	c.size = copy(c.rowEnds[:], rows[:size])
}

// around gives the bodies in the cells that a square around a position touches.
func (c *crowd) around(centre fixed.Vec, radius fixed.Num) iter.Seq[*body] {
	return func(yield func(*body) bool) {
		left, right := max((centre.X-radius).Floor(), 0), min((centre.X+radius).Floor(), c.size-1)
		for y := max((centre.Y - radius).Floor(), 0); y <= min((centre.Y+radius).Floor(), c.size-1); y++ {
			for i := c.firstFrom(left, y); c.bodies[i].cell <= int32(y*rowStep+right); i++ {
				if !yield(&c.bodies[i]) {
					return
				}
			}
		}
	}
}

// firstFrom is the index of the first body that is in a cell or after it.
func (c *crowd) firstFrom(x, y int) int {
	start := 0
	if y > 0 {
		start = int(c.rowEnds[y-1])
	}
	row, cell := c.bodies[start:c.rowEnds[y]], int32(y*rowStep+x)
	return start + sort.Search(len(row), func(i int) bool { return row[i].cell >= cell })
}

// overlaps lists each overlapping pair once: a body looks only to its right, and in the row below.
func (c *crowd) overlaps() [][2]uint16 {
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
func (c *crowd) meet(one, first int, lastCell int32) {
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
