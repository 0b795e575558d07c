package clusterbench

import (
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/rts"
)

func TestTheAuditFindsCompactViewsThatTheReplayDoesNotGive(t *testing.T) {
	const orderTick, takeoverTick = 10, 25
	play := func(across int) (*witness, *replay.Replay) {
		match := must.Get(replay.NewRecorder(rts.Rules{}, must.Get(moatSetup(1, 48, 2))))
		w, picture, views := new(witness), pictureOf(match, 0), protocol.Watch(match, 0, true)
		for ; match.Tick() < 40; match.Step() {
			if match.Tick() == takeoverTick {
				views = protocol.Watch(match, 0, true)
			}
			head, body, err := protocol.ReadCompact(views.AppendNext(nil))
			must.Succeed(t, err)
			w.views = append(w.views, sighting{tick: head.Tick, full: head.Full, compact: body})
			if match.Tick() == orderTick {
				worker := newCommander(&picture, 0).own(rts.Kind.IsUnit)[0]
				must.Succeed(t, match.Apply(0, rts.Order{Do: rts.Move, Units: []rts.Handle{worker.ID}, To: &rts.Cell{X: across, Y: 24}}))
			}
		}
		return w, match.Replay()
	}
	w, recorded := play(0)
	if changed := w.changedTicks(t.Context(), rts.Rules{}, recorded); len(changed) > 0 {
		t.Errorf("the view of tick %d differs from its own replay", changed[0].tick)
	}
	_, other := play(47)
	if changed := w.changedTicks(t.Context(), rts.Rules{}, other); len(changed) < 20 || changed[0].tick != game.Tick(orderTick+1) {
		t.Errorf("%d views differ from the replay of another order", len(changed))
	}
}
