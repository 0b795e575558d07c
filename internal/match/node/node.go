// Package node runs matches. It knows the game contract and no game, and it needs no database.
//
// Each match is one goroutine, which writes its journal and waits for the answer: nothing that it
// says to anyone can be ahead of what a successor would find there.
package node

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/errgroup"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/parallel"
	"github.com/rejeu/rejeu/internal/base/spare"
	"github.com/rejeu/rejeu/internal/match/bus"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/replay"
)

// BotMaker gives a fresh bot of that name for a match of that game.
type BotMaker func(gameName, botName string) (game.Bot, error)

// Config is what a node is made of.
type Config struct {
	Bus      *bus.Bus
	Journals *journal.Store
	Roster   *link.Roster
	Games    replay.Games
	Bots     BotMaker
	// BotPeriod is how many ticks of a real-time game separate two thoughts of a bot.
	BotPeriod game.Tick
	// Clock is what tables count. The pace of ticks always follows the machine's own.
	Clock   clock.Clock
	Log     *slog.Logger
	Metrics prometheus.Registerer
	// Spare is the process's pool. Without one, the node makes its own.
	Spare *spare.Pool
	// Capacity is the number of matches past which no new one starts.
	Capacity int
	// RestAfter is how long a match with nobody at it stays in memory.
	RestAfter time.Duration
	// Alone is set when the process is the whole server, so that its restart has closed every socket.
	Alone bool
}

// Node holds matches.
type Node struct {
	Config
	metrics   *metrics
	strain    *strain
	assured   *assured
	collector collector
	rota      rota
	started   time.Time
	// heavy bounds the restores and catch-ups that run at once, to keep running matches on time.
	heavy chan struct{}

	ctx          context.Context // Matches outlive the requests that start them.
	stop         context.CancelFunc
	running      sync.WaitGroup
	stopCommands func()
	adoptions    *nats.Subscription

	mutex    sync.RWMutex
	matches  map[string]*match
	draining bool
}

// Start offers the process as a node.
func Start(config Config) (*Node, error) {
	addThreads()
	if config.Spare == nil {
		config.Spare = spare.New(spare.Host)
	}
	processors := config.Spare.Processors
	n := &Node{
		Config: config, started: time.Now(), rota: rota{origin: time.Now()}, matches: map[string]*match{},
		heavy: make(chan struct{}, processors), strain: newStrain(processors, config.Spare.Usage()), assured: newAssured(),
	}
	n.ctx, n.stop = context.WithCancel(context.Background())
	n.metrics = newMetrics(config.Metrics, n.Held)
	var err error
	if n.stopCommands, err = n.Roster.Post.OnCommand(n.route); err != nil {
		return nil, fmt.Errorf("starting the node: %w", err)
	}
	if n.adoptions, err = n.Bus.Conn().Subscribe(link.AdoptSubject(n.Roster.Self), func(request *nats.Msg) {
		go n.adopt(string(request.Data)).answer(request)
	}); err != nil {
		return nil, fmt.Errorf("starting the node: %w", err)
	}
	n.Roster.Offer(n.load)
	return n, nil
}

// Held counts the matches in memory.
func (n *Node) Held() int {
	n.mutex.RLock()
	defer n.mutex.RUnlock()
	return len(n.matches)
}

func (n *Node) load() link.Load {
	n.mutex.RLock()
	defer n.mutex.RUnlock()
	room := min(n.Capacity-len(n.matches), n.strain.room(n.Spare.Usage(), n.assured.count()))
	return link.Load{Matches: len(n.matches), Room: max(room, 0), Draining: n.draining}
}

// restAfter is short on a node that is nearly full, so that matches with nobody at them keep nobody out.
func (n *Node) restAfter() time.Duration {
	const enoughToJoin = 2 * time.Second
	if 4*n.Held() > 3*n.Capacity {
		return min(n.RestAfter, enoughToJoin)
	}
	return n.RestAfter
}

func (n *Node) route(command *link.Command) {
	n.mutex.RLock()
	m := n.matches[command.Match]
	n.mutex.RUnlock()
	if m == nil {
		n.Roster.Post.News(link.News{Match: command.Match, Epoch: command.Epoch})
		return
	}
	if attachment := command.Attach; attachment != nil && attachment.Address != "" {
		m.addresses.Store(attachment.Seat, attachment.Address)
	}
	parallel.Offer(m.inbox, command) // The match is waiting for its journal. The hub repeats what matters.
}

// adopt gives the match of that id, which it starts to take over unless the node holds it.
func (n *Node) adopt(id string) *match {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if m := n.matches[id]; m != nil {
		return m
	}
	m := newMatch(n, id)
	if n.draining {
		m.decide(link.Adoption{Problem: "it is shutting down"})
		return m
	}
	n.matches[id] = m
	n.collector.follow(len(n.matches))
	n.running.Go(func() { m.live(n.ctx) })
	return m
}

func (n *Node) forget(m *match) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	delete(n.matches, m.id)
	n.collector.follow(len(n.matches))
}

// Drain hands every match to another node, one at a time so that each stalls only for its own move.
// With no other node, it saves them for whichever comes next.
func (n *Node) Drain(ctx context.Context) error {
	n.mutex.Lock()
	n.draining = true
	matches := slices.Collect(maps.Values(n.matches))
	n.mutex.Unlock()
	n.Roster.Beat()

	const savesAtOnce = 8
	var saves errgroup.Group
	saves.SetLimit(savesAtOnce)
	for _, m := range matches {
		if heir, ok := n.Roster.Place(); ok && heir != n.Roster.Self {
			n.handOver(ctx, m, heir)
		} else {
			saves.Go(func() error { return m.giveUp(ctx) })
		}
	}
	if err := saves.Wait(); err != nil || ctx.Err() != nil {
		return fmt.Errorf("draining the node: %w", context.Cause(ctx))
	}
	return nil
}

func (n *Node) handOver(ctx context.Context, m *match, heir string) {
	if m.giveUp(ctx) != nil || m.last.Status != journal.Offered {
		return
	}
	n.Roster.Post.Flush() // Its last views must not come after its heir's news.
	const patience = 3 * time.Second
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if _, err := link.Adopt(ctx, n.Bus.Conn(), heir, m.id); err != nil {
		m.log.Warn("the hand-over failed, so a hub will place the match", "error", err)
		n.Roster.Post.News(link.News{Match: m.id, Epoch: m.last.Epoch})
	}
}

// Close stops every match where it stands, as a crash would. Drain first to be kinder.
func (n *Node) Close() {
	n.mutex.Lock()
	n.draining = true
	n.mutex.Unlock()
	n.stopCommands()
	_ = n.adoptions.Unsubscribe() // It fails only if the connection is already closed.
	n.stop()
	n.running.Wait()
	n.Roster.Post.Flush()
}

// heavily runs work when a processor can be spared for it.
func (n *Node) heavily(ctx context.Context, work func() error) error {
	select {
	case n.heavy <- struct{}{}:
		defer func() { <-n.heavy }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}
