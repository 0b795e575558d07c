// Package launch is the contract between online play and a game: the game brings its options and its
// setup, and gets lobbies, ranked queues and ratings.
package launch

import (
	"context"

	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	// MaxSides bounds a lobby's sides, and MaxTeams its teams unless it is a free-for-all.
	MaxSides = 8
	MaxTeams = 4
	// RandomRace leaves a side's race to the game. Every game takes it.
	RandomRace = "random"
)

// Game is what a game adds to its game.Rules to be played online.
type Game interface {
	// Name is that of the rules.
	Name() string
	// NewOptions gives a pointer to the default options, with which ranked matches are played.
	NewOptions() Options
	// CheckRace and CheckBot refuse a name that the game does not know. Neither is given an empty one, or RandomRace.
	CheckRace(name string) error
	CheckBot(name string) error
	// Setup fills spec.Setup, and may change the rest of spec. The match is created in the same transaction.
	Setup(ctx context.Context, tx *store.Tx, plan Plan, spec *hub.Spec) error
}

// Games are those that can be played online. A game's key is in its routes and is stored with its
// lobbies, tickets and ratings, so it never changes. The site's pages show the game whose key is empty.
type Games map[string]Game

// Check refuses a race or a bot that a game does not know. Either may be nil or empty.
func (g Games) Check(key string, race, bot *string) (err error) {
	if race != nil && *race != "" && *race != RandomRace {
		err = g[key].CheckRace(*race)
	}
	if err == nil && bot != nil && *bot != "" {
		err = g[key].CheckBot(*bot)
	}
	return err
}

// Options are what a lobby's host chooses: a game's own struct that embeds Layout, and encodes to JSON.
type Options interface {
	// Seating is given by Layout.
	Seating() Layout
	// Check refuses options with which no match could start, and puts the others in their standard form.
	Check(ctx context.Context, q store.Querier) error
	// Staked reports whether the match is played for a prize of the game's own. It is then never rated,
	// and does not pause for a dropped connection.
	Staked() bool
}

// MapDrawer is implemented by the options of a game whose matches can share a map.
type MapDrawer interface {
	// WithDrawnMap gives a copy that names a map: the one that was chosen, or else a new one.
	WithDrawnMap() Options
}

// Layout is the part of the options that every game has.
type Layout struct {
	Sides  int  `json:"sides" minimum:"2" maximum:"8"`
	Teams  int  `json:"teams,omitempty" minimum:"0" maximum:"4" doc:"2 to 4; absent for a free-for-all."`
	Shared bool `json:"shared,omitempty" doc:"Up to 4 people may command one side."`
}

// Seating implements Options.
func (l Layout) Seating() Layout { return l }

// Check implements Options, for a game whose schema says all that it refuses.
func (Layout) Check(context.Context, store.Querier) error { return nil }

// Staked implements Options, for a game with no prize.
func (Layout) Staked() bool { return false }
