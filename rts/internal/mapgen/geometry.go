package mapgen

import (
	"iter"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// bearing is a direction, in 64ths of a turn.
type bearing int

const turn = 64

var quarterSine = [turn/4 + 1]int{0, 100, 200, 297, 392, 483, 569, 650, 724, 792, 851, 903, 946, 980, 1004, 1019, unit}

func (b bearing) sine() int {
	step := int(b) & (turn - 1)
	value := quarterSine[turn/4-abs(step%(turn/2)-turn/4)]
	if step >= turn/2 {
		return -value
	}
	return value
}

// times is the displacement of that many cells along the bearing.
func (b bearing) times(cells int) terrain.Cell {
	return terrain.Cell{X: rounded((b+turn/4).sine()*cells, unit), Y: rounded(b.sine()*cells, unit)}
}

// rounded divides to the nearest whole, alike on both sides of zero.
func rounded(numerator, denominator int) int {
	if numerator < 0 {
		return -rounded(-numerator, denominator)
	}
	return (numerator + denominator/2) / denominator
}

func apart(a, b terrain.Cell) int { return int(length(a.X-b.X, a.Y-b.Y) / pace) }

func chebyshev(a, b terrain.Cell) int { return max(abs(a.X-b.X), abs(a.Y-b.Y)) }

// course is a side-connected line of cells between two points. It swings aside by up to sway
// cells, in a number of bends.
func (d *sketch) course(from, to terrain.Cell, sway, bends int) []terrain.Cell {
	swings := make([]int32, bends+2)
	side := 1 - 2*d.chance.Below(2)
	for i := 1; i <= bends; i++ {
		swings[i] = int32(side * d.chance.Between(sway*pace/3, sway*pace))
		side = -side
	}
	dx, dy, steps := to.X-from.X, to.Y-from.Y, max(apart(from, to), 1)
	cells := []terrain.Cell{from}
	for step, at := 1, from; step <= steps; step++ {
		along := step * (bends + 1) * unit / steps
		bend := min(along/unit, bends)
		aside := int(mix(swings[bend], swings[bend+1], ease(int32(along-bend*unit))))
		next := terrain.Cell{
			X: from.X + rounded(dx*step*pace-dy*aside, steps*pace),
			Y: from.Y + rounded(dy*step*pace+dx*aside, steps*pace),
		}
		for at != next {
			if abs(next.X-at.X) > abs(next.Y-at.Y) {
				at.X += (next.X - at.X) / abs(next.X-at.X)
			} else {
				at.Y += (next.Y - at.Y) / abs(next.Y-at.Y)
			}
			cells = append(cells, at)
		}
	}
	return cells
}

func (m *Map) index(cell terrain.Cell) int { return cell.Y*m.Size + cell.X }

func (m *Map) contains(cell terrain.Cell) bool {
	return cell.X >= 0 && cell.Y >= 0 && cell.X < m.Size && cell.Y < m.Size
}

// around yields the index and place of each cell of the map within a square.
func (m *Map) around(centre terrain.Cell, reach int) iter.Seq2[int, terrain.Cell] {
	return func(yield func(int, terrain.Cell) bool) {
		for y := max(centre.Y-reach, 0); y <= min(centre.Y+reach, m.Size-1); y++ {
			for x := max(centre.X-reach, 0); x <= min(centre.X+reach, m.Size-1); x++ {
				if !yield(y*m.Size+x, terrain.Cell{X: x, Y: y}) {
					return
				}
			}
		}
	}
}

// beside gives a cell's four side neighbours. At the map's edge, the cell stands in for those missing.
func (m *Map) beside(index int) [4]int {
	sides := [4]int{index - 1, index + 1, index - m.Size, index + m.Size}
	switch uint32(index) % uint32(m.Size) {
	case 0:
		sides[0] = index
	case uint32(m.Size - 1):
		sides[1] = index
	}
	if sides[2] < 0 {
		sides[2] = index
	}
	if sides[3] >= len(m.Ground) {
		sides[3] = index
	}
	return sides
}
