package rts

// CompactLeeway is how far, in Subcells on each axis, a compact view may show a jostled unit from
// where it is. One that walks freely is within 1, and one that stands still is exactly in place.
// All are shown in their own cell.
const CompactLeeway = 4

// A unit's unrest rises at each sudden change of pace, and falls in each view without one. Its leeway
// follows, since nobody can tell an error from the jostling of a crowd.
const (
	unrestOfJolt    = 3
	unrestPerLeeway = 4
	mostUnrest      = CompactLeeway*unrestPerLeeway - 1
)

// track is one axis of an entity's position, in Subcells.
type track struct {
	// truth is where it was at the last view, and shown where it was shown. Each has the step that led there.
	truth, trueStep, shown, shownStep int16
}

func trackAt(position int32) track { return track{truth: int16(position), shown: int16(position)} }

// observe takes in the true position, and gives the square of its change of pace.
func (t *track) observe(truth int32) int32 {
	step := int16(truth) - t.truth
	change := int32(step - t.trueStep)
	t.truth, t.trueStep = int16(truth), step
	return change * change
}

// follow repeats the last step, changed by as little as keeps it within leeway of the truth.
func (t *track) follow(leeway int32) (step int32) {
	truth, shown := int32(t.truth), int32(t.shown)
	low, high := max(truth-leeway, truth&^(Subcells-1)), min(truth+leeway, truth|(Subcells-1))
	next := min(max(shown+int32(t.shownStep), low), high)
	t.shown, t.shownStep = int16(next), int16(next-shown)
	return next - shown
}

// showLeg adds a row of Moves, if a unit is to be shown elsewhere. It reads nothing but positions that
// were seen, so it gives away no goal and no turn to come.
func (w *watcher) showLeg(last *shownEntity, x, y int32) {
	unrest := int32(last.unrest) - 1
	// Rounding alone changes a pace by 1.
	if max(last.x.observe(x), last.y.observe(y)) > 1 {
		unrest += 1 + unrestOfJolt
	}
	last.unrest = uint8(min(max(unrest, 0), mostUnrest))
	leeway := 1 + int32(last.unrest/unrestPerLeeway)
	if !w.inLegs || last.x.trueStep|last.y.trueStep == 0 {
		leeway = 0
	}
	if dx, dy := last.x.follow(leeway), last.y.follow(leeway); dx|dy != 0 {
		w.shown.moves.addMove(last.id, dx, dy)
	}
}
