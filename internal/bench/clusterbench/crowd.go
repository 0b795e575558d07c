package clusterbench

import (
	"context"
	"errors"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/rts"
)

// fullPatience is how long a crowd insists with a server that says it is full.
const fullPatience = 10 * time.Second

// crowd is many 1v1s from mid-game, each player on a socket of their own, giving an order a second.
type crowd struct {
	matches []string
	players []*player
	// entities is the mean number in a match at the start.
	entities int
	stop     context.CancelFunc
	running  sync.WaitGroup
}

// gather starts matches until there are enough, or the server stays full.
func (r *testbed) gather(ctx context.Context, count int, positions []position) (*crowd, error) {
	c := new(crowd)
	ctx, c.stop = context.WithCancel(ctx)
	for _, p := range positions {
		c.entities += p.entities / len(positions)
	}
	for refused := time.Duration(0); len(c.matches) < count && refused < fullPatience; {
		const pause = 200 * time.Millisecond
		err := r.addMatch(ctx, c, positions[len(c.matches)%len(positions)])
		if errors.Is(err, hub.ErrFull) || errors.Is(err, hub.ErrNoNode) {
			refused += pause
			err = clock.Sleep(ctx, pause)
		} else {
			refused = 0
		}
		if refused == 0 && len(c.matches)%100 == 0 {
			r.say("%d matches", len(c.matches))
		}
		if err != nil {
			c.disperse()
			return nil, err
		}
	}
	return c, nil
}

func (r *testbed) addMatch(ctx context.Context, c *crowd, from position) error {
	pair, err := r.newPair(ctx)
	if err != nil {
		return err
	}
	id, err := r.hub.Create(ctx, r.db, hub.Spec{
		Game: rts.Rules{}.Name(), Setup: from.setup, Past: from.past, Seats: seatsOf(pair), Policy: table.PauseAndVote,
	})
	if err != nil {
		return err
	}
	c.matches = append(c.matches, id)
	for side, who := range pair {
		p := &player{tick: int(from.pictures[side].Tick), sent: map[int]time.Time{}}
		p.Address = func() string { return r.Hubs[0].URL() + "/api/matches/" + id + "/socket" }
		p.Dial, p.Receive, p.Skim, p.Compact = probe.Bearer(who.token), p.receive, p.skim, true
		p.Dial.CompressionMode, p.Dial.HTTPClient = websocket.CompressionContextTakeover, &http.Client{Transport: &http.Transport{DialContext: p.dial}}
		orders := newCommander(&from.pictures[side], len(c.players))
		c.players = append(c.players, p)
		c.running.Go(func() { _, _ = p.Run(ctx) }) // A player who stops shows in the figures.
		c.running.Go(func() { p.giveOrders(ctx, orders) })
	}
	// Keeping a few matches ahead lets the server see its load rise.
	const ahead = 32
	if earlier := len(c.players) - ahead; earlier >= 0 {
		return await(ctx, "a match to start", func() bool { return c.players[earlier].started() })
	}
	return nil
}

func (c *crowd) disperse() {
	c.stop()
	c.running.Wait()
}

// awaitPlay waits until every player has seen the match move anew.
func (c *crowd) awaitPlay(ctx context.Context, since time.Time) error {
	return await(ctx, "every match to play", func() bool {
		return !slices.ContainsFunc(c.players, func(p *player) bool {
			p.mutex.Lock()
			defer p.mutex.Unlock()
			return !p.lastMoved.After(since) && !p.over
		})
	})
}

// take gives what each player has measured since the last call.
func (c *crowd) take() []tally {
	tallies := make([]tally, len(c.players))
	for i, p := range c.players {
		p.mutex.Lock()
		tallies[i], p.tally = p.tally, tally{}
		p.mutex.Unlock()
	}
	return tallies
}

// player reads no more of a view than its tick, to leave the processor to the server.
type player struct {
	probe.Client

	mutex sync.Mutex
	tally
	sent map[int]time.Time
	// shown holds the acknowledged orders whose view has not come.
	shown     []awaited
	tick      int
	lastMoved time.Time
	afterFull bool
	over      bool
}

type tally struct {
	// bytes counts the messages alone, and wireBytes as the network carried them.
	bytes, wireBytes, ticks int
	orderToView             []time.Duration
	// longestStall is the longest time between two ticks, and resumed the first tick after the last full view.
	longestStall time.Duration
	resumed      time.Time
}

type awaited struct {
	sent time.Time
	tick game.Tick
}

type countedConn struct {
	net.Conn
	player *player
}

func (c countedConn) Read(buffer []byte) (int, error) {
	size, err := c.Conn.Read(buffer)
	c.player.mutex.Lock()
	defer c.player.mutex.Unlock()
	c.player.wireBytes += size
	return size, err
}

func (p *player) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	return countedConn{conn, p}, err
}

func (p *player) started() bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return !p.lastMoved.IsZero()
}

func (p *player) giveOrders(ctx context.Context, orders *commander) {
	for clock.Sleep(ctx, time.Second/2+time.Duration(orders.random.Int64N(int64(time.Second)))) == nil {
		order := mustJSON(orders.invent())
		p.mutex.Lock()
		if now, number := time.Now(), p.Order(order); number > 0 {
			p.sent[number] = now
		}
		p.mutex.Unlock()
	}
}

func (p *player) skim(text []byte) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.bytes += len(text)
	view, isView := protocol.Head(text)
	if !isView {
		return false
	}
	p.afterFull = p.afterFull || view.Full
	tick := int(view.Tick)
	if tick <= p.tick {
		return true
	}
	now := time.Now()
	for len(p.shown) > 0 && p.shown[0].tick <= view.Tick {
		p.orderToView, p.shown = append(p.orderToView, now.Sub(p.shown[0].sent)), p.shown[1:]
	}
	if !p.lastMoved.IsZero() {
		p.longestStall = max(p.longestStall, now.Sub(p.lastMoved))
	}
	if p.afterFull {
		p.resumed = now
	}
	p.ticks++
	p.tick, p.lastMoved, p.afterFull = tick, now, false
	return true
}

func (p *player) receive(message probe.Message) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	switch message.Type {
	case "ack":
		for number, sent := range p.sent {
			if number <= message.N {
				p.shown = append(p.shown, awaited{sent: sent, tick: message.Tick})
				delete(p.sent, number)
			}
		}
	case "end", "bye":
		p.over = true
	}
}

func percentile(durations []time.Duration, percent int) float64 {
	if len(durations) == 0 {
		return 0
	}
	slices.Sort(durations)
	return milliseconds(durations[(len(durations)-1)*percent/100])
}
