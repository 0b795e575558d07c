package rts

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
)

func (m *Match) hasOrQueues(owner game.Side, research Kind) bool {
	return m.sides[owner].researched[research] || slices.ContainsFunc(m.entities, func(e *entity) bool {
		return e.side == owner && slices.Contains(e.queue, research)
	})
}

// hpResearch is the research that raises a kind's HP, and by how much.
func (m *Match) hpResearch(kind Kind) (Kind, factor) {
	if kind.IsUnit() {
		return Plating, m.values.kinds[Plating].effect
	}
	return Masonry, m.values.kinds[Masonry].effect
}

func (m *Match) fullHP(s *side, kind Kind) fixed.Num {
	if research, gain := m.hpResearch(kind); s.researched[research] {
		return gain.of(m.values.kinds[kind].hp)
	}
	return m.values.kinds[kind].hp
}

// completeResearch also raises the HP of what the side already has.
func (m *Match) completeResearch(owner game.Side, discovered Kind) {
	m.sides[owner].researched[discovered] = true
	for _, e := range m.entities {
		if research, gain := m.hpResearch(e.kind); e.side == owner && research == discovered {
			e.hp, e.maxHP = gain.of(e.hp), gain.of(e.maxHP)
		}
	}
}
