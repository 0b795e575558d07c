package seasons

import (
	"context"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// Stage is one day of a race, as a person sees it before, during or after. It holds no rating and no seed.
type Stage struct {
	State string `json:"state" enum:"later,next,live,done"`
	Match string `json:"match,omitempty" doc:"The live stage's match, if you have a seat in it."`
	Name  string `json:"name" doc:"The race's."`
	Date  string `json:"date" format:"date"`
	// Route is nil for a stage that was run before stages had routes.
	Route     *stage.Route  `json:"route,omitempty"`
	Teams     []season.Team `json:"teams" doc:"By side."`
	Side      game.Side     `json:"side" doc:"Yours, or -1."`
	Riders    []Entrant     `json:"riders" doc:"Views, events and orders name riders by their index here. Empty for a later stage, and for one that cannot be watched."`
	Plan      *Plan         `json:"plan,omitempty" doc:"Yours, with what the staff fills in."`
	Chosen    *Plan         `json:"chosen,omitempty" doc:"The part of it that you chose, if any."`
	Watchable bool          `json:"watchable"`
}

// Entrant is a rider at the start of a stage.
type Entrant struct {
	Rider
	Gap    int    `json:"gap" doc:"In seconds, to the leader of the general classification."`
	Jersey string `json:"jersey,omitempty" enum:"general,sprint,climb,youth"`
}

// Replay is a stage as a person's team saw it.
type Replay struct {
	Frames []stage.View `json:"frames" doc:"One view a tick, the first of them full."`
}

// Stage describes any stage of the calendar.
func (s *Service) Stage(ctx context.Context, user account.ID, id string, race season.Race, index int) (Stage, error) {
	o, err := s.openStage(ctx, user, id, race, index)
	if err != nil {
		return Stage{}, err
	}
	return onSpare(ctx, s, func() (Stage, error) { return o.stage(race, index), nil })
}

func (o *openSeason) stage(race season.Race, index int) Stage {
	shown := Stage{
		State: "later", Name: o.pack().Races[race].Name, Date: (o.pack().Races[race].Date + pack.Date(index)).String(), Route: new(o.season().Route(race, index)),
		Teams: []season.Team{}, Side: game.Everyone, Riders: []Entrant{},
	}
	var day *season.Day
	switch result, _ := o.season().Result(race); {
	case race == o.season().Next() && index == o.season().NextStage():
		shown.State, shown.Match, day = "next", o.ownMatch(), o.season().Day()
		if o.match != "" {
			shown.State = "live"
		}
	case race < o.season().Next() || index < len(result.Stages):
		day, _ = o.season().Ridden(race, index) // Without it, the stage is only not watchable.
		shown.State, shown.Watchable = "done", day != nil
		if index >= len(result.Stages) || result.Stages[index].Metres == 0 {
			shown.Route = nil
		}
	}
	if day != nil {
		shown.Teams, shown.Side, shown.Riders = day.Teams, day.SideOf(o.team()), o.entrants(day, o.season().JerseysAfter(race, index))
		shown.Plan, shown.Chosen = riddenPlan(day, shown.Side), chosenPlan(day, shown.Side)
	}
	return shown
}

func (s *Service) openStage(ctx context.Context, user account.ID, id string, race season.Race, index int) (*openSeason, error) {
	o, err := s.open(ctx, user, id)
	if err == nil && (race < 0 || int(race) >= len(o.pack().Races) || index < 0 || index >= len(o.pack().Races[race].Stages)) {
		return nil, ErrNoSuchStage
	}
	return o, err
}

func (o *openSeason) entrants(day *season.Day, jerseys season.Jerseys) []Entrant {
	entrants := make([]Entrant, len(day.Riders))
	for i, rider := range day.Riders {
		entrants[i] = Entrant{Rider: o.rider(rider), Gap: day.Setup.Riders[i].GapSeconds}
		switch rider {
		case jerseys.General:
			entrants[i].Jersey = "general"
		case jerseys.Sprint:
			entrants[i].Jersey = "sprint"
		case jerseys.Climb:
			entrants[i].Jersey = "climb"
		case jerseys.Youth:
			entrants[i].Jersey = "youth"
		}
	}
	return entrants
}

// riddenPlan is a side's plan, with what its staff fills in.
func riddenPlan(day *season.Day, side game.Side) *Plan {
	if side == game.Everyone {
		return nil
	}
	tactic, roles := stage.Advice(day.Setup, side)
	plan := &Plan{Tactic: tactic, Roles: []state.Role{}}
	for i, entrant := range day.Setup.Riders {
		if entrant.Team == side {
			plan.Roles = append(plan.Roles, state.Role{Rider: day.Riders[i], Role: roles[i]})
		}
	}
	return plan
}

// chosenPlan is nil for a side that left all to its staff.
func chosenPlan(day *season.Day, side game.Side) *Plan {
	if side == game.Everyone {
		return nil
	}
	plan := &Plan{Tactic: day.Setup.Teams[side].Plan, Roles: []state.Role{}}
	for i, entrant := range day.Setup.Riders {
		if entrant.Team == side && entrant.Role != stage.StaffRole {
			plan.Roles = append(plan.Roles, state.Role{Rider: day.Riders[i], Role: entrant.Role})
		}
	}
	if plan.Tactic == stage.StaffPlan && len(plan.Roles) == 0 {
		return nil
	}
	return plan
}

// Replay rides a finished stage again. Its story is only the full view of the finish.
func (s *Service) Replay(ctx context.Context, user account.ID, id string, race season.Race, index int, story bool) (Replay, error) {
	o, err := s.openStage(ctx, user, id, race, index)
	if err != nil {
		return Replay{}, err
	}
	frames, err := onSpare(ctx, s, func() ([]stage.View, error) { return o.season().Replay(race, index, o.team(), !story) })
	return Replay{frames}, o.refusal(race, err)
}
