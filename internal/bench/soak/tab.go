package soak

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/rts"
)

const pollPeriod = 100 * time.Millisecond

// tab is a socket to a match or a replay. It is cut, with no farewell, by close or by the end of the visit.
type tab struct {
	probe.Client
	v     *visit
	close func()

	mutex   sync.Mutex
	seen    map[string]bool
	opening probe.Message
}

func matchSocket(id string) string { return "/api/matches/" + id + "/socket" }

func (p *person) open(path string) *tab {
	ctx, stop := context.WithCancel(p.v.ctx)
	t := &tab{v: p.v, close: stop, seen: map[string]bool{}}
	t.Address, t.Dial, t.Receive = func() string { return p.v.server.URL() + path }, p.dialOptions(), t.receive
	t.Compact = true
	if p.v.err == nil {
		p.v.readers.Go(func() { _, _ = t.Run(ctx) }) // await reports what never came
	}
	t.await("view")
	return t
}

func (t *tab) receive(message probe.Message) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.seen[message.Type] = true
	if message.Full {
		t.opening = message
	}
}

func (t *tab) await(kind string) {
	t.v.until("a message of type "+kind, func() bool {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		return t.seen[kind]
	})
}

func (v *visit) until(what string, holds func() bool) {
	for v.err == nil && !holds() {
		if err := clock.Sleep(v.ctx, pollPeriod); err != nil {
			v.ok(fmt.Errorf("waiting for %s: %w", what, err))
		}
	}
}

func (t *tab) give(order any) {
	if text, err := json.Marshal(order); t.v.ok(err) {
		t.Order(text)
	}
}

// wander sends a side's units somewhere near their home.
func (t *tab) wander() {
	t.mutex.Lock()
	opening := t.opening
	t.mutex.Unlock()
	view, err := new(rts.CompactReader).Read(opening.Tick, opening.Full, opening.Compact)
	if !t.v.ok(err) {
		return
	}
	const reach = 8
	order := rts.Order{Do: rts.Move, To: new(view.Opening.Home.Add(rts.Cell{X: rand.N(reach), Y: rand.N(reach)}))}
	for _, entity := range slices.DeleteFunc(view.Entities, func(e rts.Entity) bool { return e.Side != view.Opening.Side }) {
		order.Units = append(order.Units, entity.ID)
	}
	t.give(order)
}

// play has each player give an order a second.
func (v *visit) play(seconds int, players ...*tab) {
	for range seconds {
		for _, player := range players {
			player.wander()
		}
		if v.err != nil || !v.ok(clock.Sleep(v.ctx, time.Second)) {
			return
		}
	}
	for _, player := range players {
		player.await("ack")
	}
}

func (t *tab) resign() {
	t.Send(protocol.Request{Type: protocol.Resign})
	t.await("end")
}
