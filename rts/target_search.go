package rts

import (
	"cmp"
	"math/bits"

	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
	"github.com/rejeu/rejeu/rts/internal/zone"
)

// targetSearch is one entity's look for a target.
type targetSearch struct {
	seeker *entity
	reach  fixed.Num
	// stationary limits it to what is in reach without a step.
	stationary bool

	// best is the best target so far. No other can be better beyond the squared distance of limit.
	best            *entity
	threat          int
	distance, limit int64
}

// bestTarget is nil if there is none.
func (m *Match) bestTarget(e *entity, targets *targetIndex, stationary bool) *entity {
	s := targetSearch{seeker: e, reach: cmp.Or(e.values.acquisition, m.values.acquisition), stationary: stationary, threat: harmless + 1}
	if stationary {
		s.reach = e.values.reach
	}
	s.limit = s.reach.Squared()
	for layers := targets.enemyLayers(e.team); layers != 0; layers &= layers - 1 {
		at := bits.TrailingZeros16(layers)
		m.searchLayer(&s, targets, &targets.layers[at], fixed.FromInt(at%2*halfFootprint))
	}
	return s.best
}

// searchLayer weighs the entities of a layer, which reach up to a margin from their centres. The seeker's own square
// comes first: in a melee, a target there is nearer than most other squares.
func (m *Match) searchLayer(s *targetSearch, targets *targetIndex, l *layer, margin fixed.Num) {
	from, corner := s.seeker.pos, fixed.Vec{X: s.reach + margin, Y: s.reach + margin}
	area := terrain.Rect{Min: terrain.CellAt(from.Sub(corner)), Max: terrain.CellAt(from.Add(corner))}
	if !l.zones.HasAny(zone.Over(area)) {
		return
	}
	here := Cell{X: from.X.Floor() >> squareShift, Y: from.Y.Floor() >> squareShift}
	m.searchSquare(s, targets, l.first[here.Y][here.X])
	for y := max(area.Min.Y, 0) >> squareShift; y <= min(area.Max.Y>>squareShift, squaresAcross-1); y++ {
		for x := max(area.Min.X, 0) >> squareShift; x <= min(area.Max.X>>squareShift, squaresAcross-1); x++ {
			if first := l.first[y][x]; first != 0 && (Cell{X: x, Y: y}) != here && gapToSquare(from, x, y, margin) <= s.limit {
				m.searchSquare(s, targets, first)
			}
		}
	}
}

func gapToSquare(from fixed.Vec, x, y int, margin fixed.Num) int64 {
	const side = fixed.One << squareShift
	low, width := fixed.Vec{X: fixed.Num(x)*side - margin, Y: fixed.Num(y)*side - margin}, side+2*margin
	return fixed.Vec{X: max(low.X-from.X, from.X-low.X-width, 0), Y: max(low.Y-from.Y, from.Y-low.Y-width, 0)}.Squared()
}

// searchSquare passes over most candidates by their markers alone.
func (m *Match) searchSquare(s *targetSearch, targets *targetIndex, first uint16) {
	e := s.seeker
	for link := first; link != 0; link = targets.next[link] {
		k := &m.markers[link-1]
		mayBeBetter := k.class == buildingClass || k.pos.Sub(e.pos).Squared() <= s.limit && e.threatOfRank(int(k.rank)) <= s.threat
		if mayBeBetter && k.seenBy>>e.team&1 != 0 {
			m.weigh(s, m.entities[link-1])
		}
	}
}

func (m *Match) weigh(s *targetSearch, other *entity) {
	e := s.seeker
	distance, threat := other.nearestTo(e.pos).Sub(e.pos).Squared(), e.threatOf(other)
	tooNear := distance < e.values.minReach.Squared()
	if distance > s.reach.Squared() || threat > s.threat || tooNear && other.isUnit() {
		return
	}
	if tooNear {
		// A building stays put, so it is worth backing away from once there is nothing else.
		distance += s.reach.Squared()
	}
	distance += m.reluctance(e, other)
	if threat == s.threat && (distance > s.distance || distance == s.distance && !m.winsTie(other.side, s.best.side, other.id < s.best.id)) {
		return
	}
	if m.inReach(e, other, other.pos, 0) || !s.stationary && m.canGetAt(e, other) {
		s.best, s.threat, s.distance = other, threat, distance
		if threat == armed {
			s.limit = min(s.limit, distance)
		}
	}
}

func (m *Match) canGetAt(e, target *entity) bool {
	goal := m.weaponGoal(e, target, target.pos)
	return m.boardOf(e).Reaches(e.cell(), &goal) && !m.isWalledOff(e, target)
}
