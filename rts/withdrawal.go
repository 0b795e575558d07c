package rts

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const (
	// safeMargin is how far beyond a weapon's range a soldier withdraws, so that a push does not bring it back.
	safeMargin = 2 * fixed.One
	// withdrawalEffort is the most cells looked at for a safe one.
	withdrawalEffort = 1200
)

// danger is the disc that a weapon covers.
type danger struct {
	centre fixed.Vec
	radius fixed.Num
}

// dangerOf is where an attacker can hurt a soldier, or the soldier is too near to throw at it.
func dangerOf(attacker, soldier *entity) danger {
	return danger{attacker.pos, max(attacker.values.reach+attacker.values.splash, soldier.values.minReach-fixed.One)}
}

func (d danger) covers(p fixed.Vec, margin fixed.Num) bool {
	return p.Sub(d.centre).Squared() <= (d.radius + margin).Squared()
}

// withdrawals is what the soldiers who withdraw in one tick share, team by team.
type withdrawals [MaxSides]*refugeMap

type refugeMap struct {
	// dangers is those of the enemies in sight that shoot, and taken the cells that friends rest on or make for.
	dangers []danger
	taken   map[Cell]bool
}

func (m *Match) refugeMapOf(e *entity, places *withdrawals) *refugeMap {
	if places[e.team] != nil {
		return places[e.team]
	}
	s := &refugeMap{taken: map[Cell]bool{}}
	for _, other := range m.entities {
		switch {
		case other.team == e.team && other.away:
			s.taken[terrain.CellAt(other.post)] = true
		case other.team == e.team:
			s.taken[other.cell()] = true
		case m.teamOf(e).sees(other) && other.canFight() && !other.strikesByHand():
			s.dangers = append(s.dangers, danger{other.pos, other.values.reach + other.values.splash})
		}
	}
	places[e.team] = s
	return s
}

// withdraw moves a soldier's post out of a danger, if it is in it. It does not go back there by itself.
func (m *Match) withdraw(e *entity, from danger, places *withdrawals) {
	post := e.pos
	if e.away {
		post = e.post
	}
	if !from.covers(post, fixed.Half) || m.tick < e.nextWithdrawal {
		return
	}
	e.nextWithdrawal = m.tick + retryTicks
	around := m.refugeMapOf(e, places)
	cell, found := m.safeCell(e, from, around)
	if !found {
		return
	}
	around.taken[cell] = true
	e.away, e.post, e.target, e.answering, e.extraLeash = true, terrain.Centre(cell), 0, false, 0
	if !e.does(Attack) {
		e.waitUntil = m.tick + giveUpTicks
	}
}

// safeCell is the free, dry cell nearest on foot that is out of every danger or, failing that, out of one.
// It lies on the same side of every gate, since nobody should leave a wall unasked.
func (m *Match) safeCell(e *entity, from danger, around *refugeMap) (best Cell, found bool) {
	board := m.boardOf(e)
	cells, reached := []Cell{e.cell()}, map[Cell]bool{e.cell(): true}
	for at := 0; at < len(cells) && at < withdrawalEffort; at++ {
		cell := cells[at]
		centre, i := terrain.Centre(cell), board.Index(cell)
		if !from.covers(centre, safeMargin) && !around.taken[cell] && !board.Wet(i) {
			if !slices.ContainsFunc(around.dangers, func(d danger) bool { return d.covers(centre, safeMargin) }) {
				return cell, true
			}
			if !found {
				best, found = cell, true
			}
		}
		for _, step := range board.Compass[:4] {
			if next := cell.Add(step); board.Allows(i, step) && !reached[next] && (m.decks[i] || !m.decks[board.Index(next)]) {
				reached[next], cells = true, append(cells, next)
			}
		}
	}
	return best, found
}
