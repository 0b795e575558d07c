package arena

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/rts"
)

//go:embed report.html
var reportSource string

// Run is a series and its matches.
type Run struct {
	Series
	Matches []*Result
}

// page is what the report's template shows.
type page struct {
	Title   string
	Runs    []runPage
	Changes []tuning.Difference
	Rates   []ratePlot
	Lengths plot
	Curves  []plot
}

type runPage struct {
	Run
	Summary Summary
}

// WriteReport writes one self-contained HTML page. Given two runs, it sets them side by side.
func WriteReport(w io.Writer, runs ...Run) error {
	p := page{Title: strings.Join(runs[0].Bots, ", "), Lengths: lengthPlot(runs)}
	for _, run := range runs {
		p.Runs = append(p.Runs, runPage{run, Summarise(run.Matches)})
	}
	if len(runs) == 2 {
		p.Changes = tuning.Differences(runs[0].Tuning, runs[1].Tuning)
	}
	for _, rates := range []struct {
		title string
		wins  bool
		of    func(Summary) []Rate
	}{
		{"Wins by bot", true, func(s Summary) []Rate { return s.ByBot }},
		{"Wins by side", true, func(s Summary) []Rate { return s.BySide }},
		{"Wins by race", true, func(s Summary) []Rate { return s.ByRace }},
		{"Wins by start", true, func(s Summary) []Rate { return s.ByStart }},
		{"Ways of ending", false, func(s Summary) []Rate { return s.Endings }},
		{"Matches with earthworks", false, func(s Summary) []Rate { return s.Earthworks }},
		{"Personalities that earn their style", false, func(s Summary) []Rate { return s.Styles }},
	} {
		if drawn := p.ratePlot(rates.title, rates.wins, rates.of); len(drawn.Rows) > 0 {
			p.Rates = append(p.Rates, drawn)
		}
	}
	for _, curve := range []struct {
		title string
		of    func(rts.Sample) int
	}{
		{"Resources gathered", func(s rts.Sample) int { return s.Gathered }},
		{"Resources banked", func(s rts.Sample) int { return s.Banked }},
		{"Workers", func(s rts.Sample) int { return s.Workers }},
		{"Soldiers", func(s rts.Sample) int { return s.Soldiers }},
		{"Idle workers", func(s rts.Sample) int { return s.IdleWorkers }},
		{"Stalled sites", func(s rts.Sample) int { return s.StalledSites }},
	} {
		p.Curves = append(p.Curves, newPlot(curve.title, meanCurves(runs, curve.of)))
	}
	return template.Must(template.New("report").Parse(reportSource)).Execute(w, p)
}

// lengthPlot shows the share of matches that are over by each minute.
func lengthPlot(runs []Run) plot {
	var curves []curve
	for _, run := range runs {
		var minutes []float64
		for _, match := range run.Matches {
			minutes = append(minutes, match.Minutes())
		}
		slices.Sort(minutes)
		c := curve{name: run.TuningName, points: []point{{}}}
		for i, length := range minutes {
			step := 100 / float64(len(minutes))
			c.points = append(c.points, point{length, step * float64(i)}, point{length, step * float64(i+1)})
		}
		curves = append(curves, c)
	}
	return newPlot("Match length: percent over", curves)
}

// meanCurves gives each bot's mean over time, for as long as a tenth of its matches go on.
func meanCurves(runs []Run, value func(rts.Sample) int) []curve {
	var curves []curve
	for _, run := range runs {
		samples := map[string][][]rts.Sample{}
		for _, match := range run.Matches {
			for _, player := range match.Players {
				samples[player.Bot] = append(samples[player.Bot], player.Report.Samples)
			}
		}
		for _, name := range slices.Sorted(maps.Keys(samples)) {
			c := curve{name: name, points: means(samples[name], value)}
			if len(runs) > 1 {
				c.name = fmt.Sprintf("%s, %s", name, run.TuningName)
			}
			curves = append(curves, c)
		}
	}
	return curves
}

func means(histories [][]rts.Sample, value func(rts.Sample) int) []point {
	var points []point
	for i := 0; ; i++ {
		sum, count := 0.0, 0
		for _, history := range histories {
			if i < len(history) {
				sum, count = sum+float64(value(history[i])), count+1
			}
		}
		if count*10 < len(histories) {
			return points
		}
		points = append(points, point{float64(i) * float64(rts.SamplePeriod) / float64(minute), sum / float64(count)})
	}
}
