package path

import (
	"encoding/binary"
	"math/bits"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// A restored match needs the exits of whole boards, so they are worked out for eight cells of a row at once,
// one in each byte of a word.
const (
	lanes = 8
	// ones is 1 in each byte, and tops the highest bit of each.
	ones, tops uint64 = 0x0101010101010101, 0x8080808080808080
)

// strip is the footings of eight cells. All but altitudes is told by the highest bit of each byte.
type strip struct{ altitudes, unknown, closed, builtOn uint64 }

// stripAt may read beyond the map, where all is built on, and round its eastern and western edges.
func (b *Board) stripAt(i terrain.Index) strip { return stripOf(b.footingsAt(i)) }

func stripOf(word uint64) strip {
	altitudes := word >> 2 & (unknownAltitude * ones)
	return strip{altitudes, (altitudes + ones) << 1, word << 6, word << 6 & (word << 7)}
}

func (b *Board) footingsAt(i terrain.Index) uint64 {
	f := b.padded[int(i)+b.padding():][:lanes]
	return uint64(f[0]) | uint64(f[1])<<8 | uint64(f[2])<<16 | uint64(f[3])<<24 |
		uint64(f[4])<<32 | uint64(f[5])<<40 | uint64(f[6])<<48 | uint64(f[7])<<56
}

func (b *Board) padding() int { return b.Size + lanes + 1 }

// enterable tells which of eight steps are legal, leaving aside what a diagonal passes between. Lava is entered
// only from lava, so that it can be left.
func enterable(from, to strip, maxSlope uint64) uint64 {
	level := (from.altitudes + maxSlope + tops - to.altitudes) & (to.altitudes + maxSlope + tops - from.altitudes)
	return (level | from.unknown | to.unknown) &^ (from.builtOn | to.builtOn | to.closed&^from.closed) & tops
}

// judgeStep is Allows from the footings alone.
func (b *Board) judgeStep(from terrain.Index, step terrain.Cell) bool {
	if x := b.Cell(from).X + step.X; uint(x) >= uint(b.Size) || step == (terrain.Cell{}) {
		return false
	}
	at, down := int(from)+b.padding(), step.Y*b.Size
	here, across, along, end := uint64(b.padded[at]), uint64(b.padded[at+step.X]), uint64(b.padded[at+down]), uint64(b.padded[at+step.X+down])
	if (here^across)|(here^along)|(here^end)|here&3 == 0 {
		return true
	}
	// The step, and both halves of each detour. Those of a side step are the step itself, and staying put.
	const five = tops >> 24
	starts, ends := here*0x010101|across<<24|along<<32, across|along<<8|end*0x010101<<16
	return enterable(stripOf(starts), stripOf(ends), uint64(b.costs.MaxSlope)*ones)&five == five
}

// exitsAt gives the exits of eight cells of a row, from one on.
func (b *Board) exitsAt(cell terrain.Cell) (exits uint64) {
	i, maxSlope := b.Index(cell), uint64(b.costs.MaxSlope)*ones
	here := b.stripAt(i)
	var sides [4]strip
	var legal [4]uint64
	for side, step := range b.Compass[:4] {
		sides[side] = b.stripAt(i + b.offsets[side])
		legal[side] = enterable(here, sides[side], maxSlope)
		if step.X < 0 && cell.X == 0 {
			legal[side] &^= 0xff
		} else if step.X > 0 {
			legal[side] &= firstLanes(b.Size - 1 - cell.X)
		}
		exits |= legal[side] >> (7 - side)
	}
	// A diagonal lies between a side step and the next, and needs both detours to be legal.
	for side := range 4 {
		next, end := (side+1)%4, b.stripAt(i+b.offsets[4+side])
		detours := legal[side] & legal[next] & enterable(sides[side], end, maxSlope) & enterable(sides[next], end, maxSlope)
		exits |= detours & enterable(here, end, maxSlope) >> (3 - side)
	}
	return exits
}

// firstLanes is all ones in that many bytes.
func firstLanes(count int) uint64 { return 1<<(8*uint(count)) - 1 }

// amidPlain reports whether eight cells and all their neighbours are dry, and of one altitude.
func (b *Board) amidPlain(cell terrain.Cell) bool {
	i, row := b.Index(cell), terrain.Index(b.Size)
	plain := uint64(b.footings[i]&^3) * ones
	return cell.X > 0 && cell.X+lanes < b.Size &&
		b.footingsAt(i-1) == plain && b.footingsAt(i+1) == plain &&
		b.footingsAt(i-row-1) == plain && b.footingsAt(i-row+1) == plain &&
		b.footingsAt(i+row-1) == plain && b.footingsAt(i+row+1) == plain
}

func (b *Board) needExits() {
	if b.exits == nil {
		b.findAllExits()
	}
}

func (b *Board) findAllExits() {
	b.exits = make([]uint8, len(b.footings)+lanes)
	b.regions.init(b.Size)
	b.findExits(terrain.Square(terrain.Cell{}, b.Size))
}

// findExits brings the exits in and around an area up to date with its footings.
func (b *Board) findExits(changed terrain.Rect) {
	const sideSteps = 0x0f * ones
	whole := terrain.Square(terrain.Cell{}, b.Size)
	first, last := whole.Clamp(changed.Grow(1).Min), whole.Clamp(changed.Grow(1).Max)
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x += lanes {
			cell, exits := terrain.Cell{X: x, Y: y}, ^uint64(0)
			if !b.amidPlain(cell) {
				exits = b.exitsAt(cell)
			}
			stored := b.exits[b.Index(cell):][:lanes]
			old := binary.LittleEndian.Uint64(stored)
			differ := (old ^ exits) & firstLanes(last.X+1-x)
			binary.LittleEndian.PutUint64(stored, old^differ)
			if differ &= sideSteps; differ != 0 {
				b.regions.touch(terrain.Cell{X: x + bits.TrailingZeros64(differ)/8, Y: y})
				b.regions.touch(terrain.Cell{X: x + (bits.Len64(differ)-1)/8, Y: y})
			}
		}
	}
}
