package moatbench

import (
	"context"
	"errors"
	"os"
	"runtime"
	"time"

	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/moat/arena"
	"github.com/rejeu/rejeu/rts"
)

const duels = 4

// Duel is the cost of whole 1v1 matches between hard bots on 288², in microseconds a tick.
type Duel struct {
	Matches int     `json:"matches"`
	Ticks   int     `json:"ticks"`
	Arena   float64 `json:"arena_us"`
	Verify  float64 `json:"verify_us"`
	// Speedup is how many more matches the arena plays on all Cores than on one.
	Cores   int     `json:"cores"`
	Speedup float64 `json:"speedup"`
}

// hardDuels is some 1v1s between hard bots, whose replays go to a folder.
func hardDuels(games int, folder string) arena.Series {
	return arena.Series{
		Bots: []string{"hard", "hard"}, Games: games, Seed: 1, Size: rts.DefaultSize,
		TuningName: "standard", Tuning: newSetup("standard").Tuning, Replays: folder,
	}
}

func measureDuel(ctx context.Context) (duel Duel, err error) {
	folder, err := os.MkdirTemp("", "rejeu-bench-")
	if err != nil {
		return duel, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	series := hardDuels(duels, folder)
	var matches []*arena.Result
	var times [2]time.Duration
	for i, parallel := range []int{1, runtime.GOMAXPROCS(0)} {
		start := time.Now()
		series.Parallel = parallel
		matches, err = series.Play(ctx, func(*arena.Result) {})
		if err != nil {
			return duel, err
		}
		times[i] = time.Since(start)
	}
	duel = Duel{Matches: duels, Cores: series.Parallel, Speedup: float64(times[0]) / float64(times[1])}
	start := time.Now()
	for _, match := range matches {
		r, err := replay.ReadFile(*match.Replay)
		if err != nil {
			return duel, err
		}
		if _, err := replay.Verify(ctx, rts.Rules{}, r); err != nil {
			return duel, err
		}
		duel.Ticks += int(match.Ticks)
	}
	duel.Verify, duel.Arena = microseconds(time.Since(start))/float64(duel.Ticks), microseconds(times[0])/float64(duel.Ticks)
	return duel, nil
}
