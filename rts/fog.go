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
		if team.sight.Changed != (zone.Set{}) {
			m.reviewSight(team)
			m.forgetBuildings(team)
			team.sight.Changed = zone.Set{}
		}
	}
	for e := range m.each(m.displaced) {
		if seenBy := m.teamsSeeing(e); seenBy != e.seenBy {
			m.setSeenBy(e, seenBy)
		}
	}
	clear(m.displaced)
	for t := range m.teams {
		m.chartNotedBuildings(&m.teams[t])
	}
}

// drawSight gives a restored match its eyes.
func (m *Match) drawSight() {
	m.moveEyes()
	for _, e := range m.entities {
		m.markSeenBy(e, m.teamsSeeing(e))
	}
	for t := range m.teams {
		m.noteMemories(&m.teams[t])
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

// reviewSight adds to the displaced the enemies that may have come into a team's sight, or left it, without moving.
func (m *Match) reviewSight(t *team) {
	// Every slot is written and only the wanted are counted, since that branch cannot be predicted.
	m.spareSlots = slices.Grow(m.spareSlots[:0], len(m.markers))
	doubtful, count := m.spareSlots[:len(m.markers)], 0
	markers, changed, team := m.markers, &t.sight.Changed, t.index
	for slot := range markers {
		doubtful[count] = int32(slot)
		count += oneIf(changed.Has(markers[slot].cell())) & oneIf(markers[slot].team != team)
	}
	if count == 0 {
		return
	}
	var wanted zone.Set
	for _, slot := range doubtful[:count] {
		wanted.Add(m.markers[slot].cell())
	}
	t.sight.Draw(&wanted)
	for _, slot := range doubtful[:count] {
		if k := &m.markers[slot]; k.class == buildingClass || t.sight.Sees(k.cell()) != (k.seenBy>>t.index&1 != 0) {
			m.displaced.add(slot)
		}
	}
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
	if !t.remembered.Meets(&t.sight.Changed) {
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
