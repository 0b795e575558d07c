package mapgen

import (
	"fmt"
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// Springs is what can be measured of the starts' own streams.
type Springs struct {
	// Lacking counts the starts that have no spring of their own within springReach.
	Lacking int
	// Nearest and Farthest are the shortest and the longest walk from a start to the bank of its stream, in side steps.
	Nearest, Farthest int
	// Smallest and Largest count the cells of a stream, and Fall is the least that one falls, in levels.
	Smallest, Largest, Fall int
}

const (
	// springReach is the longest walk from a start to its stream, and springSpread the most that two such walks differ.
	springReach, springSpread = 18, 6
	// Every stream falls by leastFall on a map with fallRoom cells of side for each start.
	fallRoom, leastFall = 36, 2
)

func (m *Map) surveySprings(maxSlope int) Springs {
	s := Springs{Lacking: len(m.Starts)}
	var walks, sizes, falls []int
	for n, spring := range m.Springs {
		source := m.Ground[m.index(spring)]
		if source.Marks&terrain.Source == 0 {
			continue
		}
		cells := m.cluster(m.index(spring), func(g terrain.Ground) bool { return g.Fluid == source.Fluid })
		walk := m.walkToBank(m.Starts[n], cells, maxSlope)
		if walk > springReach {
			continue
		}
		lowest := source.Altitude
		for _, i := range cells {
			lowest = min(lowest, m.Ground[i].Altitude)
		}
		s.Lacking--
		walks, sizes, falls = append(walks, walk), append(sizes, len(cells)), append(falls, int(source.Altitude-lowest))
	}
	if len(walks) > 0 {
		s.Nearest, s.Farthest, s.Smallest, s.Largest, s.Fall = slices.Min(walks), slices.Max(walks), slices.Min(sizes), slices.Max(sizes), slices.Min(falls)
	}
	return s
}

// walkToBank counts the steps from a start to a cell that touches some others, up to one past springReach.
func (m *Map) walkToBank(start terrain.Cell, wet []int, maxSlope int) (steps int) {
	front, seen := []int{m.index(start)}, map[int]bool{}
	for ; steps <= springReach; steps++ {
		var next []int
		for _, at := range front {
			for _, side := range m.beside(at) {
				if m.Ground[side].Fluid != terrain.Dry && slices.Contains(wet, side) {
					return steps
				}
				if !seen[side] && m.steps(at, side, maxSlope) {
					seen[side], next = true, append(next, side)
				}
			}
		}
		front = next
	}
	return steps
}

func (s Springs) fault(size, starts int) error {
	switch {
	case s.Lacking > 0:
		return fmt.Errorf("%d starts have no stream within %d steps", s.Lacking, springReach)
	case s.Farthest-s.Nearest > springSpread:
		return fmt.Errorf("the starts are %d to %d steps from their streams", s.Nearest, s.Farthest)
	case s.Largest > s.Smallest*3/2+1:
		return fmt.Errorf("the starts' streams have %d to %d cells", s.Smallest, s.Largest)
	case size >= fallRoom*starts && s.Fall < leastFall:
		return fmt.Errorf("a start's stream falls %d levels", s.Fall)
	}
	return nil
}
