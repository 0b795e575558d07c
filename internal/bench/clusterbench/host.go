package clusterbench

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/spare"
	"github.com/rejeu/rejeu/internal/bench/moatbench"
	"github.com/rejeu/rejeu/internal/ops/localcluster"
)

// Host loads a server, whose journal is synced, with live matches.
type Host struct {
	Setting
	Matches int
	// Nodes is how many processes hold them, each on one processor, beside a hub and a bus. With 0, one process has every role.
	Nodes int
	// Minute is how far the matches have come when the players take them.
	Minute   int
	Duration time.Duration
}

// HostResult is what a loaded server did. Processor time is in cores.
type HostResult struct {
	// Matches is how many played, which is fewer than asked if the server said that it was full.
	Matches    int     `json:"matches"`
	Asked      int     `json:"matches_asked"`
	Entities   int     `json:"entities_a_match"`
	Seconds    float64 `json:"seconds"`
	Processors int     `json:"processors"`

	TicksASecond     float64 `json:"ticks_a_second"`
	TicksOnTime      float64 `json:"ticks_within_20ms_percent"`
	OrdersASecond    float64 `json:"orders_a_second"`
	OrderToViewMs    float64 `json:"order_to_view_median_ms"`
	OrderToViewP99Ms float64 `json:"order_to_view_p99_ms"`
	MegabytesAMatch  float64 `json:"mb_a_match"`
	KilobytesAPlayer float64 `json:"kb_a_second_a_player"`
	TextKilobytes    float64 `json:"kb_a_second_uncompressed"`

	ServerCPU      float64 `json:"server_cores"`
	GeneratorCPU   float64 `json:"generator_cores"`
	EntriesASecond float64 `json:"entries_a_second"`
	SyncsASecond   float64 `json:"disk_fsyncs_a_second"`
	IdleMegabytes  float64 `json:"idle_mb"`
	IdleCPU        float64 `json:"idle_cores"`

	// TickUs is the processor time of every server process, over the ticks that they ran.
	TickUs float64 `json:"tick_us"`
	// YardstickUs is the lower of two measures of Y, before and after.
	YardstickUs float64       `json:"yardstick_us"`
	Processes   []ProcessLoad `json:"processes"`
}

// ProcessLoad is one server process's part.
type ProcessLoad struct {
	Name    string  `json:"name"`
	Matches int     `json:"matches"`
	CPU     float64 `json:"cores"`
	// TickUs is over its own ticks or, if it holds no match, over those of all.
	TickUs float64 `json:"tick_us"`
}

const (
	cpuSeconds    = "process_cpu_seconds_total"
	residentBytes = "process_resident_memory_bytes"
	ticksRun      = "rejeu_tick_lateness_seconds_count"
	megabyte      = 1e6
)

// Run measures the idle server, fills it, and measures it again.
func (h Host) Run(ctx context.Context) (result *HostResult, err error) {
	r, err := newTestbed(ctx, h.Setting, localcluster.Options{Buses: min(h.Nodes, 1), Nodes: h.Nodes, Pinned: true, Hubs: 1})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.close()) }()
	result = &HostResult{Asked: h.Matches, Processors: runtime.NumCPU()}
	if result.SyncsASecond, err = syncRate(r.directory); err != nil {
		return nil, err
	}
	h.say("preparing mid-game positions, while the server idles")
	var positions []position
	idle, err := r.measure(ctx, func() (err error) {
		const leastIdle = 5 * time.Second
		began := time.Now()
		positions, err = midGames(ctx, h.Matches, h.Minute)
		return errors.Join(err, clock.Sleep(ctx, leastIdle-time.Since(began)))
	})
	if err != nil {
		return nil, err
	}
	result.IdleMegabytes, result.IdleCPU = idle.last[residentBytes]/megabyte, idle.rate(cpuSeconds)
	yardstick := moatbench.Yardstick()

	c, err := r.gather(ctx, h.Matches, positions)
	if err != nil {
		return nil, err
	}
	defer c.disperse()
	const warmUp = 3 * time.Second
	if err := errors.Join(c.awaitPlay(ctx, time.Now()), clock.Sleep(ctx, warmUp)); err != nil {
		return nil, err
	}
	h.say("measuring for %v", h.Duration)
	c.take()
	ownBefore := spare.Host.ProcessTime()
	loaded, err := r.measure(ctx, func() error { return clock.Sleep(ctx, h.Duration) })
	if err != nil {
		return nil, err
	}
	result.Entities, result.GeneratorCPU = c.entities, (spare.Host.ProcessTime()-ownBefore).Seconds()/loaded.seconds
	result.fill(loaded, c.take())
	c.disperse()
	result.YardstickUs = float64(min(yardstick, moatbench.Yardstick()).Microseconds())
	return result, nil
}

func (result *HostResult) fill(loaded span, tallies []tally) {
	var delays []time.Duration
	players, bytes, wireBytes := 0, 0, 0
	for _, t := range tallies {
		if t.ticks > 0 {
			players, bytes, wireBytes, delays = players+1, bytes+t.bytes, wireBytes+t.wireBytes, append(delays, t.orderToView...)
		}
	}
	result.Matches, result.Seconds = players/2, loaded.seconds
	result.TicksASecond = loaded.rate(ticksRun)
	result.TicksOnTime = 100 * loaded.grown(`rejeu_tick_lateness_seconds_bucket{le="0.02"}`) / max(loaded.grown(ticksRun), 1)
	result.OrdersASecond, result.EntriesASecond = loaded.rate("rejeu_orders_total"), loaded.rate("rejeu_journal_append_seconds_count")
	result.OrderToViewMs, result.OrderToViewP99Ms = percentile(delays, 50), percentile(delays, 99)
	result.MegabytesAMatch = (loaded.last[residentBytes]/megabyte - result.IdleMegabytes) / float64(max(result.Matches, 1))
	playerSeconds := loaded.seconds * float64(max(players, 1))
	result.KilobytesAPlayer, result.TextKilobytes = float64(wireBytes)/1e3/playerSeconds, float64(bytes)/1e3/playerSeconds
	result.ServerCPU, result.TickUs = loaded.rate(cpuSeconds), 1e6*loaded.grown(cpuSeconds)/max(loaded.grown(ticksRun), 1)
	for _, part := range loaded.parts {
		result.Processes = append(result.Processes, ProcessLoad{
			Name: part.name, Matches: int(part.last["rejeu_node_matches"]), CPU: part.rate(cpuSeconds),
			TickUs: 1e6 * part.grown(cpuSeconds) / cmp.Or(part.grown(ticksRun), loaded.grown(ticksRun), 1),
		})
	}
}

// syncRate is how many small appends the disk makes durable in a second, one after another.
func syncRate(directory string) (rate float64, err error) {
	file, err := os.Create(filepath.Join(directory, "sync-probe"))
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	const entryBytes = 200
	began, count := time.Now(), 0
	for ; time.Since(began) < time.Second/2 && err == nil; count++ {
		if _, err = file.Write(make([]byte, entryBytes)); err == nil {
			err = file.Sync()
		}
	}
	return float64(count) / time.Since(began).Seconds(), err
}
