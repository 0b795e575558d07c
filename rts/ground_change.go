package rts

import (
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// groundChanges gathers, over one tick, the changes that may bear on routes.
type groundChanges struct {
	// touched is where walking has changed in any way; breaches, where a way has opened.
	touched, breaches []terrain.Rect
	bounds            terrain.Rect
}

// setGround is the one way to change a cell.
func (m *Match) setGround(i terrain.Index, g Ground) {
	old := m.board.Ground[i]
	m.board.Ground[i] = g
	m.groundHash += hashGround(i, g) - hashGround(i, old)
	if g.Altitude != old.Altitude || g.Fluid != old.Fluid {
		m.reshape(terrain.Square(m.board.Cell(i), 1))
	}
	if g.Altitude != old.Altitude || g.Fluid != old.Fluid || g.Cover != old.Cover {
		m.flow.Notice(i)
	}
	for t := range m.teams {
		team := &m.teams[t]
		team.keepLastSeen(i, old)
		if team.sight.Has(i) {
			team.learn(i)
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

// setBuilt blocks or frees the ground under a building.
func (m *Match) setBuilt(footprint terrain.Rect, built bool) {
	m.markBuilt(footprint, built)
	m.reshape(footprint)
}

func (m *Match) markBuilt(footprint terrain.Rect, built bool) {
	for _, i := range m.board.Within(footprint) {
		m.board.Built[i] = built
		m.flow.Notice(i)
	}
	m.sightStale, m.buildingSightStale = true, true
}

func (m *Match) reshape(area terrain.Rect) {
	c := &m.changes
	if len(c.touched) == 0 {
		c.bounds = area
	}
	c.touched, c.bounds = append(c.touched, area), c.bounds.With(area.Min).With(area.Max)
	if breached := m.board.Update(area); breached {
		c.breaches = append(c.breaches, area)
	}
}

func (c *groundChanges) reset() { c.touched, c.breaches = c.touched[:0], c.breaches[:0] }

// hashGround is one cell's term in the hash of a map. Terms add up, so a change costs two of them.
func hashGround(i terrain.Index, g Ground) uint64 {
	h := uint64(g.Altitude) | uint64(g.Original)<<8 | uint64(g.Cover)<<16 | uint64(g.Biome)<<20 |
		uint64(g.Fluid)<<22 | uint64(g.Marks)<<24 | uint64(g.Amount)<<28 | uint64(i+1)<<44
	// The finaliser of SplitMix64.
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}
