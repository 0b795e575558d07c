// Package pace limits the rate of a bot's orders, in game time.
package pace

import "github.com/rejeu/rejeu/game"

const (
	// Period is the time between two turns of a bot.
	Period game.Tick = 10
	// OrdersPerMinute is the most that a bot gives in any minute of play.
	OrdersPerMinute = 120
	// Burst is how many orders can be saved up. The steady rate leaves room for them.
	Burst = 10

	minute game.Tick = 600
	// Credit is counted so that one tick earns a whole number of it.
	creditPerTick  = OrdersPerMinute - Burst
	creditPerOrder = int(minute)
)

// Ration counts the orders that one bot may still give.
type Ration struct {
	credit int
	last   game.Tick
}

// Refill earns the orders of the time gone by. A match starts with a whole burst.
func (r *Ration) Refill(now game.Tick) {
	elapsed := min(max(now-r.last, 0), minute)
	if now == 0 {
		elapsed = minute
	}
	r.credit, r.last = min(r.credit+int(elapsed)*creditPerTick, Burst*creditPerOrder), now
}

// Left is the number of orders that can be given now.
func (r *Ration) Left() int { return r.credit / creditPerOrder }

// Take uses one order, and reports whether one was left.
func (r *Ration) Take() bool {
	if r.Left() == 0 {
		return false
	}
	r.credit -= creditPerOrder
	return true
}
