package clusterbench

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/rts"
)

// changedTicks lists the views that went back in time, or that the replay does not give.
func (w *witness) changedTicks(ctx context.Context, rules game.Rules, recorded *replay.Replay) (changed []sighting) {
	playback, err := replay.NewPlayback(rules, recorded.Setup, nil, recorded.Log)
	if err != nil {
		return w.views
	}
	watcher, checker := playback.Match.Watch(w.side), new(viewChecker)
	for _, seen := range w.views {
		err := playback.Advance(ctx, seen.tick)
		if seen.tick == recorded.Ticks {
			err = errors.Join(err, playback.Finish(ctx, recorded.Header))
		}
		expected := watcher.Next()
		if seen.full {
			expected = watcher.Full()
		}
		if !checker.matches(seen, expected) || err != nil || playback.Match.Tick() != seen.tick {
			changed = append(changed, seen)
		}
	}
	return changed
}

// viewChecker follows the views that a client saw, beside those of the replay.
type viewChecker struct {
	reader      rts.CompactReader
	seen, truth rts.Picture
}

// matches compares JSON byte for byte. So it does a compact view, but for where its units are, which
// depends on when its stream began and must be within the form's leeway.
func (c *viewChecker) matches(seen sighting, expected game.View) bool {
	want, isMoat := expected.(*rts.View)
	if seen.compact == nil || !isMoat {
		return xxhash.Sum64(mustJSON(expected)) == seen.digest
	}
	got, err := c.reader.Read(seen.tick, seen.full, seen.compact)
	if err != nil {
		return false
	}
	c.seen.Update(got)
	c.truth.Update(want)
	return slices.EqualFunc(c.seen.Entities, c.truth.Entities, withinLeeway) && bytes.Equal(withoutPlaces(got), withoutPlaces(want))
}

func withinLeeway(a, b rts.Entity) bool {
	return a.Cell() == b.Cell() && max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y) <= rts.CompactLeeway
}

func withoutPlaces(view *rts.View) []byte {
	view.Moves = nil
	for i := range view.Entities {
		view.Entities[i].X, view.Entities[i].Y = 0, 0
	}
	return mustJSON(view)
}
