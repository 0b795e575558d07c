package rts

import (
	"fmt"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fluid"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// Flood is the event of a dam that bursts, at its cell. Its side is the one that broke it.
const Flood EventType = "flood"

// flooding is the fluid that is out of its bounds for a time.
type flooding struct {
	spills []spill
	bursts []burst
}

// spill is one cell of a flood, or of poured fluid that will not last. It lies from one tick until another.
type spill struct {
	at          terrain.Index
	from, until game.Tick
	fluid       Fluid
	// level is the highest ground that it covers when it comes.
	level uint8
	by    game.Side
	// settles is set if the fluid stays in dug ground and river bed.
	settles bool
}

// isPuddle reports whether it is poured water. That is harmless and runs downhill, so its cell is not marked Spilt.
func (s spill) isPuddle() bool { return s.fluid == Water && !s.settles }

// burst is when a reservoir last gave a flood, for as long as it refills.
type burst struct {
	shore terrain.Index
	tick  game.Tick
}

// reservoirBehind is nil unless a cell is a dam.
func (v *values) reservoirBehind(grid *terrain.Grid, i terrain.Index) *fluid.Reservoir {
	if v.floodCells == 0 || grid.Ground[i].Raised() == 0 {
		return nil
	}
	return fluid.Behind(grid, i)
}

// floodVolume is the cells that a full reservoir floods.
func (v *values) floodVolume(r *fluid.Reservoir) int {
	volume := min(len(r.Cells)*v.floodSpread, v.floodCells)
	if r.Fluid == Lava {
		return volume * int(v.floodLavaShare) / thousand
	}
	return volume
}

// burst washes out a dam, and lays out the whole of its flood.
func (m *Match) burst(dam terrain.Index, behind *fluid.Reservoir, by game.Side) {
	v, g := m.values, m.board.Ground[dam]
	g.Altitude, g.Amount = min(g.Original, behind.Level), 0
	m.setGround(dam, g)

	refilled := v.floodRefill
	for _, earlier := range m.bursts {
		if behind.Cells[earlier.shore] {
			refilled = min(refilled, m.tick-earlier.tick)
		}
	}
	m.bursts = append(m.bursts, burst{behind.Shore, m.tick})
	for n, ring := range behind.Flood(m.board.Grid, dam, v.floodVolume(behind)*int(refilled)/int(v.floodRefill)) {
		from := m.tick + game.Tick(n)*v.fluidPeriod
		for _, i := range ring {
			m.spills = append(m.spills, spill{at: i, from: from, until: from + v.floodTime, fluid: behind.Fluid, level: behind.Level, by: by, settles: true})
		}
	}
	m.spills = m.spills[:min(len(m.spills), maxSpills)]
	if refilled > 0 {
		m.sides[by].stats.floods++
		m.announceAt(dam, Event{Type: Flood, Side: by})
	}
}

// maxSpills bounds the work of a tick. It is fifty of the standard tuning's largest floods.
const maxSpills = 1 << 14

// announceAt tells of an event to the teams that see its cell.
func (m *Match) announceAt(i terrain.Index, event Event) {
	event.At = m.board.Cell(i)
	for t := range m.teams {
		if team := &m.teams[t]; team.changeLog != nil && team.sight.Has(i) {
			team.changeLog.events.add(event)
		}
	}
	if m.everyone != nil {
		m.everyone.events.add(event)
	}
}

// runSpills wets the cells that a flood reaches in this tick, and drains those that it leaves.
func (m *Match) runSpills() {
	for _, s := range m.spills {
		g := m.board.Ground[s.at]
		switch {
		case s.isPuddle():
			if s.until == m.tick && g.Fluid == Water && g.Standing() && !g.IsChannel() {
				m.setGround(s.at, g.Dried())
			}
		case s.from == m.tick && fluid.Takes(m.board.Grid, s.at, s.fluid, s.level):
			g.Fluid, g.Marks = s.fluid, g.Marks|Spilt
			m.setGround(s.at, g)
		case s.until != m.tick || g.Marks&Spilt == 0:
		case s.settles && g.IsChannel():
			g.Marks &^= Spilt
			m.setGround(s.at, g)
		default:
			m.setGround(s.at, g.Dried())
		}
	}
	m.spills = slices.DeleteFunc(m.spills, func(s spill) bool { return s.until <= m.tick })
	m.bursts = slices.DeleteFunc(m.bursts, func(b burst) bool { return m.tick-b.tick >= m.values.floodRefill })
}

// FloodOf foresees what follows if a cell of some ground, such as a Picture's, loses a level. If
// it is a dam, it gives the rings of the flood from a full reservoir, one for each fluid.period.
// built lists the cells under buildings.
func FloodOf(size int, ground []Ground, built []Cell, dam Cell, tuning Tuning) ([][]Cell, error) {
	if size < 1 || size > MaxSize || len(ground) != size*size {
		return nil, fmt.Errorf("%d cells do not make a map of size %d, from 1 to %d", len(ground), size, MaxSize)
	}
	v, err := tuning.compile(latestEdition())
	if err != nil {
		return nil, err
	}
	grid := terrain.NewGrid(size, ground, 0)
	if !grid.Holds(dam) || slices.ContainsFunc(built, func(c Cell) bool { return !grid.Holds(c) }) {
		return nil, fmt.Errorf("a cell is off the map, whose cells run from 0 to %d", size-1)
	}
	for _, cell := range built {
		grid.Built[grid.Index(cell)] = true
	}
	var rings [][]Cell
	if behind := v.reservoirBehind(grid, grid.Index(dam)); behind != nil {
		for n, ring := range behind.Flood(grid, grid.Index(dam), v.floodVolume(behind)) {
			rings = append(rings, nil)
			for _, i := range ring {
				rings[n] = append(rings[n], grid.Cell(i))
			}
		}
	}
	return rings, nil
}
