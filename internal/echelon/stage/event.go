package stage

import "github.com/rejeu/rejeu/game"

// Event is one line of the running account. Every side sees the same events.
type Event struct {
	Tick   game.Tick `json:"tick"`
	Metres int       `json:"metres"`
	Kind   EventKind `json:"kind" enum:"attack,breakFormed,bridged,caught,chase,split,regrouped,dropped,gruppetto,crash,puncture,ill,abandon,summit,sprint,leadOut,bestSplit,finish,timeCut"`
	// Riders names at most eight of the Count riders concerned.
	Riders  []Rider `json:"riders,omitempty"`
	Count   int     `json:"count,omitempty"`
	Seconds int     `json:"seconds,omitempty"`
	// Climb and Sector are where it happened, from 1 in the route's lists, or 0.
	Climb  int `json:"climb,omitempty"`
	Sector int `json:"sector,omitempty"`
}

// EventKind says what happened.
type EventKind string

// The kinds of event.
const (
	// Attacked: the riders have opened a gap.
	Attacked EventKind = "attack"
	// BreakFormed: the peloton lets the riders go, and they lead by Seconds.
	BreakFormed EventKind = "breakFormed"
	// Bridged: the riders have reached the head of the race.
	Bridged EventKind = "bridged"
	// Caught: the riders have lost the lead, to the peloton or to attackers from it.
	Caught EventKind = "caught"
	// ChaseBegun: the rider's team starts to work, Seconds behind the head of the race.
	ChaseBegun EventKind = "chase"
	// FieldSplit: the wind has left Count riders behind, of whom Riders are the favourites.
	FieldSplit EventKind = "split"
	// Regrouped: Count riders are back in the peloton.
	Regrouped EventKind = "regrouped"
	// Dropped: the riders, who are favourites, have lost the peloton.
	Dropped EventKind = "dropped"
	// GruppettoFormed: Count riders settle for finishing, Seconds behind.
	GruppettoFormed EventKind = "gruppetto"
	Crashed         EventKind = "crash"
	Punctured       EventKind = "puncture"
	FellIll         EventKind = "ill"
	Abandoned       EventKind = "abandon"
	// Summit and Sprint name the first three over the line.
	Summit EventKind = "summit"
	Sprint EventKind = "sprint"
	// LeadOutBegun: the rider's team takes the front for him.
	LeadOutBegun EventKind = "leadOut"
	// BestSplit: the rider has the best time, Seconds, at a check of a time trial.
	BestSplit EventKind = "bestSplit"
	// Finished names the first three. Count riders finished together, Seconds ahead of the next.
	Finished EventKind = "finish"
	// TimeCut: the riders finished more than Seconds behind, and are out.
	TimeCut EventKind = "timeCut"
)
