package protocol

import "github.com/rejeu/rejeu/game"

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
}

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
