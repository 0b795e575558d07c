package seasons

import (
	"context"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
	"github.com/rejeu/rejeu/internal/echelon/stage"
	"github.com/rejeu/rejeu/internal/store"
)

// exported is a save without its state, which would show every rider's form in the races to come,
// and without what rivals have planned.
type exported struct {
	saved
	Stages []exportedStage `json:"stages,omitempty"`
	Office circuit.Office  `json:"office"`
}

// exportedStage is a stage for which the person gave a plan or orders.
type exportedStage struct {
	Race   season.Race     `json:"race"`
	Stage  int             `json:"stage"`
	Plan   *Plan           `json:"plan,omitempty"`
	Orders []exportedOrder `json:"orders,omitempty"`
}

type exportedOrder struct {
	Tick   game.Tick      `json:"tick"`
	Task   stage.Task     `json:"task"`
	Riders []season.Rider `json:"riders"`
}

// PersonalData puts what a person chose in their seasons in the account's export. Seasons are deleted with their career.
func (s *Service) PersonalData() account.PersonalData {
	return account.PersonalData{Name: "seasons", Export: func(ctx context.Context, q store.Querier, id account.ID) (any, error) {
		saves := map[string]exported{}
		err := s.careers.EachCareer(ctx, q, id, func(career *echelon.OpenCareer) error {
			o, err := s.load(ctx, q, career)
			if err == nil && o.revision > 0 {
				saves[o.ID] = o.export()
			}
			return err
		})
		return saves, err
	}}
}

func (o *openSeason) export() exported {
	save, team := o.season().Choices(), o.team()
	save.Lineups = slices.DeleteFunc(save.Lineups, func(lineup state.Lineup) bool { return lineup.Team != team && lineup.Race > save.Run })
	save.Plans = slices.DeleteFunc(save.Plans, func(plan state.Plan) bool { return plan.Team != team })
	save.Targets = slices.DeleteFunc(save.Targets, func(targets state.Targets) bool { return o.season().TeamOf(targets.Rider) != team })
	export := exported{saved: saved{Save: circuit.Save{Save: save}, Paces: o.paces}, Office: o.circuit.Office(team)}
	for race := range save.Run + 1 {
		result, _ := o.season().Result(race)
		for index, ridden := range result.Stages {
			if !ridden.Ride.Directed() {
				continue
			}
			day, _ := o.season().Ridden(race, index) // It has a ride.
			if own := exportStage(day, day.SideOf(team)); own.Plan != nil || len(own.Orders) > 0 {
				own.Race, own.Stage = race, index
				export.Stages = append(export.Stages, own)
			}
		}
	}
	return export
}

func exportStage(day *season.Day, side game.Side) (own exportedStage) {
	own.Plan = chosenPlan(day, side)
	for _, order := range day.Ride.Orders {
		if order.Side != side {
			continue
		}
		given := exportedOrder{Tick: order.Tick, Task: order.Task}
		for _, rider := range order.Riders {
			// An imported save may name any rider.
			if int(rider) < len(day.Riders) {
				given.Riders = append(given.Riders, day.Riders[rider])
			}
		}
		own.Orders = append(own.Orders, given)
	}
	return own
}
