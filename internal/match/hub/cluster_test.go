package hub_test

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/checks/testgame"
	"github.com/rejeu/rejeu/internal/match/bus"
	"github.com/rejeu/rejeu/internal/match/bus/bustest"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/node"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/relay"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/moat/landmark"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/internal/store/storetest"
)

var games = replay.NewGames(testgame.RealTime, testgame.TurnBased)

// cluster is hubs and nodes in one process, each with its own connection to a real bus.
type cluster struct {
	t        *testing.T
	db       *store.DB
	server   *bus.Server
	clock    *clock.Manual
	journals *journal.Store
	delays   table.Delays
}

func newCluster(t *testing.T) *cluster {
	t.Helper()
	t.Parallel()
	return newClusterOn(t, storetest.SQLite(t))
}

func newClusterOn(t *testing.T, db *store.DB) *cluster {
	t.Helper()
	c := &cluster{t: t, db: db, server: bustest.Serve(t), clock: clock.Running(), delays: table.StandardDelays}
	c.delays.Countdown = 0
	_, c.journals, _ = c.connect()
	return c
}

func (c *cluster) connect() (*bus.Bus, *journal.Store, *link.Roster) {
	c.t.Helper()
	connection := bustest.Connect(c.t, c.server)
	journals := must.Get(journal.Open(c.t.Context(), connection))
	roster := must.Get(link.NewRoster(connection, store.NewID()))
	return connection, journals, roster
}

// run keeps loops going until the end of the test, or until kill cuts their connection first.
func (c *cluster) run(connection *bus.Bus, stop func(), loops ...func(context.Context) error) (kill func()) {
	ctx, cancel := context.WithCancel(c.t.Context())
	var running sync.WaitGroup
	for _, loop := range loops {
		running.Go(func() { _ = loop(ctx) })
	}
	kill = sync.OnceFunc(func() {
		connection.Conn().Close()
		cancel()
		stop()
		running.Wait()
	})
	c.t.Cleanup(kill)
	return kill
}

type testNode struct {
	*node.Node
	kill func()
}

func (c *cluster) node(changes ...func(*node.Config)) testNode {
	c.t.Helper()
	connection, journals, roster := c.connect()
	config := node.Config{
		Bus: connection, Journals: journals, Roster: roster, Games: games, Clock: c.clock, Log: slog.New(slog.DiscardHandler),
		Capacity: 100, RestAfter: time.Hour, Bots: func(_, _ string) (game.Bot, error) { return testgame.Bot{}, nil },
	}
	for _, change := range changes {
		change(&config)
	}
	started := must.Get(node.Start(config))
	return testNode{started, c.run(connection, started.Close, roster.Run)}
}

type testHub struct {
	*hub.Hub
	*cluster
	roster *link.Roster
	kill   func()
}

func (c *cluster) hub(hooks ...func(*hub.Hub)) testHub {
	c.t.Helper()
	connection, journals, roster := c.connect()
	made, err := hub.New(hub.Config{
		DB: c.db, Bus: connection, Journals: journals, Roster: roster, Games: games, SetupNames: landmark.Builders{}, Delays: c.delays,
		Clock: c.clock, Log: slog.New(slog.DiscardHandler), CheckBot: func(_, _ string) error { return nil },
	})
	must.Succeed(c.t, err)
	for _, hook := range hooks {
		hook(made)
	}
	return testHub{made, c, roster, c.run(connection, func() {}, roster.Run, made.Run)}
}

// spec seats that many people, each against the others.
func (c *cluster) spec(rules game.Rules, policy table.Policy, people int) hub.Spec {
	spec := hub.Spec{Game: rules.Name(), Policy: policy, Speed: 2, Setup: testgame.Setup{Sides: max(people, 2), Goal: 1e6}.JSON()}
	for side := range people {
		spec.Seats = append(spec.Seats, hub.Seat{Account: accounttest.Guest(c.t, c.db).ID, Name: "Guest", Side: game.Side(side), Team: side})
	}
	return spec
}

func (h testHub) create(spec hub.Spec) string {
	h.t.Helper()
	h.awaitRoom()
	return must.Get(h.Create(h.t.Context(), h.db, spec))
}

func (c *cluster) last(id string) journal.Entry {
	last, _ := c.journals.Of(id).Last(c.t.Context())
	return last
}

func (h testHub) awaitStatus(id string, status hub.Status) (match hub.Match) {
	h.t.Helper()
	probetest.Eventually(h.t, "the match is "+string(status), func() bool {
		match, _ = h.Find(h.t.Context(), h.db, id)
		return match.Status == status
	})
	return match
}

// seat is a client on the relay itself, with no WebSocket between.
type seat struct {
	*probetest.Reader
	*relay.Socket
	orders int
}

func (h testHub) sit(id string, number int) *seat {
	return h.open(id, link.Attach{Seat: number, Client: store.NewID()})
}

func (h testHub) open(id string, attachment link.Attach) *seat {
	s := &seat{Reader: probetest.NewReader(h.t)}
	s.Socket = h.Relay.Open(id, attachment, s)
	return s
}

// seatAll joins the first seats and waits for play.
func (h testHub) seatAll(id string, count int) []*seat {
	h.t.Helper()
	var seats []*seat
	for number := range count {
		seats = append(seats, h.sit(id, number))
	}
	for _, s := range seats {
		s.AwaitStatus(protocol.StatusRunning)
	}
	return seats
}

func (s *seat) Send(text []byte) {
	var message probe.Message
	if json.Unmarshal(text, &message) == nil {
		s.Put(message)
	}
}

func (s *seat) Finish(text []byte) {
	s.Send(text)
	s.Put(probe.Message{Type: "closed"})
}

func (*seat) Backlog() int { return 0 }

func (s *seat) ask(kind protocol.RequestType) { s.Request(protocol.Request{Type: kind}, "") }

func (s *seat) add(points int) {
	s.orders++
	order, _ := json.Marshal(testgame.Order{Add: points})
	s.Request(protocol.Request{Type: protocol.Order, N: s.orders, Order: order}, "")
}

func (s *seat) awaitAcks() probe.Message {
	return s.Await("ack", func(message probe.Message) bool { return message.N == s.orders })
}

// score adds up the views seen, and checks that they never went back in time.
func (s *seat) score(t *testing.T) (score int) {
	t.Helper()
	var tick game.Tick
	for _, message := range s.Seen {
		var view testgame.View
		if message.Type != "view" || json.Unmarshal(message.View, &view) != nil {
			continue
		}
		if message.Full {
			score = 0
		}
		if score += view.Gained; view.Tick < tick {
			t.Errorf("tick %d came after tick %d", view.Tick, tick)
		}
		tick = view.Tick
	}
	return score
}

func isFull(message probe.Message) bool { return message.Full }

func from(tick game.Tick) func(probe.Message) bool {
	return func(message probe.Message) bool { return message.Tick >= tick }
}

func secondIsAbsent(holds func(*protocol.Absence) bool) func(probe.Message) bool {
	return func(message probe.Message) bool {
		absence := message.Table.Seats[1].Absence
		return absence != nil && holds(absence)
	}
}

func restAtOnce(config *node.Config) { config.RestAfter = 0 }
