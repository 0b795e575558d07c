// Package protocol holds the messages of the match socket. docs/protocol.md explains each field.
package protocol

import (
	"encoding/json"
	"fmt"

	"github.com/rejeu/rejeu/game"
)

// Version rises only with a change that an older client cannot ignore.
const Version = 1

// Peer is the far end of a socket. Its methods never block.
type Peer interface {
	// Send queues an encoded message. A peer that falls too far behind is closed.
	Send(message []byte)
	// Finish sends a last message, then closes.
	Finish(message []byte)
	// Backlog counts the messages that are still queued.
	Backlog() int
}

// Message is anything that the server sends.
type Message interface{ kind() string }

// Encode gives a message's JSON. It panics if a game's view does not encode, which is a bug in it.
func Encode(message Message) []byte {
	fields, err := json.Marshal(message)
	if err != nil {
		panic(fmt.Errorf("encoding a %s message: %w", message.kind(), err))
	}
	kind := message.kind()
	text := make([]byte, 0, len(`{"type":"",`)+len(kind)+len(fields))
	text = append(append(append(text, `{"type":"`...), kind...), `",`...)
	return append(text, fields[1:]...)
}

// Role is what a socket is to a match.
type Role string

// The roles.
const (
	Player    Role = "player"
	Spectator Role = "spectator"
	Viewer    Role = "replay"
)

// NoSeat is the seat of anyone but a player.
const NoSeat = -1

// Welcome opens a socket.
type Welcome struct {
	Protocol   int               `json:"protocol"`
	Match      string            `json:"match"`
	Game       string            `json:"game"`
	Role       Role              `json:"role"`
	Seat       int               `json:"seat"`
	Side       game.Side         `json:"side"`
	IntervalMs int64             `json:"intervalMs"`
	NextOrder  int               `json:"nextOrder"`
	Resumed    bool              `json:"resumed"`
	DelayMs    int64             `json:"delayMs,omitempty"`
	Observer   bool              `json:"observer,omitempty"`
	Meta       map[string]string `json:"meta"`
}

// View carries what a side knows, or what changed in it.
type View struct {
	Tick game.Tick `json:"tick"`
	Side game.Side `json:"side"`
	Full bool      `json:"full,omitempty"`
	View game.View `json:"view"`
}

// Ack says that every order up to N is journaled.
type Ack struct {
	N    int       `json:"n"`
	Tick game.Tick `json:"tick"`
}

// Refused names an order by N, or any other request by its type. A text also has its ID.
type Refused struct {
	N       int          `json:"n,omitempty"`
	Request RequestType  `json:"request,omitempty"`
	ID      string       `json:"id,omitempty"`
	Code    game.Refusal `json:"code"`
}

// Refusals of the server, beside those of the game.
//
//nolint:errname // Named after their codes.
const (
	Paused      game.Refusal = "paused"
	TooFast     game.Refusal = "tooFast"
	NotAllowed  game.Refusal = "notAllowed"
	NotYourSide game.Refusal = "notYourSide"
	VoteNotOpen game.Refusal = "voteNotOpen"
	BadRequest  game.Refusal = "badRequest"
)

// Signal is a set phrase or a ping on the map.
type Signal struct {
	Seat   int         `json:"seat"`
	To     Audience    `json:"to"`
	Phrase string      `json:"phrase,omitempty"`
	At     *[2]float64 `json:"at,omitempty"`
}

// Notice explains why no view comes.
type Notice struct {
	Code string `json:"code"`
}

// The notices.
var (
	Recovering = Notice{"recovering"}
	Storage    = Notice{"storage"}
	Full       = Notice{"full"}
	Preparing  = Notice{"preparing"}
	Clear      = Notice{"clear"}
)

// Playback is where a replay viewer stands.
type Playback struct {
	Tick    game.Tick `json:"tick"`
	Length  game.Tick `json:"length"`
	Speed   float64   `json:"speed"`
	Paused  bool      `json:"paused"`
	Side    game.Side `json:"side"`
	Indexed game.Tick `json:"indexed"`
}

// Pong answers a ping.
type Pong struct {
	T float64 `json:"t"`
}

// End follows the settlement of a match.
type End struct {
	Outcome game.Outcome `json:"outcome"`
}

// Bye tells a client not to reconnect.
type Bye struct {
	Code string `json:"code"`
	// Cause may say more than the code.
	Cause string `json:"cause,omitempty"`
}

// The farewells.
var (
	Replaced   = Bye{Code: "replaced"}
	NotFound   = Bye{Code: "notFound"}
	Forbidden  = Bye{Code: "forbidden"}
	Deleted    = Bye{Code: "deleted"}
	SetAside   = Bye{Code: "setAside"}
	Damaged    = Bye{Code: "setAside", Cause: "damaged"}
	BadVersion = Bye{Code: "badVersion"}
	BadMessage = Bye{Code: "badMessage"}
	BadReplay  = Bye{Code: "badReplay"}
	Busy       = Bye{Code: "busy"}

	SignedOut      = Bye{Code: "signedOut"}
	Banned         = Bye{Code: "signedOut", Cause: "banned"}
	AccountDeleted = Bye{Code: "signedOut", Cause: "accountDeleted"}
)

func (Welcome) kind() string      { return "welcome" }
func (View) kind() string         { return "view" }
func (TableMessage) kind() string { return "table" }
func (Ack) kind() string          { return "ack" }
func (Refused) kind() string      { return "refused" }
func (Signal) kind() string       { return "signal" }
func (Notice) kind() string       { return "notice" }
func (Playback) kind() string     { return "playback" }
func (Pong) kind() string         { return "pong" }
func (End) kind() string          { return "end" }
func (Bye) kind() string          { return "bye" }
