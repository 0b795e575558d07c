package echelonbench

import (
	"slices"

	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/bench/echelonbench/manager"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// Skill is the points that one squad earns under each kind of manager, summed over the seasons.
type Skill struct {
	Staff    int `json:"staff"`
	Skilled  int `json:"skilled"`
	Careless int `json:"careless"`
	// SkilledAhead counts the seasons in which the skilled manager scored more than the staff.
	SkilledAhead int `json:"skilled_ahead"`
}

// add plays the season again under each scripted manager. The staff scored that many points in it.
func (s *Skill) add(world season.World, team season.Team, staff int) error {
	skilled, err := managedPoints(world, team, manager.Skilled)
	if err != nil {
		return err
	}
	whim := random.New(world.Seed, "bench/careless")
	careless, err := managedPoints(world, team, func(b manager.Briefing) manager.Manager { return manager.Careless(b, whim) })
	s.Staff, s.Skilled, s.Careless = s.Staff+staff, s.Skilled+skilled, s.Careless+careless
	if skilled > staff {
		s.SkilledAhead++
	}
	return err
}

// managedPoints has a manager direct every stage of one team. Line-ups and targets stay the staff's.
func managedPoints(world season.World, team season.Team, hire func(manager.Briefing) manager.Manager) (int, error) {
	s := season.New(world)
	err := manageSeason(s, team, func(day *season.Day) manager.Manager { return hire(manager.Brief(day.Setup, day.SideOf(team))) })
	return s.TeamRecord(team).Points, err
}

func manageSeason(s *season.Season, team season.Team, hire func(*season.Day) manager.Manager) error {
	for !s.Over() {
		var orders []state.Order
		if slices.Contains(s.Invited(), team) {
			day := s.Day()
			var err error
			if orders, err = direct(s, day, team, hire(day)); err != nil {
				return err
			}
		}
		s.RunStage(orders)
	}
	return nil
}

// direct sets the manager's plan, and gives the orders that he gave in the stage.
func direct(s *season.Season, day *season.Day, team season.Team, m manager.Manager) (orders []state.Order, err error) {
	tactic, roles := m.Start()
	plan, side := state.Plan{Team: team, Tactic: tactic}, day.SideOf(team)
	for i, role := range roles {
		if role != stage.StaffRole {
			plan.Roles = append(plan.Roles, state.Role{Rider: day.Riders[i], Role: role})
		}
	}
	if err := s.SetPlan(plan); err != nil {
		return nil, err
	}
	match, err := stage.New(s.Day().Setup)
	if err != nil {
		return nil, err
	}
	manager.Ride(match, side, m, func(order stage.Order) {
		orders = append(orders, state.Order{Tick: match.Tick(), Side: side, Order: order})
	})
	return orders, nil
}
