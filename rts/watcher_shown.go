package rts

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// shownSet is the entities as a watcher last showed them. Each view is a round, which sees some.
type shownSet struct {
	entities []shownEntity
	// place is, by handle, an index in entities plus one.
	place []int32
	// round changes with each view, and seen counts the entities that this one has.
	round bool
	seen  int
	// listed holds, for each earthwork, the one task that shows its cells in this round.
	listed              []*task
	moves, health, acts rowWriter
}

type shownEntity struct {
	appearance, tasks digest
	id                Handle
	hp                int32
	act               act
	x, y              track
	unrest            uint8
	round             bool
}

// digest is a hash of some numbers, to detect a change without keeping a copy.
type digest uint64

func (d digest) with(item int32) digest {
	d = (d ^ digest(uint32(item)) + 1) * 0x9e3779b97f4a7c15
	return d ^ d>>32
}

// act is the part of an Entity that a row of View.Acts tells.
type act struct {
	doing    Activity
	load     Cover
	progress uint8
	facing   terrain.Index
}

func (s *shownSet) begin() { s.round, s.seen, s.listed = !s.round, 0, s.listed[:0] }

// see counts an entity in this round, and gives how it was last shown, which is blank for a new one.
func (s *shownSet) see(id Handle) *shownEntity {
	if int(id) >= len(s.place) || s.place[id] == 0 {
		s.add(id)
	}
	last := &s.entities[s.place[id]-1]
	last.round = s.round
	s.seen++
	return last
}

func (s *shownSet) add(id Handle) {
	if missing := int(id) + 1 - len(s.place); missing > 0 {
		s.place = append(s.place, make([]int32, missing)...)
	}
	s.entities = append(s.entities, shownEntity{id: id})
	s.place[id] = int32(len(s.entities))
}

// dropUnseen forgets the entities that this round has not seen, and lists them in gone.
func (s *shownSet) dropUnseen(gone []Handle) []Handle {
	for i := 0; len(s.entities) > s.seen; {
		if p := &s.entities[i]; p.round == s.round {
			i++
		} else {
			last := len(s.entities) - 1
			gone = append(gone, p.id)
			s.place[s.entities[last].id], s.place[p.id] = int32(i+1), 0
			*p, s.entities = s.entities[last], s.entities[:last]
		}
	}
	// Sorted, the view no longer depends on the order in which this watcher first saw them.
	slices.Sort(gone)
	return gone
}

// showState adds a row of Health and one of Acts, each if it changed.
func (w *watcher) showState(last *shownEntity, hp int32, now act) {
	if hp != last.hp {
		w.shown.health.add(last.id, hp)
	}
	if now != last.act {
		var facing Cell
		if now.facing != terrain.Nowhere {
			facing = w.match.board.Cell(now.facing).Sub(Cell{X: int(last.x.shown / Subcells), Y: int(last.y.shown / Subcells)})
		}
		w.shown.acts.add(last.id, int32(now.doing), int32(now.load), int32(now.progress), int32(facing.X), int32(facing.Y))
	}
	last.hp, last.act = hp, now
}
