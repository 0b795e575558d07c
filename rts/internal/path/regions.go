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

// labelPatch reads the area row by row. Each cell takes the label of the cell to its west or north
// that it is linked to, and where it is linked to both, their labels merge.
func (b *Board) labelPatch(area terrain.Rect, labels *patchLabels) (count uint16) {
	var merged [sectorSide*sectorSide + 1]uint16
	root := func(label uint16) uint16 {
		for merged[label] != label {
			label = merged[label]
		}
		return label
	}
	west, east, north, south := b.bitOf[1][0], b.bitOf[1][2], b.bitOf[0][1], b.bitOf[2][1]
	made := uint16(0)
	for y := max(area.Min.Y, 0); y <= min(area.Max.Y, b.Size-1); y++ {
		for x := max(area.Min.X, 0); x <= min(area.Max.X, b.Size-1); x++ {
			i, column, row, label := y*b.Size+x, x-area.Min.X, y-area.Min.Y, uint16(0)
			if column > 0 && b.exits[i]&west != 0 && b.exits[i-1]&east != 0 {
				label = labels[row][column-1]
			}
			if row > 0 && b.exits[i]&north != 0 && b.exits[i-b.Size]&south != 0 {
				above := root(labels[row-1][column])
				if label != 0 && label != above {
					label = root(label)
					merged[max(label, above)] = min(label, above)
				}
				label = root(above)
			}
			if label == 0 {
				made++
				label, merged[made] = made, made
			}
			labels[row][column] = label
		}
	}
	// A label merges into a lower one, so one pass upwards numbers them all.
	for label := uint16(1); label <= made; label++ {
		if merged[label] == label {
			count++
			merged[label] = count
		} else {
			merged[label] = merged[merged[label]]
		}
	}
	for row := range area.Max.Y - area.Min.Y + 1 {
		for column, label := range &labels[row] {
			labels[row][column] = merged[label]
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
