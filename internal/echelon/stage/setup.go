// Package stage holds the rules of one day's racing. It is pure and uses integers only.
//
// A tick is a stretch of road, which every group rides in turn. A group therefore has a time and no
// position, and the gap between two groups is exact.
package stage

import (
	"errors"
	"fmt"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/enum"
	"github.com/rejeu/rejeu/internal/base/versions"
)

// Version is the latest edition of the rules, which new stages are ridden under.
const Version = 1

// The limits of a setup.
const (
	MaxFatigue             = 200
	MaxForm    pack.Tenths = 100
	maxDays                = 100
	maxGap                 = 10_000_000
)

// Rider is an index in Setup.Riders.
type Rider int32

// Setup is all that a stage starts from.
type Setup struct {
	Rules int       `json:"rules"`
	Seed  game.Seed `json:"seed"`
	Route Route     `json:"route"`
	// Day counts the stages already ridden, and Ahead lists those after this one.
	Day   int            `json:"day"`
	Ahead []pack.Terrain `json:"ahead"`
	// Teams is indexed by side.
	Teams  []Team    `json:"teams"`
	Riders []Entrant `json:"riders"`
}

// Team is what a manager decides for a whole team before the start.
type Team struct {
	Plan Plan `json:"plan"`
}

// Entrant is a rider at the start.
type Entrant struct {
	Team game.Side `json:"team"`
	// Ratings move the rider. Every decision of a staff is taken from Guessed.
	Ratings pack.Ratings `json:"ratings"`
	Guessed pack.Ratings `json:"guessed"`
	Form    pack.Tenths  `json:"form"`
	Fatigue int          `json:"fatigue"`
	Role    Role         `json:"role"`
	// GapSeconds is to the leader of the general classification.
	GapSeconds   int `json:"gapSeconds"`
	SprintPoints int `json:"sprintPoints"`
	ClimbPoints  int `json:"climbPoints"`
}

// Role is a rider's part in his team for the day.
type Role uint8

// The roles. The staff gives one to each rider who has StaffRole.
const (
	StaffRole Role = iota
	Leader
	Sprinter
	Helper
	Free
	RoleCount
)

// Plan is what a team rides for.
type Plan uint8

// The plans. The staff chooses another for a team that has StaffPlan.
const (
	StaffPlan Plan = iota
	// Defend looks after the leader, and works only against what threatens him.
	Defend
	// ForLeader brings the breakaway back and makes the finale hard.
	ForLeader
	// ForSprint brings the breakaway back and leads the sprinter out.
	ForSprint
	// ForBreak sends the free riders up the road.
	ForBreak
	// Rest spends as little as it can.
	Rest
	PlanCount
)

var (
	roleNames = enum.Names[Role]{What: "role", Texts: []string{"staff", "leader", "sprinter", "helper", "free"}}
	planNames = enum.Names[Plan]{What: "plan", Texts: []string{"staff", "defend", "leader", "sprint", "break", "rest"}}
)

func (r Role) String() string { return roleNames.Text(r) }
func (p Plan) String() string { return planNames.Text(p) }

// MarshalText implements encoding.TextMarshaler.
func (r Role) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// MarshalText implements encoding.TextMarshaler.
func (p Plan) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (r *Role) UnmarshalText(text []byte) error { return roleNames.Parse(text, r) }

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Plan) UnmarshalText(text []byte) error { return planNames.Parse(text, p) }

func (s *Setup) oneDay() bool { return s.Day == 0 && len(s.Ahead) == 0 }

func checkEdition(number int) error {
	if number >= 1 && number <= Version {
		return nil
	}
	return versions.Refuse(number, Version, fmt.Errorf("the stage follows version %d of the rules of racing, and this build rides version %d", number, Version))
}

func (s *Setup) check() error {
	if err := checkEdition(s.Rules); err != nil {
		return err
	}
	switch {
	case len(s.Riders) == 0 || len(s.Riders) > pack.MaxRiders || len(s.Teams) > pack.MaxRiders:
		return fmt.Errorf("a stage takes 1 to %d riders and teams", pack.MaxRiders)
	case s.Day < 0 || s.Day > maxDays || len(s.Ahead) > maxDays:
		return fmt.Errorf("a race has at most %d stages", maxDays)
	}
	for _, terrain := range s.Ahead {
		if terrain >= pack.TerrainCount {
			return errors.New("a later stage has an unknown terrain")
		}
	}
	for side, team := range s.Teams {
		if team.Plan >= PlanCount {
			return fmt.Errorf("team %d has an unknown plan", side)
		}
	}
	for i := range s.Riders {
		if err := s.Riders[i].check(len(s.Teams)); err != nil {
			return fmt.Errorf("rider %d: %w", i, err)
		}
	}
	return s.Route.check()
}

func (e *Entrant) check(teams int) error {
	switch {
	case e.Team < 0 || int(e.Team) >= teams:
		return fmt.Errorf("there is no team %d", e.Team)
	case e.Role >= RoleCount:
		return errors.New("the role is unknown")
	case e.Form < -MaxForm || e.Form > MaxForm:
		return fmt.Errorf("form must be from %d to %d", -MaxForm, MaxForm)
	case e.Fatigue < 0 || e.Fatigue > MaxFatigue:
		return fmt.Errorf("fatigue must be from 0 to %d", MaxFatigue)
	case min(e.GapSeconds, e.SprintPoints, e.ClimbPoints) < 0 || max(e.GapSeconds, e.SprintPoints, e.ClimbPoints) > maxGap:
		return fmt.Errorf("a gap and points must be from 0 to %d", maxGap)
	}
	for attribute := range pack.AttributeCount {
		if low, high := min(e.Ratings[attribute], e.Guessed[attribute]), max(e.Ratings[attribute], e.Guessed[attribute]); low < 1 || high > 100 {
			return fmt.Errorf("%v must be from 1 to 100", attribute)
		}
	}
	return nil
}
