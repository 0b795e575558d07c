package clusterbench

import (
	"testing"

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
		watchers   [2]game.Watcher
	}
	for i := range crowd {
		m, from := &crowd[i], positions[i%len(positions)]
		m.Match = must.Get(rts.Rules{}.Restore(from.setup, from.past.Snapshot))
		for side := range m.watchers {
			m.commanders[side], m.watchers[side] = newCommander(&from.pictures[side], 2*i+side), m.Watch(game.Side(side))
			m.watchers[side].Next()
		}
	}
	bytes := 0
	for turn := 0; b.Loop(); turn++ {
		m := &crowd[turn%matches]
		for side, c := range m.commanders {
			if c.random.IntN(ticksASecond) == 0 {
				_ = m.Apply(game.Side(side), c.invent()) // An order for the dead is refused, as in the real bench.
			}
		}
		m.Step()
		for _, watcher := range m.watchers {
			bytes += len(protocol.Encode(protocol.View{Tick: m.Tick(), View: watcher.Next()}))
		}
	}
	b.ReportMetric(float64(bytes)/float64(2*b.N), "B/view")
}
