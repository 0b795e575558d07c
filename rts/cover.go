package rts

import (
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// coverDepth is how far behind a rampart a unit is still covered, in cells.
const coverDepth = 3

// byFooting is what the ground that both parties stand on makes of a blow or an arrow.
func (m *Match) byFooting(e, target *entity, damage fixed.Num) fixed.Num {
	if m.wades(e) {
		damage = m.values.waderDeals.of(damage)
	}
	if m.wades(target) {
		damage = m.values.waderTakes.of(damage)
	}
	if e.weapon == MissileWeapon && target.isUnit() && m.isCovered(target, e.pos) {
		damage = m.values.rampartCover.of(damage)
	}
	return damage
}

func (m *Match) wades(e *entity) bool { return e.isUnit() && m.board.Wet(m.board.Under(e.pos)) }

// isCovered reports whether a rampart of a unit's team stands just before it, towards a shooter, and
// too high for it to climb.
func (m *Match) isCovered(e *entity, from fixed.Vec) bool {
	way := from.Sub(e.pos)
	distance, head := way.Length(), m.board.Altitude(m.board.Under(e.pos))+m.values.maps.MaxSlope
	for ahead := fixed.Half; ahead < min(distance, fixed.FromInt(coverDepth)+1); ahead += fixed.Half {
		g := m.board.Ground[m.board.Index(terrain.CellAt(e.pos.Add(way.Scale(ahead, distance))))]
		if int(g.Altitude) > head && m.teamOfRampart(g) == int(e.team) {
			return true
		}
	}
	return false
}
