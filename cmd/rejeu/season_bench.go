package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/bench/moatbench"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
)

type seasonBenches struct {
	Season seasonBenchCommand `cmd:"" help:"Measure who wins, by how much, and what skill is worth, over many seasons of Echelon."`
}

type seasonBenchCommand struct {
	output
	Pack    []string `default:"default,world-2026" placeholder:"NAME_OR_DIR" help:"The packs to play."`
	Seasons int      `default:"100" help:"Seasons of each pack, up to 10000."`
}

func (c *seasonBenchCommand) Run(ctx context.Context) error {
	if c.Seasons < 1 || c.Seasons > 10_000 {
		return errors.New("--seasons must be from 1 to 10000")
	}
	step := seasonsBar(c.Seasons * len(c.Pack))
	var rows []echelonbench.SeasonFigures
	for _, name := range c.Pack {
		p, err := packfile.Open(name)
		if err != nil {
			return err
		}
		row, err := echelonbench.MeasureSeasons(ctx, p, echelonbench.Campaign{Seasons: c.Seasons, RandomDrafts: c.Seasons, Managed: c.Seasons, StandingOrders: echelonbench.StandingOrderSeasons}, step)
		if err != nil {
			return err
		}
		rows = append(rows, row)
	}
	yardstick := moatbench.Yardstick()
	return c.print(map[string]any{"rows": rows, "yardstick_us": yardstick.Microseconds(), "method": echelonbench.SeasonMethod}, func(w io.Writer) {
		for i := range rows {
			printSeasonFigures(w, &rows[i], yardstick.Seconds()*1000)
			printStandingOrders(w, &rows[i])
		}
		fmt.Fprintln(w, echelonbench.SeasonMethod)
	})
}

func percentOf(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }

func printSeasonFigures(w io.Writer, r *echelonbench.SeasonFigures, yardstickMs float64) {
	fmt.Fprintf(w, "%s\t%d seasons, %.1f ms each (%.0f Y)\n", r.Pack, r.Seasons, r.SeasonMs, r.SeasonMs/yardstickMs)
	for terrain := range pack.TerrainCount {
		if wins := r.Terrains[terrain]; wins != nil {
			fmt.Fprintf(w, "  %s\t%.1f %% of %d days won by specialists, %.1f %% by breakaways\n",
				terrain, percentOf(wins.BySpecialists, wins.Days), wins.Days, percentOf(wins.ByBreakaways, wins.Days))
		}
	}
	fmt.Fprintf(w, "  crosswinds\tsplit the field in %d of %d exposed stages\n", r.Split, r.Exposed)
	if t := r.Tours; t.Count > 0 {
		fmt.Fprintf(w, "  %d grand tours\twon at %.1f km/h; %.1f %% finish; a stage takes %.2f ms (%.2f Y)\n", t.Count, t.WinnerKmh, t.FinisherPercent, r.StageMs, r.StageMs/yardstickMs)
		fmt.Fprintf(w, "  minutes behind\t2nd %.1f, 10th %.1f, 50th %.0f, last %.0f\n", t.Second, t.Tenth, t.Fiftieth, t.Last)
	}
	fmt.Fprintf(w, "  titles, strongest squad first\t%v\n", r.TitlesByStrength)
	fmt.Fprintf(w, "  titles, best cover first\t%v\n", r.TitlesByCover)
	fmt.Fprintf(w, "  staff against random picks\tahead in %d seasons, %d points to %d on average\n", r.StaffAhead, r.StaffPoints, r.RandomPoints)
	fmt.Fprintf(w, "  managers against the staff\tskilled %+.0f %%, ahead in %d seasons; careless %+.0f %%\n\n",
		percentOf(r.Skill.Skilled, r.Skill.Staff)-100, r.Skill.SkilledAhead, percentOf(r.Skill.Careless, r.Skill.Staff)-100)
}

func printStandingOrders(w io.Writer, r *echelonbench.SeasonFigures) {
	terrains := slices.Sorted(maps.Keys(r.StandingOrders))
	fmt.Fprint(w, "  standing order, % of the staff's points")
	for _, terrain := range terrains {
		fmt.Fprintf(w, "\t%s", terrain)
	}
	for _, name := range echelonbench.StandingOrderNames() {
		fmt.Fprintf(w, "\n  %s", name)
		for _, terrain := range terrains {
			fmt.Fprintf(w, "\t%.0f", percentOf(r.StandingOrders[terrain][name], r.StandingOrders[terrain]["staff"]))
		}
	}
	fmt.Fprint(w, "\n\n")
}
