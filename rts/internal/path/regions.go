package path

import "github.com/rejeu/rejeu/rts/internal/terrain"

const sectorShift, sectorSide = 4, 1 << 4

// regions tells whether two cells are joined on foot, so that no search floods the map to learn
// that they are not. Cells are labelled sector by sector, and labels are then joined across the
// borders: a change costs its own sector and the borders, and only when someone next asks.
type regions struct {
	across  int // sectors in a row
	label   []uint8
	sectors []sector
	stale   bool
	// parent is a union-find forest over the labels of all sectors, flat once built.
	parent []int32
	stack  []terrain.Cell
}

type sector struct {
	stale bool
	// Its labels are numbered from first in parent.
	first, labels int32
}

func (r *regions) init(size int) {
	r.across = (size + sectorSide - 1) >> sectorShift
	r.label = make([]uint8, size*size)
	r.sectors = make([]sector, r.across*r.across)
	for i := range r.sectors {
		r.sectors[i].stale = true
	}
	r.stale = true
}

func (r *regions) sectorOf(c terrain.Cell) *sector {
	return &r.sectors[c.Y>>sectorShift*r.across+c.X>>sectorShift]
}

func (r *regions) touch(c terrain.Cell) { r.sectorOf(c).stale, r.stale = true, true }

// Joined reports whether one can walk from each of two cells to the other.
func (b *Board) Joined(from, to terrain.Cell) bool { return b.region(from) == b.region(to) }

func (b *Board) region(c terrain.Cell) int32 {
	if b.regions.stale {
		b.rebuildRegions()
	}
	return b.regions.parent[b.node(c)]
}

func (b *Board) node(c terrain.Cell) int32 {
	return b.regions.sectorOf(c).first + int32(b.regions.label[b.Index(c)])
}

// linked reports whether a side step is legal both ways.
func (b *Board) linked(c, step terrain.Cell) bool {
	return b.Allows(b.Index(c), step) && b.Allows(b.Index(c.Add(step)), terrain.Cell{}.Sub(step))
}

func (b *Board) rebuildRegions() {
	r := &b.regions
	r.parent, r.stale = r.parent[:0], false
	for i := range r.sectors {
		s := &r.sectors[i]
		if s.stale {
			s.labels = b.labelSector(terrain.Cell{X: i % r.across * sectorSide, Y: i / r.across * sectorSide})
		}
		s.first, s.stale = int32(len(r.parent)), false
		for label := range s.labels {
			r.parent = append(r.parent, s.first+label)
		}
	}
	for border := sectorSide - 1; border < b.Size-1; border += sectorSide {
		for along := range b.Size {
			b.join(terrain.Cell{X: border, Y: along}, terrain.Cell{X: 1})
			b.join(terrain.Cell{X: along, Y: border}, terrain.Cell{Y: 1})
		}
	}
	for node := range r.parent {
		r.parent[node] = r.root(int32(node))
	}
}

func (b *Board) labelSector(corner terrain.Cell) (labels int32) {
	r, area := &b.regions, terrain.Square(corner, sectorSide)
	var labelled [sectorSide][sectorSide]bool
	visit := func(c terrain.Cell) {
		labelled[c.Y-corner.Y][c.X-corner.X] = true
		r.label[b.Index(c)] = uint8(labels)
		r.stack = append(r.stack, c)
	}
	for start := range b.Within(area) {
		if labelled[start.Y-corner.Y][start.X-corner.X] {
			continue
		}
		for visit(start); len(r.stack) > 0; {
			cell := r.stack[len(r.stack)-1]
			r.stack = r.stack[:len(r.stack)-1]
			for _, step := range b.Compass[:4] {
				next := cell.Add(step)
				x, y := uint(next.X-corner.X), uint(next.Y-corner.Y)
				if x < sectorSide && y < sectorSide && !labelled[y][x] && b.linked(cell, step) {
					visit(next)
				}
			}
		}
		labels++
	}
	return labels
}

func (b *Board) join(c, step terrain.Cell) {
	if r := &b.regions; b.linked(c, step) {
		r.parent[r.root(b.node(c))] = r.root(b.node(c.Add(step)))
	}
}

func (r *regions) root(node int32) int32 {
	for r.parent[node] != node {
		r.parent[node] = r.parent[r.parent[node]]
		node = r.parent[node]
	}
	return node
}
