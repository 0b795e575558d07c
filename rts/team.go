package rts

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
	"github.com/rejeu/rejeu/rts/internal/vision"
	"github.com/rejeu/rejeu/rts/internal/zone"
)

// team is what some allied sides know.
type team struct {
	index uint8
	knowledge
	chart
	// named is by handle, and nil for the dead. There is no handle 0.
	named []*entity
	// memories are the enemy buildings that are out of sight, in the order that they left it.
	memories []memory
	// earthworks is the cells that it dug or raised first and has not seen level since, in ascending order.
	earthworks []terrain.Index
	// spent is the deposits that it has just seen run out, oldest first.
	spent []spentDeposit

	// sight is as of the end of the last tick, and so still has the lostEyes of this tick's dead.
	sight    vision.Sight
	lostEyes []vision.Eye
	// remembered is the zones of its memories.
	remembered zone.Set
	changeLog  *changeLog
}

// memory is a building as last seen. The building may have fallen since.
type memory struct {
	handle    Handle
	side      game.Side
	kind      Kind
	corner    Cell
	hp, maxHP fixed.Num
	workLeft  game.Tick
}

func (t *team) name(e *entity) {
	e.handles[t.index] = Handle(len(t.named))
	t.named = append(t.named, e)
}

func (t *team) sees(e *entity) bool { return e.seenBy>>t.index&1 != 0 }

// inSight finds an entity that is the team's own or in its sight, or gives nil.
func (t *team) inSight(h Handle) *entity {
	if h > 0 && int(h) < len(t.named) && t.named[h] != nil && t.sees(t.named[h]) {
		return t.named[h]
	}
	return nil
}

func (t *team) memory(h Handle) *memory {
	if at := slices.IndexFunc(t.memories, func(lastSeen memory) bool { return lastSeen.handle == h }); at >= 0 {
		return &t.memories[at]
	}
	return nil
}

func (m *Match) teamOf(e *entity) *team { return &m.teams[e.team] }

func (m *Match) memoryFootprint(lastSeen *memory) terrain.Rect {
	return terrain.Square(lastSeen.corner, m.values.kinds[lastSeen.kind].footprint)
}

// knownFootprints lists the ground that a team knows to be taken by buildings.
func (m *Match) knownFootprints(t *team, near terrain.Rect, withPlanned bool) (footprints []terrain.Rect) {
	for _, e := range m.entities {
		if e.isBuilding() && t.sees(e) && (withPlanned || !e.planned) && e.footprint().Overlaps(near) {
			footprints = append(footprints, e.footprint())
		}
	}
	for i := range t.memories {
		if footprint := m.memoryFootprint(&t.memories[i]); footprint.Overlaps(near) {
			footprints = append(footprints, footprint)
		}
	}
	return footprints
}
