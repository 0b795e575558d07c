package echelonbench

import (
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// StandingOrderSeasons is enough for a command, since each stage is ridden many times.
const StandingOrderSeasons = 10

// standingOrder is the least that a player can do: pick a plan, or give one task at the start and look away.
type standingOrder struct {
	name string
	plan stage.Plan
	// task goes to the helpers, or with everyone to the whole team.
	task     stage.Task
	everyone bool
}

var standingOrders = []standingOrder{
	{name: "staff"},
	{name: "plan defend", plan: stage.Defend},
	{name: "plan leader", plan: stage.ForLeader},
	{name: "plan sprint", plan: stage.ForSprint},
	{name: "plan break", plan: stage.ForBreak},
	{name: "all follow", task: stage.Follow, everyone: true},
	{name: "all break", task: stage.Break, everyone: true},
	{name: "helpers save", task: stage.Save},
	{name: "helpers chase", task: stage.Chase},
	{name: "helpers protect", task: stage.Protect},
	{name: "helpers lead out", task: stage.LeadOut},
}

// StandingOrderNames lists the keys of SeasonFigures.StandingOrders, the staff first.
func StandingOrderNames() (names []string) {
	for _, order := range standingOrders {
		names = append(names, order.name)
	}
	return names
}

// tryStandingOrders rides every other road stage of a season again under each order. The count of stages starts at first.
func (f *SeasonFigures) tryStandingOrders(played *season.Season, first int) error {
	count := first
	for race, result := range played.Results() {
		for index, ridden := range result.Stages {
			if count++; count%2 != 0 || ridden.Terrain == pack.TimeTrial {
				continue
			}
			day, err := played.Ridden(season.Race(race), index)
			if err != nil {
				return err
			}
			if f.StandingOrders[ridden.Terrain] == nil {
				f.StandingOrders[ridden.Terrain] = map[string]int{}
			}
			for _, order := range standingOrders {
				points, err := order.points(*day.Setup, game.Side((count/2+7*first)%len(day.Teams)))
				if err != nil {
					return err
				}
				f.StandingOrders[ridden.Terrain][order.name] += points
			}
		}
	}
	return nil
}

func (o standingOrder) points(setup stage.Setup, side game.Side) (points int, err error) {
	setup.Teams = slices.Clone(setup.Teams)
	setup.Teams[side].Plan = o.plan
	match, err := stage.New(&setup)
	if err != nil {
		return 0, err
	}
	view, _ := match.Watch(side).Next().(stage.View)
	for _, own := range view.Own {
		if o.everyone || own.Role == stage.Helper {
			// A rider who cannot take the task stays with the staff.
			_ = match.Apply(side, stage.Order{Riders: []stage.Rider{own.Rider}, Task: o.task})
		}
	}
	classic := pack.Race{Divisions: []pack.Division{pack.Elite}}
	for place, finisher := range match.Finish().Places {
		if setup.Riders[finisher.Rider].Team == side {
			points += season.GeneralPoints(classic, place)
		}
	}
	return points, nil
}
