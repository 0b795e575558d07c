package client

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/rts"
)

const (
	// rememberedOrders is how many acknowledged orders are kept, for the refusals that follow them.
	rememberedOrders = 1024
	// Kept orders leave a little slower than the server takes orders, and like it count each KiB as one.
	keptPerSecond, keptBurst, orderUnitBytes = 16, 80, 1024
)

// outbox keeps each order until a running match has taken it.
type outbox struct {
	numbered map[int]rts.Order
	// The journal has the numbers before unacknowledged, this socket has sent those before unsent,
	// and next is the first that is free.
	unacknowledged, unsent, next int
	// bounced lists the numbers that met a pause. Their orders are given again, under new ones.
	bounced []int
	pace    *rate.Limiter
	// time is that of the pace.
	time *clock.GameTime
}

// open starts a socket.
func (o *outbox) open(nextOrder int, resumed bool) (overtaken []rts.Order) {
	if resumed && o.numbered != nil && nextOrder <= o.next {
		overtaken = o.acknowledge(nextOrder - 1)
		o.unsent = o.unacknowledged
	} else {
		*o = outbox{numbered: map[int]rts.Order{}}
	}
	o.renumber(nextOrder)
	o.unacknowledged, o.pace, o.time = nextOrder, rate.NewLimiter(keptPerSecond, keptBurst), new(clock.GameTime)
	return overtaken
}

// renumber lines up, from a free number on, the orders that bounced and then those still unsent.
func (o *outbox) renumber(first int) {
	var kept []rts.Order
	for _, n := range o.bounced {
		kept = append(kept, o.numbered[n])
	}
	for n := o.unsent; n < o.next; n++ {
		kept = append(kept, o.numbered[n])
	}
	o.bounced, o.unsent, o.next = nil, first, first
	for _, order := range kept {
		o.add(order)
	}
}

// acknowledge gives the orders that met a pause and cannot be given again, since a later one was taken.
func (o *outbox) acknowledge(upTo int) (overtaken []rts.Order) {
	for ; o.unacknowledged <= min(upTo, o.next-1); o.unacknowledged++ {
		for len(o.bounced) > 0 && o.bounced[0] < o.unacknowledged && !slices.Contains(o.bounced, o.unacknowledged) {
			overtaken, o.bounced = append(overtaken, o.numbered[o.bounced[0]]), o.bounced[1:]
		}
	}
	if len(o.numbered) > 2*rememberedOrders && len(o.bounced) == 0 {
		maps.DeleteFunc(o.numbered, func(n int, _ rts.Order) bool { return n < o.unacknowledged-rememberedOrders })
	}
	return overtaken
}

// hasKept reports whether orders wait that any new one must follow.
func (o *outbox) hasKept() bool { return o.unsent < o.next || len(o.bounced) > 0 }

func (o *outbox) hasUnacknowledged() bool { return o.unacknowledged < o.next }

// releaseKept gives as many of the kept orders as the server will take now.
func (o *outbox) releaseKept() (requests []protocol.Request, err error) {
	if len(o.bounced) > 0 && o.unacknowledged < o.unsent {
		return nil, nil
	}
	o.renumber(o.unsent)
	return o.send(o.takeTokens)
}

func (o *outbox) takeTokens(bytes int) bool {
	return o.pace.AllowN(o.time.At(time.Now()), min(1+bytes/orderUnitBytes, keptBurst))
}

// played has the pace follow the match's time, as the server's limit does.
func (o *outbox) played(ticks game.Tick) {
	if o.time != nil {
		o.time.Played(time.Now(), time.Duration(max(ticks, 0))*rts.Rules{}.Interval())
	}
}

// left is how many short orders the server is sure to take now.
func (o *outbox) left() int { return max(int(o.pace.TokensAt(o.time.At(time.Now()))), 0) }

// give sends new orders at once.
func (o *outbox) give(orders []rts.Order) ([]protocol.Request, error) {
	for _, order := range orders {
		o.add(order)
	}
	return o.send(func(bytes int) bool {
		o.takeTokens(bytes) // Past the limit, it is for the server to refuse.
		return true
	})
}

func (o *outbox) add(order rts.Order) {
	o.numbered[o.next] = order
	o.next++
}

func (o *outbox) send(allowed func(bytes int) bool) (requests []protocol.Request, err error) {
	for ; o.unsent < o.next; o.unsent++ {
		order := o.numbered[o.unsent]
		if len(order.Units) > rts.MaxOrderUnits || len(order.Cells) > rts.MaxOrderCells {
			// The server would close the socket on it, again after every reconnection.
			order = rts.Order{}
		}
		text, err := json.Marshal(order)
		if err != nil {
			return nil, fmt.Errorf("order %+v: %w", order, err)
		}
		if !allowed(len(text)) {
			break
		}
		requests = append(requests, protocol.Request{Type: protocol.Order, N: o.unsent, Order: text})
	}
	return requests, nil
}
