package rts

import (
	"math"
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// placeSite pays for a building and plans it, which turns the task into work on that site.
func (m *Match) placeSite(e *entity, job *task) error {
	corner, s := m.board.Cell(job.to), &m.sides[e.side]
	// Of the workers that share a queued order, the first to come places it for all.
	at := slices.IndexFunc(m.entities, func(site *entity) bool {
		return site.workLeft > 0 && site.hp > 0 && site.corner == corner && site.kind == job.kind && site.side == e.side
	})
	if at >= 0 && e.busy() && &e.tasks[0] == job {
		*job = m.workOn(m.entities[at])
		return nil
	}
	if err := m.checkPurchase(s, job.kind); err != nil {
		return err
	}
	if err := m.checkPlot(m.teamOf(e), job.kind, terrain.Square(corner, m.values.kinds[job.kind].footprint)); err != nil {
		return err
	}
	site := m.addBuilding(e.side, job.kind, corner)
	s.pay(site.values.cost)
	site.planned, site.workLeft = true, site.values.time
	site.hp = m.siteHP(site)
	*job = m.workOn(site)
	return nil
}

func (m *Match) workOn(site *entity) task {
	return task{do: Resume, to: m.board.Under(site.pos), at: terrain.Nowhere, target: site.handle()}
}

// checkPlot checks a footprint against what a team knows.
func (m *Match) checkPlot(t *team, kind Kind, plot terrain.Rect) error {
	if !m.board.Holds(plot.Max) {
		return errOutsideMap
	}
	for _, i := range m.board.Within(plot) {
		if !t.explored.Has(i) {
			return errUnexplored
		}
	}
	if len(m.knownFootprints(t, plot, true)) > 0 {
		return errOccupied
	}
	if err := m.checkFoundation(t, kind, t.known, plot); err != nil || !kind.Has(Spans) {
		return err
	}
	return m.checkGateSpacing(t, kind, plot)
}

// checkFoundation checks that some ground would bear a kind of building.
func (m *Match) checkFoundation(t *team, kind Kind, ground func(terrain.Index) Ground, plot terrain.Rect) error {
	if !kind.Has(Spans) {
		return m.checkGround(ground, plot)
	}
	if err := m.checkEarthwork(t, ground, plot); err != nil {
		return err
	}
	return m.checkGround(underDeck(ground), plot)
}

func (m *Match) checkGround(ground func(terrain.Index) Ground, plot terrain.Rect) error {
	lowest, highest := math.MaxUint8, 0
	for _, i := range m.board.Within(plot) {
		g := ground(i)
		if g.Cover.IsDeposit() || g.Fluid != Dry {
			return errOccupied
		}
		lowest, highest = min(lowest, int(g.Altitude)), max(highest, int(g.Altitude))
	}
	if highest-lowest > m.values.footprintSlope {
		return errTooSteep
	}
	return nil
}

// breakGround starts a planned site, or gives it up and refunds it if its plot is not free after all.
func (m *Match) breakGround(site, builder *entity) error {
	plot := site.footprint()
	err := m.checkFoundation(m.teamOf(site), site.kind, m.board.At, plot)
	for _, i := range m.board.Within(plot) {
		if m.board.Built[i] {
			err = errOccupied
		}
	}
	if m.enemyStandsOn(site.team, plot) {
		err = errOccupied
	}
	if err != nil {
		m.abandon(site)
		return err
	}
	site.planned = false
	if m.values.edition.has(openSides) {
		m.occupyLeavingNobodyShutIn(site, builder)
		return nil
	}
	m.clearPlot(plot, builder)
	m.occupyPlot(site)
	return nil
}

func (m *Match) enemyStandsOn(team uint8, area terrain.Rect) bool {
	return slices.ContainsFunc(m.entities, func(e *entity) bool {
		return e.team != team && e.isUnit() && area.Holds(e.cell())
	})
}

// clearPlot moves the units on a plot to the nearest cells off it, ones that they could have walked to.
func (m *Match) clearPlot(plot terrain.Rect, builder *entity) {
	for _, e := range m.entities {
		if !e.isUnit() || !plot.Holds(e.cell()) {
			continue
		}
		outside := func(i terrain.Index) bool {
			return m.board.Open(i) && !m.board.Built[i] && !plot.Holds(m.board.Cell(i))
		}
		to := m.board.Nearest(e.cell(), builder.cell(), nearCells, func(i terrain.Index) bool {
			return outside(i) && m.boardOf(e).Clear(e.pos, terrain.Centre(m.board.Cell(i)), math.MaxInt32)
		})
		if to == terrain.Nowhere {
			to = m.board.Nearest(e.cell(), builder.cell(), m.board.Anywhere(), outside)
		}
		if to != terrain.Nowhere {
			m.relocate(e, to)
		}
	}
}

// abandon gives up a site, which is cleared away with the dead. Only one that was never started
// is refunded.
func (m *Match) abandon(site *entity) {
	m.loseHP(site, site.hp)
	if site.planned {
		m.refund(&m.sides[site.side], site.values.cost)
	}
}
