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
	sectors []sector
	stale   bool
	// parent is a union-find forest over the labels of all sectors, flat once built.
	parent []int32
}

type sector struct {
	stale bool
	// label is nil while all its cells are joined, as most are.
	label *[sectorSide][sectorSide]uint8
	// Its labels are numbered from first in parent.
	first, labels int32
	// links pairs its labels with those of the next sector to the east, and to the south.
	links [2][][2]uint8
}

var linkSteps = [2]terrain.Cell{{X: 1}, {Y: 1}}

func (r *regions) init(size int) {
	r.across = (size + sectorSide - 1) >> sectorShift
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

// Region names a set of cells that are joined on foot, until the board next changes.
type Region int32

// Region is the one that holds a cell.
func (b *Board) Region(c terrain.Cell) Region { return Region(b.region(c)) }

// Joined reports whether one can walk from each of two cells to the other.
func (b *Board) Joined(from, to terrain.Cell) bool { return b.region(from) == b.region(to) }

func (b *Board) region(c terrain.Cell) int32 {
	if b.regions.stale {
		b.rebuildRegions()
	}
	return b.regions.parent[b.node(c)]
}

func (b *Board) node(c terrain.Cell) int32 {
	s := b.regions.sectorOf(c)
	return s.first + int32(s.labelOf(c))
}

func (s *sector) labelOf(c terrain.Cell) uint8 {
	if s.label == nil {
		return 0
	}
	return s.label[c.Y&(sectorSide-1)][c.X&(sectorSide-1)]
}

// linked reports whether a side step is legal both ways.
func (b *Board) linked(c, step terrain.Cell) bool {
	return b.exits[b.Index(c)]&b.bitOf[1+step.Y][1+step.X] != 0 && b.exits[b.Index(c.Add(step))]&b.bitOf[1-step.Y][1-step.X] != 0
}

func (b *Board) rebuildRegions() {
	b.needExits()
	r := &b.regions
	r.parent, r.stale = r.parent[:0], false
	for i := range r.sectors {
		s := &r.sectors[i]
		if s.stale {
			b.labelSector(s, r.corner(i))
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
	for cell := range b.Within(edge) {
		if !b.linked(cell, step) {
			continue
		}
		next := cell.Add(step)
		if link := [2]uint8{b.regions.sectorOf(cell).labelOf(cell), b.regions.sectorOf(next).labelOf(next)}; !slices.Contains(links, link) {
			links = append(links, link)
		}
	}
	return links
}

func (b *Board) labelSector(s *sector, corner terrain.Cell) {
	area := terrain.Square(corner, sectorSide)
	var labels patchLabels
	s.labels = int32(b.labelPatch(area, &labels))
	if s.labels == 1 {
		s.label = nil
		return
	}
	if s.label == nil {
		s.label = new([sectorSide][sectorSide]uint8)
	}
	for cell := range b.Within(area) {
		at := cell.Sub(corner)
		s.label[at.Y][at.X] = uint8(labels[at.Y][at.X] - 1)
	}
}

func (r *regions) root(node int32) int32 {
	for r.parent[node] != node {
		r.parent[node] = r.parent[r.parent[node]]
		node = r.parent[node]
	}
	return node
}
