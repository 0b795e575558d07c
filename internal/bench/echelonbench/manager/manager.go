// Package manager has scripted players of a stage and of a career, which measure what skill is worth. They are given only what a player sees.
package manager

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// Briefing is what a player knows before a stage. Its setup has no seed, guesses in place of true
// ratings, and nothing of other teams' plans or condition.
type Briefing struct {
	Setup *stage.Setup
	Side  game.Side
	// Plan and Roles are the staff's advice. Roles is indexed by rider.
	Plan  stage.Plan
	Roles []stage.Role
}

// Brief leaves out of a setup all that the side cannot see.
func Brief(setup *stage.Setup, side game.Side) Briefing {
	seen := *setup
	seen.Seed, seen.Teams, seen.Riders = game.Seed{}, make([]stage.Team, len(setup.Teams)), slices.Clone(setup.Riders)
	for i := range seen.Riders {
		rider := &seen.Riders[i]
		if rider.Ratings, rider.Role = rider.Guessed, stage.StaffRole; rider.Team != side {
			rider.Form, rider.Fatigue = 0, 0
		}
	}
	plan, roles := stage.Advice(&seen, side)
	return Briefing{Setup: &seen, Side: side, Plan: plan, Roles: roles}
}

// Own lists the side's riders.
func (b *Briefing) Own() (riders []stage.Rider) {
	for i, rider := range b.Setup.Riders {
		if rider.Team == b.Side {
			riders = append(riders, stage.Rider(i))
		}
	}
	return riders
}

// Manager plays one stage.
type Manager interface {
	// Start gives the plan, and the roles indexed by rider.
	Start() (stage.Plan, []stage.Role)
	// Direct takes the next view of the side.
	Direct(view *stage.View) []stage.Order
}

// Ride has a manager direct a stage to its end, and calls accepted with each order that the stage takes.
// He looks at every decision, at every tick of the last kilometres, and otherwise at every third tick.
func Ride(match *stage.Match, side game.Side, manager Manager, accepted func(stage.Order)) {
	const lastTicks = 12
	watcher := match.Watch(side)
	for ticks := game.Tick(0); match.Outcome() == nil; match.Step() {
		if match.Tick()%3 != 0 && !match.Decision(side) && ticks-match.Tick() > lastTicks {
			continue
		}
		view, _ := watcher.Next().(stage.View)
		ticks = view.Ticks
		for _, order := range manager.Direct(&view) {
			if match.Apply(side, order) == nil {
				accepted(order)
			}
		}
	}
}
