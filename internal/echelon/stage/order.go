package stage

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/internal/base/enum"
)

// Task is what a rider is told to do. It stands until it is changed.
type Task uint8

// The tasks. A time trial takes Save, Follow and Attack, as an easy, a steady and a hard pace.
const (
	// StaffTask leaves the rider to the staff.
	StaffTask Task = iota
	// Follow stays near the front and holds on, without working.
	Follow
	// Save sits at the back, and lets go as soon as the pace hurts.
	Save
	// Break goes with the moves until one stays clear, then works in it. It ends for a rider who has missed that one.
	Break
	// Chase rides on the front of the rider's group.
	Chase
	// Protect shelters the team's leader, and waits for him.
	Protect
	// Attack ends by itself, once the rider has made his move.
	Attack
	// Split rides flat out wherever the wind is across the road.
	Split
	// LeadOut keeps the rider for the last kilometres, and spends him there for the sprinter.
	LeadOut
	TaskCount
)

var taskNames = enum.Names[Task]{What: "task", Texts: []string{"staff", "follow", "save", "break", "chase", "protect", "attack", "split", "lead_out"}}

func (t Task) String() string { return taskNames.Text(t) }

// MarshalText implements encoding.TextMarshaler.
func (t Task) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *Task) UnmarshalText(text []byte) error { return taskNames.Parse(text, t) }

// maxOrderRiders is above the largest team that a pack allows.
const maxOrderRiders = 64

// Order gives a task to some riders of one team. With no rider it does nothing.
type Order struct {
	Riders []Rider `json:"riders" maxItems:"64"`
	Task   Task    `json:"task" enum:"staff,follow,save,break,chase,protect,attack,split,lead_out"`
}

// The refusals of an order, beside game.Malformed and game.MatchOver.
//
//nolint:errname // Named after their codes.
const (
	NotYourRider game.Refusal = "notYourRider"
	// RiderOut is for a rider who has abandoned.
	RiderOut       game.Refusal = "riderOut"
	NotInTimeTrial game.Refusal = "notInTimeTrial"
	// NoCrosswind refuses Split when no road ahead has wind enough.
	NoCrosswind game.Refusal = "noCrosswind"
	// NobodyToProtect refuses Protect and LeadOut when the team has no other leader or sprinter in the race.
	NobodyToProtect game.Refusal = "nobodyToProtect"
	// TooTired refuses Attack to a rider whose reserve is low.
	TooTired game.Refusal = "tooTired"
	// BreakGone refuses Break when the breakaway is out of reach.
	BreakGone game.Refusal = "breakGone"
)

// AppendBinary implements game.Order.
func (o Order) AppendBinary(data []byte) ([]byte, error) {
	c := codec.Writer(data)
	o.visit(c)
	return c.Bytes(), c.Err()
}

func (o *Order) visit(c *codec.Codec) {
	codec.Between(c, &o.Task, 0, TaskCount-1)
	codec.Slice(c, &o.Riders, maxOrderRiders, func(rider *Rider) { codec.Int(c, rider) })
}
