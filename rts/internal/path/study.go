package path

import "github.com/rejeu/rejeu/rts/internal/terrain"

// breachMargin is how far round a change Update looks for a way that was there before.
const breachMargin = 3

// Update takes in a change to a cell or a footprint. It reports whether that made a breach: a way
// between two places nearby that had none near it.
func (b *Board) Update(changed terrain.Rect) (breach bool) {
	window := changed.Grow(breachMargin)
	var before, after patchLabels
	b.labelPatch(window, &before)
	b.Study(changed)
	b.labelPatch(window, &after)
	var came [sectorSide*sectorSide + 1]uint16
	for cell := range b.Within(window) {
		if at := cell.Sub(window.Min); !window.Grow(-1).Holds(cell) {
			was, is := before[at.Y][at.X], after[at.Y][at.X]
			breach, came[is] = breach || came[is] != 0 && came[is] != was, was
		}
	}
	return breach
}

// Study takes in a change with no thought of breaches.
func (b *Board) Study(changed terrain.Rect) {
	for _, i := range b.Within(changed) {
		b.setFooting(i, b.survey(i))
	}
	b.findExits(changed)
	if b.atlas != nil {
		b.atlas.forget(changed)
	}
}

func (b *Board) studyAll() {
	b.footings = make([]Footing, len(b.Ground))
	for i := range b.footings {
		b.footings[i] = b.survey(terrain.Index(i))
	}
	b.findExits(terrain.Square(terrain.Cell{}, b.Size))
}

// findExits is most of the cost of restoring a match, hence the plain loops. Side steps come first,
// since diagonals are made of them.
func (b *Board) findExits(changed terrain.Rect) {
	last, size := b.Size-1, b.Size
	whole := terrain.Square(terrain.Cell{}, size)
	area := terrain.Rect{Min: whole.Clamp(changed.Grow(1).Min), Max: whole.Clamp(changed.Grow(1).Max)}
	footings := b.footings
	west, east, north, south := b.bitOf[1][0], b.bitOf[1][2], b.bitOf[0][1], b.bitOf[2][1]
	for y := area.Min.Y; y <= area.Max.Y; y++ {
		for x, i := area.Min.X, y*size+area.Min.X; x <= area.Max.X; x, i = x+1, i+1 {
			here, exits := footings[i], uint8(0)
			if x > 0 {
				exits |= west & b.enterable(here, footings[i-1])
			}
			if x < last {
				exits |= east & b.enterable(here, footings[i+1])
			}
			if y > 0 {
				exits |= north & b.enterable(here, footings[i-size])
			}
			if y < last {
				exits |= south & b.enterable(here, footings[i+size])
			}
			if exits != b.exits[i]&sideBits {
				b.regions.touch(terrain.Cell{X: x, Y: y})
			}
			b.exits[i] = exits
		}
	}
	for first := range 4 {
		b.addDiagonals(area, first)
	}
}

const sideBits = 0x0f

// addDiagonals allows the diagonal between a side step and the next, where both detours are legal.
func (b *Board) addDiagonals(area terrain.Rect, first int) {
	exits, second := b.exits, (first+1)&3
	a, c := uint8(1)<<first, uint8(1)<<second
	alongA, alongC := int(b.offsets[first]), int(b.offsets[second])
	for row := area.Min.Y * b.Size; row <= area.Max.Y*b.Size; row += b.Size {
		for i := row + area.Min.X; i <= row+area.Max.X; i++ {
			if exits[i]&(a|c) == a|c && exits[i+alongA]&c != 0 && exits[i+alongC]&a != 0 {
				exits[i] |= a << 4 & b.enterable(b.footings[i], b.footings[i+alongA+alongC])
			}
		}
	}
}
