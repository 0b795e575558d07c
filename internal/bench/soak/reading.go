package soak

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/ops/localcluster"
)

// Reading is the server's use of the machine: the medians of one sample a second.
type Reading struct {
	HeapMB     float64 `json:"heap_mb"`
	ResidentMB float64 `json:"resident_mb"`
	Goroutines float64 `json:"goroutines"`
	Handles    float64 `json:"handles"`
	// Processors is the mean number kept busy.
	Processors float64 `json:"processors"`
}

func (r Reading) String() string {
	return fmt.Sprintf("%.1f MB of live heap, %.0f MB resident, %.0f goroutines, %.0f file handles, %.2f of a processor",
		r.HeapMB, r.ResidentMB, r.Goroutines, r.Handles, r.Processors)
}

func watch(ctx context.Context, server *localcluster.Process, length time.Duration) (Reading, error) {
	const heap, resident, goroutines, handles, busy = "go_gc_heap_live_bytes", "process_resident_memory_bytes",
		"go_goroutines", "process_open_fds", "process_cpu_seconds_total"
	series, start := map[string][]float64{}, time.Now()
	for more := true; more; more = time.Since(start) < length {
		metrics, err := server.Metrics(ctx)
		if err != nil {
			return Reading{}, err
		}
		for _, name := range []string{heap, resident, goroutines, handles, busy} {
			value, found := metrics[name]
			if !found {
				return Reading{}, fmt.Errorf("the server does not report %s on this system", name)
			}
			series[name] = append(series[name], value)
		}
		if err := clock.Sleep(ctx, time.Second); err != nil {
			return Reading{}, err
		}
	}
	median := func(name string) float64 { return slices.Sorted(slices.Values(series[name]))[len(series[name])/2] }
	return Reading{
		HeapMB: median(heap) / 1e6, ResidentMB: median(resident) / 1e6, Goroutines: median(goroutines), Handles: median(handles),
		Processors: (slices.Max(series[busy]) - series[busy][0]) / time.Since(start).Seconds(),
	}, nil
}
