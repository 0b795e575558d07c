package mapgen

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// field holds one number for each cell, in rows. Its width is fixed so that every processor
// computes the same map.
type field []int32

const (
	// unit is 1 in noise and in weights.
	unit = 1024
	// pace is one cell in a field of distances.
	pace = 16
	// level is one level in a field of heights.
	level = 256
)

// rise goes from 0 at low to unit at high.
func rise(value, low, high int32) int32 {
	if value <= low {
		return 0
	}
	if value >= high {
		return unit
	}
	return (value - low) * unit / (high - low)
}

// ease rounds off both ends of a weight.
func ease(weight int32) int32 { return weight * weight / unit * (3*unit - 2*weight) / unit }

func mix(from, to, weight int32) int32 { return from + (to-from)*weight/unit }

func abs[T int | int32](value T) T { return max(value, -value) }

func paces(cells int) int32 { return int32(cells * pace) }

// noise is gradient noise, mostly within ±unit/2. Each octave has half the span and half the
// strength of the one before.
func (d *sketch) noise(span, octaves int) field {
	sum := make(field, d.Size*d.Size)
	for octave := range octaves {
		d.addOctave(sum, max(span>>octave, 3), octave)
	}
	return sum
}

func (d *sketch) addOctave(sum field, span, octave int) {
	shiftX, shiftY := d.chance.Below(span), d.chance.Below(span)
	knots := d.Size/span + 3
	slopes := make([]terrain.Cell, knots*knots)
	for i := range slopes {
		slopes[i] = bearing(d.chance.Below(turn)).times(unit)
	}
	offsets, weights := make(field, span), make(field, span)
	for i := range span {
		offsets[i] = int32(i * unit / span)
		weights[i] = ease(offsets[i])
	}
	for y := range d.Size {
		above := slopes[(y+shiftY)/span*knots:]
		down, weight := offsets[(y+shiftY)%span], weights[(y+shiftY)%span]
		// Along a row, each knot comes down to a value and a slope.
		knot := func(k int) (value, slope int32) {
			top, bottom := above[k], above[k+knots]
			return mix(int32(top.Y)*down/unit, int32(bottom.Y)*(down-unit)/unit, weight),
				mix(int32(top.X), int32(bottom.X), weight)
		}
		row := sum[y*d.Size:][:d.Size]
		for k, x := 0, 0; x < d.Size; k++ {
			left, leftSlope := knot(k)
			right, rightSlope := knot(k + 1)
			for i := x + shiftX - k*span; i < span && x < d.Size; i, x = i+1, x+1 {
				from, to := left+leftSlope*offsets[i]>>10, right+rightSlope*(offsets[i]-unit)>>10
				row[x] += (from + (to-from)*weights[i]>>10) >> octave
			}
		}
	}
}

// length is that of a displacement, in paces.
func length(dx, dy int) int32 { return int32(fixed.Sqrt(uint64(dx*dx+dy*dy) * pace * pace)) }

// distances gives the distance from each cell to the nearest point, up to reach cells.
func (d *sketch) distances(points []terrain.Cell, reach int) field {
	nearest := field(slices.Repeat([]int32{paces(reach)}, d.Size*d.Size))
	width := 2*reach + 1
	stamp := make(field, width*width)
	for i := range stamp {
		stamp[i] = length(i%width-reach, i/width-reach)
	}
	for _, point := range points {
		left, right := max(point.X-reach, 0), min(point.X+reach+1, d.Size)
		for y := max(point.Y-reach, 0); y <= min(point.Y+reach, d.Size-1) && left < right; y++ {
			from := stamp[(y-point.Y+reach)*width+left-point.X+reach:]
			row := nearest[y*d.Size+left : y*d.Size+right]
			for x := range row {
				row[x] = min(row[x], from[x])
			}
		}
	}
	return nearest
}

// blur averages each cell with those within radius along its row, then along its column.
func (d *sketch) blur(f field, radius int) field {
	last := d.Size - 1
	for range 2 {
		turned := make(field, len(f))
		for y := range d.Size {
			row := f[y*d.Size:][:d.Size]
			var sum int32
			for x := -radius; x <= radius; x++ {
				sum += row[min(max(x, 0), last)]
			}
			share := int32(unit / (2*radius + 1))
			for x := range row {
				turned[x*d.Size+y] = sum * share / unit
				sum += row[min(x+radius+1, last)] - row[max(x-radius, 0)]
			}
		}
		f = turned
	}
	return f
}
