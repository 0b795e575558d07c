package rts

import (
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// byFooting is what the ground that both parties stand on makes of a blow or an arrow.
func (m *Match) byFooting(e, target *entity, damage fixed.Num) fixed.Num {
	if e.isUnit() && m.isPoorFooting(e.team, e.pos) {
		damage = m.values.waderDeals.of(damage)
	}
	return m.byTargetsFooting(e.weapon, e.pos, target, damage)
}

// byTargetsFooting is what the ground around a target makes of damage that comes from a position.
func (m *Match) byTargetsFooting(weapon Weapon, from fixed.Vec, target *entity, damage fixed.Num) fixed.Num {
	if target.isUnit() && m.isPoorFooting(target.team, target.pos) {
		damage = m.values.waderTakes.of(damage)
	}
	if weapon != HandWeapon && target.isUnit() && m.isCovered(target, from) {
		damage = m.values.rampartCover.of(damage)
	}
	return damage
}

func (m *Match) wades(e *entity) bool { return e.isUnit() && m.board.Wet(m.board.Under(e.pos)) }

// isPoorFooting reports whether a team's units fight badly at a position, for the water there.
func (m *Match) isPoorFooting(team uint8, at fixed.Vec) bool {
	return m.board.Wet(m.board.Under(at)) && !m.isOnHomeGround(team, at)
}

// isOnHomeGround reports whether a position is in range of a town hall on a start of a team, and no other team's is as near.
// Without this, a town's own streets and ditches would hurt its defenders as much as its attackers. Other town halls
// do not count, since an attacker could build one beside a marsh.
func (m *Match) isOnHomeGround(team uint8, at fixed.Vec) bool {
	own := m.values.homeGround.Squared()
	others := own
	for hall := range m.each(m.landmarks) {
		if !hall.has(KeepsSideIn) || hall.cell() != m.sides[hall.side].home {
			continue
		}
		if squared := hall.pos.Sub(at).Squared(); hall.team == team {
			own = min(own, squared)
		} else {
			others = min(others, squared)
		}
	}
	return own < others
}

// isCovered reports whether a rampart of a unit's team stands a little way before it, towards a shooter, and
// too high for it to climb.
func (m *Match) isCovered(e *entity, from fixed.Vec) bool {
	way := from.Sub(e.pos)
	distance, head := way.Length(), m.board.Altitude(m.board.Under(e.pos))+m.values.maps.MaxSlope
	for ahead := fixed.Half; ahead < min(distance, m.values.coverDepth+fixed.One); ahead += fixed.Half {
		g := m.board.Ground[m.board.Index(terrain.CellAt(e.pos.Add(way.Scale(ahead, distance))))]
		if int(g.Altitude) > head && m.teamOfRampart(g) == int(e.team) {
			return true
		}
	}
	return false
}

// isWalledOff reports whether a soldier would have to go out past its team's wall to strike a target.
// Defenders who did so by themselves would file out one by one.
func (m *Match) isWalledOff(e, target *entity) bool {
	t := m.teamOf(e)
	if len(t.earthworks) == 0 {
		return false
	}
	way := target.nearestTo(e.pos).Sub(e.pos)
	distance := way.Length()
	for ahead := fixed.Half; ahead < distance && (e.strikesByHand() || ahead < distance-e.values.reach+fixed.Half); ahead += fixed.Half {
		if cell := terrain.CellAt(e.pos.Add(way.Scale(ahead, distance))); m.isOwnBarrier(t, m.board.Index(cell)) {
			return m.isPartOfWall(t, cell)
		}
	}
	return false
}

// isOwnBarrier reports whether a team knows a cell to be its rampart, too high to climb or under its gate.
func (m *Match) isOwnBarrier(t *team, i terrain.Index) bool {
	g := t.known(i)
	return m.teamOfRampart(g) == int(t.index) && (g.Raised() > m.values.maps.MaxSlope || m.decks[i])
}

// isPartOfWall tells a wall from a short stretch or an open end, which is quickly walked round.
func (m *Match) isPartOfWall(t *team, cell Cell) bool {
	const reach, least = 4, 8
	count := 0
	for _, i := range m.board.Within(terrain.Square(cell, 1).Grow(reach)) {
		if m.isOwnBarrier(t, i) {
			count++
		}
	}
	return count >= least
}
