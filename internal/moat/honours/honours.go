// Package honours describes how a side played a match of Moat: one style out of six, and any of
// twelve awards. Each is a formula over the match's report, published in docs/honours.md, and comes
// with the numbers that earned it. Nothing here grades a player.
package honours

import (
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// Version is stored with what the formulas give. It goes up when one of them changes.
const Version = 1

// StyleAfter is the usual time that a side must play before it has a style.
const StyleAfter = 5 * time.Minute

const (
	second game.Tick = 10
	minute           = 60 * second
)

// Honour is a style or an award, as one side earned it.
type Honour struct {
	Name    string  `json:"name"`
	Figures Figures `json:"figures" doc:"The numbers that earned it."`
}

// Figures are named numbers. A share is in percent, and a time is named seconds.
type Figures map[string]float64

// judgedSide is one side of a match, as the formulas see it.
type judgedSide struct {
	rts.SideReport
	report *rts.Report
	side   game.Side
}

func judgedSideOf(report *rts.Report, side game.Side) judgedSide {
	return judgedSide{report.Sides[side], report, side}
}

// others are all the other sides, allies included.
func (c judgedSide) others() []judgedSide {
	var others []judgedSide
	for side := range game.Side(len(c.report.Sides)) {
		if side != c.side {
			others = append(others, judgedSideOf(c.report, side))
		}
	}
	return others
}

// played is how long it had a part in the match.
func (c judgedSide) played() game.Tick {
	if c.OutAt > 0 {
		return c.OutAt
	}
	return c.report.Ticks
}

// samplesUntil are those taken while it played, up to a tick.
func (c judgedSide) samplesUntil(last game.Tick) []rts.Sample {
	samples, last := c.Samples, min(last, c.played())
	for len(samples) > 0 && samples[len(samples)-1].Tick > last {
		samples = samples[:len(samples)-1]
	}
	return samples
}

// peak is the highest that a measure was at any sample.
func (c judgedSide) peak(measure func(rts.Sample) int) float64 {
	highest := 0
	for _, sample := range c.Samples {
		highest = max(highest, measure(sample))
	}
	return float64(highest)
}

func (c judgedSide) gathered() float64 { return total(c.Gathered) }

// income is what it gathered in each minute that it played.
func (c judgedSide) income() float64 {
	return ratio(c.gathered()*float64(minute), float64(c.played()))
}

func (c judgedSide) exploredPercent() float64 { return float64(c.Explored) / 10 }

func total(s rts.Stock) float64 { return float64(s.Wood + s.Stone + s.Energy + s.Food) }

func count(byKind map[rts.Kind]int, wanted func(rts.Kind) bool) float64 {
	sum := 0
	for kind, number := range byKind {
		if wanted(kind) {
			sum += number
		}
	}
	return float64(sum)
}

// ratio is 0 of nothing.
func ratio(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

func percent(part, whole float64) float64 { return ratio(100*part, whole) }

func seconds(ticks game.Tick) float64 { return float64(ticks / second) }
