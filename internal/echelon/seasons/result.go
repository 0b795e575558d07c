package seasons

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

// RaceResult is a finished race in full. Places name riders by their number, and Riders lists them all.
type RaceResult struct {
	Riders  []Rider       `json:"riders"`
	Stages  []StageResult `json:"stages"`
	General []Placing     `json:"general"`
	Sprint  []Placing     `json:"sprint"`
	Climb   []Placing     `json:"climb"`
	Youth   []Placing     `json:"youth"`
	Teams   []TeamPlacing `json:"teams"`
}

// StageResult is one day of a race.
type StageResult struct {
	Places    []Placing    `json:"places"`
	Breakaway bool         `json:"breakaway"`
	Leader    season.Rider `json:"leader"`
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

// Result gives a race that has been run.
func (s *Service) Result(ctx context.Context, user account.ID, id string, race season.Race) (RaceResult, error) {
	o, err := s.open(ctx, user, id)
	if err != nil {
		return RaceResult{}, err
	}
	if race < 0 || race >= o.season.Next() {
		return RaceResult{}, ErrRaceNotRun
	}
	return o.raceResult(o.season.Results()[race]), nil
}

func (o *openSeason) raceResult(result state.Result) RaceResult {
	return RaceResult{
		Riders: each(result.General, func(place state.Place) Rider { return o.rider(place.Rider) }),
		Stages: each(result.Stages, func(stage state.Stage) StageResult {
			return StageResult{placings(stage.Places), stage.Breakaway, stage.Leader}
		}),
		General: placings(result.General), Sprint: placings(result.Sprint), Climb: placings(result.Climb), Youth: placings(result.Youth),
		Teams: each(result.Teams, func(place state.TeamPlace) TeamPlacing { return TeamPlacing{place.Team, place.Seconds, place.Points} }),
	}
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
