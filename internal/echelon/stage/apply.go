package stage

import (
	"slices"

	"github.com/rejeu/rejeu/game"
)

// given is an order as it reached one rider.
type given struct {
	tick  int
	rider Rider
	task  Task
}

// Apply implements game.Match. An order is refused whole if any of its riders cannot obey.
func (m *Match) Apply(side game.Side, sent game.Order) error {
	order, ok := sent.(Order)
	switch {
	case !ok || order.Task >= TaskCount || len(order.Riders) > maxOrderRiders:
		return game.Malformed
	case m.result != nil:
		return game.MatchOver
	}
	for _, id := range order.Riders {
		if id < 0 || int(id) >= len(m.riders) || m.setup.Riders[id].Team != side {
			return NotYourRider
		}
		if err := m.refusal(&m.riders[id], order.Task); err != nil {
			return err
		}
	}
	for _, id := range order.Riders {
		m.give(id, order.Task)
	}
	return nil
}

func (m *Match) refusal(r *rider, task Task) error {
	switch {
	case r.out:
		return RiderOut
	case task == StaffTask || task == Follow || task == Save:
		return nil
	case m.timeTrial():
		if task != Attack {
			return NotInTimeTrial
		}
	case task == Attack && r.reserve < percent(attackReserve):
		return TooTired
	case task == Break && r.group.place >= m.peloton.place && !m.breakOpen():
		return BreakGone
	case task == Split && !slices.ContainsFunc(m.road[m.tick:], func(s stretch) bool { return s.echelons() }):
		return NoCrosswind
	case task == Protect && (r.team.captain() == nil || r.team.captain() == r),
		task == LeadOut && (r.team.finisher() == nil || r.team.finisher() == r):
		return NobodyToProtect
	}
	return nil
}

// give keeps only a rider's last order of each tick, so that the log is bounded.
func (m *Match) give(id Rider, task Task) {
	m.riders[id].order = task
	for i := len(m.orders) - 1; i >= 0 && m.orders[i].tick == m.tick; i-- {
		if m.orders[i].rider == id {
			m.orders[i].task = task
			return
		}
	}
	m.orders = append(m.orders, given{m.tick, id, task})
}
