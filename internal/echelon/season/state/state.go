// Package state holds what has happened in a season, and its stored form. It has no formula, so a
// stored season reads the same whatever becomes of the rules that raced it.
package state

import (
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// Team, Rider and Race are indexes into the pack's lists. Races run in the order of theirs.
type (
	Team  int
	Rider int
	Race  int
)

// NoTeam is the team of a free agent.
const NoTeam Team = -1

// NoRider stands for a jersey that nobody wears.
const NoRider Rider = -1

// World is what a season starts from.
type World struct {
	Seed game.Seed
	// Pack has its races in order of date.
	Pack *pack.Pack
	// Squads and Founded are indexed by Team.
	Squads  [][]Rider
	Founded []bool

	// Earlier counts the career's seasons before this one. Pasts is indexed by Rider, and empty in the first.
	Earlier int
	Pasts   []Past
	// Edges is what each team's equipment adds to its riders' form, by terrain. It may be empty.
	Edges [][pack.TerrainCount]pack.Tenths
}

// Past is what a rider brings from earlier seasons.
type Past struct {
	RaceDays     int
	InjuredUntil pack.Date
}

// TeamsOfRiders gives each rider's team, or NoTeam.
func (w World) TeamsOfRiders() []Team {
	teams := slices.Repeat([]Team{NoTeam}, len(w.Pack.Riders))
	for team, squad := range w.Squads {
		for _, rider := range squad {
			teams[rider] = Team(team)
		}
	}
	return teams
}

// Season is where a season stands between two stages.
type Season struct {
	Results []Result
	Riders  []RiderState
	Teams   []TeamState
	// Invited are the teams of the next race, in the pack's order.
	Invited []Team
	// Underway is the next race, once it has its starters.
	Underway Result
	// TargetsFrom is the first day on which a race may be a staff's target. It keeps the form of a
	// season that began without targets.
	TargetsFrom pack.Date
}

// Lineup is a person's choice of starters for one race, in the pack's order.
type Lineup struct {
	Race   Race    `json:"race"`
	Team   Team    `json:"team"`
	Riders []Rider `json:"riders"`
}

// Plan is how a person has their team ride the next race, until they change it.
type Plan struct {
	Team   Team       `json:"team"`
	Tactic stage.Plan `json:"tactic"`
	Roles  []Role     `json:"roles"`
}

// Role is one rider's part in a plan.
type Role struct {
	Rider Rider      `json:"rider"`
	Role  stage.Role `json:"role" enum:"staff,leader,sprinter,helper,free"`
}

// Targets are the races that a person has a rider peak for, in order.
type Targets struct {
	Rider Rider  `json:"rider"`
	Races []Race `json:"races"`
}

// RiderState is a rider's record and condition.
type RiderState struct {
	Record
	// Form is in tenths of a point, at regular intervals from the first race. It is secret beyond the next race.
	Form [13]int8
	// Fatigue is as it stood on FreeFrom, the day after the rider's last stage.
	Fatigue  int
	FreeFrom pack.Date
	// InjuredUntil is the day on which his last injury is healed, and LongestInjury the season's, in days.
	InjuredUntil  pack.Date
	LongestInjury int
}

// MaxInjuryDays bounds an injury.
const MaxInjuryDays = 366

// TeamState is a team's record and money.
type TeamState struct {
	Record
	Accounts
}

// Record is what a rider or a team has done so far.
type Record struct {
	Points int
	// Wins counts one-day races, stages and general classifications.
	Wins     int
	Starts   int
	RaceDays int
}

// Accounts are a team's for the season. Sponsor, Salaries and Running are the whole year's; Prizes
// and Travel grow with every race.
type Accounts struct {
	Sponsor, Prizes           pack.Cents
	Salaries, Running, Travel pack.Cents
}

// Balance is income less expenses.
func (a Accounts) Balance() pack.Cents {
	return a.Sponsor + a.Prizes - a.Salaries - a.Running - a.Travel
}

// RiderDays is the most that a season of the pack can hold. It bounds the size of its results.
func RiderDays(p *pack.Pack) (days int) {
	for i := range p.Races {
		days += len(p.Races[i].Stages) * mostStarters(p, &p.Races[i])
	}
	return days
}

func mostStarters(p *pack.Pack, race *pack.Race) int {
	return min(min(race.Places, len(p.Teams))*race.Starters, len(p.Riders))
}
