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
	g := &w.shown
	if missing := int(now.id) + 1 - len(g.place); missing > 0 {
		g.place = append(g.place, make([]int32, missing)...)
	}
	if g.place[now.id] == 0 {
		g.entities = append(g.entities, shownEntity{id: now.id})
		g.place[now.id] = int32(len(g.entities))
	}
	last := &g.entities[g.place[now.id]-1]
	if now.appearance != last.appearance {
		view.Entities = append(view.Entities, w.publish(now, own))
	} else {
		w.showChanges(now, last)
		if now.tasks != last.tasks {
			assign(view, now.id, w.tasksOf(own))
		}
	}
	*last = *now
	last.round = g.round
}

func (w *watcher) showChanges(now, last *shownEntity) {
	g := &w.shown
	if now.x != last.x || now.y != last.y {
		g.moves.add(now.id, now.x-last.x, now.y-last.y)
	}
	if now.hp != last.hp {
		g.health.add(now.id, now.hp)
	}
	if a := now.act; a != last.act {
		var facing Cell
		if a.facing != terrain.Nowhere {
			facing = w.match.board.Cell(a.facing).Sub(Cell{X: int(now.x / Subcells), Y: int(now.y / Subcells)})
		}
		g.acts.add(now.id, int32(a.doing), int32(a.load), int32(a.progress), int32(facing.X), int32(facing.Y))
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

func (w *watcher) publish(p *shownEntity, own *entity) Entity {
	l := &p.appearance
	shown := Entity{
		ID: p.id, Side: game.Side(l.side), Kind: l.kind, X: p.x, Y: p.y, HP: p.hp, MaxHP: l.maxHP,
		Doing: p.act.doing, Facing: w.cellOrNil(p.act.facing), Load: p.act.load, Bucket: l.bucket,
		Site: l.site, Planned: l.planned, Progress: int(p.act.progress), Remembered: l.remembered, WinsAt: l.winsAt,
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
