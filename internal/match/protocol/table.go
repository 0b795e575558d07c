package protocol

import (
	"slices"
	"time"

	"github.com/rejeu/rejeu/game"
)

// TableMessage carries the table whenever it changes.
type TableMessage struct {
	Table Table `json:"table"`
}

// Table is the seats, pauses and clocks of a match, as one person sees them.
type Table struct {
	Status     Status  `json:"status"`
	Speed      float64 `json:"speed"`
	CanPause   bool    `json:"canPause"`
	ResumeInMs int64   `json:"resumeInMs,omitempty"`
	Turn       *Turn   `json:"turn,omitempty"`
	Seats      []Seat  `json:"seats"`
	// Watching is missing from a replay's table, and DelayMs unless it is Delayed.
	Watching Watching `json:"watching,omitempty"`
	DelayMs  int64    `json:"delayMs,omitempty"`
	// Referee is set while one holds the match paused, and once one has ended it.
	Referee *Referee `json:"referee,omitempty"`
}

// Referee is an admin or an organiser. The name is empty for the server itself, and for a deleted account.
type Referee struct {
	Name string `json:"name"`
}

// After gives the table with its running clocks brought forward.
func (t Table) After(elapsed time.Duration) Table {
	left := func(clock int64) int64 { return max(clock-elapsed.Milliseconds(), 0) }
	t.ResumeInMs, t.Seats = left(t.ResumeInMs), slices.Clone(t.Seats)
	if t.Turn != nil && t.Status == StatusRunning {
		t.Turn = &Turn{Side: t.Turn.Side, Number: t.Turn.Number, LeftMs: left(t.Turn.LeftMs)}
	}
	for i, seat := range t.Seats {
		if seat.Absence == nil || !seat.Absence.Running {
			continue
		}
		absence := *seat.Absence
		absence.RemovalInMs = left(absence.RemovalInMs)
		if absence.VoteInMs != nil {
			absence.VoteInMs = new(left(*absence.VoteInMs))
		}
		t.Seats[i].Absence = &absence
	}
	return t
}

// Watching is what spectators may see of a match before it ends.
type Watching string

// From the least to the most.
const (
	Closed  Watching = "closed"
	Delayed Watching = "delayed"
	Live    Watching = "live"
)

// Displaced tells a player that another match has taken the tile that theirs was for.
var Displaced = Notice{"displaced"}

// Status says whether a match moves, and if not, why.
type Status string

// The statuses.
const (
	StatusWaiting   Status = "waiting"
	StatusRunning   Status = "running"
	StatusPaused    Status = "paused"
	StatusDropped   Status = "dropped"
	StatusCountdown Status = "countdown"
	StatusOver      Status = "over"
)

// Turn is the clock of a turn-based game.
type Turn struct {
	Side   game.Side `json:"side"`
	Number int       `json:"number"`
	LeftMs int64     `json:"leftMs"`
}

// Seat is one person or bot.
type Seat struct {
	Name     string      `json:"name"`
	Account  string      `json:"account,omitempty"`
	Bot      string      `json:"bot,omitempty"`
	Host     bool        `json:"host,omitempty"`
	Consents bool        `json:"consents,omitempty"`
	Watching Watching    `json:"watching,omitempty"`
	Side     game.Side   `json:"side"`
	Team     int         `json:"team"`
	Commands []game.Side `json:"commands"`
	Presence Presence    `json:"presence"`
	Playing  bool        `json:"playing"`
	Absence  *Absence    `json:"absence,omitempty"`
}

// Presence is where the holder of a seat is.
type Presence string

// Left and Removed are final.
const (
	Present Presence = "present"
	Absent  Presence = "absent"
	Left    Presence = "left"
	Removed Presence = "removed"
)

// Absence is the clock of a player whom the match is missing.
type Absence struct {
	Running     bool   `json:"running"`
	VoteInMs    *int64 `json:"voteInMs,omitempty"`
	RemovalInMs int64  `json:"removalInMs"`
	Votes       []int  `json:"votes"`
}
