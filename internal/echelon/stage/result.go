package stage

// Result is a finished stage.
type Result struct {
	// Places holds those who finished in time, of whom there is at least one.
	Places []Place `json:"places"`
	Outs   []Out   `json:"outs,omitempty"`
	// Loads is what the day cost each rider, for Overnight. It is indexed by Rider, and in no view.
	Loads  []int  `json:"-"`
	Finish Finish `json:"finish" enum:"solo,group,bunch,time_trial"`
	// Breakaway is set when the winner came from the day's breakaway, and Split when the wind split the field.
	Breakaway bool `json:"breakaway,omitempty"`
	Split     bool `json:"split,omitempty"`
	// Story is the day's main events, at most MaxStory, in order.
	Story []Event `json:"story"`
}

// MaxStory is the most events in a story.
const MaxStory = 16

// Place is a finisher. His time in the general classification grows by Seconds less Bonus.
type Place struct {
	Rider        Rider `json:"rider"`
	Seconds      int   `json:"seconds"`
	Bonus        int   `json:"bonus,omitempty"`
	SprintPoints int   `json:"sprintPoints,omitempty"`
	ClimbPoints  int   `json:"climbPoints,omitempty"`
}

// Out is a rider who has left the race.
type Out struct {
	Rider Rider  `json:"rider"`
	Why   Reason `json:"why" enum:"crash,illness,exhausted,time_cut"`
}

// Reason is why a rider left the race.
type Reason string

// The reasons.
const (
	ByCrash      Reason = "crash"
	ByIllness    Reason = "illness"
	ByExhaustion Reason = "exhausted"
	ByTimeCut    Reason = "time_cut"
)

// Finish is how a stage was won.
type Finish string

// The kinds of finish.
const (
	Solo        Finish = "solo"
	SmallGroup  Finish = "group"
	Bunch       Finish = "bunch"
	AgainstTime Finish = "time_trial"
)
