package rts

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// shownSet is the entities as a watcher last showed them.
type shownSet struct {
	entities []shownEntity
	// place is, by handle, an index in entities plus one.
	place []int32
	round uint32
	// listed holds, for each earthwork, the one task that shows its cells in this round.
	listed              []*task
	moves, health, acts rowWriter
}

type shownEntity struct {
	id         Handle
	round      uint32
	x, y, hp   int32
	act        act
	appearance appearance
	tasks      digest
}

// digest is a hash of a list, to detect a change without keeping a copy.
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

// appearance is the part of an Entity for which it is sent again, whole.
type appearance struct {
	side                      uint8
	kind                      Kind
	bucket                    Fluid
	sight                     uint8
	site, planned, remembered bool
	maxHP                     int32
	rally                     terrain.Index
	winsAt, readyAt           game.Tick
	queue                     digest
}

// show adds to a view how an entity differs from how it was last shown. own is the entity itself, if
// the viewer may know its orders.
func (w *watcher) show(view *View, now *shownEntity, own *entity) {
	shown := &w.shown
	if missing := int(now.id) + 1 - len(shown.place); missing > 0 {
		shown.place = append(shown.place, make([]int32, missing)...)
	}
	if shown.place[now.id] == 0 {
		shown.entities = append(shown.entities, shownEntity{id: now.id})
		shown.place[now.id] = int32(len(shown.entities))
	}
	last := &shown.entities[shown.place[now.id]-1]
	if now.appearance != last.appearance {
		view.Entities = append(view.Entities, w.publish(now, own))
	} else {
		w.showChanges(now, last)
		if now.tasks != last.tasks {
			assign(view, now.id, w.tasksOf(own))
		}
	}
	*last = *now
	last.round = shown.round
}

func (w *watcher) showChanges(now, last *shownEntity) {
	shown := &w.shown
	if now.x != last.x || now.y != last.y {
		shown.moves.add(now.id, now.x-last.x, now.y-last.y)
	}
	if now.hp != last.hp {
		shown.health.add(now.id, now.hp)
	}
	if a := now.act; a != last.act {
		var facing Cell
		if a.facing != terrain.Nowhere {
			facing = w.match.board.Cell(a.facing).Sub(Cell{X: int(now.x / Subcells), Y: int(now.y / Subcells)})
		}
		shown.acts.add(now.id, int32(a.doing), int32(a.load), int32(a.progress), int32(facing.X), int32(facing.Y))
	}
}

// assign tells of a unit's new tasks, together with a unit just before if they share them.
func assign(view *View, id Handle, tasks []Task) {
	const lookBack = 8
	for i := len(view.Assignments) - 1; i >= max(len(view.Assignments)-lookBack, 0); i-- {
		if shared := &view.Assignments[i]; slices.EqualFunc(shared.Tasks, tasks, sameTask) {
			shared.Units = append(shared.Units, id)
			return
		}
	}
	view.Assignments = append(view.Assignments, Assignment{[]Handle{id}, tasks})
}

func sameTask(a, b Task) bool {
	return a.Do == b.Do && a.To == b.To && a.Target == b.Target && slices.Equal(a.Cells, b.Cells)
}

func (w *watcher) publish(now *shownEntity, own *entity) Entity {
	l := &now.appearance
	shown := Entity{
		ID: now.id, Side: game.Side(l.side), Kind: l.kind, X: now.x, Y: now.y, HP: now.hp, MaxHP: l.maxHP,
		Doing: now.act.doing, Facing: w.cellOrNil(now.act.facing), Load: now.act.load, Bucket: l.bucket,
		Site: l.site, Planned: l.planned, Progress: int(now.act.progress), Remembered: l.remembered, WinsAt: l.winsAt,
		Sight: int(l.sight), ReadyAt: l.readyAt, Rally: w.cellOrNil(l.rally),
	}
	if own != nil {
		shown.Tasks, shown.Queue = w.tasksOf(own), append(shown.Queue, own.queue...)
	}
	return shown
}

func (w *watcher) cellOrNil(i terrain.Index) *Cell {
	if i == terrain.Nowhere {
		return nil
	}
	return new(w.match.board.Cell(i))
}
