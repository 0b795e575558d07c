package protocol

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/rejeu/rejeu/game"
)

// RequestType is the type of a message from a client.
type RequestType string

// The requests.
const (
	Order      RequestType = "order"
	Ping       RequestType = "ping"
	Pause      RequestType = "pause"
	Resume     RequestType = "resume"
	SetSpeed   RequestType = "speed"
	Vote       RequestType = "vote"
	Resign     RequestType = "resign"
	Consent    RequestType = "consent"
	SendSignal RequestType = "signal"
	WatchSide  RequestType = "side"
	Seek       RequestType = "seek"
)

// Audience is who hears a signal.
type Audience string

// The audiences.
const (
	Allies Audience = "allies"
	All    Audience = "all"
)

// Bounds of a request's fields.
const (
	MinSpeed      = 0.25
	MaxSpeed      = 32
	maxCoordinate = 1 << 16
)

var phrases = []string{
	"hello", "goodLuck", "wellPlayed", "thanks", "sorry", "yes", "no", "help", "attack", "defend", "retreat", "wait",
}

// Request is any message from a client. Its type says which fields count.
type Request struct {
	Type     RequestType     `json:"type"`
	N        int             `json:"n,omitempty"`
	Order    json.RawMessage `json:"order,omitempty"`
	Side     *game.Side      `json:"side,omitempty"`
	T        float64         `json:"t,omitempty"`
	Speed    float64         `json:"speed,omitempty"`
	Seat     int             `json:"seat,omitempty"`
	Remove   bool            `json:"remove,omitempty"`
	Agree    bool            `json:"agree,omitempty"`
	Watching Watching        `json:"watching,omitempty"`
	To       Audience        `json:"to,omitempty"`
	Phrase   string          `json:"phrase,omitempty"`
	At       *[2]float64     `json:"at,omitempty"`
	Tick     game.Tick       `json:"tick,omitempty"`
	ID       string          `json:"id,omitempty"`
	Text     string          `json:"text,omitempty"`
}

// WellFormed reports whether the type is known and its fields are in range.
func (r Request) WellFormed() bool {
	switch r.Type {
	case Ping, Pause, Resume, Resign:
		return true
	case Consent:
		return slices.Contains([]Watching{"", Closed, Delayed, Live}, r.Watching)
	case Order:
		return r.N > 0
	case SetSpeed:
		return r.Speed >= MinSpeed && r.Speed <= MaxSpeed
	case Vote:
		return r.Seat >= 0
	case WatchSide:
		return r.Side != nil && *r.Side >= game.Everyone
	case Seek:
		return r.Tick >= 0
	case SendSignal:
		return (r.To == Allies || r.To == All) && r.signalsOneThing()
	case Say:
		return (r.To == Allies || r.To == All || r.To == Observers) && validTextID.MatchString(r.ID)
	default:
		return false
	}
}

// Allowed is what a consent agrees to. Agree counts only without Watching.
func (r Request) Allowed() Watching {
	switch {
	case r.Watching != "":
		return r.Watching
	case r.Agree:
		return Live
	default:
		return Closed
	}
}

func (r Request) signalsOneThing() bool {
	if r.At == nil {
		return slices.Contains(phrases, r.Phrase)
	}
	return r.Phrase == "" && math.Abs(r.At[0]) <= maxCoordinate && math.Abs(r.At[1]) <= maxCoordinate
}

// Refuse gives the message that refuses this request.
func (r Request) Refuse(code game.Refusal) []byte {
	if r.Type == Order && r.N > 0 {
		return Encode(Refused{N: r.N, Code: code})
	}
	if r.Type == Say && validTextID.MatchString(r.ID) {
		return Encode(Refused{Request: Say, ID: r.ID, Code: code})
	}
	return Encode(Refused{Request: r.Type, Code: code})
}
