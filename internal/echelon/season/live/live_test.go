package live_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/live"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// opening is the first stage of a season of three teams, of which the last two ride it.
func opening() (season.World, []byte) {
	p := generate.Default().Canonical()
	p.Races = p.Races[:1]
	p.Races[0].Places = 3
	world := must.Get(echelonbench.Drafted(echelonbench.Setup(p, 1)))
	return world, must.Get(json.Marshal(live.Setup{Version: live.Version, Stage: season.New(world).Day().Setup, Sides: []game.Side{1, 2}}))
}

// give sends an order the way that a node does.
func give(m game.Match, side game.Side, text string, values ...any) error {
	order, err := live.Rules{}.ParseOrder(fmt.Appendf(nil, text, values...))
	if err == nil {
		err = m.Apply(side, must.Get(live.Rules{}.DecodeOrder(must.Get(order.AppendBinary(nil)))))
	}
	if err == nil {
		m.Step()
	}
	return err
}

func look(m game.Match) (live.View, stage.View) {
	view, _ := m.Watch(0).Next().(live.View)
	race, _ := view.Stage.(stage.View)
	return view, race
}

func TestThePagesAreTheClock(t *testing.T) {
	_, setup := opening()
	m := must.Get(live.Rules{}.New(setup))
	for _, step := range []struct {
		order  string
		tick   game.Tick
		paused bool
	}{
		{`{"do":"advance","to":3}`, 0, true},
		{`{"do":"resume"}`, 0, false},
		{`{"do":"advance","to":3}`, 3, false},
		{`{"do":"advance","to":2}`, 3, false},
		{`{"do":"pause"}`, 3, true},
		{`{"riders":[7],"task":"follow"}`, 3, true},
	} {
		must.Succeed(t, give(m, 0, "%s", step.order))
		if view, _ := look(m); view.Tick != step.tick || view.Paused != step.paused {
			t.Fatalf("after %s: tick %d, paused %v", step.order, view.Tick, view.Paused)
		}
	}
	for order, want := range map[string]error{
		`{"riders":[0],"task":"follow"}`: stage.NotYourRider, `{"do":"speed","speed":17}`: game.Malformed,
		`{"do":"leave"}`: game.Malformed, `{"do":"advance","to":-1}`: game.Malformed, `{"do":"advance","too":9}`: game.Malformed, `{}`: game.Malformed,
	} {
		if err := give(m, 0, "%s", order); !errors.Is(err, want) {
			t.Errorf("%s gave %v, want %v", order, err, want)
		}
	}
	var err error
	for err == nil {
		err = give(m, 0, `{"riders":[7],"task":"follow"}`)
	}
	must.Succeed(t, errors.Join(give(m, 1, `{"riders":[14],"task":"follow"}`), m.Apply(1, live.Rules{}.Forfeit()), give(m, 0, `{"do":"resume"}`)))
	must.Succeed(t, give(m, 0, `{"do":"advance","to":%d,"decision":true}`, live.Finish))
	if view, race := look(m); !errors.Is(err, live.TooManyOrders) || !view.Paused || race.Decision == "" || m.Outcome() != nil {
		t.Errorf("%v, then paused %v at tick %d for %q", err, view.Paused, view.Tick, race.Decision)
	}
}

func TestAStageIsTheSameLiveRestoredAndCounted(t *testing.T) {
	world, setup := opening()
	rapid.Check(t, func(t *rapid.T) {
		m := must.Get(live.Rules{}.New(setup))
		must.Succeed(t, give(m, 0, `{"do":"resume"}`))
		tick := 0
		for range rapid.IntRange(1, 4).Draw(t, "orders") {
			tick += rapid.IntRange(0, 50).Draw(t, "ticks")
			rider := rapid.IntRange(7, 20).Draw(t, "rider")
			must.Succeed(t, give(m, 1, `{"do":"advance","to":%d}`, tick))
			_ = give(m, game.Side(rider/7-1), `{"riders":[%d],"task":"%v"}`, rider, stage.Task(rapid.IntRange(0, int(stage.TaskCount)-1).Draw(t, "task"))) // Some are refused.
		}
		restored := must.Get(live.Rules{}.Restore(setup, m.Snapshot()))
		must.Succeed(t, errors.Join(give(m, 0, `{"do":"advance","to":%d}`, live.Finish), give(restored, 0, `{"do":"advance","to":%d}`, live.Finish)))
		s := season.New(world)
		side := s.Invited()[1]
		report, _ := restored.Report().(live.Report)
		s.RunStage(report.Orders)
		if _, seen := look(m); m.Hash() != restored.Hash() || !reflect.DeepEqual(must.Get(s.Replay(0, 0, side, false))[0], seen) {
			t.Fatal("the stage came out otherwise")
		}
	})
}

func FuzzOrderAndSnapshot(f *testing.F) {
	_, setup := opening()
	start := must.Get(live.Rules{}.New(setup)).Snapshot()
	for _, text := range []string{`{"do":"advance","to":1000000,"decision":true}`, `{"do":"speed","speed":4}`, `{"riders":[7],"task":"follow"}`} {
		f.Add(start, []byte(text))
	}
	f.Fuzz(func(t *testing.T, snapshot, text []byte) {
		_, _ = live.Rules{}.DecodeOrder(text)
		m, err := live.Rules{}.Restore(setup, snapshot)
		if err != nil || give(m, 0, "%s", text) != nil {
			return
		}
		look(m)
		if again, err := (live.Rules{}).Restore(setup, m.Snapshot()); err != nil || again.Hash() != m.Hash() {
			t.Errorf("after %s, the stage does not come back from its snapshot: %v", text, err)
		}
	})
}
