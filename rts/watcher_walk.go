package rts

// CompactLeeway is how far, in Subcells on each axis, a compact view may show a moving unit from
// where it is. It is always shown in its own cell, and exactly once it stands still.
const CompactLeeway = 3

// track is one axis of an entity's position, in Subcells.
type track struct {
	// truth is where it was at the last view, shown where it was shown, and step how far that had moved.
	truth, shown, step int16
}

func trackAt(position int32) track { return track{truth: int16(position), shown: int16(position)} }

// follow repeats the last step, changed by as little as keeps it within leeway of the truth. It reads
// nothing but positions that were seen, so it gives away no goal and no turn to come.
func (t *track) follow(truth, leeway int32) (step int32) {
	low, high := max(truth-leeway, truth&^(Subcells-1)), min(truth+leeway, truth|(Subcells-1))
	next := min(max(int32(t.shown)+int32(t.step), low), high)
	step = next - int32(t.shown)
	t.truth, t.shown, t.step = int16(truth), int16(next), int16(step)
	return step
}

// showWalk adds a row of Moves, if the entity is to be shown elsewhere.
func (w *watcher) showWalk(last *shownEntity, x, y int32) {
	leeway := w.leeway
	if standsStill := x == int32(last.x.truth) && y == int32(last.y.truth); standsStill {
		leeway = 0
	}
	if dx, dy := last.x.follow(x, leeway), last.y.follow(y, leeway); dx|dy != 0 {
		w.shown.moves.addMove(last.id, dx, dy)
	}
}
