package clusterbench

import (
	"testing"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/rts"
)

// BenchmarkCrowd is a node's share of `bench host`, a tick of one match at a time: orders, the step
// and both views. The matches take turns, so that each finds the processor's caches cold.
func BenchmarkCrowd(b *testing.B) {
	const matches, minute, ticksASecond = 96, 10, 10
	positions := must.Get(midGames(b.Context(), matches, minute))
	var crowd [matches]struct {
		game.Match
		commanders [2]*commander
		views      [2]*protocol.Views
	}
	for i := range crowd {
		m, from := &crowd[i], positions[i%len(positions)]
		m.Match = must.Get(rts.Rules{}.Restore(from.setup, from.past.Snapshot))
		for side := range m.views {
			m.commanders[side], m.views[side] = newCommander(&from.pictures[side], 2*i+side), protocol.Watch(m, game.Side(side), true)
			m.views[side].AppendNext(nil)
		}
	}
	var (
		message []byte
		bytes   int
		viewing time.Duration
	)
	for turn := 0; b.Loop(); turn++ {
		m := &crowd[turn%matches]
		for side, c := range m.commanders {
			if c.random.IntN(ticksASecond) == 0 {
				_ = m.Apply(game.Side(side), c.invent()) // An order for the dead is refused, as in the real bench.
			}
		}
		m.Step()
		start := time.Now()
		for _, views := range m.views {
			message = views.AppendNext(message[:0])
			bytes += len(message)
		}
		viewing += time.Since(start)
	}
	b.ReportMetric(float64(bytes)/float64(2*b.N), "B/view")
	b.ReportMetric(float64(viewing)/float64(b.N), "views-ns/op")
}
