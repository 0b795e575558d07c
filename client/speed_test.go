package client_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"

	"github.com/rejeu/rejeu/client"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/rts"
)

func TestAFastMatchOnAChosenMapTakesOrdersAtItsOwnPace(t *testing.T) {
	s := servertest.Start(t, "--countdown=0s")
	c, ctx := signIn(t, s)
	chosen := &client.Map{Seed: 7, Tile: 12, Variant: rts.Demons}
	match := must.Get(c.StartSolo(ctx, client.Solo{Opponents: []string{"idle"}, Size: 32, Speed: 32, Map: chosen}))
	// One order a tick is half of the limit in game time, and 16 times that in real time.
	const orders = 600
	given, refused := 0, 0
	must.Get(c.Play(ctx, match, func(turn *client.Turn) (burst []rts.Order) {
		refused += len(turn.Refused)
		if given == orders {
			return []rts.Order{{Do: rts.Resign}}
		}
		for ; given < min(int(turn.Tick), orders) && len(burst) < min(turn.OrdersLeft, 10); given++ {
			burst = append(burst, rts.Order{Do: rts.Hold, Units: []rts.Handle{first(turn, rts.Worker).ID}})
		}
		return burst
	}))
	recorded := must.Get(replay.Decode(must.Get(c.Replay(ctx, match))))
	if refused > 0 || len(recorded.Orders) <= orders || recorded.Ticks > 8*orders {
		t.Errorf("in %d ticks, %d orders were taken and %d refused", recorded.Ticks, len(recorded.Orders), refused)
	}
	var setup rts.Setup
	must.Succeed(t, json.Unmarshal(recorded.Setup, &setup))
	if setup.Seed != game.NumberedSeed(7) || setup.Tile != 12 || setup.Variant != rts.Demons {
		t.Errorf("it was played on seed %x, tile %d, variant %v", setup.Seed, setup.Tile, setup.Variant)
	}
}

func TestOnlyAPrivateSoloMatchTakesAMap(t *testing.T) {
	c, ctx := signIn(t, servertest.Start(t))
	for _, call := range []struct{ path, body, code string }{
		{"/api/moat/matches", `{"tile": 3, "map": {"seed": 1}}`, "tileMapIsSecret"},
		{"/api/moat/matches", `{"map": {"seed": 1, "variant": "orcs"}}`, "unknownRace"},
		{"/api/moat/matches", `{"map": {"seed": -1}}`, "invalidRequest"},
		{"/api/moat/matches", `{"speed": 33}`, "invalidRequest"},
		{"/api/lobbies", `{"sides": 2, "map": {"seed": 1}}`, "invalidRequest"},
	} {
		err := c.Call(ctx, "POST", call.path, json.RawMessage(call.body), nil)
		if refusal, _ := errors.AsType[*client.Error](err); refusal == nil || refusal.Code != call.code {
			t.Errorf("%s: got %v", call.body, err)
		}
	}
}

func TestAPictureShowsEveryOrderThatIsNotPending(t *testing.T) {
	c, ctx := signIn(t, servertest.Start(t, "--countdown=0s"))
	match := must.Get(c.StartSolo(ctx, client.Solo{Opponents: []string{"idle"}, Size: 32, Speed: 8}))
	var rally *rts.Cell
	given := 0
	must.Get(c.Play(ctx, match, func(turn *client.Turn) []rts.Order {
		if turn.Pending {
			return nil
		}
		hall := first(turn, rts.TownHall)
		if rally != nil && !reflect.DeepEqual(hall.Rally, rally) {
			t.Errorf("at tick %d the rally point is %v, and not %v", turn.Tick, hall.Rally, rally)
		}
		if given++; given > 20 {
			return []rts.Order{{Do: rts.Resign}}
		}
		rally = &rts.Cell{X: given, Y: 1}
		return []rts.Order{{Do: rts.Rally, Units: []rts.Handle{hall.ID}, To: rally}}
	}))
}
