// Command stress generates a map for every tile, variant, size and line-up, and prints the range
// of each measure that Moat guarantees. It fails on the first map that breaks a guarantee.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/rejeu/rejeu/rts"
	"github.com/rejeu/rejeu/rts/internal/mapgen"
)

func main() {
	seed := flag.Uint64("seed", 1, "seed of the first map")
	flag.Parse()
	if err := run(os.Stdout, *seed, []int{32, 48, 96, 288}); err != nil {
		fmt.Fprintln(os.Stderr, "stress:", err)
		os.Exit(1)
	}
}

func run(out io.Writer, seed uint64, sizes []int) error {
	values, err := standardValues()
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "size\tline-up\tmaps\trelief\tbarred %\twood ×\tstone ×\tdrop\tchokes\tsteps to stream\tstream cells\tfall\tmedian ms\tworst ms")
	for _, size := range sizes {
		for _, l := range lineups {
			var surveys []mapgen.Survey
			var times []time.Duration
			for _, request := range l.requests(size, seed, values) {
				began := time.Now()
				m, err := mapgen.Generate(request)
				if err != nil {
					return fmt.Errorf("%s, tile %d, variant %d: %w", l.Name, request.Tile, request.Variant, err)
				}
				times, surveys = append(times, time.Since(began)), append(surveys, m.Survey(request))
			}
			seed += uint64(len(surveys))
			slices.Sort(times)
			fmt.Fprintf(table, "%d\t%s\t%d\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%.1f\t%.1f\n", size, l.Name, len(surveys),
				span(surveys, 1, func(s mapgen.Survey) int { return s.Relief }),
				span(surveys, 100, func(s mapgen.Survey) int { return s.Barred }),
				span(surveys, 100, func(s mapgen.Survey) int { return s.WoodRatio }),
				span(surveys, 100, func(s mapgen.Survey) int { return s.StoneRatio }),
				span(surveys, 1, func(s mapgen.Survey) int { return s.RiverDrop }),
				span(surveys, 1, func(s mapgen.Survey) int { return s.Chokes }),
				span(surveys, 1, func(s mapgen.Survey) int { return s.Springs.Farthest }),
				span(surveys, 1, func(s mapgen.Survey) int { return s.Springs.Smallest }),
				span(surveys, 1, func(s mapgen.Survey) int { return s.Springs.Fall }),
				times[len(times)/2].Seconds()*1000, times[len(times)-1].Seconds()*1000)
		}
	}
	return table.Flush()
}

// span gives the least and the greatest of a measure.
func span(surveys []mapgen.Survey, divisor float64, measure func(mapgen.Survey) int) string {
	low, high := measure(surveys[0]), measure(surveys[0])
	for _, survey := range surveys {
		low, high = min(low, measure(survey)), max(high, measure(survey))
	}
	if low == high {
		return fmt.Sprint(float64(low) / divisor)
	}
	return fmt.Sprintf("%v–%v", float64(low)/divisor, float64(high)/divisor)
}

func standardValues() (mapgen.Values, error) {
	tuning, err := rts.ShippedTuning("standard")
	row := func(key string) int { return tuning[key].Whole() }
	return mapgen.Values{
		MaxAltitude: row("map.max_altitude"), MaxSlope: row("ground.max_slope"), RiverDrop: row("map.river_drop"),
		Wood: row("map.wood"), Stone: row("map.stone"), PatchWood: row("map.patch_wood"), PatchStone: row("map.patch_stone"),
		PatchNearest: row("map.patch_nearest"), PatchFarthest: row("map.patch_farthest"), PatchMargin: row("map.patch_margin"),
		Springs: row("map.springs") == 1,
	}, err
}
