package path

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const sectorShift, sectorSide = 4, 1 << 4

// regions tells whether two cells are joined on foot, so that no search floods the map to learn
// that they are not. Cells are labelled sector by sector, and labels are then joined across the
// borders: a change costs its own sector and one pass over the links, and only when someone next asks.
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
	// links pairs its labels with those of the next sector to the east, and to the south.
	links [2][][2]uint8
}

var linkSteps = [2]terrain.Cell{{X: 1}, {Y: 1}}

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
			s.labels = b.labelSector(r.corner(i))
		}
		s.first = int32(len(r.parent))
		for label := range s.labels {
			r.parent = append(r.parent, s.first+label)
		}
	}
	for i := range r.sectors {
		b.joinSector(i)
	}
	for node := range r.parent {
		r.parent[node] = r.root(int32(node))
	}
}

func (r *regions) corner(sector int) terrain.Cell {
	return terrain.Cell{X: sector % r.across * sectorSide, Y: sector / r.across * sectorSide}
}

// joinSector merges a sector's labels with those of the two sectors that follow it.
func (b *Board) joinSector(i int) {
	r := &b.regions
	s := &r.sectors[i]
	for way, stride := range [2]int{1, r.across} {
		if i+stride >= len(r.sectors) {
			continue
		}
		next := &r.sectors[i+stride]
		if s.stale || next.stale {
			s.links[way] = b.findLinks(s.links[way][:0], r.corner(i), linkSteps[way])
		}
		for _, link := range s.links[way] {
			r.parent[r.root(next.first+int32(link[1]))] = r.root(s.first + int32(link[0]))
		}
	}
	s.stale = false
}

func (b *Board) findLinks(links [][2]uint8, corner, step terrain.Cell) [][2]uint8 {
	edge := terrain.Square(corner, sectorSide)
	edge.Min = edge.Min.Add(terrain.Cell{X: step.X * (sectorSide - 1), Y: step.Y * (sectorSide - 1)})
	for cell, i := range b.Within(edge) {
		if !b.linked(cell, step) {
			continue
		}
		if link := [2]uint8{b.regions.label[i], b.regions.label[i+b.Index(step)]}; !slices.Contains(links, link) {
			links = append(links, link)
		}
	}
	return links
}

func (b *Board) labelSector(corner terrain.Cell) int32 {
	area := terrain.Square(corner, sectorSide)
	var labels patchLabels
	count := b.labelPatch(area, &labels)
	for cell, i := range b.Within(area) {
		b.regions.label[i] = uint8(labels[cell.Y-corner.Y][cell.X-corner.X] - 1)
	}
	return int32(count)
}

// patchLabels numbers from 1 the parts of a small area that are joined within it.
type patchLabels [sectorSide][sectorSide]uint16

func (b *Board) labelPatch(area terrain.Rect, labels *patchLabels) (count uint16) {
	r := &b.regions
	label := func(c terrain.Cell) *uint16 { return &labels[c.Y-area.Min.Y][c.X-area.Min.X] }
	for start := range b.Within(area) {
		if *label(start) != 0 {
			continue
		}
		count++
		for *label(start), r.stack = count, append(r.stack, start); len(r.stack) > 0; {
			cell := r.stack[len(r.stack)-1]
			r.stack = r.stack[:len(r.stack)-1]
			here := b.Index(cell)
			for direction, step := range b.Compass[:4] {
				next := cell.Add(step)
				if b.exits[here]>>direction&1 != 0 && area.Holds(next) && *label(next) == 0 &&
					b.exits[here+b.offsets[direction]]>>(direction^2)&1 != 0 {
					*label(next), r.stack = count, append(r.stack, next)
				}
			}
		}
	}
	return count
}

func (r *regions) root(node int32) int32 {
	for r.parent[node] != node {
		r.parent[node] = r.parent[r.parent[node]]
		node = r.parent[node]
	}
	return node
}
