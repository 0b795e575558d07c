package arena

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// The frame of a plot, in the units of the template's SVG.
const (
	plotLeft, plotRight = 52.0, 428.0
	plotTop, plotBottom = 10.0, 190.0
)

type point struct{ x, y float64 }

type curve struct {
	name   string
	points []point
}

// plot is curves over minutes, laid out for SVG.
type plot struct {
	Title      string
	Lines      []line
	Across, Up []mark
}

type line struct{ Name, Points string }

// mark is a graduation of an axis.
type mark struct {
	At    float64
	Label string
}

func newPlot(title string, curves []curve) plot {
	var most point
	for _, c := range curves {
		for _, at := range c.points {
			most = point{max(most.x, at.x), max(most.y, at.y)}
		}
	}
	p := plot{Title: title}
	var across, up func(float64) float64
	p.Across, across = axis(most.x, plotLeft, plotRight)
	p.Up, up = axis(most.y, plotBottom, plotTop)
	for _, c := range curves {
		var points strings.Builder
		for _, at := range c.points {
			fmt.Fprintf(&points, "%.1f,%.1f ", across(at.x), up(at.y))
		}
		p.Lines = append(p.Lines, line{c.name, points.String()})
	}
	return p
}

// axis graduates from 0 to at least most in round steps, and gives the scale between two places.
func axis(most, from, to float64) ([]mark, func(float64) float64) {
	const mostSteps = 6
	most = max(most-1e-9, 1)
	step := math.Pow(10, math.Floor(math.Log10(most/mostSteps)))
	for _, factor := range []float64{2, 2.5, 2} {
		if most/step > mostSteps {
			step *= factor
		}
	}
	steps := math.Ceil(most / step)
	scale := func(value float64) float64 { return math.Round(10*(from+(to-from)*value/(steps*step))) / 10 }
	var marks []mark
	for i := range int(steps) + 1 {
		value := float64(i) * step
		marks = append(marks, mark{scale(value), strconv.FormatFloat(value, 'f', -1, 32)})
	}
	return marks, scale
}

// ratePlot is rates with their intervals, one to a row.
type ratePlot struct {
	Title string
	Rows  []rateRow
	// Even is the percent that a fair share of wins would be; 0 draws none.
	Even float64
}

type rateRow struct {
	Rate
	// Run is the number of the run, for its colour.
	Run int
}

// Percents gives the low end of the interval, the share and the high end, as SVG lengths.
func (r rateRow) Percents() [3]string {
	percent := func(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }
	return [3]string{percent(r.Low), percent(r.Share()), percent(r.High)}
}

func (p *page) ratePlot(title string, wins bool, of func(Summary) []Rate) ratePlot {
	drawn := ratePlot{Title: title}
	if series := p.Runs[0].Series; wins && series.Teams > 0 {
		drawn.Even = 100 / float64(series.Teams)
	} else if wins {
		drawn.Even = 100 / float64(len(series.Bots))
	}
	for i, run := range p.Runs {
		for _, rate := range of(run.Summary) {
			drawn.Rows = append(drawn.Rows, rateRow{rate, i})
		}
	}
	slices.SortStableFunc(drawn.Rows, func(a, b rateRow) int { return strings.Compare(a.Name, b.Name) })
	return drawn
}
