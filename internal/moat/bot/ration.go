package bot

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/moat/program/pace"
	"github.com/rejeu/rejeu/rts"
)

// OrdersPerMinute is the most that a bot gives in any minute of play.
const OrdersPerMinute = pace.OrdersPerMinute

// ration holds a turn's orders, within the pace that programs have too.
type ration struct {
	pace.Ration
	orders []game.Order
}

func (r *ration) flush() []game.Order {
	orders := r.orders
	r.orders = nil
	return orders
}

// isBusy reports whether half of the saved orders are spent. Those that can wait then do, so that the barracks get theirs.
func (p *player) isBusy() bool { return p.ration.Left() <= pace.Burst/2 }

// give gives an order to some units or buildings, and reports whether the ration allowed it.
func (p *player) give(order rts.Order, to ...*rts.Entity) bool {
	if len(to) == 0 || !p.ration.Take() {
		return false
	}
	for _, entity := range to[:min(len(to), rts.MaxOrderUnits)] {
		order.Units = append(order.Units, entity.ID)
		if entity.Kind.Has(rts.Works) {
			p.assigned[entity.ID] = true
		}
	}
	p.ration.orders = append(p.ration.orders, p.mirror.unflip(order, p.rules.footprint[order.Kind]))
	return true
}
