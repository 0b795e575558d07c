package rts

import "slices"

// look brings each team's knowledge up to date with what it sees.
func (m *Match) look() {
	if !m.stirred {
		return
	}
	m.openEyes()
	for t := range m.teams {
		team := &m.teams[t]
		for i := range team.sight.Outside(team.current) {
			team.learn(i)
		}
		m.dispelGhosts(team)
	}
	for _, e := range m.entities {
		if seenBy := m.witnesses(e); seenBy != e.seenBy {
			m.changeWitnesses(e, seenBy)
		}
	}
	m.stirred = false
}

// openEyes draws what each team sees: what its buildings do, which seldom changes, then its units.
func (m *Match) openEyes() {
	if m.rebuilt {
		m.openWindows()
	}
	for t := range m.teams {
		copy(m.teams[t].sight.Cells, m.teams[t].buildingSight.Cells)
	}
	for _, e := range m.entities {
		if e.isUnit() {
			m.teamOf(e).sight.Open(e.cell(), e.values.sight)
		}
	}
}

func (m *Match) openWindows() {
	for t := range m.teams {
		clear(m.teams[t].buildingSight.Cells)
	}
	for _, b := range m.entities {
		if b.isBuilding() && !b.planned {
			m.teamOf(b).buildingSight.Open(b.cell(), b.values.sight)
		}
	}
	m.rebuilt = false
}

// witnesses is the set of teams that see an entity.
func (m *Match) witnesses(e *entity) uint8 {
	seenBy := uint8(1) << e.team
	switch {
	case e.isUnit():
		i := m.board.Under(e.pos)
		for t := range m.teams {
			seenBy |= m.teams[t].sight.Bit(i) << (t & 7)
		}
	case e.planned:
	case e.values.shown:
		return 1<<len(m.teams) - 1
	default:
		for t := range m.teams {
			if t != int(e.team) && m.teams[t].sight.HasAny(e.footprint()) {
				seenBy |= 1 << t
			}
		}
	}
	return seenBy
}

// changeWitnesses names an entity at first sight, and remembers a building that leaves it.
func (m *Match) changeWitnesses(e *entity, seenBy uint8) {
	for t := range m.teams {
		switch team, sees := &m.teams[t], seenBy>>t&1 != 0; {
		case sees && e.handles[t] == 0:
			team.name(e)
		case !sees && team.sees(e) && e.isBuilding():
			team.ghosts = append(team.ghosts, ghost{e.handles[t], e.side, e.kind, e.corner, e.hp, e.maxHP, e.workLeft})
		}
	}
	e.seenBy = seenBy
}

// dispelGhosts forgets the buildings whose ground is in sight: they are seen again, or gone.
func (m *Match) dispelGhosts(t *team) {
	t.ghosts = slices.DeleteFunc(t.ghosts, func(g ghost) bool { return t.sight.HasAny(m.ghostFootprint(&g)) })
}
