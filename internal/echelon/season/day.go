package season

import (
	"encoding/binary"
	"errors"
	"slices"
	"strconv"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// ErrNotWatchable is for a stage that is still to come, or whose setup was not kept.
var ErrNotWatchable = errors.New("the stage cannot be watched")

// Day is a stage on its morning. Its setup holds true ratings and a seed.
type Day struct {
	Setup *stage.Setup
	// Teams is indexed by side, and Riders by stage.Rider.
	Teams  []Team
	Riders []Rider
	// Ride is what the setup was made from, with the orders of a stage that has been ridden.
	Ride *state.Ride
}

// SideOf gives a team's side, or game.Everyone for one that did not start the race.
func (d *Day) SideOf(team Team) game.Side {
	if side, started := slices.BinarySearch(d.Teams, team); started {
		return game.Side(side)
	}
	return game.Everyone
}

// Day gives the next stage as it would be ridden now. It is nil if no team can start.
func (s *Season) Day() *Day {
	if len(s.invited) == 0 {
		return nil
	}
	race := s.entered()
	return s.day(s.Next(), race.Starters, race.Stages, s.morning(race.Starters))
}

// Ridden gives a stage as it was ridden.
func (s *Season) Ridden(race Race, index int) (*Day, error) {
	result, _ := s.Result(race)
	if index < 0 || index >= len(result.Stages) || result.Stages[index].Ride == nil {
		return nil, ErrNotWatchable
	}
	return s.day(race, result.Starters, result.Stages[:index], result.Stages[index].Ride), nil
}

// morning gives the condition and the plans with which the next stage starts.
func (s *Season) morning(starters []state.Starter) *state.Ride {
	ride := &state.Ride{Rules: stage.Version, Starts: make([]state.Start, len(starters)), Tactics: make([]stage.Plan, len(s.invited))}
	roles := map[Rider]stage.Role{}
	for _, plan := range s.plans {
		ride.Tactics[slices.Index(s.invited, plan.Team)] = plan.Tactic
		for _, role := range plan.Roles {
			roles[role.Rider] = role.Role
		}
	}
	for i, starter := range starters {
		condition := s.Condition(starter.Rider)
		form := condition.Form + s.edge(s.teamOf[starter.Rider])
		ride.Starts[i] = state.Start{Form: min(max(form, -stage.MaxForm), stage.MaxForm), Fatigue: condition.Fatigue, Role: roles[starter.Rider]}
	}
	return ride
}

// edge is what a team's equipment is worth in the next stage.
func (s *Season) edge(team Team) pack.Tenths {
	if len(s.world.Edges) == 0 {
		return 0
	}
	return s.world.Edges[team][s.race().Stages[s.NextStage()]]
}

// day is the one maker of setups, so that a stage is watched again exactly as it was ridden.
func (s *Season) day(race Race, starters []state.Starter, before []state.Stage, ride *state.Ride) *Day {
	index := len(before)
	setup := &stage.Setup{
		Rules: ride.Rules, Seed: s.seedOf(race, index), Route: s.Route(race, index), Day: index, Ahead: s.world.Pack.Races[race].Stages[index+1:],
		Riders: make([]stage.Entrant, 0, len(starters)),
	}
	for _, tactic := range ride.Tactics {
		setup.Teams = append(setup.Teams, stage.Team{Plan: tactic})
	}
	day, standings := &Day{Setup: setup, Teams: s.teamsOf(starters), Ride: ride}, tally(starters, before)
	lead := slices.MinFunc(standings, byGeneral).seconds
	for i, standing := range standings {
		if standing.out {
			continue
		}
		rider, start := standing.rider, ride.Starts[i]
		day.Riders = append(day.Riders, rider)
		setup.Riders = append(setup.Riders, stage.Entrant{
			Team: day.SideOf(s.teamOf[rider]), Ratings: s.world.Pack.Riders[rider].Ratings, Guessed: s.guess(rider, starters[i].RaceDays).ratings,
			Form: start.Form, Fatigue: start.Fatigue, Role: start.Role,
			GapSeconds: standing.seconds - lead, SprintPoints: standing.sprintPoints, ClimbPoints: standing.climbPoints,
		})
	}
	return day
}

func (s *Season) keyOf(race Race, index int) string {
	return s.world.Pack.Races[race].ID + "/" + strconv.Itoa(index+1)
}

// seedOf gives a stage a seed that tells nothing of the career's, nor of another stage's.
func (s *Season) seedOf(race Race, index int) game.Seed {
	return drawSeed(random.New(s.seed, "season/v3/stage/"+s.keyOf(race, index)))
}

// seasonSeed gives each season its own form, roads and luck.
func seasonSeed(world World) game.Seed {
	if world.Earlier == 0 {
		return world.Seed
	}
	return drawSeed(random.New(world.Seed, "season/v3/season/"+strconv.Itoa(world.Earlier)))
}

func drawSeed(stream *random.Stream) (seed game.Seed) {
	binary.BigEndian.PutUint64(seed[:8], stream.Uint64())
	binary.BigEndian.PutUint64(seed[8:], stream.Uint64())
	return seed
}

// Route gives the road and the weather of any stage. They are no secret.
func (s *Season) Route(race Race, index int) stage.Route {
	r := &s.world.Pack.Races[race]
	course := stage.Course{Terrain: r.Stages[index], OneDay: len(r.Stages) == 1, Opening: index == 0 && len(r.Stages) > 1}
	for _, point := range s.world.Pack.Route(r.ID, index+1) {
		from, to := int(point.At-point.Length), int(point.At)
		switch point.Kind {
		case pack.Climb:
			course.Climbs = append(course.Climbs, stage.Climb{Name: point.Name, From: from, To: to, Gradient: int(point.Gradient)})
		case pack.CobbledSector:
			course.Sectors = append(course.Sectors, stage.Sector{Name: point.Name, From: from, To: to})
		default:
			course.Metres = to
		}
	}
	return stage.DrawRoute(s.seed, s.keyOf(race, index), course)
}
