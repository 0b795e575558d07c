package path

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const sectorShift, sectorSide = 4, 1 << 4

// regions tells whether two cells are joined on foot, so that no search floods the map to learn
// that they are not. Cells are labelled sector by sector, and labels are then joined across the
// borders: a change costs its own sector and at most one pass over the links, and only when someone next asks.
type regions struct {
	across  int // sectors in a row
	sectors []sector
	stale   bool
	// touched lists the sectors that are stale.
	touched []int16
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
		r.touch(r.corner(i))
	}
}

func (r *regions) sectorOf(c terrain.Cell) *sector {
	return &r.sectors[c.Y>>sectorShift*r.across+c.X>>sectorShift]
}

func (r *regions) touch(c terrain.Cell) {
	if s := r.sectorOf(c); !s.stale {
		s.stale, r.stale, r.touched = true, true, append(r.touched, int16(c.Y>>sectorShift*r.across+c.X>>sectorShift))
	}
}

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
	// Most changes part no cells and join none, and then the forest stands.
	altered := false
	for _, i := range r.touched {
		s := &r.sectors[i]
		count := s.labels
		b.labelSector(s, r.corner(int(i)))
		altered = altered || s.labels != count
	}
	for _, i := range r.touched {
		for way, stride := range [2]int{1, r.across} {
			altered = b.relink(int(i), way, stride) || altered
			if before := int(i) - stride; before >= 0 && !r.sectors[before].stale {
				altered = b.relink(before, way, stride) || altered
			}
		}
	}
	for _, i := range r.touched {
		r.sectors[i].stale = false
	}
	r.touched, r.stale = r.touched[:0], false
	if altered {
		r.join()
	}
}

// relink finds the links from a sector to the next in one way again, and reports whether they differ.
func (b *Board) relink(i, way, stride int) (altered bool) {
	r := &b.regions
	if i+stride >= len(r.sectors) || way == 0 && (i+1)%r.across == 0 {
		return false
	}
	var room [sectorSide][2]uint8
	kept, links := &r.sectors[i].links[way], b.findLinks(room[:0], r.corner(i), linkSteps[way])
	altered = !slices.Equal(*kept, links)
	*kept = append((*kept)[:0], links...)
	return altered
}

// join merges the labels of each sector with those of the two that follow it.
func (r *regions) join() {
	r.parent = r.parent[:0]
	for i := range r.sectors {
		s := &r.sectors[i]
		s.first = int32(len(r.parent))
		for label := range s.labels {
			r.parent = append(r.parent, s.first+label)
		}
	}
	for i := range r.sectors {
		s := &r.sectors[i]
		for way, stride := range [2]int{1, r.across} {
			for _, link := range s.links[way] {
				r.parent[r.root(r.sectors[i+stride].first+int32(link[1]))] = r.root(s.first + int32(link[0]))
			}
		}
	}
	for node := range r.parent {
		r.parent[node] = r.root(int32(node))
	}
}

func (r *regions) corner(sector int) terrain.Cell {
	return terrain.Cell{X: sector % r.across * sectorSide, Y: sector / r.across * sectorSide}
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
