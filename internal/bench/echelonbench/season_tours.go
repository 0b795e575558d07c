package echelonbench

import (
	"cmp"
	"slices"
	"time"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

const grandTourStages = 15

// Tours holds the medians of a pack's grand tours. Gaps are in minutes behind the winner.
type Tours struct {
	Count           int     `json:"count"`
	WinnerKmh       float64 `json:"winner_kmh"`
	Second          float64 `json:"second"`
	Tenth           float64 `json:"tenth"`
	Fiftieth        float64 `json:"fiftieth"`
	Last            float64 `json:"last"`
	FinisherPercent float64 `json:"finisher_percent"`
}

type tourSamples struct {
	tours      []Tours
	stageTimes []time.Duration
}

func (t *tourSamples) add(p *pack.Pack, played *season.Season) error {
	for race, result := range played.Results() {
		if len(result.Stages) < grandTourStages {
			continue
		}
		metres := 0
		for index, ridden := range result.Stages {
			metres += ridden.Metres
			if p.Races[race].Stages[index] == pack.TimeTrial {
				continue
			}
			day, err := played.Ridden(season.Race(race), index)
			if err != nil {
				return err
			}
			start := time.Now()
			if _, err := stage.Run(day.Setup); err != nil {
				return err
			}
			t.stageTimes = append(t.stageTimes, time.Since(start))
		}
		finishers := len(result.General)
		gap := func(place int) float64 { return float64(result.General[min(place, finishers)-1].Seconds) / 60 }
		t.tours = append(t.tours, Tours{
			WinnerKmh: 3.6 * float64(metres) / float64(result.Seconds), Second: gap(2), Tenth: gap(10), Fiftieth: gap(50), Last: gap(finishers),
			FinisherPercent: 100 * float64(finishers) / float64(len(result.Starters)),
		})
	}
	return nil
}

func (t *tourSamples) medians() Tours {
	var speeds, seconds, tenths, fiftieths, lasts, finishers []float64
	for _, tour := range t.tours {
		speeds, seconds, tenths = append(speeds, tour.WinnerKmh), append(seconds, tour.Second), append(tenths, tour.Tenth)
		fiftieths, lasts, finishers = append(fiftieths, tour.Fiftieth), append(lasts, tour.Last), append(finishers, tour.FinisherPercent)
	}
	return Tours{len(t.tours), median(speeds), median(seconds), median(tenths), median(fiftieths), median(lasts), median(finishers)}
}

// median sorts the values. It is zero if there are none.
func median[T cmp.Ordered](values []T) (middle T) {
	if len(values) == 0 {
		return middle
	}
	slices.Sort(values)
	return values[len(values)/2]
}
