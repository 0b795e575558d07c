package seasons

import (
	"context"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

// Planning is the rest of a team's season, if it were invited to every race that is open to it.
type Planning struct {
	Revision   int            `json:"revision"`
	Races      []PlannedRace  `json:"races"`
	Riders     []PlannedRider `json:"riders" doc:"In the order of the overview's squad."`
	MaxTargets int            `json:"max_targets"`
}

// PlannedRace is a race to come. Its lists of numbers follow the riders of the planning.
type PlannedRace struct {
	Race      season.Race    `json:"race"`
	Starters  []season.Rider `json:"starters" doc:"Empty if too few of your riders would be free."`
	Chosen    bool           `json:"chosen" doc:"Whether the starters are your choice, and not the staff's."`
	Fatigue   []int          `json:"fatigue" doc:"Of each rider on the first day, from 0 to 100."`
	Form      []pack.Tenths  `json:"form" doc:"What his targets add to each rider's form on that day, in tenths of a point."`
	MayTarget []bool         `json:"may_target" doc:"Whether each rider can still take or drop it as a target."`
}

// PlannedRider is a rider's season.
type PlannedRider struct {
	Rider    season.Rider  `json:"rider"`
	Targets  []season.Race `json:"targets"`
	Chosen   bool          `json:"chosen" doc:"Whether the targets are your choice, and not the staff's."`
	RaceDays int           `json:"race_days" doc:"By the end of the season."`
}

// Planning gives the line-ups, the targets and the load that lie ahead of the person's riders.
func (s *Service) Planning(ctx context.Context, user account.ID, id string) (Planning, error) {
	return s.planningAfter(ctx, user, id, nil)
}

// SetTargets chooses the races that one of the person's riders peaks for. With nil, the staff chooses.
func (s *Service) SetTargets(ctx context.Context, user account.ID, id string, rider season.Rider, races []season.Race) (Planning, error) {
	return s.planningAfter(ctx, user, id, func(o *openSeason) error {
		return o.refusal(o.season().Next(), o.season().SetTargets(o.team(), rider, races))
	})
}

func (s *Service) planningAfter(ctx context.Context, user account.ID, id string, act func(*openSeason) error) (Planning, error) {
	o, err := s.change(ctx, user, id, act)
	if err != nil {
		return Planning{}, err
	}
	return onSpare(ctx, s, func() (Planning, error) { return o.planning(), nil })
}

func (o *openSeason) planning() Planning {
	planning := Planning{Revision: o.revision, Races: []PlannedRace{}, MaxTargets: season.MaxTargets}
	outlooks, raceDays := o.season().Forecast(o.team())
	for i, rider := range o.ownSquad() {
		targets, chosen := o.season().Targets(rider)
		planning.Riders = append(planning.Riders, PlannedRider{rider, append([]season.Race{}, targets...), chosen, raceDays[i]})
	}
	for _, outlook := range outlooks {
		planning.Races = append(planning.Races, PlannedRace{
			Race: outlook.Race, Starters: append([]season.Rider{}, outlook.Starters...), Chosen: outlook.Chosen,
			Fatigue: each(outlook.Fatigue, shownFatigue), Form: outlook.Peak,
			MayTarget: each(planning.Riders, func(rider PlannedRider) bool { return o.season().MayTarget(rider.Rider, outlook.Race) }),
		})
	}
	return planning
}
