package rts

import (
	"fmt"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// Armies that hardly die jam on ground that keeps changing, while the rest of each side idles or obeys at random.
func TestSleepChangesNoHash(t *testing.T) {
	eachSeed(t, 2, func(t *testing.T, c *chaos) {
		var armies [2][]piece
		for i := range 160 {
			kind, hp := []Kind{Melee, Melee, Melee, Ranged}[c.dice.Below(4)], Decimal(c.dice.Between(100, 3000))*thousand
			armies[i%2] = append(armies[i%2], c.place(Piece{Side: game.Side(i % 2), Kind: kind, At: *at(16+i%2*22+c.dice.Below(10), c.dice.Between(26, 36)), HP: hp}))
		}
		c.raise(32, 18, 32, 29, 16)
		c.raise(32, 33, 32, 44, 16)
		c.order(Order{Do: AttackMove, To: at(46, 31)}, armies[0]...)
		c.order(Order{Do: AttackMove, To: at(18, 31)}, armies[1]...)
		m := c.m()
		sleepless, mostAsleep, mostInLine := restored(t, m), 0, 0
		for range 500 {
			if c.dice.Below(10) == 0 {
				c.give(m, sleepless)
			}
			if i := m.board.Index(*at(c.dice.Between(18, 46), c.dice.Between(24, 38))); c.dice.Below(10) == 0 {
				c.spoil(i, m, sleepless)
			}
			m.Step()
			sleepless.stepWithoutSleep()
			equal(t, fmt.Sprint("the hash at tick ", m.tick), sleepless.Hash(), m.Hash())
			mostAsleep, mostInLine = max(mostAsleep, len(m.entities)-m.awake.count()), max(mostInLine, m.inLine.count())
		}
		if mostAsleep < 50 || mostInLine < 10 {
			t.Fatalf("at most %d slept, and %d were in line", mostAsleep, mostInLine)
		}
	})
}

// spoil digs or wets a cell in some matches that are in the same state.
func (c *chaos) spoil(i terrain.Index, matches ...*Match) {
	g := matches[0].board.Ground[i]
	g = Ground{Altitude: g.Original - uint8(c.dice.Below(3)), Original: g.Original, Fluid: Fluid(c.dice.Below(3))}
	for _, m := range matches {
		m.setGround(i, g)
		m.reviseRoutes()
	}
}

func (m *Match) stepWithoutSleep() {
	wakeAll := func(string) {
		for _, e := range m.entities {
			m.wake(e)
		}
	}
	wakeAll("")
	m.Trace(wakeAll)
}

func (s slots) count() (count int) {
	for range s.all() {
		count++
	}
	return count
}
