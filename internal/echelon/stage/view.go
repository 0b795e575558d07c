package stage

import "github.com/rejeu/rejeu/game"

// View is what one side sees after a tick. It holds no rating.
type View struct {
	Tick  game.Tick `json:"tick"`
	Ticks game.Tick `json:"ticks"`
	// Metres and Seconds are those of the head of the race.
	Metres  int `json:"metres"`
	Seconds int `json:"seconds"`
	// Wind is an index in the route's winds.
	Wind int `json:"wind"`
	// Groups are in road order. A time trial has Splits instead: the best ten and the side's own.
	Groups []GroupView `json:"groups,omitempty"`
	Splits []Standing  `json:"splits,omitempty"`
	Own    []OwnRider  `json:"own,omitempty"`
	// Virtual is the general classification if the gaps stayed as they are: its first ten and the
	// side's best rider. It is left out of a one-day race, and when it has not changed.
	Virtual []Standing `json:"virtual,omitempty"`
	// Events are those since the last view, or all of them in a full view.
	Events   []Event  `json:"events,omitempty"`
	Decision Decision `json:"decision,omitempty" enum:"breakForming,breakAhead,breakDangerous,crosswindAhead,climbAhead,cobblesAhead,favouriteAttacks,leaderInTrouble,finale,halfway"`
	Result   *Result  `json:"result,omitempty"`
}

// GroupView is a group on the road.
type GroupView struct {
	// ID stays with the group for as long as it exists.
	ID   int       `json:"id"`
	Kind GroupKind `json:"kind" enum:"break,chase,peloton,dropped,gruppetto"`
	// Metres is where the head of the race was GapSeconds ago.
	Metres     int  `json:"metres"`
	GapSeconds int  `json:"gapSeconds"`
	Kmh        int  `json:"kmh"`
	Size       int  `json:"size"`
	Echelon    bool `json:"echelon,omitempty"`
	// Riders is left out when the group has the same as in the last view.
	Riders []Rider `json:"riders,omitempty"`
	// Pulling lists up to eight riders who work on the front.
	Pulling []Rider `json:"pulling,omitempty"`
}

// GroupKind is a group's place in the race.
type GroupKind string

// The kinds of group. The peloton is the one with most of the favourites.
const (
	BreakGroup   GroupKind = "break"
	ChaseGroup   GroupKind = "chase"
	Peloton      GroupKind = "peloton"
	DroppedGroup GroupKind = "dropped"
	Gruppetto    GroupKind = "gruppetto"
)

// Standing is a rider's place, from 1, and his gap to the first.
type Standing struct {
	Rider      Rider `json:"rider"`
	Place      int   `json:"place"`
	GapSeconds int   `json:"gapSeconds"`
}

// OwnRider is what a team knows of one of its riders.
type OwnRider struct {
	Rider Rider `json:"rider"`
	// Group is an ID, or 0 in a time trial and for a rider who is out.
	Group int `json:"group"`
	// Energy lasts the day, and Reserve a few minutes above the rider's limit. Both are percentages.
	Energy  int  `json:"energy"`
	Reserve int  `json:"reserve"`
	Role    Role `json:"role" enum:"leader,sprinter,helper,free"`
	// Task is the manager's if Ordered is set, and else the staff's.
	Task    Task     `json:"task" enum:"follow,save,break,chase,protect,attack,split,lead_out"`
	Ordered bool     `json:"ordered,omitempty"`
	Doing   Activity `json:"doing" enum:"sheltered,pulling,attacking,struggling,delayed,out"`
}

// Activity is what a rider did on the last stretch.
type Activity string

// The activities. A delayed rider is coming back from a crash or a puncture.
const (
	Sheltered  Activity = "sheltered"
	Pulling    Activity = "pulling"
	Attacking  Activity = "attacking"
	Struggling Activity = "struggling"
	Delayed    Activity = "delayed"
	Retired    Activity = "out"
)

// Decision is why a manager may want to give an order now. It is empty when nothing calls for one.
type Decision string

// The reasons for a decision.
const (
	BreakForming     Decision = "breakForming"
	BreakAhead       Decision = "breakAhead"
	BreakDangerous   Decision = "breakDangerous"
	CrosswindAhead   Decision = "crosswindAhead"
	ClimbAhead       Decision = "climbAhead"
	CobblesAhead     Decision = "cobblesAhead"
	FavouriteAttacks Decision = "favouriteAttacks"
	LeaderInTrouble  Decision = "leaderInTrouble"
	Finale           Decision = "finale"
	// Halfway is that of a time trial.
	Halfway Decision = "halfway"
)
