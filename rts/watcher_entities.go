package rts

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

func (w *watcher) showEntities(view *View) {
	shown := &w.shown
	shown.begin()
	if t := w.team; t == nil {
		for _, e := range w.match.entities {
			w.showEntity(view, e, e.id, true)
		}
	} else {
		for _, e := range w.match.entities {
			if t.sees(e) {
				w.showEntity(view, e, e.handles[t.index], e.team == t.index)
			}
		}
		for i := range t.memories {
			w.showMemory(view, &t.memories[i])
		}
	}
	view.Gone = shown.dropUnseen(view.Gone)
	view.Moves, view.Health, view.Acts = shown.moves.take(), shown.health.take(), shown.acts.take()
}

// showEntity adds to a view how an entity differs from how it was last shown. own is whether the
// viewer may know its orders.
func (w *watcher) showEntity(view *View, e *entity, id Handle, own bool) {
	last := w.shown.see(id)
	x, y, hp, now := subcells(e.pos.X), subcells(e.pos.Y), int32(e.hp.Ceil()), w.actOf(e)
	var tasks digest
	if own && len(e.tasks) > 0 {
		tasks = w.digestTasks(e)
	}
	if appearance := appearanceOf(e, own); appearance != last.appearance {
		view.Entities = append(view.Entities, w.describe(e, id, own))
		last.x, last.y, last.hp, last.act, last.appearance, last.tasks = trackAt(x), trackAt(y), hp, now, appearance, tasks
		return
	}
	if atRest := last.x == trackAt(x) && last.y == trackAt(y) && last.unrest == 0; !atRest {
		w.showLeg(last, x, y)
	}
	if hp != last.hp || now != last.act {
		w.showState(last, hp, now)
	}
	if tasks != last.tasks {
		last.tasks = tasks
		assign(view, id, w.tasksOf(e))
	}
}

func (w *watcher) actOf(e *entity) act {
	now := act{doing: e.doing, load: e.loadCover, facing: terrain.Nowhere}
	if e.isBuilding() {
		now.progress = w.match.percentBuilt(e.kind, e.workLeft)
	} else if e.working() {
		now.facing = e.facing
	}
	return now
}

// appearanceOf sums up the fields of describe for which an entity is sent again, whole.
func appearanceOf(e *entity, own bool) digest {
	sum := digest(e.maxHP.Ceil())<<32 | digest(e.bucket)<<8 | inSight
	if e.isUnit() {
		return sum
	}
	if e.isFinished() {
		sum |= finishedBuilding
	}
	if e.planned {
		sum |= plannedBuilding
	}
	if own {
		sum = sum.with(int32(len(e.queue)) << 16).with(int32(e.rally)).with(int32(e.readyAt))
		for _, kind := range e.queue {
			sum = sum.with(int32(kind))
		}
	}
	return sum
}

// The bits of an appearance. One of the first two is set, so none is that of an entity never shown.
const (
	inSight digest = 1 << iota
	inMemory
	finishedBuilding
	plannedBuilding
)

func (w *watcher) describe(e *entity, id Handle, own bool) Entity {
	now := w.actOf(e)
	shown := Entity{
		ID: id, Side: e.side, Kind: e.kind, X: subcells(e.pos.X), Y: subcells(e.pos.Y), HP: int32(e.hp.Ceil()), MaxHP: int32(e.maxHP.Ceil()),
		Doing: now.doing, Facing: w.cellOrNil(now.facing), Load: now.load, Bucket: e.bucket,
		Site: e.isBuilding() && !e.isFinished(), Planned: e.planned, Progress: int(now.progress),
	}
	if e.has(WinsByStanding) && e.isFinished() {
		shown.WinsAt = e.winsAt()
	}
	if !own {
		return shown
	}
	shown.Tasks = w.tasksOf(e)
	if !e.planned {
		shown.Sight = e.values.sight
	}
	if e.isBuilding() {
		shown.Queue, shown.ReadyAt, shown.Rally = keepAll(&w.room.kinds, e.queue), e.readyAt, w.cellOrNil(e.rally)
	}
	return shown
}

func (w *watcher) showMemory(view *View, lastSeen *memory) {
	last := w.shown.see(lastSeen.handle)
	hp, maxHP := int32(lastSeen.hp.Ceil()), int32(lastSeen.maxHP.Ceil())
	now := act{progress: w.match.percentBuilt(lastSeen.kind, lastSeen.workLeft), facing: terrain.Nowhere}
	appearance := digest(maxHP)<<32 | inMemory
	if lastSeen.workLeft == 0 {
		appearance |= finishedBuilding
	}
	if appearance == last.appearance {
		w.showState(last, hp, now)
		return
	}
	centre := w.match.values.centreOf(lastSeen.kind, lastSeen.corner)
	x, y := subcells(centre.X), subcells(centre.Y)
	view.Entities = append(view.Entities, Entity{
		ID: lastSeen.handle, Side: lastSeen.side, Kind: lastSeen.kind, X: x, Y: y, HP: hp, MaxHP: maxHP,
		Site: lastSeen.workLeft > 0, Progress: int(now.progress), Remembered: true,
	})
	last.x, last.y, last.hp, last.act, last.appearance = trackAt(x), trackAt(y), hp, now, appearance
}

func (w *watcher) cellOrNil(i terrain.Index) *Cell {
	if i == terrain.Nowhere {
		return nil
	}
	return keep(&w.room.cells, w.match.board.Cell(i))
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
