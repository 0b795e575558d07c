package rts

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/enum"
)

// Subcells is how many steps of a view's positions make one cell.
const Subcells = 32

// View is what changed for a side since its previous view. With an Opening it is a full view,
// which replaces all earlier ones. A Watcher gives a *View; a Picture adds them up.
type View struct {
	Tick    game.Tick `json:"tick"`
	Opening *Opening  `json:"opening,omitempty"`
	// Ground holds the cells that were just explored or seen to change.
	Ground GroundChanges `json:"ground,omitempty"`
	// Earthworks is the indexes of the dug or raised cells in Ground that the viewer's team worked first.
	// Only those can carry its gates.
	Earthworks []int32 `json:"earthworks,omitempty"`
	// Entities holds, whole, those that are new or changed in more than the next four fields tell.
	Entities []Entity `json:"entities,omitempty"`
	// The rows of Moves, Health and Acts start with a handle, less that of the row before.
	// A row of Moves goes on with what to add to X and to Y.
	Moves Packed `json:"moves,omitempty"`
	// A row of Health goes on with HP.
	Health Packed `json:"health,omitempty"`
	// A row of Acts goes on with Doing, Load, Progress, and Facing's X and Y from the entity's own
	// cell after Moves, which count from Harvesting on.
	Acts Packed `json:"acts,omitempty"`
	// Assignments replaces the Tasks of some units.
	Assignments []Assignment `json:"assignments,omitempty"`
	// Blows is pairs of handles: who struck and who was hit. A 0 stands for one that is out of sight.
	Blows Packed `json:"blows,omitempty"`
	// Stones is all the stones in flight, whether they are new or not.
	Stones []Stone `json:"stones,omitempty"`
	// Gone lists the entities that died or left sight. A death in sight is also an event.
	Gone []Handle `json:"gone,omitempty"`
	// Sides holds, whole, those that changed in more than Funds tells.
	Sides []Standing `json:"sides,omitempty"`
	// A row of Funds is a side, then its Stock, what it has Gathered, and its Score.
	Funds   Packed        `json:"funds,omitempty"`
	Events  []Event       `json:"events,omitempty"`
	Outcome *game.Outcome `json:"outcome,omitempty"`
}

// Opening is what never changes in a match.
type Opening struct {
	// Side is the viewer, or game.Everyone, for whom there is no fog.
	Side    game.Side `json:"side"`
	Size    int       `json:"size"`
	Tile    int       `json:"tile"`
	Variant Race      `json:"variant"`
	Sides   []Party   `json:"sides"`
	// Home is the viewer's start.
	Home     Cell      `json:"home"`
	Tuning   Tuning    `json:"tuning"`
	Landmark *Landmark `json:"landmark,omitempty"`
	// LandmarkAt is the landmark's centre, if there is one.
	LandmarkAt *Cell `json:"landmark_at,omitempty"`
}

// Entity is a unit or a building, as the viewer knows it.
type Entity struct {
	ID   Handle    `json:"id"`
	Side game.Side `json:"side"`
	Kind Kind      `json:"kind"`
	// X and Y are its centre, in Subcells.
	X int32 `json:"x"`
	Y int32 `json:"y"`
	// HP and MaxHP are rounded up.
	HP    int32    `json:"hp"`
	MaxHP int32    `json:"max_hp"`
	Doing Activity `json:"doing,omitempty"`
	// Facing is the cell that a worker is working on.
	Facing *Cell `json:"facing,omitempty"`
	// Load is the cover that a worker's load came from.
	Load   Cover `json:"load,omitempty"`
	Bucket Fluid `json:"bucket,omitempty"`
	// Site is set on a building that is not finished, with Progress from 0 to 99. A Planned site
	// has not been started: only its team knows of it, and it neither blocks nor sees.
	Site     bool `json:"site,omitempty"`
	Planned  bool `json:"planned,omitempty"`
	Progress int  `json:"progress,omitempty"`
	// Remembered is set on an enemy building that is out of sight, and shown as last seen.
	Remembered bool `json:"remembered,omitempty"`
	// WinsAt is when a finished Monument wins, if it stands.
	WinsAt game.Tick `json:"wins_at,omitempty"`

	// The rest is shown to the entity's own team alone.

	// Sight is the radius of the disc of cells that it sees, around the cell of X and Y.
	Sight int `json:"sight,omitempty"`
	// Tasks is a unit's current order and those queued after it. An idle unit has none.
	Tasks []Task `json:"tasks,omitempty"`
	// Queue is what a building is making. The first item is done at ReadyAt, if there is room.
	Queue   []Kind    `json:"queue,omitempty"`
	ReadyAt game.Tick `json:"ready_at,omitempty"`
	Rally   *Cell     `json:"rally,omitempty"`
}

// Cell is the cell that holds the entity's centre.
func (e *Entity) Cell() Cell { return Cell{X: int(e.X / Subcells), Y: int(e.Y / Subcells)} }

// Task is an order that a unit has yet to finish. A build order shows as Resume, on its site.
type Task struct {
	Do     Verb   `json:"do"`
	To     Cell   `json:"to"`
	Target Handle `json:"target,omitempty"`
	// Cells is what is left to dig or fill. Of the workers that share it, only one lists it.
	Cells []Cell `json:"cells,omitempty"`
}

// Assignment is the new Tasks of some units.
type Assignment struct {
	Units []Handle `json:"units"`
	Tasks []Task   `json:"tasks,omitempty"`
}

// Activity is what a unit is seen to do.
type Activity uint8

// Activities.
const (
	Resting Activity = iota
	Walking
	Fighting
	Harvesting
	Building
	Digging
	Pouring
)

var activityNames = enum.Names[Activity]{What: "activity", Texts: []string{
	"", "walking", "fighting", "harvesting", "building", "digging", "pouring",
}}

func (a Activity) isWork() bool { return a >= Harvesting }

func (a Activity) String() string { return activityNames.Text(a) }

// MarshalText implements encoding.TextMarshaler.
func (a Activity) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (a *Activity) UnmarshalText(text []byte) error { return activityNames.Parse(text, a) }

// Standing is the state of a side. Of an enemy, it tells only whether it is out.
type Standing struct {
	Side  game.Side `json:"side"`
	Out   bool      `json:"out,omitempty"`
	Stock Stock     `json:"stock,omitzero"`
	// Gathered is all that the side has earned so far.
	Gathered Stock `json:"gathered,omitzero"`
	// Population is what its units take, those in training included, and its Monuments. A Monument may take it past PopulationCap.
	Population    int    `json:"population,omitempty"`
	PopulationCap int    `json:"population_cap,omitempty"`
	Research      []Kind `json:"research,omitempty"`
	// Score decides the match at the time limit.
	Score int `json:"score,omitempty"`
}

// Event is something worth telling a player.
type Event struct {
	Type EventType `json:"type"`
	Side game.Side `json:"side"`
	ID   Handle    `json:"id,omitempty"`
	Kind Kind      `json:"kind,omitempty"`
	At   Cell      `json:"at"`
	// Code is why a task Failed.
	Code game.Refusal `json:"code,omitempty"`
	// Queued is set when that task was a queued order, refused when its turn came.
	Queued bool `json:"queued,omitempty"`
}

// EventType says what happened. Later versions may add types.
type EventType string

// Events. A team is told of every death in its sight, and of the rest for its own sides.
const (
	Died EventType = "died"
	// Made is a unit trained, a building finished or a research completed.
	Made EventType = "made"
	// Failed is a task given up: a queued order that no longer holds, a site found occupied,
	// a deposit spent with none nearby.
	Failed EventType = "failed"
)
