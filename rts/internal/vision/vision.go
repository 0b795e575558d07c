// Package vision counts, for each cell, the eyes of one team that see it.
package vision

import "github.com/rejeu/rejeu/rts/internal/terrain"

// MaxRadius is the farthest that an eye can see.
const MaxRadius = 24

// Eye sees the disc of cells with dx² + dy² ≤ Radius². The zero Eye is shut.
type Eye struct {
	At     terrain.Cell
	Radius int
}

// Field is what one team sees now.
type Field struct {
	size int
	eyes []uint16
	// crescents holds, by radius and step, the offsets from an eye of the cells that the step uncovered.
	crescents [MaxRadius + 1][3][3][]int32
	// Entered lists the cells that came into sight and were not marked as known, for the caller to take and empty.
	Entered []terrain.Index
}

// known is set in a cell's count while there is nothing new to learn of it. Most cells that come
// into sight have been seen before, and this spares a look at each.
const known = 1 << 15

// MarkKnown says whether a cell can be left out of Entered.
func (f *Field) MarkKnown(i terrain.Index, isKnown bool) {
	if f.eyes[i] &^= known; isKnown {
		f.eyes[i] |= known
	}
}

// NewField starts with nothing in sight.
func NewField(size int) *Field { return &Field{size: size, eyes: make([]uint16, size*size)} }

// Sees reports whether a cell is in sight.
func (f *Field) Sees(i terrain.Index) bool { return f.eyes[i]&^known != 0 }

// SeesAny reports whether any cell of an area of the map is in sight.
func (f *Field) SeesAny(area terrain.Rect) bool {
	var eyes uint16
	for row := area.Min.Y * f.size; row <= area.Max.Y*f.size; row += f.size {
		for _, count := range f.eyes[row+area.Min.X : row+area.Max.X+1] {
			eyes |= count
		}
	}
	return eyes&^known != 0
}

// halfWidths gives, by radius and distance from the centre's row, the half width of a disc.
var halfWidths = func() (table [MaxRadius + 1][MaxRadius + 1]int) {
	for radius := range table {
		for dy := range radius + 1 {
			for dx := 1; dx*dx+dy*dy <= radius*radius; dx++ {
				table[radius][dy] = dx
			}
		}
	}
	return table
}()

// span is the cells of a row from its first up to, but not including, its second.
func (f *Field) span(e Eye, y int) (from, to int) {
	dy := max(y-e.At.Y, e.At.Y-y)
	if e.Radius == 0 || dy > e.Radius {
		return 0, 0
	}
	half := halfWidths[e.Radius][dy]
	return max(e.At.X-half, 0), min(e.At.X+half+1, f.size)
}

// Move replaces one eye by another, touching only the cells that just one of them sees.
func (f *Field) Move(old, eye Eye) {
	step, inner := eye.At.Sub(old.At), terrain.Square(terrain.Cell{}, f.size).Grow(-eye.Radius-1)
	if eye.Radius > 0 && eye.Radius == old.Radius && 2*eye.Radius+2 < f.size && eye.At.SquaredTo(old.At) <= 2 && inner.Holds(eye.At) {
		f.step(old.At, step, eye.Radius)
	} else {
		f.jump(old, eye)
	}
}

// step is the usual move: by one cell, away from the edge of the map.
func (f *Field) step(from, step terrain.Cell, radius int) {
	eyes, centre := f.eyes, int32(from.Y*f.size+from.X)
	for _, offset := range f.crescent(radius, terrain.Cell{}.Sub(step)) {
		eyes[centre+offset]--
	}
	centre += int32(step.Y*f.size + step.X)
	for _, offset := range f.crescent(radius, step) {
		if eyes[centre+offset]++; eyes[centre+offset] == 1 {
			f.Entered = append(f.Entered, terrain.Index(centre+offset))
		}
	}
}

func (f *Field) crescent(radius int, step terrain.Cell) []int32 {
	crescent := &f.crescents[radius][step.Y+1][step.X+1]
	if *crescent != nil {
		return *crescent
	}
	for y := -radius; y <= radius; y++ {
		for x := -radius; x <= radius; x++ {
			if x*x+y*y <= radius*radius && (x+step.X)*(x+step.X)+(y+step.Y)*(y+step.Y) > radius*radius {
				*crescent = append(*crescent, int32(y*f.size+x))
			}
		}
	}
	return *crescent
}

func (f *Field) jump(old, eye Eye) {
	switch {
	case old.Radius == 0:
		old.At = eye.At
	case eye.Radius == 0:
		eye.At = old.At
	}
	top, bottom := min(old.At.Y-old.Radius, eye.At.Y-eye.Radius), max(old.At.Y+old.Radius, eye.At.Y+eye.Radius)
	for y := max(top, 0); y <= min(bottom, f.size-1); y++ {
		oldFrom, oldTo := f.span(old, y)
		from, to := f.span(eye, y)
		row := y * f.size
		f.add(row+from, row+min(to, oldFrom))
		f.add(row+max(from, oldTo), row+to)
		f.remove(row+oldFrom, row+min(oldTo, from))
		f.remove(row+max(oldFrom, to), row+oldTo)
	}
}

func (f *Field) add(from, to int) {
	for i := from; i < to; i++ {
		if f.eyes[i]++; f.eyes[i] == 1 {
			f.Entered = append(f.Entered, terrain.Index(i))
		}
	}
}

func (f *Field) remove(from, to int) {
	for i := from; i < to; i++ {
		f.eyes[i]--
	}
}
