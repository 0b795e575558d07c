package rts

import "github.com/rejeu/rejeu/rts/internal/terrain"

// changeLog is what happened lately for one team, or for everyone. It is kept only once someone
// watches, and is no part of the state.
type changeLog struct {
	ground backlog[terrain.Index]
	blows  backlog[[2]Handle]
	events backlog[Event]
}

// backlogLength is the fewest items that a backlog keeps.
const backlogLength = 4096

// backlog keeps the latest items of a list. Each reader keeps its own place in it.
type backlog[T any] struct {
	items   []T
	dropped int64
}

func (b *backlog[T]) add(item T) {
	if len(b.items) == 2*backlogLength {
		b.items = append(b.items[:0], b.items[backlogLength:]...)
		b.dropped += backlogLength
	}
	b.items = append(b.items, item)
}

// since gives the items from a reader's place on, and moves it to the end. whole is false if some
// have been dropped.
func (b *backlog[T]) since(place *int64) (items []T, whole bool) {
	items, whole = b.items[max(*place-b.dropped, 0):], *place >= b.dropped
	*place = b.dropped + int64(len(b.items))
	return items, whole
}

// announce tells a set of teams of an event about an entity.
func (m *Match) announce(e *entity, teams uint8, event Event) {
	event.Side, event.At = e.side, e.cell()
	for t := range m.teams {
		if log := m.teams[t].changeLog; log != nil && teams>>t&1 != 0 {
			event.ID = e.handles[t]
			log.events.add(event)
		}
	}
	if m.everyone != nil {
		event.ID = e.id
		m.everyone.events.add(event)
	}
}

func (m *Match) announceBlow(from, to *entity) {
	for i := range m.teams {
		t := &m.teams[i]
		if t.changeLog == nil {
			continue
		}
		var blow [2]Handle
		for role, e := range [2]*entity{from, to} {
			if t.sees(e) {
				blow[role] = e.handles[i]
			}
		}
		if blow != [2]Handle{} {
			t.changeLog.blows.add(blow)
		}
	}
	if m.everyone != nil {
		m.everyone.blows.add([2]Handle{from.id, to.id})
	}
}
