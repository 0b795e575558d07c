package moatbench

import (
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/moat/arena"
	"github.com/rejeu/rejeu/rts"
)

// BenchmarkMatchesInTurn steps many restored 1v1s one tick each in turn, as a server does, so that every tick
// finds its match out of the processor's caches. An operation is the tenth minute of all of them.
func BenchmarkMatchesInTurn(b *testing.B) {
	const matches, start, warm, end = 200, game.Tick(5350), game.Tick(5400), game.Tick(6000)
	series := hardDuels(1, b.TempDir())
	series.Minutes = 10
	played := must.Get(series.Play(b.Context(), func(*arena.Result) {}))
	r := must.Get(replay.ReadFile(*played[0].Replay))
	first := must.Get(replay.NewPlayback(rts.Rules{}, r.Setup, nil, r.Log))
	must.Succeed(b, first.Advance(b.Context(), start))
	snapshot, playbacks := first.Match.Snapshot(), make([]*replay.Playback, matches)
	playUntil := func(last game.Tick) {
		for tick := playbacks[0].Match.Tick() + 1; tick <= last; tick++ {
			for _, p := range playbacks {
				must.Succeed(b, p.Advance(b.Context(), tick))
			}
		}
	}
	for b.Loop() {
		b.StopTimer()
		for i := range playbacks {
			playbacks[i] = must.Get(replay.NewPlayback(rts.Rules{}, r.Setup, snapshot, r.Log))
		}
		playUntil(warm)
		b.StartTimer()
		playUntil(end)
	}
	b.ReportMetric(microseconds(b.Elapsed())/float64(b.N*matches*int(end-warm)), "µs/tick")
}
