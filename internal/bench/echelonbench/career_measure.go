package echelonbench

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/compress"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
)

// CareerMethod says how the figures of a career are made.
const CareerMethod = "Each pack is drafted with seed 1, and the staff runs every team. The level of the best is the mean best aptitude of 100 riders, " +
	"and its drift is the furthest that it gets from the first season's. Salaries are compared with the sixth season's, from then on. " +
	"A winter is all between the last race and the next year's first: the sponsors' verdicts, four rounds of the market, growth and the yearbook. " +
	"Opening is reading the draft, the circuit and a finished season from their stored forms; it and the winter are the fastest of 5 runs. " +
	"The file is the stored pack, draft, circuit, season and yearbooks, compressed together."

// CareerFigures sum up a long career on one pack.
type CareerFigures struct {
	Pack    string `json:"pack"`
	Seasons int    `json:"seasons"`
	// TopDrift is in points of rating, and SalaryDrift in per cent. Both have their sign.
	TopDrift    float64 `json:"top_drift"`
	SalaryDrift float64 `json:"salary_drift"`
	LowestAge   float64 `json:"lowest_mean_age"`
	HighestAge  float64 `json:"highest_mean_age"`
	Champions   int     `json:"champions"`
	ShortTeams  int     `json:"short_teams"`

	WinterMs    float64 `json:"winter_ms"`
	OpenFirstMs float64 `json:"open_first_ms"`
	OpenLastMs  float64 `json:"open_last_ms"`
	FileBytes   int     `json:"file_bytes"`
}

// MeasureCareer plays that many seasons, and calls step after each.
func MeasureCareer(ctx context.Context, p *pack.Pack, seasons int, step func()) (CareerFigures, error) {
	drafted, err := DraftedCareer(Setup(p, 1))
	if err != nil {
		return CareerFigures{}, err
	}
	run, err := RunCareer(ctx, drafted, seasons, step)
	if err != nil {
		return CareerFigures{}, err
	}
	figures := balanceOf(run.Seasons)
	figures.Pack = p.ID

	first := circuit.New(drafted)
	first.Season().Finish()
	storedPack, packErr := p.MarshalBinary()
	storedDraft, draftErr := drafted.Save()
	storedFirst, firstErr := json.Marshal(first.Save())
	storedLast, lastErr := json.Marshal(run.circuit.Save())
	if err := errors.Join(packErr, draftErr, firstErr, lastErr); err != nil {
		return figures, err
	}
	figures.FileBytes = len(compress.Tight(slices.Concat(append(run.yearbooks, storedPack, storedDraft, storedLast)...)))
	var firstTimes, lastTimes, winterTimes []time.Duration
	for range 5 {
		start := time.Now()
		_, firstErr := openCareer(p, storedDraft, storedFirst)
		openedFirst := time.Now()
		last, lastErr := openCareer(p, storedDraft, storedLast)
		openedLast := time.Now()
		if err := errors.Join(firstErr, lastErr); err != nil {
			return figures, err
		}
		if _, err := turnYear(last, func() error { return nil }); err != nil {
			return figures, err
		}
		firstTimes, lastTimes, winterTimes = append(firstTimes, openedFirst.Sub(start)), append(lastTimes, openedLast.Sub(openedFirst)), append(winterTimes, time.Since(openedLast))
	}
	fastest := func(times []time.Duration) float64 { return slices.Min(times).Seconds() * 1000 }
	figures.OpenFirstMs, figures.OpenLastMs, figures.WinterMs = fastest(firstTimes), fastest(lastTimes), fastest(winterTimes)
	return figures, nil
}

func openCareer(p *pack.Pack, storedDraft, stored []byte) (*circuit.Circuit, error) {
	var save circuit.Save
	drafted, err := career.Load(storedDraft, p)
	if err := errors.Join(err, json.Unmarshal(stored, &save)); err != nil {
		return nil, err
	}
	return circuit.Load(drafted, save)
}

func balanceOf(seasons []CareerSeason) CareerFigures {
	const settled = 5
	figures, champions := CareerFigures{Seasons: len(seasons), LowestAge: math.Inf(1)}, map[string]bool{}
	furthest := func(drift *float64, now float64) {
		if math.Abs(now) > math.Abs(*drift) {
			*drift = hundredths(now)
		}
	}
	for i, s := range seasons {
		furthest(&figures.TopDrift, s.TopRating-seasons[0].TopRating)
		if i > settled {
			furthest(&figures.SalaryDrift, 100*float64(s.Salaries)/float64(seasons[settled].Salaries)-100)
		}
		figures.LowestAge, figures.HighestAge = min(figures.LowestAge, s.MeanAge), max(figures.HighestAge, s.MeanAge)
		figures.ShortTeams += s.ShortTeams
		champions[s.Champion] = true
	}
	figures.Champions = len(champions)
	return figures
}
