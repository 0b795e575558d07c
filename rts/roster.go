package rts

import (
	"iter"
	"math/bits"

	"github.com/rejeu/rejeu/game"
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
	// sighted is those that an enemy sees.
	sighted slots
	// inLine holds at least the soldiers who wait in line.
	inLine slots
	units  slots
	// landmarks is the buildings that take loads or decide the match.
	landmarks slots
}

// marker is an entity in eight bytes. Its cell is out of date if the entity has been displaced since moveMarkers.
type marker struct {
	x, y         int16
	team, seenBy uint8
	// phase is that of its looks for a target, or noPhase.
	phase uint8
	class class
}

const noPhase = 0xff

func (k marker) cell() Cell { return Cell{X: int(k.x), Y: int(k.y)} }

func (k *marker) moveTo(c Cell) { k.x, k.y = int16(c.X), int16(c.Y) }

func (k marker) around(reach int) zone.Span { return zone.Around(int(k.x), int(k.y), reach) }

// enrol gives the next slot to an entity, which starts awake.
func (r *roster) enrol(e *entity) {
	e.slot = int32(len(r.markers))
	cell, phase := e.cell(), uint8(noPhase)
	if e.weapon != NoWeapon && !e.has(Works) {
		phase = uint8(e.phase)
	}
	r.markers = append(r.markers, marker{int16(cell.X), int16(cell.Y), e.team, e.seenBy, phase, e.class})
	r.dueAt = append(r.dueAt, 0)
	for _, set := range r.sets() {
		if int(e.slot)/64 == len(*set) {
			*set = append(*set, 0)
		}
	}
	r.awake.add(e.slot)
	r.displaced.add(e.slot)
	r.inLine.put(e.slot, e.isInLine())
	r.units.put(e.slot, e.isUnit())
	r.landmarks.put(e.slot, e.has(TakesLoads|KeepsSideIn|WinsByStanding))
}

func (m *Match) moveMarkers() {
	for e := range m.each(m.displaced) {
		m.markers[e.slot].moveTo(e.cell())
	}
}

func (r *roster) sets() [6]*slots {
	return [...]*slots{&r.awake, &r.displaced, &r.sighted, &r.inLine, &r.units, &r.landmarks}
}

// renumber moves an entity to an earlier slot, whose holder has gone.
func (r *roster) renumber(e *entity, to int32) {
	r.markers[to], r.dueAt[to] = r.markers[e.slot], r.dueAt[e.slot]
	for _, set := range r.sets() {
		set.put(to, set.has(e.slot))
	}
	e.slot = to
}

// truncate drops the slots from one on.
func (r *roster) truncate(from int) {
	for _, set := range r.sets() {
		for slot := from; slot < len(r.markers); slot++ {
			set.put(int32(slot), false)
		}
	}
	r.markers, r.dueAt = r.markers[:from], r.dueAt[:from]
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
		for slot, k := range m.markers {
			if zones.Has(k.cell()) && k.class == wanted && !yield(m.entities[slot]) {
				return
			}
		}
	}
}
