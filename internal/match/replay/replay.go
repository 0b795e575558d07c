// Package replay records matches, stores them as files and plays them again.
//
// A replay holds no state of the game: only its setup, the orders that it accepted, and hashes
// that prove a playback to be the match that was played.
package replay

import (
	"fmt"

	"github.com/rejeu/rejeu/game"
)

// Replay is a whole match.
type Replay struct {
	Header
	// Setup is the game's own, with its tuning, its rules version and its seed.
	Setup []byte
	Log
	// Notes is in order of tick.
	Notes []Note
}

// Header describes a replay without playing it.
type Header struct {
	Game  string    `json:"game"`
	Ticks game.Tick `json:"ticks"`
	// Hash is that of the last state.
	Hash game.Hash `json:"hash"`
	// Outcome is nil if the recording stopped before the end.
	Outcome      *game.Outcome     `json:"outcome"`
	Participants []Participant     `json:"participants,omitempty"`
	Labels       map[string]string `json:"labels,omitempty"`
}

// Participant is a person or a bot that played.
type Participant struct {
	Name string    `json:"name"`
	Bot  string    `json:"bot,omitempty"`
	Side game.Side `json:"side"`
	Team int       `json:"team"`
}

// Log is what happened in a match. It only grows, so a copy of it is a stable prefix.
type Log struct {
	Orders []Order
	// Hashes has one hash for every game.HashPeriod ticks, taken before that tick's orders.
	Hashes []game.Hash
}

// Order is an accepted order, applied when the match stood at Tick.
type Order struct {
	Tick game.Tick
	Side game.Side
	Data []byte
}

// HashAt gives the hash recorded at a tick, if there is one.
func (l Log) HashAt(tick game.Tick) (game.Hash, bool) {
	count := int(tick / game.HashPeriod)
	if tick%game.HashPeriod != 0 || count < 1 || count > len(l.Hashes) {
		return 0, false
	}
	return l.Hashes[count-1], true
}

// Games holds the rules of each game that a program knows, by name.
type Games map[string]game.Rules

// NewGames indexes rules by their names.
func NewGames(all ...game.Rules) Games {
	games := make(Games, len(all))
	for _, rules := range all {
		games[rules.Name()] = rules
	}
	return games
}

// Find gives the rules of that name.
func (g Games) Find(name string) (game.Rules, error) {
	rules, ok := g[name]
	if !ok {
		return nil, fmt.Errorf("unknown game %.40q", name)
	}
	return rules, nil
}
