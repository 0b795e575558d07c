package rts

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
	"github.com/rejeu/rejeu/rts/internal/zone"
)

// updateVision brings each team's knowledge up to date with what it sees.
func (m *Match) updateVision() {
	if m.displaced.isEmpty() && !m.anyEyeLost {
		return
	}
	m.moveEyes()
	for t := range m.teams {
		team := &m.teams[t]
		for _, i := range team.sight.Visited(team.current) {
			m.learn(team, i)
		}
		m.reviewSight(team)
		m.forgetBuildings(team)
		team.sight.Changed = zone.Set{}
	}
	for e := range m.each(m.resighted) {
		if seenBy := m.teamsSeeing(e); seenBy != e.seenBy {
			m.setSeenBy(e, seenBy)
		}
	}
	clear(m.displaced)
	clear(m.resighted)
	for t := range m.teams {
		m.chartNotedBuildings(&m.teams[t])
	}
}

// drawSight gives a restored match its eyes.
func (m *Match) drawSight() {
	m.skipKnownGround()
	m.moveEyes()
	for _, e := range m.entities {
		m.markSeenBy(e, m.teamsSeeing(e))
	}
	for t := range m.teams {
		m.noteMemories(&m.teams[t])
	}
}

// skipKnownGround spares the eyes of a new or restored match from reporting what their teams know already.
func (m *Match) skipKnownGround() {
	for t := range m.teams {
		m.teams[t].sight.Skip(m.teams[t].current)
	}
}

// moveEyes has sight and the markers catch up with this tick's moves, births and deaths.
func (m *Match) moveEyes() {
	for t := range m.teams {
		team := &m.teams[t]
		for _, eye := range team.lostEyes {
			team.sight.Close(eye)
		}
		team.lostEyes = team.lostEyes[:0]
	}
	m.anyEyeLost = false
	for e := range m.each(m.displaced) {
		if sight := &m.teamOf(e).sight; e.eye != 0 {
			sight.Move(e.eye, e.cell())
		} else if !e.planned {
			e.eye = sight.Open(e.cell(), e.values.sight)
		}
	}
	m.moveMarkers()
}

// reviewSight finds the enemies that may have come into a team's sight, or left it.
func (m *Match) reviewSight(t *team) {
	doubtful := m.doubtfulTo(t)
	if doubtful.isEmpty() {
		return
	}
	var wanted zone.Set
	for slot := range doubtful.all() {
		wanted.Add(m.markers[slot].cell())
	}
	t.sight.Draw(&wanted)
	for slot := range doubtful.all() {
		if k := &m.markers[slot]; k.class == buildingClass || t.sight.Sees(k.cell()) != (k.seenBy>>t.index&1 != 0) {
			m.resighted.add(int32(slot))
		}
	}
}

// doubtfulTo is the enemies of a team that have moved, or near which its sight has changed.
func (m *Match) doubtfulTo(t *team) slots {
	m.spareSet = append(m.spareSet[:0], m.displaced...)
	doubtful, own, changed := m.spareSet, m.byTeam[t.index], &t.sight.Changed
	if *changed != (zone.Set{}) {
		for at := 0; at*64 < len(m.markers); at++ {
			doubtful[at] |= markedIn(changed, m.markers[at*64:min(at*64+64, len(m.markers))])
		}
	}
	for at := range doubtful {
		doubtful[at] &^= own[at]
	}
	return doubtful
}

// markedIn has a bit for each of up to 64 markers that is in some zones.
func markedIn(zones *zone.Set, markers []marker) (word uint64) {
	for i := len(markers) - 1; i >= 0; i-- {
		word = word<<1 | uint64(oneIf(zones.Has(markers[i].cell())))
	}
	return word
}

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// teamsSeeing is the set of teams that see an entity.
func (m *Match) teamsSeeing(e *entity) uint8 {
	seenBy := uint8(1) << e.team
	switch {
	case e.isUnit():
		for t := range m.teams {
			if t != int(e.team) && m.teams[t].sight.Sees(e.cell()) {
				seenBy |= 1 << t
			}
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

func (m *Match) markSeenBy(e *entity, seenBy uint8) {
	e.seenBy, m.markers[e.slot].seenBy = seenBy, seenBy
	m.sighted.put(e.slot, e.isSighted())
}

// isSighted reports whether an enemy sees it.
func (e *entity) isSighted() bool { return e.seenBy&(e.seenBy-1) != 0 }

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
			team.remembered.Add(e.cell())
		}
	}
	m.markSeenBy(e, seenBy)
}

// forgetBuildings drops the remembered buildings whose ground is in sight again.
func (m *Match) forgetBuildings(t *team) {
	if len(t.memories) == 0 || !t.remembered.Meets(&t.sight.Changed) {
		return
	}
	count := len(t.memories)
	t.memories = slices.DeleteFunc(t.memories, func(lastSeen memory) bool {
		plot := m.memoryFootprint(&lastSeen)
		inSight := t.sight.Changed.Has(middleOf(plot)) && t.sight.HasAny(plot)
		if inSight {
			t.noteBuilding(plot)
		}
		return inSight
	})
	if len(t.memories) < count {
		m.noteMemories(t)
	}
}

func (m *Match) noteMemories(t *team) {
	t.remembered = zone.Set{}
	for i := range t.memories {
		t.remembered.Add(middleOf(m.memoryFootprint(&t.memories[i])))
	}
}

// middleOf is the cell that holds the centre of a building.
func middleOf(plot terrain.Rect) Cell {
	return Cell{X: (plot.Min.X + plot.Max.X + 1) / 2, Y: (plot.Min.Y + plot.Max.Y + 1) / 2}
}
