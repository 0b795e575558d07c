package rts

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
	"github.com/rejeu/rejeu/rts/internal/vision"
	"github.com/rejeu/rejeu/rts/internal/zone"
)

// roster lets a phase find the few entities that it has work for, without touching the others. All of it is
// by slot, which is an entity's index in Match.entities, and none of it is state.
type roster struct {
	markers []marker
	// dueAt is the first tick in which a building may have something to pay out or deliver.
	dueAt []game.Tick
	// awake is those that each tick visits: see sleep.go.
	awake slots
	// displaced is those whose marker and eye may be out of date.
	displaced slots
	// sighted is those that an enemy sees, and resighted those for whom that is about to be worked out again.
	sighted, resighted slots
	byTeam             []slots
	// inLine is the soldiers who wait in line. Of those that are awake, some may have left.
	inLine slots
	units  slots
	// armedByPhase is those that may pick targets, by the phase of their looks.
	armedByPhase []slots
	// landmarks is the buildings that take loads or decide the match.
	landmarks slots
}

// marker is the little that a search needs of an entity, four to a line of the cache.
type marker struct {
	// pos is exact at the start of a tick, and after moveMarkers its cell is.
	pos          fixed.Vec
	radius       uint16
	team, seenBy uint8
	class        class
	rank         uint8
}

// halfFootprint is the most cells between the centre of a building and its wall.
const halfFootprint = vision.Margin

func (k *marker) cell() Cell { return terrain.CellAt(k.pos) }

func (k *marker) around(reach int) zone.Span {
	return zone.Around(k.pos.X.Floor(), k.pos.Y.Floor(), reach)
}

// enrol gives the next slot to an entity, which starts awake.
func (r *roster) enrol(e *entity) {
	k := marker{e.pos, uint16(e.radius), e.team, e.seenBy, e.class, uint8(e.rank())}
	e.slot = int32(len(r.markers))
	r.markers, r.dueAt = append(r.markers, k), append(r.dueAt, 0)
	if len(r.markers) > 64*len(r.awake) {
		for set := range r.sets {
			*set = append(*set, 0)
		}
	}
	r.awake.add(e.slot)
	r.displaced.add(e.slot)
	r.byTeam[e.team].add(e.slot)
	r.inLine.put(e.slot, e.isInLine())
	r.units.put(e.slot, e.isUnit())
	r.landmarks.put(e.slot, e.has(TakesLoads|KeepsSideIn|WinsByStanding))
	if e.weapon != NoWeapon && !e.has(Works) && uint(e.phase) < uint(len(r.armedByPhase)) {
		r.armedByPhase[e.phase].add(e.slot)
	}
}

func (m *Match) moveMarkers() {
	for e := range m.each(m.displaced) {
		m.markers[e.slot].pos = e.pos
	}
}

func (r *roster) sets(yield func(*slots) bool) {
	for _, set := range [...]*slots{&r.awake, &r.displaced, &r.sighted, &r.resighted, &r.inLine, &r.units, &r.landmarks} {
		if !yield(set) {
			return
		}
	}
	for _, group := range [...][]slots{r.armedByPhase, r.byTeam} {
		for i := range group {
			if !yield(&group[i]) {
				return
			}
		}
	}
}

// strikeOff closes the gaps left by some slots, which are in ascending order.
func (r *roster) strikeOff(gone []int32) {
	r.markers, r.dueAt = without(r.markers, gone), without(r.dueAt, gone)
	for set := range r.sets {
		for _, slot := range slices.Backward(gone) {
			set.closeGap(slot)
		}
	}
}

func without[T any](items []T, gone []int32) []T {
	kept := items[:gone[0]]
	for i, slot := range gone {
		end := len(items)
		if i+1 < len(gone) {
			end = int(gone[i+1])
		}
		kept = append(kept, items[slot+1:end]...)
	}
	return kept
}

// slots is a set of entities, one bit each.
type slots []uint64

func (s slots) has(slot int32) bool { return s[slot>>6]>>(slot&63)&1 != 0 }

func (s slots) add(slot int32) { s[slot>>6] |= 1 << (slot & 63) }

func (s slots) put(slot int32, in bool) {
	s[slot>>6] &^= 1 << (slot & 63)
	if in {
		s.add(slot)
	}
}

// closeGap drops a slot, and moves those after it down by one.
func (s slots) closeGap(slot int32) {
	at, below := int(slot>>6), uint64(1)<<(slot&63)-1
	s[at] = s[at]&below | s[at]>>1&^below
	for ; at+1 < len(s); at++ {
		s[at] |= s[at+1] << 63
		s[at+1] >>= 1
	}
}

func (s slots) isEmpty() bool {
	var all uint64
	for _, word := range s {
		all |= word
	}
	return all == 0
}

func (s slots) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for at, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(at*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// each yields the entities of a set, in order of birth. One that is added meanwhile may be left out.
func (m *Match) each(set slots) iter.Seq[*entity] {
	return func(yield func(*entity) bool) {
		for at, word := range set {
			for ; word != 0; word &= word - 1 {
				if !yield(m.entities[at*64+bits.TrailingZeros64(word)]) {
					return
				}
			}
		}
	}
}

// eachOfEither is each, for the union of two sets.
func (m *Match) eachOfEither(one, other slots) iter.Seq[*entity] {
	return func(yield func(*entity) bool) {
		for at, word := range one {
			for word |= other[at]; word != 0; word &= word - 1 {
				if !yield(m.entities[at*64+bits.TrailingZeros64(word)]) {
					return
				}
			}
		}
	}
}

// within yields, in order of birth, the entities of a class whose markers are in some zones.
func (m *Match) within(zones *zone.Set, wanted class) iter.Seq[*entity] {
	return func(yield func(*entity) bool) {
		for slot := range m.markers {
			if k := &m.markers[slot]; k.class == wanted && zones.Has(k.cell()) && !yield(m.entities[slot]) {
				return
			}
		}
	}
}
