package vision

import (
	"github.com/rejeu/rejeu/rts/internal/terrain"
	"github.com/rejeu/rejeu/rts/internal/zone"
)

// MaxRadius is the farthest that an eye can see.
const MaxRadius = 24

// patch is some cells of one zone: a byte for each row, and a bit for each column.
type patch uint64

const wholeZone = ^patch(0)

func bitOf(x, y int) patch { return 1 << (y&(zone.Side-1)<<zone.Shift | x&(zone.Side-1)) }

// discs holds, by radius, what an eye sees of a zone, for every offset at which the zone touches its square.
var discs = func() (table [MaxRadius + 1][]patch) {
	for radius := range table {
		// Rows and columns are counted from the first zone that touches the square.
		width, middle := 2*radius+zone.Side, radius+zone.Side-1
		rows := make([]uint64, width+zone.Side)
		for dy := -radius; dy <= radius; dy++ {
			for dx := -radius; dx <= radius; dx++ {
				if dx*dx+dy*dy <= radius*radius {
					rows[middle+dy] |= 1 << (middle + dx)
				}
			}
		}
		table[radius] = make([]patch, width*width)
		for i := range table[radius] {
			for y, row := range rows[i/width:][:zone.Side] {
				table[radius][i] |= patch(uint8(row>>(i%width))) << (y * zone.Side)
			}
		}
	}
	return table
}()

// disc is the cells with dx² + dy² ≤ radius² around a place.
type disc struct{ x, y, radius int16 }

// in is the part of the disc in a zone that touches its square.
func (d disc) in(column, row int) patch {
	radius := int(d.radius)
	x, y := column*zone.Side-int(d.x)+radius+zone.Side-1, row*zone.Side-int(d.y)+radius+zone.Side-1
	return discs[radius][y*(2*radius+zone.Side)+x]
}

func (d disc) square() terrain.Rect {
	return terrain.Square(terrain.Cell{X: int(d.x), Y: int(d.y)}, 1).Grow(int(d.radius))
}

// span is the zones that its square touches.
func (d disc) span() zone.Span { return zone.Around(int(d.x), int(d.y), int(d.radius)) }
