package rts

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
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
	tasks []Task
}

type portrait struct {
	id       Handle
	round    uint32
	x, y, hp int32
	looks    looks
	tasks    []Task
	queue    []Kind
}

// looks is the part of an Entity that is sent again, whole, when any of it changes.
type looks struct {
	side                game.Side
	kind                Kind
	doing               Activity
	load                Cover
	bucket              Fluid
	planned, remembered bool
	// progress is 100 once finished.
	progress, sight uint8
	maxHP           int32
	facing, rally   terrain.Index
	winsAt, readyAt game.Tick
}

const finishedProgress = 100

func (w *watcher) showEntities(view *View) {
	m, g := w.match, &w.shown
	g.round, g.listed = g.round+1, g.listed[:0]
	for _, e := range m.entities {
		switch {
		case w.team == nil:
			w.showEntity(view, e, e.id, true)
		case w.team.sees(e):
			w.showEntity(view, e, e.handles[w.team.index], e.team == w.team.index)
		}
	}
	if w.team != nil {
		for i := range w.team.ghosts {
			w.showGhost(view, &w.team.ghosts[i])
		}
	}
	for i := 0; i < len(g.portraits); {
		if p := &g.portraits[i]; p.round == g.round {
			i++
		} else {
			last := len(g.portraits) - 1
			view.Gone = append(view.Gone, p.id)
			g.place[g.portraits[last].id], g.place[p.id] = int32(i+1), 0
			*p, g.portraits = g.portraits[last], g.portraits[:last]
		}
	}
}

func (w *watcher) showEntity(view *View, e *entity, id Handle, own bool) {
	m := w.match
	now := portrait{id: id, x: subcells(e.pos.X), y: subcells(e.pos.Y), hp: int32(e.hp.Ceil()), looks: looks{
		side: e.side, kind: e.kind, doing: e.doing, load: e.loadCover, bucket: e.bucket, planned: e.planned,
		progress: m.progress(e.kind, e.workLeft), maxHP: int32(e.maxHP.Ceil()), facing: terrain.Nowhere, rally: terrain.Nowhere,
	}}
	if e.working() {
		now.looks.facing = e.facing
	}
	if e.kind == Monument && e.standing() {
		now.looks.winsAt = m.winsAt(e)
	}
	if own {
		now.looks.sight, now.looks.rally, now.looks.readyAt = uint8(e.eye.Radius), e.rally, e.readyAt
		now.tasks, now.queue = w.tasksOf(e), e.queue
	}
	w.show(view, &now)
}

func (w *watcher) showGhost(view *View, g *ghost) {
	centre := w.match.values.centreOf(g.kind, g.corner)
	w.show(view, &portrait{id: g.handle, x: subcells(centre.X), y: subcells(centre.Y), hp: int32(g.hp.Ceil()), looks: looks{
		side: g.side, kind: g.kind, remembered: true, progress: w.match.progress(g.kind, g.workLeft),
		maxHP: int32(g.maxHP.Ceil()), facing: terrain.Nowhere, rally: terrain.Nowhere,
	}})
}

// subcells rounds down, so that an entity is shown in the cell that it is in.
func subcells(n fixed.Num) int32 { return int32(n / (fixed.One / Subcells)) }

func (m *Match) progress(kind Kind, workLeft game.Tick) uint8 {
	if workLeft == 0 {
		return finishedProgress
	}
	time := m.values.kinds[kind].time
	return uint8((time - workLeft) * finishedProgress / time)
}

// tasksOf is valid until the next call.
func (w *watcher) tasksOf(e *entity) []Task {
	g, board := &w.shown, w.match.board
	g.tasks = g.tasks[:0]
	for i := range e.tasks {
		job := &e.tasks[i]
		shown := Task{Do: job.do, To: e.cell()}
		if job.to != terrain.Nowhere {
			shown.To = board.Cell(job.to)
		}
		if job.do != Harvest {
			shown.Target = w.rename(e, job.target)
		}
		if job.earthwork != nil && !slices.Contains(g.listed, job.earthwork) {
			g.listed = append(g.listed, job.earthwork)
			for _, p := range job.earthwork.cells {
				shown.Cells = append(shown.Cells, board.Cell(p.at))
			}
		}
		g.tasks = append(g.tasks, shown)
	}
	return g.tasks
}

// rename turns a handle of an entity's team into the viewer's.
func (w *watcher) rename(e *entity, h Handle) Handle {
	if w.team != nil {
		return h
	}
	if named := w.match.teamOf(e).named; h > 0 && int(h) < len(named) && named[h] != nil {
		return named[h].id
	}
	return 0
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
	if now.looks != last.looks || !slices.Equal(now.queue, last.queue) || !slices.EqualFunc(now.tasks, last.tasks, sameTask) {
		last.looks, last.tasks, last.queue = now.looks, append(last.tasks[:0], now.tasks...), append(last.queue[:0], now.queue...)
		view.Entities = append(view.Entities, w.publish(now))
	} else {
		if now.x != last.x || now.y != last.y {
			view.Moves = append(view.Moves, int32(now.id), now.x-last.x, now.y-last.y)
		}
		if now.hp != last.hp {
			view.Health = append(view.Health, int32(now.id), now.hp)
		}
	}
	last.round, last.x, last.y, last.hp = g.round, now.x, now.y, now.hp
}

func sameTask(a, b Task) bool {
	return a.Do == b.Do && a.To == b.To && a.Target == b.Target && slices.Equal(a.Cells, b.Cells)
}

func (w *watcher) publish(p *portrait) Entity {
	l := &p.looks
	e := Entity{
		ID: p.id, Side: l.side, Kind: l.kind, X: p.x, Y: p.y, HP: p.hp, MaxHP: l.maxHP,
		Doing: l.doing, Facing: w.cellOrNil(l.facing), Load: l.load, Bucket: l.bucket,
		Site: l.progress < finishedProgress, Planned: l.planned, Progress: int(l.progress % finishedProgress),
		Remembered: l.remembered, WinsAt: l.winsAt,
		Sight: int(l.sight), Queue: append([]Kind(nil), p.queue...), ReadyAt: l.readyAt, Rally: w.cellOrNil(l.rally),
	}
	for _, shown := range p.tasks {
		shown.Cells = slices.Clone(shown.Cells)
		e.Tasks = append(e.Tasks, shown)
	}
	return e
}

func (w *watcher) cellOrNil(i terrain.Index) *Cell {
	if i == terrain.Nowhere {
		return nil
	}
	return new(w.match.board.Cell(i))
}
