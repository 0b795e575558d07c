package rts

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// gallery is the entities as a watcher last showed them.
type gallery struct {
	portraits []portrait
	// place is, by handle, an index in portraits plus one.
	place []int32
	round uint32
	// listed holds the earthworks whose cells some worker already shows in this round.
	listed []*earthwork
	// tasks is scratch for the entity being drawn.
	tasks               []Task
	moves, health, acts rowWriter
}

type portrait struct {
	id       Handle
	round    uint32
	x, y, hp int32
	act      act
	looks    looks
	tasks    []Task
	queue    []Kind
}

// act is the part of an Entity that a row of View.Acts tells.
type act struct {
	doing    Activity
	load     Cover
	progress uint8
	facing   terrain.Index
}

// looks is the part of an Entity for which it is sent again, whole.
type looks struct {
	side                      uint8
	kind                      Kind
	bucket                    Fluid
	sight                     uint8
	site, planned, remembered bool
	maxHP                     int32
	rally                     terrain.Index
	winsAt, readyAt           game.Tick
}

// show adds to a view how an entity differs from its last portrait.
func (w *watcher) show(view *View, now *portrait) {
	g := &w.shown
	if missing := int(now.id) + 1 - len(g.place); missing > 0 {
		g.place = append(g.place, make([]int32, missing)...)
	}
	if g.place[now.id] == 0 {
		g.portraits = append(g.portraits, portrait{id: now.id})
		g.place[now.id] = int32(len(g.portraits))
	}
	last := &g.portraits[g.place[now.id]-1]
	retasked := !slices.EqualFunc(now.tasks, last.tasks, sameTask)
	if retasked {
		last.tasks = append(last.tasks[:0], now.tasks...)
	}
	if now.looks != last.looks || !slices.Equal(now.queue, last.queue) {
		last.looks, last.queue = now.looks, append(last.queue[:0], now.queue...)
		view.Entities = append(view.Entities, w.publish(now))
	} else if w.showChanges(now, last); retasked {
		assign(view, now)
	}
	last.round, last.x, last.y, last.hp, last.act = g.round, now.x, now.y, now.hp, now.act
}

func (w *watcher) showChanges(now, last *portrait) {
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

// assign tells of a unit's new tasks, together with the unit before if they share them.
func assign(view *View, p *portrait) {
	if last := len(view.Assignments) - 1; last >= 0 && slices.EqualFunc(view.Assignments[last].Tasks, p.tasks, sameTask) {
		view.Assignments[last].Units = append(view.Assignments[last].Units, p.id)
	} else {
		view.Assignments = append(view.Assignments, Assignment{[]Handle{p.id}, cloneTasks(p.tasks)})
	}
}

func cloneTasks(tasks []Task) (clone []Task) {
	for _, shown := range tasks {
		shown.Cells = slices.Clone(shown.Cells)
		clone = append(clone, shown)
	}
	return clone
}

func sameTask(a, b Task) bool {
	return a.Do == b.Do && a.To == b.To && a.Target == b.Target && slices.Equal(a.Cells, b.Cells)
}

func (w *watcher) publish(p *portrait) Entity {
	l := &p.looks
	return Entity{
		ID: p.id, Side: game.Side(l.side), Kind: l.kind, X: p.x, Y: p.y, HP: p.hp, MaxHP: l.maxHP,
		Doing: p.act.doing, Facing: w.cellOrNil(p.act.facing), Load: p.act.load, Bucket: l.bucket,
		Site: l.site, Planned: l.planned, Progress: int(p.act.progress), Remembered: l.remembered, WinsAt: l.winsAt,
		Sight: int(l.sight), Tasks: cloneTasks(p.tasks), Queue: append([]Kind(nil), p.queue...), ReadyAt: l.readyAt, Rally: w.cellOrNil(l.rally),
	}
}

func (w *watcher) cellOrNil(i terrain.Index) *Cell {
	if i == terrain.Nowhere {
		return nil
	}
	return new(w.match.board.Cell(i))
}
