package rts

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// isRampartWork reports whether a verb would add a level above the original altitude. Under it, raising is filling.
func isRampartWork(verb Verb, g Ground) bool { return verb == Raise && g.Altitude >= g.Original }

func (v *values) rampartCost() amounts { return amounts{stone: v.raiseStone} }

// enemyMargins lists the ground around the enemy buildings that a team knows of, near an area.
func (m *Match) enemyMargins(t *team, near terrain.Rect) (margins []terrain.Rect) {
	add := func(footprint terrain.Rect) {
		if margin := footprint.Grow(m.values.enemyMargin); margin.Overlaps(near) {
			margins = append(margins, margin)
		}
	}
	for _, e := range m.entities {
		if e.team != t.index && e.isBuilding() && t.sees(e) {
			add(e.footprint())
		}
	}
	for i := range t.memories {
		add(m.memoryFootprint(&t.memories[i]))
	}
	return margins
}

func anyHolds(areas []terrain.Rect, cell Cell) bool {
	return slices.ContainsFunc(areas, func(r terrain.Rect) bool { return r.Holds(cell) })
}

// mayRaise reports whether a worker's team may have a rampart on a cell.
func (m *Match) mayRaise(e *entity, i terrain.Index) bool {
	return len(m.enemyMargins(m.teamOf(e), terrain.Square(m.board.Cell(i), 1))) == 0
}

// gathersStone reports whether a side has stone coming, which makes a rampart worth waiting for.
func (m *Match) gathersStone(side game.Side) bool {
	return slices.ContainsFunc(m.entities, func(e *entity) bool {
		return e.side == side && e.does(Harvest) && e.tasks[0].yield == stone
	})
}

// teamOfRampart is -1 on any other ground.
func (m *Match) teamOfRampart(g Ground) int {
	if g.Raised() == 0 || g.Builder() >= len(m.sides) {
		return -1
	}
	return int(m.sides[g.Builder()].team)
}

// touchesEnemyRampart reports whether a team knows of another's rampart on a cell or around it.
func (m *Match) touchesEnemyRampart(t *team, i terrain.Index) bool {
	for _, near := range m.board.Within(terrain.Square(m.board.Cell(i), 1).Grow(1)) {
		if team := m.teamOfRampart(t.known(near)); team >= 0 && team != int(t.index) {
			return true
		}
	}
	return false
}

// batterAround wears the ramparts near where a stone lands: fully at the centre, and by half at the rim.
// Those of the thrower's team wear only under a stone that was aimed at them.
func (m *Match) batterAround(at fixed.Vec, radius, damage fixed.Num, by game.Side) {
	for cell, i := range m.board.Within(terrain.Square(terrain.CellAt(at), 1).Grow(radius.Ceil())) {
		gap, own := terrain.Centre(cell).Sub(at).Length(), m.teamOfRampart(m.board.Ground[i]) == int(m.sides[by].team)
		if gap == 0 || gap <= radius && !own {
			m.batterGround(i, damage-fixed.Num(int64(damage)*int64(gap)/int64(2*radius)), by)
		}
	}
}

// batterGround wears down a rampart, by one level at most.
func (m *Match) batterGround(i terrain.Index, damage fixed.Num, by game.Side) {
	g := m.board.Ground[i]
	if g.Raised() == 0 || m.board.Built[i] {
		return
	}
	wear := g.Wear() + damage.Ceil()
	if wear < m.values.rampartHP {
		m.setGround(i, g.Worn(wear))
		return
	}
	m.lower(i, by)
	if g = m.board.Ground[i]; g.Raised() > 0 {
		m.setGround(i, g.Worn(min(wear-m.values.rampartHP, m.values.rampartHP-1)))
	}
}

// lower takes a level off a cell. A dam bursts instead.
func (m *Match) lower(i terrain.Index, by game.Side) {
	if behind := m.values.reservoirBehind(m.board.Grid, i); behind != nil {
		m.burst(i, behind, by)
		return
	}
	m.setGround(i, m.board.Ground[i].Lower())
}

// belowDam is the places around a rampart that is being dug which the fluid beside it could cover, as
// far as a team knows.
func (m *Match) belowDam(t *team, job *task) (places path.Around) {
	if job.do != Dig || t.known(job.at).Raised() == 0 {
		return 0
	}
	level, dam := -1, m.board.Cell(job.at)
	for side := range m.board.Sides(job.at) {
		if g := t.known(side); g.Standing() {
			level = max(level, int(terrain.Surface(g)))
		}
	}
	for cell, i := range m.board.Within(terrain.Square(dam, 1).Grow(1)) {
		if level >= 0 && (i == job.at || int(t.known(i).Altitude) <= level) {
			places = places.With(cell.Sub(dam))
		}
	}
	return places
}
