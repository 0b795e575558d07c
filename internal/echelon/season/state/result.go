package state

import (
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// Result is a race. One that is under way has only Starters and Stages, and one that no team could enter has nothing.
type Result struct {
	Starters []Starter
	Stages   []Stage
	// General is the final order of those who finished. For a one-day race it is that of its only stage.
	General []Place
	// Seconds is the winner's total time. It is 0 for a race from before save version 3, which has only gaps.
	Seconds int
	// The other classifications are those of stage races. Sprint and Climb hold the riders who scored.
	Sprint, Climb, Youth []Place
	// Teams lists every team that started, by the time of its first three riders.
	Teams []TeamPlace
}

// Starter is a rider in a race, with the days of racing by which staffs knew him at its start.
type Starter struct {
	Rider    Rider
	RaceDays int
}

// Stage is one day's result.
type Stage struct {
	Terrain pack.Terrain
	Places  []Place
	// Breakaway is set when the day's breakaway stayed clear, and Split when the wind split the field.
	Breakaway, Split bool
	// Leader heads the general classification after the stage.
	Leader Rider

	// The rest is empty for a stage from before save version 3. Seconds is the winner's time.
	Metres, Seconds int
	Awards          []Award
	Outs            []Out
	// Ride is nil for a stage that cannot be watched again.
	Ride *Ride
}

// Place is a rider in an order. Points are ranking points, except in Sprint and Climb, which count their own.
type Place struct {
	Rider Rider
	// Seconds is the gap to the first.
	Seconds int
	Points  int
}

// Award is what a rider took in one stage for the race's classifications.
type Award struct {
	Rider                                   Rider
	BonusSeconds, SprintPoints, ClimbPoints int
}

// Out is a rider who left the race in a stage.
type Out struct {
	Rider Rider
	Why   stage.Reason
}

// Ride is what a stage's setup needs beyond the world and the earlier results, and its orders.
type Ride struct {
	Rules int `json:"rules"`
	// Starts is indexed like the race's Starters, and Tactics by side.
	Starts  []Start      `json:"starts"`
	Tactics []stage.Plan `json:"tactics"`
	Orders  []Order      `json:"-"`
}

// Start is a rider on the morning of a stage.
type Start struct {
	Form    pack.Tenths `json:"form"`
	Fatigue int         `json:"fatigue"`
	Role    stage.Role  `json:"role,omitempty"`
}

// Order is one that a stage accepted, when it stood at Tick.
type Order struct {
	Tick game.Tick `json:"tick"`
	Side game.Side `json:"side"`
	stage.Order
}

// MaxOrderWeight bounds the orders that a season keeps, and so the size of its save.
const MaxOrderWeight = 200_000

// OrderWeight counts each order, and each rider that it names.
func (r *Ride) OrderWeight() (weight int) {
	if r == nil {
		return 0
	}
	for _, order := range r.Orders {
		weight += 1 + len(order.Riders)
	}
	return weight
}

// Directed reports whether anyone gave a plan or an order.
func (r *Ride) Directed() bool {
	return r != nil && (len(r.Orders) > 0 || slices.Max(r.Tactics) != stage.StaffPlan ||
		slices.ContainsFunc(r.Starts, func(start Start) bool { return start.Role != stage.StaffRole }))
}

// TeamPlace is a team in a race, with its gap to the first and the ranking points and money that it earned there.
type TeamPlace struct {
	Team    Team
	Seconds int
	Points  int
	Prize   pack.Cents
}
