// Package hub creates matches, finds each an owner when it needs one, and settles it when it ends.
//
// A hub holds nothing: the directory of matches is in SQL and their state in the journal. Any hub
// can therefore finish what another began, and all that it does can safely be done twice.
package hub

import (
	"context"
	"log/slog"
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/singleflight"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/parallel"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/bus"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/relay"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	newsLength        = 4096
	settlementsAtOnce = 2
)

// Config is what a hub is made of.
type Config struct {
	DB       *store.DB
	Bus      *bus.Bus
	Journals *journal.Store
	Roster   *link.Roster
	Games    replay.Games
	// SetupNames serves every game, and leaves alone the setups that hold no name.
	SetupNames archive.SetupNames
	// CheckBot fails unless nodes can seat that bot in that game.
	CheckBot func(gameName, botName string) error
	// Delays go to each new match.
	Delays  table.Delays
	Clock   clock.Clock
	Log     *slog.Logger
	Metrics prometheus.Registerer
}

// Hub is safe for concurrent use once its hooks are registered.
type Hub struct {
	config Config
	// Relay carries the sockets of live matches.
	Relay *relay.Relay

	settleHooks []func(context.Context, *store.Tx, Result) error
	outHooks    []func(context.Context, *store.Tx, Match, Seat) error
	rulingHooks []func(context.Context, *store.Tx, Match, RulingKind, account.User) error
	watchRules  []WatchRule

	locating singleflight.Group
	settling chan struct{}
	news     chan link.News
	sweepNow chan struct{}
	tending  sync.WaitGroup
	settled  *prometheus.CounterVec
	damaged  prometheus.Counter
}

// New makes a hub. It creates matches at once, and does the rest while Run does.
func New(config Config) (*Hub, error) {
	h := &Hub{
		config: config, settling: make(chan struct{}, settlementsAtOnce),
		news: make(chan link.News, newsLength), sweepNow: make(chan struct{}, 1),
		settled: promauto.With(config.Metrics).NewCounterVec(prometheus.CounterOpts{
			Name: "rejeu_matches_settled_total", Help: "Matches that this hub has settled.",
		}, []string{"game", "status"}),
		damaged: promauto.With(config.Metrics).NewCounter(prometheus.CounterOpts{
			Name: "rejeu_journals_damaged_total", Help: "Damaged journals that this hub has repaired, taken back or set aside.",
		}),
	}
	var err error
	h.Relay, err = relay.New(relay.Config{
		Bus: config.Bus, Roster: config.Roster, Locate: h.locate, OnNews: h.hear, Log: config.Log, Metrics: config.Metrics,
	})
	return h, err
}

// OnSettle adds work to the one transaction that settles each match, after the work added before
// it. An error undoes the whole settlement, which is tried again later.
func (h *Hub) OnSettle(hook func(ctx context.Context, tx *store.Tx, result Result) error) {
	h.settleHooks = append(h.settleHooks, hook)
}

// OnOut adds work for when a person is out of a match that goes on. It runs at most once a seat.
func (h *Hub) OnOut(hook func(ctx context.Context, tx *store.Tx, match Match, seat Seat) error) {
	h.outHooks = append(h.outHooks, hook)
}

// Run relays sockets and tends the directory until ctx ends.
func (h *Hub) Run(ctx context.Context) error {
	defer h.tending.Wait()
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return h.Relay.Run(ctx) })
	group.Go(func() error { return h.followNews(ctx) })
	group.Go(func() error { return h.sweepOften(ctx) })
	return group.Wait()
}

func (h *Hub) hear(news link.News) {
	if !news.Ended && news.Out == nil && news.Ruled == 0 {
		return
	}
	parallel.Offer(h.news, news) // The sweep finds an end later, a node repeats who is out, and a hub its ruling.
}

func (h *Hub) followNews(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case news := <-h.news:
			var err error
			switch {
			case news.Ended:
				err = h.markDue(ctx, h.config.DB, news.Match)
			case news.Ruled > 0:
				err = h.markRuled(ctx, news.Match, news.Ruled)
			default:
				err = h.release(ctx, news.Match, news.Out)
			}
			if err != nil && ctx.Err() == nil {
				h.config.Log.Warn("news of a match was not recorded", "match", news.Match, "error", err)
			}
		}
	}
}

// inTx runs work in q if that is a transaction, and otherwise in a new one.
func (h *Hub) inTx(ctx context.Context, q store.Querier, work func(tx *store.Tx) error) error {
	if tx, ok := q.(*store.Tx); ok {
		return work(tx)
	}
	return h.config.DB.Tx(ctx, work)
}
