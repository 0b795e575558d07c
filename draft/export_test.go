package draft

import "github.com/rejeu/rejeu/game"

// Bonus is the size of both bonuses.
const Bonus = standardBonus

// DropLeaderBonus lets a test show what the bonus does.
func DropLeaderBonus(m game.Match) { m.(*match).computer.leaderBonus = 0 }

// SharesOf gives a team's terrain shares, in thousandths.
func SharesOf(m game.Match, team int) [6]int { return m.(*match).squads[team].shares }
