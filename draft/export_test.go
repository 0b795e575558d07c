package draft

import (
	"slices"
	"testing"

	"github.com/rejeu/rejeu/game"
)

// Bonus is the size of both bonuses in edition 1.
const Bonus = 50

// AddEditionWithoutLeaderBonus appends an edition for the time of a test, and gives its number.
func AddEditionWithoutLeaderBonus(t *testing.T) int {
	shipped, next := editions, editions[Version]
	t.Cleanup(func() { editions = shipped })
	next.leaderBonus = 0
	editions = append(slices.Clip(editions), next)
	return len(editions) - 1
}

// SharesOf gives a team's terrain shares, in thousandths.
func SharesOf(m game.Match, team int) [6]int { return m.(*match).squads[team].shares }
