package rts

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// digestTasks sums up what tasksOf would give, and must come before it in a round.
func (w *watcher) digestTasks(e *entity) (sum digest) {
	shown := &w.shown
	for i := range e.tasks {
		job := &e.tasks[i]
		to, target := w.aimOf(e, job)
		sum = sum.with(int32(job.do) | int32(to)<<8).with(int32(target))
		if job.earthwork != nil && !slices.ContainsFunc(shown.listed, func(other *task) bool { return other.earthwork == job.earthwork }) {
			shown.listed = append(shown.listed, job)
			for _, p := range job.earthwork.cells {
				sum = sum.with(int32(p.at))
			}
		}
	}
	return sum
}

func (w *watcher) tasksOf(e *entity) []Task {
	board, room := w.match.board, &w.room
	firstTask := len(room.tasks)
	for i := range e.tasks {
		job := &e.tasks[i]
		to, target := w.aimOf(e, job)
		shown := Task{Do: job.do, To: board.Cell(to), Target: target}
		if job.earthwork != nil && slices.Contains(w.shown.listed, job) {
			firstCell := len(room.cells)
			for _, p := range job.earthwork.cells {
				room.cells = append(room.cells, board.Cell(p.at))
			}
			shown.Cells = keptSince(room.cells, firstCell)
		}
		room.tasks = append(room.tasks, shown)
	}
	return keptSince(room.tasks, firstTask)
}

// aimOf is the cell and the target that the viewer is shown for a task.
func (w *watcher) aimOf(e *entity, job *task) (to terrain.Index, target Handle) {
	to = job.to
	if to == terrain.Nowhere {
		to = w.match.board.Under(e.pos)
	}
	if job.do != Harvest {
		target = w.rename(e, job.target)
	}
	return to, target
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

// assign tells of a unit's new tasks, together with a unit just before if they share them.
func assign(view *View, id Handle, tasks []Task) {
	const lookBack = 8
	for i := len(view.Assignments) - 1; i >= max(len(view.Assignments)-lookBack, 0); i-- {
		if shared := &view.Assignments[i]; slices.EqualFunc(shared.Tasks, tasks, sameTask) {
			shared.Units = append(shared.Units, id)
			return
		}
	}
	// A view that is used again still has the lists of units of its earlier assignments.
	view.Assignments = slices.Grow(view.Assignments, 1)[:len(view.Assignments)+1]
	added := &view.Assignments[len(view.Assignments)-1]
	added.Units, added.Tasks = append(added.Units[:0], id), tasks
}

func sameTask(a, b Task) bool {
	return a.Do == b.Do && a.To == b.To && a.Target == b.Target && slices.Equal(a.Cells, b.Cells)
}
