package seasons

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// RaceResult is a race in full, as far as it has been ridden. Places name riders by their number, and Riders lists them all.
type RaceResult struct {
	Riders  []Rider       `json:"riders"`
	Stages  []StageResult `json:"stages"`
	General []Placing     `json:"general"`
	Sprint  []Placing     `json:"sprint"`
	Climb   []Placing     `json:"climb"`
	Youth   []Placing     `json:"youth"`
	Teams   []TeamPlacing `json:"teams"`

	Finished bool      `json:"finished"`
	Seconds  int       `json:"seconds" doc:"The leader's total time, or 0 for a race that has only gaps."`
	Abandons []Abandon `json:"abandons"`
}

// Abandon is a rider who left a race.
type Abandon struct {
	Rider  season.Rider `json:"rider"`
	Stage  int          `json:"stage" doc:"From 0."`
	Reason stage.Reason `json:"reason" enum:"crash,illness,exhausted,time_cut"`
}

// StageResult is one day of a race.
type StageResult struct {
	Places    []Placing    `json:"places"`
	Breakaway bool         `json:"breakaway"`
	Leader    season.Rider `json:"leader"`

	Metres    int            `json:"metres" doc:"0 for a stage that was run before stages had routes."`
	Seconds   int            `json:"seconds" doc:"The winner's time."`
	Split     bool           `json:"split" doc:"Whether the wind split the field."`
	Jerseys   season.Jerseys `json:"jerseys" doc:"After the stage; -1 for nobody."`
	Watchable bool           `json:"watchable"`
}

// Placing is a rider's gap to the first, and points.
type Placing struct {
	Rider   season.Rider `json:"rider"`
	Seconds int          `json:"seconds"`
	Points  int          `json:"points,omitempty"`
}

// TeamPlacing is a team's gap to the first, and the points that it earned in the race.
type TeamPlacing struct {
	Team    season.Team `json:"team"`
	Seconds int         `json:"seconds"`
	Points  int         `json:"points"`
}

// Result gives a race that has been run, or is under way.
func (s *Service) Result(ctx context.Context, user account.ID, id string, race season.Race) (RaceResult, error) {
	o, err := s.open(ctx, user, id)
	if err != nil {
		return RaceResult{}, err
	}
	result, ridden := o.season().Result(race)
	if !ridden {
		return RaceResult{}, ErrRaceNotRun
	}
	return onSpare(ctx, s, func() (RaceResult, error) { return o.raceResult(race, result), nil })
}

func (o *openSeason) raceResult(race season.Race, result state.Result) RaceResult {
	shown := RaceResult{
		Riders:  each(result.General, func(place state.Place) Rider { return o.rider(place.Rider) }),
		General: placings(result.General), Sprint: placings(result.Sprint), Climb: placings(result.Climb), Youth: placings(result.Youth),
		Teams:    each(result.Teams, func(place state.TeamPlace) TeamPlacing { return TeamPlacing{place.Team, place.Seconds, place.Points} }),
		Finished: race < o.season().Next(), Seconds: result.Seconds, Stages: []StageResult{}, Abandons: []Abandon{},
	}
	for i, day := range result.Stages {
		shown.Stages = append(shown.Stages, StageResult{
			Places: placings(day.Places), Breakaway: day.Breakaway, Leader: day.Leader,
			Metres: day.Metres, Seconds: day.Seconds, Split: day.Split, Jerseys: o.season().JerseysAfter(race, i+1), Watchable: day.Ride != nil,
		})
		for _, out := range day.Outs {
			shown.Riders, shown.Abandons = append(shown.Riders, o.rider(out.Rider)), append(shown.Abandons, Abandon{out.Rider, i, out.Why})
		}
	}
	return shown
}

func placings(places []state.Place) []Placing {
	return each(places, func(place state.Place) Placing { return Placing(place) })
}

func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
