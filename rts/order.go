package rts

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/enum"
)

// Handle names an entity within one team's views and orders. Handles are given from 1, at first
// sight, and never reused.
type Handle int32

// Order is a command to some of a side's units or buildings.
type Order struct {
	Do Verb `json:"do"`
	// Units holds the units or the buildings that are commanded. Those that have died, or cannot
	// do the verb, are left out; the order is refused if none remains.
	Units  []Handle `json:"units,omitempty"`
	To     *Cell    `json:"to,omitempty"`
	Target Handle   `json:"target,omitempty"`
	Kind   Kind     `json:"kind,omitempty"`
	Cells  []Cell   `json:"cells,omitempty"`
	Fluid  Fluid    `json:"fluid,omitempty"`
	// Queue puts a unit order after the unit's other orders, instead of replacing them.
	Queue bool `json:"queue,omitempty"`
}

// Limits of an order.
const (
	MaxOrderUnits = 4096
	MaxOrderCells = 1024
	// maxQueuedOrders is how many orders one unit can have, the current one included.
	maxQueuedOrders = 32
)

// Verb says what an order asks for, and so which of its fields count.
type Verb uint8

// Verbs. Their numbers are stored in journals.
const (
	Move       Verb = iota + 1 // To
	Attack                     // Target: an enemy in sight, or a building as last seen
	AttackMove                 // To
	Stop
	Hold
	Harvest  // To: a deposit
	Build    // Kind, To: the lowest corner
	Resume   // Target: a site of the team
	Repair   // Target: a building of the team
	Train    // Kind; of several buildings, the least busy takes it
	Cancel   // a site (or its builder), or else the last item in a building's queue (of Kind, if given)
	Rally    // To; new workers harvest it if it is a deposit
	Research // Kind
	Dig      // Cells, one level each
	Fill     // Cells, one level each
	Pour     // To, Fluid
	Resign
	Bombard // To: a cell that catapults throw at
	Raise   // Cells, one level each
)

var verbNames = enum.Names[Verb]{What: "order", Texts: []string{
	"", "move", "attack", "attack_move", "stop", "hold", "harvest", "build", "resume", "repair",
	"train", "cancel", "rally", "research", "dig", "fill", "pour", "resign", "bombard", "raise",
}}

func (v Verb) String() string { return verbNames.Text(v) }

// MarshalText implements encoding.TextMarshaler.
func (v Verb) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *Verb) UnmarshalText(text []byte) error { return verbNames.Parse(text, v) }

// Refusals of Moat, beside game.Malformed and game.MatchOver.
const (
	errSideOut         game.Refusal = "sideOut"
	errUnknownUnit     game.Refusal = "unknownUnit"   // none of the units is alive and ours
	errWrongUnit       game.Refusal = "wrongUnit"     // none of them can do this
	errUnknownTarget   game.Refusal = "unknownTarget" // dead or unseen, alike
	errWrongTarget     game.Refusal = "wrongTarget"   // an ally to attack, a whole building to repair…
	errOutsideMap      game.Refusal = "outsideMap"
	errCannotAfford    game.Refusal = "cannotAfford"
	errUnavailable     game.Refusal = "unavailable" // not in this match's tuning or edition
	errUnexplored      game.Refusal = "unexplored"
	errOccupied        game.Refusal = "occupied" // a building, site, deposit or fluid is there
	errTooSteep        game.Refusal = "tooSteep"
	errNoDeposit       game.Refusal = "noDeposit"
	errNoDropOff       game.Refusal = "noDropOff" // no town hall can be reached
	errNoWorkableCell  game.Refusal = "noWorkableCell"
	errNoFluid         game.Refusal = "noFluid"   // none in the bucket and none known
	errQueueFull       game.Refusal = "queueFull" // of a building, or of a unit's orders
	errPopulationFull  game.Refusal = "populationFull"
	errAlreadyKnown    game.Refusal = "alreadyKnown" // researched, or being researched
	errNothingToCancel game.Refusal = "nothingToCancel"
	errUnreachable     game.Refusal = "unreachable" // found on the way, and told by an event

	errNoEarthwork      game.Refusal = "noEarthwork"      // a gate needs a moat or a rampart under it
	errForeignEarthwork game.Refusal = "foreignEarthwork" // another team dug or raised it
	errGateTooNear      game.Refusal = "gateTooNear"
)
