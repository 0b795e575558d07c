package protocol

import (
	"regexp"

	"github.com/rejeu/rejeu/game"
)

// Say is the request that sends typed text.
const Say RequestType = "say"

// Observers hear one another, and are heard by no player.
const Observers Audience = "observers"

// Refusals of typed text.
//
//nolint:errname // Named after their codes.
const (
	PhrasesOnly game.Refusal = "phrasesOnly"
	BadText     game.Refusal = "badText"
)

var validTextID = regexp.MustCompile(`^[\w-]{1,32}$`)

// Said is typed text. Its author's account and its ID name it together.
type Said struct {
	ID      string `json:"id"`
	Account string `json:"account"`
	Name    string `json:"name"`
	// Seat is NoSeat for an observer.
	Seat int      `json:"seat"`
	To   Audience `json:"to"`
	Text string   `json:"text"`
}

// Observed names the observers of a match, whether they are there or not.
type Observed struct {
	Names []string `json:"names"`
	// Exclusive is set if nobody else may watch, whatever the players allow.
	Exclusive bool `json:"exclusive,omitempty"`
}

func (Said) kind() string     { return "said" }
func (Observed) kind() string { return "observers" }
