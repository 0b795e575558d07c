package moatbench

import (
	"context"
	"runtime"
	"time"

	"github.com/rejeu/rejeu/rts"
)

// Upkeep is the cost of what a pathfinder prepares as it goes.
type Upkeep struct {
	// Ready is the mean time of a route that finds all prepared.
	Ready float64 `json:"ready_us"`
	// Changed is that of a change of level half way along a route, and of finding it again.
	Changed float64 `json:"changed_us"`
	// Preparation and Bytes are the time and the memory of all that the routes of one map prepare.
	Preparation float64 `json:"preparation_us"`
	Bytes       int     `json:"bytes"`
}

// MeasureUpkeep finds the routes of each course three times: at first, again, and after digging on each.
func MeasureUpkeep(ctx context.Context, courses ...Course) (*Upkeep, error) {
	var sum Upkeep
	for _, course := range courses {
		finder, err := course.newFinder()
		if err != nil {
			return nil, err
		}
		before, trips := liveBytes(), float64(len(course.trips))
		first, _ := course.timeRoutes(finder)
		again, middles := course.timeRoutes(finder)
		sum.Preparation, sum.Ready, sum.Bytes = sum.Preparation+first-again, sum.Ready+again/trips, sum.Bytes+liveBytes()-before
		changed, err := course.timeDigs(finder, middles)
		if err != nil {
			return nil, err
		}
		sum.Changed += changed / trips
	}
	n := float64(len(courses))
	return &Upkeep{sum.Ready / n, sum.Changed / n, sum.Preparation / n, sum.Bytes / len(courses)}, ctx.Err()
}

// liveBytes collects twice, which empties the pools of searches that all pathfinders share.
func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// timeRoutes also gives the cell half way along each.
func (c Course) timeRoutes(finder *rts.Pathfinder) (spent float64, middles []rts.Cell) {
	start := time.Now()
	for _, t := range c.trips {
		middle := t.from
		if cells, _ := finder.Route(t.from, t.to); len(cells) > 0 {
			middle = cells[len(cells)/2]
		}
		middles = append(middles, middle)
	}
	return microseconds(time.Since(start)), middles
}

func (c Course) timeDigs(finder *rts.Pathfinder, cells []rts.Cell) (float64, error) {
	start := time.Now()
	for n, t := range c.trips {
		ground := c.ground[cells[n].Y*c.size+cells[n].X]
		ground.Altitude = max(ground.Altitude, 1) - 1
		if err := finder.Change(cells[n], ground); err != nil {
			return 0, err
		}
		finder.Route(t.from, t.to)
	}
	return microseconds(time.Since(start)), nil
}
