package rating

import "slices"

// Mode is a ranked format. Each has its own ratings, queue and leaderboard.
type Mode string

// Modes lists the formats by team size, from 1.
var Modes = []Mode{"1v1", "2v2", "3v3", "4v4"}

// TeamSize is the number of players in each of the two teams, or 0 if there is no such mode.
func (m Mode) TeamSize() int { return slices.Index(Modes, m) + 1 }

// ModeOf finds the mode that teams of that size play.
func ModeOf(teamSize int) (mode Mode, ok bool) {
	if teamSize < 1 || teamSize > len(Modes) {
		return "", false
	}
	return Modes[teamSize-1], true
}
