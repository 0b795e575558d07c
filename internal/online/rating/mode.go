package rating

import (
	"slices"
	"strings"
)

// Mode is a ranked format of one game, such as "2v2", or "chess:2v2" for a game that has a key.
// Each has its own ratings, queue and leaderboard.
type Mode string

// Modes lists the formats by team size, from 1.
var Modes = []Mode{"1v1", "2v2", "3v3", "4v4"}

// ModesOf gives the Modes of the game with that key.
func ModesOf(game string) []Mode {
	modes := slices.Clone(Modes)
	if game != "" {
		for i := range modes {
			modes[i] = Mode(game+":") + modes[i]
		}
	}
	return modes
}

// In turns one of the Modes into that of a game, and refuses any other.
func (m Mode) In(game string) (Mode, error) {
	if !slices.Contains(Modes, m) {
		return "", ErrUnknownMode
	}
	return ModesOf(game)[m.TeamSize()-1], nil
}

// Game gives the key of the mode's game.
func (m Mode) Game() string { return string(m[:max(0, strings.LastIndex(string(m), ":"))]) }

// TeamSize is the number of players in each of the two teams, or 0 if there is no such mode.
func (m Mode) TeamSize() int { return slices.Index(ModesOf(m.Game()), m) + 1 }
