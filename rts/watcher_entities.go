package rts

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

func (w *watcher) showEntities(view *View) {
	m, shown := w.match, &w.shown
	shown.round, shown.listed = shown.round+1, shown.listed[:0]
	for _, e := range m.entities {
		switch {
		case w.team == nil:
			w.showEntity(view, e, e.id, true)
		case w.team.sees(e):
			w.showEntity(view, e, e.handles[w.team.index], e.team == w.team.index)
		}
	}
	if w.team != nil {
		for i := range w.team.memories {
			w.showMemory(view, &w.team.memories[i])
		}
	}
	for i := 0; i < len(shown.entities); {
		if p := &shown.entities[i]; p.round == shown.round {
			i++
		} else {
			last := len(shown.entities) - 1
			view.Gone = append(view.Gone, p.id)
			shown.place[shown.entities[last].id], shown.place[p.id] = int32(i+1), 0
			*p, shown.entities = shown.entities[last], shown.entities[:last]
		}
	}
	// Sorted, the view no longer depends on the order in which this watcher first saw them.
	slices.Sort(view.Gone)
	view.Moves, view.Health, view.Acts = shown.moves.take(), shown.health.take(), shown.acts.take()
}

func (w *watcher) showEntity(view *View, e *entity, id Handle, own bool) {
	var now shownEntity
	now.id, now.x, now.y, now.hp = id, subcells(e.pos.X), subcells(e.pos.Y), int32(e.hp.Ceil())
	now.act.doing, now.act.load, now.act.facing = e.doing, e.loadCover, terrain.Nowhere
	appearance := &now.appearance
	appearance.side, appearance.kind, appearance.bucket, appearance.maxHP, appearance.rally = uint8(e.side), e.kind, e.bucket, int32(e.maxHP.Ceil()), terrain.Nowhere
	if e.isBuilding() {
		w.describeBuilding(&now, e, own)
	} else if e.working() {
		now.act.facing = e.facing
	}
	if !own {
		w.show(view, &now, nil)
		return
	}
	now.tasks = w.digestTasks(e)
	if !e.planned {
		appearance.sight = uint8(e.values.sight)
	}
	w.show(view, &now, e)
}

func (w *watcher) describeBuilding(now *shownEntity, b *entity, own bool) {
	now.appearance.site, now.appearance.planned, now.act.progress = !b.isFinished(), b.planned, w.match.percentBuilt(b.kind, b.workLeft)
	if b.has(WinsByStanding) && b.isFinished() {
		now.appearance.winsAt = b.winsAt()
	}
	if own {
		now.appearance.rally, now.appearance.readyAt = b.rally, b.readyAt
		for _, kind := range b.queue {
			now.appearance.queue = now.appearance.queue.with(int32(kind))
		}
	}
}

func (w *watcher) showMemory(view *View, lastSeen *memory) {
	centre := w.match.values.centreOf(lastSeen.kind, lastSeen.corner)
	w.show(view, &shownEntity{
		id: lastSeen.handle, x: subcells(centre.X), y: subcells(centre.Y), hp: int32(lastSeen.hp.Ceil()),
		act:        act{progress: w.match.percentBuilt(lastSeen.kind, lastSeen.workLeft), facing: terrain.Nowhere},
		appearance: appearance{side: uint8(lastSeen.side), kind: lastSeen.kind, site: lastSeen.workLeft > 0, remembered: true, maxHP: int32(lastSeen.maxHP.Ceil()), rally: terrain.Nowhere},
	}, nil)
}

// subcells rounds down, so that an entity is shown in the cell that it is in.
func subcells(n fixed.Num) int32 { return int32(n / (fixed.One / Subcells)) }

// percentBuilt is 0 once finished.
func (m *Match) percentBuilt(kind Kind, workLeft game.Tick) uint8 {
	if workLeft == 0 {
		return 0
	}
	time := m.values.kinds[kind].time
	return uint8((time - workLeft) * 100 / time)
}
