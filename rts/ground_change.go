package rts

import (
	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
	"github.com/rejeu/rejeu/rts/internal/zone"
)

// groundChanges gathers, over one tick, the changes of a board that may bear on routes.
type groundChanges struct {
	// touched is where walking has changed in any way; breaches, where a way has opened.
	touched, breaches []terrain.Rect
	bounds            terrain.Rect
	// wetted is where a team has found water that it did not know of.
	wetted []Cell
}

// setGround is the one way to change a cell.
func (m *Match) setGround(i terrain.Index, g Ground) {
	old := m.board.Ground[i]
	m.board.Ground[i] = g
	m.groundHash += hashGround(i, g) - hashGround(i, old)
	m.noteLava(i, g)
	if g.Altitude != old.Altitude || g.Fluid != old.Fluid {
		m.reshape(terrain.Square(m.board.Cell(i), 1))
	}
	if g.Altitude != old.Altitude || g.Fluid != old.Fluid || g.Cover != old.Cover || g.Standing() != old.Standing() {
		m.flow.Notice(i)
	}
	for t := range m.teams {
		team := &m.teams[t]
		team.keepLastSeen(i, old)
		if team.sight.Has(i) {
			m.learn(team, i)
		} else {
			team.sight.Unvisit(i)
		}
	}
	if m.everyone != nil {
		m.everyone.ground.add(i)
	}
}

func (m *Match) stepFluids() {
	if m.tick%m.values.fluidPeriod == 0 {
		m.flow.Step()
	}
}

// occupyPlot blocks the ground under a building, or opens that of a gate that has just been finished.
// Its own team knows at once, and the others once they see it.
func (m *Match) occupyPlot(b *entity) {
	if b.has(Spans) {
		m.layDeck(b)
	}
	m.setBuilt(b.footprint(), true)
	m.displaced.add(b.slot)
	m.chartBuildings(m.teamOf(b), b.footprint())
}

// vacatePlot frees the ground under a building that has fallen.
func (m *Match) vacatePlot(b *entity) {
	m.setBuilt(b.footprint(), false)
	if b.has(Spans) {
		m.removeDeck(b)
	}
	for i := range m.teams {
		if t := &m.teams[i]; t.sees(b) {
			t.noteBuilding(b.footprint())
		}
	}
}

func (m *Match) setBuilt(footprint terrain.Rect, built bool) {
	m.markBuilt(footprint, built)
	m.reshape(footprint)
}

func (m *Match) markBuilt(footprint terrain.Rect, built bool) {
	for _, i := range m.board.Within(footprint) {
		m.board.Built[i] = built
		m.flow.Notice(i)
	}
}

// trueFooting is what the match's own board is made of.
func (m *Match) trueFooting(grid *terrain.Grid) path.Survey {
	return func(i terrain.Index) path.Footing { return m.decks.footing(i, grid.Ground[i], grid.Built[i]) }
}

// reshape brings the match's own board up to date. Routes follow it only where teams have none of their own.
func (m *Match) reshape(area terrain.Rect) {
	m.reshaped.AddAll(zone.Over(area.Grow(1)))
	m.anyReshaped = true
	if m.values.edition.has(knownRoutes) {
		m.board.Study(area)
	} else {
		m.changes.reshape(m.board, area)
	}
}

func (c *groundChanges) reshape(board *path.Board, area terrain.Rect) {
	c.touch(area)
	if breached := board.Update(area); breached {
		c.breaches = append(c.breaches, area)
	}
}

func (c *groundChanges) touch(area terrain.Rect) {
	if len(c.touched) == 0 {
		c.bounds = area
	}
	c.touched, c.bounds = append(c.touched, area), c.bounds.With(area.Min).With(area.Max)
}

func (c *groundChanges) reset() {
	c.touched, c.breaches, c.wetted = c.touched[:0], c.breaches[:0], c.wetted[:0]
}

// hashGround is one cell's term in the hash of a map. Terms add up, so a change costs two of them.
func hashGround(i terrain.Index, g Ground) uint64 {
	h := uint64(g.Altitude) | uint64(g.Original)<<8 | uint64(g.Cover)<<16 | uint64(g.Biome)<<20 |
		uint64(g.Fluid)<<22 | uint64(g.Marks)<<24 | uint64(g.Amount)<<28 | uint64(i+1)<<44
	// The finaliser of SplitMix64.
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}
