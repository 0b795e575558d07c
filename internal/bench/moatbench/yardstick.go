package moatbench

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// The yardstick is a fixed piece of work. It must never be tuned, since every target is a multiple of its time.
const (
	yardstickSide, yardstickRuns = 288, 201
	straightCost, diagonalCost   = 10, 14
	// yardstickRing is the number of buckets: a power of two above the dearest step.
	yardstickRing = 16
)

var yardstickSteps = [8]struct {
	offset int32
	cost   uint32
}{
	{1, straightCost}, {-1, straightCost}, {yardstickSide, straightCost}, {-yardstickSide, straightCost},
	{yardstickSide + 1, diagonalCost}, {yardstickSide - 1, diagonalCost}, {1 - yardstickSide, diagonalCost}, {-1 - yardstickSide, diagonalCost},
}

// flood is Dijkstra's search with a ring of buckets, over a whole grid.
type flood struct {
	// open has a bit for each step that leaves a cell.
	open    []uint8
	reached []uint32
	ring    [yardstickRing][]int32
}

// Yardstick gives Y: the median time to find the distance from one cell to every other, on a grid
// where one step in twenty is closed.
func Yardstick() time.Duration {
	const inner, closedOneIn = yardstickSide - 2, 20
	random := rand.New(rand.NewPCG(1, 1))
	f := flood{open: make([]uint8, yardstickSide*yardstickSide), reached: make([]uint32, yardstickSide*yardstickSide)}
	innerCell := func(index int) int32 { return int32((1+index/inner)*yardstickSide + 1 + index%inner) }
	for index := range inner * inner {
		for step := range yardstickSteps {
			if random.IntN(closedOneIn) != 0 {
				f.open[innerCell(index)] |= 1 << step
			}
		}
	}
	var took []time.Duration
	for range yardstickRuns {
		began := time.Now()
		f.from(innerCell(random.IntN(inner * inner)))
		took = append(took, time.Since(began))
	}
	slices.Sort(took)
	return took[len(took)/2]
}

func (f *flood) from(origin int32) {
	open, reached, ring := f.open, f.reached, &f.ring
	for cell := range reached {
		reached[cell] = math.MaxUint32
	}
	reached[origin], ring[0] = 0, append(ring[0], origin)
	for distance, queued := uint32(0), 1; queued > 0; distance++ {
		due := ring[distance%yardstickRing]
		for _, cell := range due {
			if reached[cell] < distance {
				continue
			}
			for step := range yardstickSteps {
				neighbour, through := cell+yardstickSteps[step].offset, distance+yardstickSteps[step].cost
				if open[cell]&(1<<step) != 0 && through < reached[neighbour] {
					reached[neighbour] = through
					ring[through%yardstickRing] = append(ring[through%yardstickRing], neighbour)
					queued++
				}
			}
		}
		queued, ring[distance%yardstickRing] = queued-len(due), due[:0]
	}
}
