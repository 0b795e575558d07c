package bot

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

const (
	// OrdersPerMinute is the most that a bot gives in any minute of play.
	OrdersPerMinute = 120
	// burst is how many orders can be saved up. The steady rate leaves room for them.
	burst = 10
	// Credit is counted so that one tick earns a whole number of it.
	creditPerTick  = OrdersPerMinute - burst
	creditPerOrder = int(minute)
)

// ration limits the rate of a player's orders.
type ration struct {
	credit int
	last   game.Tick
	orders []game.Order
}

func (r *ration) refill(now game.Tick) {
	elapsed := min(max(now-r.last, 0), minute)
	if now == 0 {
		elapsed = minute
	}
	r.credit, r.last = min(r.credit+int(elapsed)*creditPerTick, burst*creditPerOrder), now
}

// spare is the number of orders that can be given now.
func (r *ration) spare() int { return r.credit / creditPerOrder }

func (r *ration) flush() []game.Order {
	orders := r.orders
	r.orders = nil
	return orders
}

// give gives an order to some units or buildings, and reports whether the ration allowed it.
func (p *player) give(order rts.Order, to ...*rts.Entity) bool {
	if len(to) == 0 || p.ration.spare() == 0 {
		return false
	}
	for _, entity := range to[:min(len(to), rts.MaxOrderUnits)] {
		order.Units = append(order.Units, entity.ID)
		if entity.Kind.Has(rts.Works) {
			p.assigned[entity.ID] = true
		}
	}
	p.ration.credit -= creditPerOrder
	p.ration.orders = append(p.ration.orders, p.mirror.unflip(order, p.rules.footprint[order.Kind]))
	return true
}
