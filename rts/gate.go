package rts

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// A gate is a deck at the original altitude of its cells, over a moat or through a rampart. It
// undoes earthworks and nothing else, so it crosses no natural cliff.

// decks holds the cells under gates, and whether each can be walked on.
type decks map[terrain.Index]bool

// footing is what a cell offers a walker, given its ground and whether a building stands on it.
func (d decks) footing(i terrain.Index, g Ground, built bool) path.Footing {
	ground := path.FootingOf(g.Altitude, g.Fluid)
	if !built {
		return ground
	}
	switch open, isDeck := d[i]; {
	case open:
		return path.FootingOf(g.Original, Dry)
	case isDeck:
		return path.FootingOf(g.Original, Dry).BuiltOn()
	}
	return ground.BuiltOn()
}

// layDeck records a gate on the match's board, which has it open once finished. The boards of the
// other teams keep their units out.
func (m *Match) layDeck(gate *entity) {
	for _, i := range m.board.Within(gate.footprint()) {
		m.decks[i] = gate.isFinished()
		if m.board.Ground[i].Dug() > 0 {
			m.board.Bridged[i] = true
		}
	}
}

// removeDeck clears away a gate whose plot has been freed. A finished one falls into its moat, or brings
// down its rampart, which bursts if it is a dam. That leaves a way through for all.
func (m *Match) removeDeck(gate *entity) {
	breaker := gate.side
	if gate.lastHitAt == m.tick {
		breaker = gate.lastHitBy
	}
	for _, i := range m.board.Within(gate.footprint()) {
		delete(m.decks, i)
		delete(m.board.Bridged, i)
		if g := m.board.Ground[i]; gate.isFinished() && g.Dug() > 0 {
			g.Altitude = g.Original
			m.setGround(i, g.Dried())
		}
		for gate.isFinished() && m.board.Ground[i].Raised() > 0 {
			m.lower(i, breaker)
		}
	}
}

// underDeck is some ground as the plot of a gate must be judged: a moat is neither wet nor steep.
func underDeck(ground func(terrain.Index) Ground) func(terrain.Index) Ground {
	return func(i terrain.Index) Ground {
		g := ground(i)
		if g.Dug() > 0 {
			g.Fluid = Dry
		}
		g.Altitude = g.Original
		return g
	}
}

// checkEarthwork checks that a gate would stand on a stretch of earthwork, all of it the team's own.
func (m *Match) checkEarthwork(t *team, ground func(terrain.Index) Ground, plot terrain.Rect) error {
	cells := 0
	for _, i := range m.board.Within(plot) {
		if g := ground(i); g.Altitude == g.Original {
			continue
		}
		if _, own := slices.BinarySearch(t.earthworks, i); !own {
			return errForeignEarthwork
		}
		cells++
	}
	if cells <= plot.Max.X-plot.Min.X {
		return errNoEarthwork
	}
	return nil
}

// checkGateSpacing keeps gates from making a wall that only the enemy has to go round.
func (m *Match) checkGateSpacing(t *team, kind Kind, plot terrain.Rect) error {
	around := plot.Grow(m.values.kinds[kind].spacing)
	if slices.ContainsFunc(m.entities, func(e *entity) bool {
		return e.has(Spans) && e.team == t.index && e.footprint().Overlaps(around)
	}) {
		return errGateTooNear
	}
	return nil
}

// claimEarth is called before a worker digs or raises a cell. The cell becomes its team's if it is
// still at its original altitude, so deepening an enemy's moat does not win it.
func (m *Match) claimEarth(e *entity, i terrain.Index) {
	t, g := m.teamOf(e), m.board.Ground[i]
	at, own := slices.BinarySearch(t.earthworks, i)
	if m.values.edition.has(gates) && !own && g.Altitude == g.Original {
		t.earthworks = slices.Insert(t.earthworks, at, i)
	}
}

// forgetLevelledEarth gives up a cell that is seen back at its original altitude.
func (t *team) forgetLevelledEarth(i terrain.Index) {
	if at, own := slices.BinarySearch(t.earthworks, i); own && t.truth[i].Altitude == t.truth[i].Original {
		t.earthworks = slices.Delete(t.earthworks, at, at+1)
	}
}

// shareSceneEarthworks gives a scene's ramparts to their builders' teams, and its moats to every team.
func (m *Match) shareSceneEarthworks() {
	if !m.values.edition.has(gates) {
		return
	}
	for i, g := range m.board.Ground {
		for n := range m.teams {
			if t := &m.teams[n]; g.Dug() > 0 || g.Raised() > 0 && m.sides[g.Builder()].team == t.index {
				t.earthworks = append(t.earthworks, terrain.Index(i))
			}
		}
	}
}
