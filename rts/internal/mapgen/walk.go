package mapgen

import "github.com/rejeu/rejeu/rts/internal/terrain"

// steps reports whether a unit can step between two side neighbours. A diagonal needs both of its
// detours, so side steps alone decide what can be reached.
func (m *Map) steps(from, to, maxSlope int) bool {
	return m.Ground[to].Fluid != terrain.Lava &&
		abs(int(m.Ground[to].Altitude)-int(m.Ground[from].Altitude)) <= maxSlope
}

// reachable marks the cells that can be walked to from one.
func (m *Map) reachable(from terrain.Cell, maxSlope int) []bool {
	reached := make([]bool, len(m.Ground))
	pending := []int32{int32(m.index(from))}
	reached[pending[0]] = true
	for len(pending) > 0 {
		at := int(pending[len(pending)-1])
		pending = pending[:len(pending)-1]
		for _, side := range m.beside(at) {
			if !reached[side] && m.steps(at, side, maxSlope) {
				reached[side] = true
				pending = append(pending, int32(side))
			}
		}
	}
	return reached
}

// links reports whether all starts are joined on foot, and counts the cells whose loss would part
// two of them. It is Tarjan's search for cut vertices, from the first start.
func (m *Map) links(maxSlope int) (joined bool, chokes int) {
	type visit struct {
		cell, order, lowest int32
		side                uint8
		// leadsToStart is set if the search found a start at or below this cell.
		leadsToStart bool
	}
	orders := make([]int32, len(m.Ground))
	const unseenStart = -1
	for _, start := range m.Starts {
		orders[m.index(start)] = unseenStart
	}
	path := make([]visit, 0, len(m.Ground)*3/4)
	var seen int32
	starts := 0
	enter := func(cell int) {
		seen++
		path = append(path, visit{cell: int32(cell), order: seen, lowest: seen, leadsToStart: orders[cell] == unseenStart})
		if orders[cell] == unseenStart {
			starts++
		}
		orders[cell] = seen
	}
	enter(m.index(m.Starts[0]))
search:
	for {
		at := &path[len(path)-1]
		for sides := m.beside(int(at.cell)); at.side < 4; at.side++ {
			switch side := sides[at.side]; {
			case !m.steps(int(at.cell), side, maxSlope):
			case orders[side] > 0:
				at.lowest = min(at.lowest, orders[side])
			default:
				enter(side)
				continue search
			}
		}
		path = path[:len(path)-1]
		if len(path) == 0 {
			return starts == len(m.Starts), chokes
		}
		parent := &path[len(path)-1]
		if at.leadsToStart && at.lowest >= parent.order && len(path) > 1 {
			chokes++
		}
		parent.lowest = min(parent.lowest, at.lowest)
		parent.leadsToStart = parent.leadsToStart || at.leadsToStart
	}
}
