package client

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/time/rate"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/rts"
)

// The outbox meets a seat whose match pauses, and whose connection is cut, at random moments.
func TestEveryOrderIsTakenOnceAndInOrderOrReported(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		var box outbox
		var wire []protocol.Request
		var taken, reported []int
		given, last := 0, 0
		report := func(orders []rts.Order) {
			for _, order := range orders {
				reported = append(reported, int(order.Target))
			}
		}
		deliver := func(paused bool) {
			var order rts.Order
			must.Succeed(t, json.Unmarshal(wire[0].Order, &order))
			if last++; wire[0].N != last {
				t.Fatalf("seed %d: order %d came in place of %d", seed, wire[0].N, last)
			}
			if wire = wire[1:]; paused {
				box.bounced = append(box.bounced, last)
			} else {
				taken = append(taken, int(order.Target))
			}
		}
		box.open(1, false)
		for step := 0; step < 100 || box.hasKept() || len(wire) > 0; step++ {
			box.pace.SetLimit(rate.Inf)
			switch draw := random.IntN(10); {
			case draw == 0:
				wire = nil
				report(box.open(last+1, true))
			case draw < 3:
				report(box.acknowledge(last))
			case draw < 7 && len(wire) > 0:
				deliver(draw == 3)
			case box.hasKept():
				wire = append(wire, must.Get(box.releaseKept())...)
			case step < 100:
				given++
				wire = append(wire, must.Get(box.give([]rts.Order{{Do: rts.Attack, Target: rts.Handle(given)}}))...)
			}
		}
		all := slices.Sorted(slices.Values(slices.Concat(taken, reported)))
		if !slices.IsSorted(taken) || len(all) != given || len(slices.Compact(all)) != given {
			t.Fatalf("seed %d: of %d orders, %v were taken and %v reported", seed, given, taken, reported)
		}
	}
}
