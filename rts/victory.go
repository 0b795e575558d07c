package rts

import (
	"math/bits"

	"github.com/rejeu/rejeu/game"
)

// checkVictory puts out the sides that have fallen, and ends the match if it is decided. Sets of teams
// and of sides are bit masks.
func (m *Match) checkVictory() {
	contested := m.setup.Scene == nil || m.setup.Scene.Victory
	var keptIn, winningSides uint8
	for e := range m.each(m.landmarks) {
		if e.has(KeepsSideIn) && e.isFinished() {
			keptIn |= 1 << e.side
		}
		if m.wins(e) {
			winningSides |= 1 << e.side
		}
	}
	var left, winningTeams, fallen uint8
	for i := range m.sides {
		s := &m.sides[i]
		if s.outAt == 0 && (s.resigned || contested && keptIn>>i&1 == 0) {
			s.outAt, fallen = m.tick, fallen|1<<i
		}
		if s.outAt == 0 {
			left |= 1 << s.team
			winningTeams |= winningSides >> i & 1 << s.team
		}
	}
	switch limit := m.values.timeLimit; {
	case fallen != 0 && bits.OnesCount8(left) < min(len(m.teams), 2):
		m.end(ByElimination, left)
	case contested && winningTeams != 0:
		m.end(ByMonument, winningTeams)
	case contested && limit > 0 && m.tick >= limit:
		m.end(ByTime, m.bestScoring(left))
	case fallen != 0:
		// The others play on, without all that the fallen had.
		m.remove(func(e *entity) bool { return fallen>>e.side&1 != 0 })
	}
}

func (m *Match) wins(e *entity) bool {
	return e.has(WinsByStanding) && e.isFinished() && m.tick >= e.winsAt()
}

func (e *entity) winsAt() game.Tick { return e.finishedAt + e.values.holdTime }

// end gives the match to one team. Several teams, or none, is a draw.
func (m *Match) end(reason string, teams uint8) {
	m.outcome = &game.Outcome{Winners: []game.Side{}, Reason: reason, Tick: m.tick}
	for i := range m.sides {
		if teams == 1<<m.sides[i].team {
			m.outcome.Winners = append(m.outcome.Winners, game.Side(i))
		}
	}
}

func (m *Match) bestScoring(teams uint8) (best uint8) {
	var scores [MaxSides]int
	for i := range m.sides {
		scores[m.sides[i].team] += m.sides[i].stats.score()
	}
	top := -1
	for t, score := range scores {
		if teams>>t&1 == 0 || score < top {
			continue
		}
		if score > top {
			top, best = score, 0
		}
		best |= 1 << t
	}
	return best
}
