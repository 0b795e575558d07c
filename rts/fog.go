package rts

import "slices"

// updateVision brings each team's knowledge up to date with what it sees.
func (m *Match) updateVision() {
	if !m.sightStale {
		return
	}
	m.drawSight()
	for t := range m.teams {
		team := &m.teams[t]
		for i := range team.sight.Outside(team.current) {
			m.learn(team, i)
		}
		m.forgetBuildings(team)
	}
	for _, e := range m.entities {
		if seenBy := m.teamsSeeing(e); seenBy != e.seenBy {
			m.setSeenBy(e, seenBy)
		}
	}
	for t := range m.teams {
		m.chartNotedBuildings(&m.teams[t])
	}
	m.sightStale = false
}

// drawSight draws each team's sight: a copy of its buildings', which seldom changes, plus its units'.
func (m *Match) drawSight() {
	if m.buildingSightStale {
		m.drawBuildingSight()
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

func (m *Match) drawBuildingSight() {
	for t := range m.teams {
		clear(m.teams[t].buildingSight.Cells)
	}
	for _, b := range m.entities {
		if b.isBuilding() && !b.planned {
			m.teamOf(b).buildingSight.Open(b.cell(), b.values.sight)
		}
	}
	m.buildingSightStale = false
}

// teamsSeeing is the set of teams that see an entity.
func (m *Match) teamsSeeing(e *entity) uint8 {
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

// setSeenBy gives an entity a handle at first sight, and remembers a building that goes out of sight.
func (m *Match) setSeenBy(e *entity, seenBy uint8) {
	for t := range m.teams {
		team, sees := &m.teams[t], seenBy>>t&1 != 0
		if sees && !team.sees(e) && e.isBuilding() {
			team.noteBuilding(e.footprint())
		}
		switch {
		case sees && e.handles[t] == 0:
			team.name(e)
		case !sees && team.sees(e) && e.isBuilding():
			team.memories = append(team.memories, memory{e.handles[t], e.side, e.kind, e.corner, e.hp, e.maxHP, e.workLeft})
		}
	}
	e.seenBy = seenBy
}

// forgetBuildings drops the remembered buildings whose ground is in sight again.
func (m *Match) forgetBuildings(t *team) {
	t.memories = slices.DeleteFunc(t.memories, func(lastSeen memory) bool {
		plot := m.memoryFootprint(&lastSeen)
		inSight := t.sight.HasAny(plot)
		if inSight {
			t.noteBuilding(plot)
		}
		return inSight
	})
}
