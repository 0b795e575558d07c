package playback

import (
	"context"
	"encoding/json"
	"errors"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/spare"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/checks/testgame"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/replay"
)

const length = 1000

// counting is a replay in which side 0 scores one a tick and side 1 two, so a view tells its own tick.
func counting(context.Context, string) (*replay.Replay, error) {
	recorder, err := replay.NewRecorder(testgame.RealTime, testgame.Setup{Sides: 2, Goal: 2 * length}.JSON())
	for err == nil && recorder.Outcome() == nil {
		err = errors.Join(recorder.Apply(0, testgame.Order{Add: 1}), recorder.Apply(1, testgame.Order{Add: 2}))
		recorder.Step()
	}
	return recorder.Replay(), err
}

type viewer struct{ *probetest.Reader }

func (v viewer) Send(text []byte) {
	var message probe.Message
	if json.Unmarshal(text, &message) == nil {
		v.Put(message)
	}
}
func (viewer) Finish([]byte) {}
func (viewer) Backlog() int  { return 0 }

func gained(message probe.Message) int {
	var view testgame.View
	_ = json.Unmarshal(message.View, &view)
	return view.Gained
}

func TestAViewerSeeksBothWaysChangesSideAndPlaysToTheEnd(t *testing.T) {
	service := New(replay.NewGames(testgame.RealTime), counting, spare.New(spare.Host))
	defer service.Close()
	v, requests := viewer{probetest.NewReader(t)}, make(chan protocol.Request)
	go func() { _ = service.Show(t.Context(), Start{Replay: "a", Side: game.Everyone}, v, requests) }()
	isFull := func(message probe.Message) bool { return message.Full }
	v.Await("view", isFull)
	requests <- protocol.Request{Type: protocol.Pause}
	for _, step := range []struct {
		request protocol.Request
		want    int
	}{
		{protocol.Request{Type: protocol.Seek, Tick: 700}, 2100},
		{protocol.Request{Type: protocol.Seek, Tick: 0}, 0},
		{protocol.Request{Type: protocol.Seek, Tick: 1 << 30}, 3000},
		{protocol.Request{Type: protocol.WatchSide, Side: new(game.Side(1))}, 2000},
		{protocol.Request{Type: protocol.Seek, Tick: 950}, 1900},
	} {
		requests <- step.request
		if got := gained(v.Await("view", isFull)); got != step.want {
			t.Errorf("after %+v the score is %d, want %d", step.request, got, step.want)
		}
	}
	requests <- protocol.Request{Type: protocol.WatchSide, Side: new(game.Side(2))}
	v.Await("refused", probetest.Code(protocol.NotYourSide))
	from := len(v.Seen)
	requests <- protocol.Request{Type: protocol.SetSpeed, Speed: 32}
	requests <- protocol.Request{Type: protocol.Resume}
	v.Await("playback", func(message probe.Message) bool { return message.Paused && message.Tick == length })
	played := 0
	for _, message := range v.Seen[from:] {
		played += gained(message)
	}
	if played != 100 {
		t.Errorf("the last 50 ticks scored %d, want 100", played)
	}
}

func TestASeekStartsFromTheNearestSnapshot(t *testing.T) {
	recorded, _ := counting(t.Context(), "")
	r := &loaded{replay: recorded, rules: testgame.RealTime}
	index := r.indexer()
	playback, _ := r.approach(t.Context(), nil, 0)
	for playback.Match.Tick() < length {
		_ = playback.Advance(t.Context(), playback.Match.Tick()+50)
		index(playback.Match, seekWork/2)
	}
	// Thinning leaves every other one of the snapshots, which lie 100 ticks apart.
	for _, want := range []game.Tick{700, 600} {
		if playback, err := r.approach(t.Context(), playback, 799); err != nil || playback.Match.Tick() != want {
			t.Errorf("the seek starts at tick %d, want %d: %v", playback.Match.Tick(), want, err)
		}
		r.thin()
	}
}

func TestReplaysInMemoryAreBounded(t *testing.T) {
	service := New(nil, func(ctx context.Context, _ string) (*replay.Replay, error) { <-ctx.Done(); return nil, ctx.Err() }, spare.New(spare.Host))
	defer service.Close()
	var last *loaded
	for id := range rune(maxReplays) {
		last, _ = service.reserve(spare.Player{}, string('a'+id))
	}
	if _, err := service.reserve(spare.Player{}, "one more"); !errors.Is(err, ErrBusy) {
		t.Errorf("got %v", err)
	}
	service.giveBack(last)
	if _, err := service.reserve(spare.Player{}, "one more"); err != nil || len(service.replays) != maxReplays {
		t.Errorf("with one unwatched: %v, and %d in memory", err, len(service.replays))
	}
}

func TestViewersAreBounded(t *testing.T) {
	service := New(nil, func(ctx context.Context, _ string) (*replay.Replay, error) { <-ctx.Done(); return nil, ctx.Err() }, spare.New(spare.Host))
	defer service.Close()
	for viewer := range maxViewers + 1 {
		if _, err := service.reserve(spare.Player{}, "a"); errors.Is(err, ErrBusy) != (viewer == maxViewers) {
			t.Fatalf("viewer %d: %v", viewer+1, err)
		}
	}
}
