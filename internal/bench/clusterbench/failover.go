package clusterbench

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/ops/localcluster"
	"github.com/rejeu/rejeu/internal/store/scratchpg"
)

// Failover is a campaign of faults against three buses, three nodes and two hubs.
type Failover struct {
	Setting
	Faults int
	// Seed draws the faults, their targets and their lengths. What each one interrupts is up to the machine.
	Seed uint64
	// SQLite spares starting PostgreSQL, which is also done without where it is not installed.
	SQLite bool
	// BreakFence expects a build in which deposed nodes write. The campaign must then fail.
	BreakFence bool
}

// FailoverResult is what the audit found.
type FailoverResult struct {
	Faults    int            `json:"faults"`
	Kinds     map[string]int `json:"kinds"`
	Database  string         `json:"database"`
	Matches   int            `json:"matches"`
	Takeovers int            `json:"takeovers"`

	OrdersAcknowledged int `json:"orders_acknowledged"`
	// OrdersRefused are those journaled as refused, as during a pause.
	OrdersRefused int `json:"orders_refused"`
	ViewsChecked  int `json:"views_checked"`

	OrdersLost       int `json:"orders_lost"`
	OrdersDoubled    int `json:"orders_doubled"`
	TicksChanged     int `json:"ticks_changed"`
	DeposedWrites    int `json:"deposed_writes"`
	ResultsMisrated  int `json:"results_misrated"`
	ReplaysDiffering int `json:"replays_differing"`
	// Stuck says why the campaign stopped early, if it did.
	Stuck string `json:"stuck,omitempty"`

	// ResumeMs is the longest time from a node's kill to the next tick of one of its matches.
	ResumeMs float64 `json:"resume_ms"`
}

// Err names every promise that was broken.
func (result *FailoverResult) Err() (err error) {
	for _, check := range []struct {
		count int
		what  string
	}{
		{result.OrdersLost, "acknowledged orders were lost"}, {result.OrdersDoubled, "orders were doubled"},
		{result.TicksChanged, "views were taken back or changed"}, {result.DeposedWrites, "entries were written by a deposed node"},
		{result.ResultsMisrated, "results were not rated exactly once"}, {result.ReplaysDiffering, "replays differ from what was played"},
	} {
		if check.count > 0 {
			err = errors.Join(err, fmt.Errorf("%d %s", check.count, check.what))
		}
	}
	if result.OrdersRefused*4 > result.OrdersAcknowledged {
		err = errors.Join(err, fmt.Errorf("%d of %d orders were refused, too many for the check to mean much", result.OrdersRefused, result.OrdersAcknowledged))
	}
	if result.Stuck != "" {
		err = errors.Join(err, errors.New(result.Stuck))
	}
	return err
}

// failoverRun is a campaign in progress. Each of its tables plays one match after another.
type failoverRun struct {
	*testbed
	random *rand.Rand
	result *FailoverResult

	mutex   sync.Mutex
	matches []*playedMatch
	// current has the match of each table.
	current []*playedMatch
}

var tables = []format{rankedMatch, trimmedMatch, rankedMatch, trimmedMatch, liveDraft}

// Run plays the campaign. An error is the bench's own; broken promises are in the result.
func (f Failover) Run(ctx context.Context) (result *FailoverResult, err error) {
	result = &FailoverResult{Kinds: map[string]int{}, Database: "SQLite"}
	options := localcluster.Options{Buses: 3, Nodes: 3, Hubs: 2, Cuttable: true, Flags: []string{"--keep-journals", keptPrefix}}
	if f.BreakFence != journal.Unfenced {
		return nil, errors.New("--break-fence goes with a program built without the fence: go run -tags unfenced ./cmd/rejeu bench failover --break-fence")
	}
	if !f.SQLite {
		if address, stop, err := scratchpg.Start(); err != nil {
			f.say("using SQLite: %v", err)
		} else {
			defer stop()
			options.Database, result.Database = address, "PostgreSQL"
		}
	}
	f.say("starting 3 buses, 3 nodes and 2 hubs on %s", result.Database)
	r, err := newTestbed(ctx, f.Setting, options)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.close()) }()
	c := &failoverRun{testbed: r, random: rand.New(rand.NewPCG(f.Seed, 0)), result: result, current: make([]*playedMatch, len(tables))}
	pairs := make([][2]person, len(tables))
	for i := range pairs {
		if pairs[i], err = r.newPair(ctx); err != nil {
			return nil, err
		}
	}
	if err := c.play(ctx, f, pairs); ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		result.Stuck = err.Error()
	}
	f.say("auditing %d matches", len(c.matches))
	for _, b := range c.matches {
		if err := r.audit(ctx, b, result); err != nil {
			return nil, err
		}
	}
	return result, c.auditTotals(ctx, pairs)
}

func (c *failoverRun) play(ctx context.Context, f Failover, pairs [][2]person) error {
	group, ctx := errgroup.WithContext(ctx)
	finish, over := make(chan struct{}), make(chan struct{})
	if f.BreakFence {
		group.Go(func() error { return c.stopAtDeposedWrite(ctx, over) })
	}
	for table, pair := range pairs {
		group.Go(func() error {
			return c.keepTable(ctx, table, pair, rand.New(rand.NewPCG(f.Seed, uint64(1+table))), finish)
		})
	}
	group.Go(func() error {
		defer close(over)
		if err := c.inflict(ctx, f.Faults); err != nil {
			return err
		}
		close(finish)
		return await(ctx, "the last matches to end", func() bool {
			c.mutex.Lock()
			defer c.mutex.Unlock()
			return !slices.ContainsFunc(c.current, func(b *playedMatch) bool { return b != nil })
		})
	})
	return group.Wait()
}

// stopAtDeposedWrite spares waiting for matches whose journals are spoilt, and may never play again.
func (c *failoverRun) stopAtDeposedWrite(ctx context.Context, over <-chan struct{}) error {
	for {
		for _, b := range c.playing() {
			var found FailoverResult
			if b != nil && b.format != trimmedMatch {
				entries, _ := c.journals.Of(b.id).Entries(ctx) // The audit reports a journal that cannot be read.
				found.auditEntries(entries)
			}
			if found.DeposedWrites > 0 {
				return errors.New("the campaign stopped at the first write by a deposed node")
			}
		}
		select {
		case <-time.After(time.Second):
		case <-over:
			return nil
		}
	}
}

func (c *failoverRun) keepTable(ctx context.Context, table int, pair [2]person, random *rand.Rand, finish <-chan struct{}) error {
	const shortest, spread = 15 * time.Second, 30 * time.Second
	for {
		b, err := c.newMatch(ctx, tables[table], pair, random.Uint64())
		if err != nil {
			return err
		}
		c.mutex.Lock()
		c.matches, c.current[table] = append(c.matches, b), b
		c.mutex.Unlock()
		if err := b.play(ctx, shortest+time.Duration(random.Int64N(int64(spread))), finish); err != nil {
			return err
		}
		select {
		case <-finish:
			c.mutex.Lock()
			defer c.mutex.Unlock()
			c.current[table] = nil
			return nil
		default:
		}
	}
}

func (c *failoverRun) playing() []*playedMatch {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return slices.Clone(c.current)
}

// awaitPlay waits until every player has had an order acknowledged anew.
func (c *failoverRun) awaitPlay(ctx context.Context) error {
	since := time.Now()
	return await(ctx, "every match to play", func() bool {
		return !slices.ContainsFunc(c.playing(), func(b *playedMatch) bool {
			return b == nil || !b.witnesses[0].servedSince(since) || !b.witnesses[1].servedSince(since)
		})
	})
}

// auditTotals checks that each player's count of rated games is the number that they played.
func (c *failoverRun) auditTotals(ctx context.Context, pairs [][2]person) error {
	counted, played := 0, 0
	for _, pair := range pairs {
		for _, player := range pair {
			standings, err := rating.Standings(ctx, c.db, "", player.ID)
			if err != nil {
				return err
			}
			counted += standings[0].Games
		}
	}
	for _, b := range c.matches {
		if b.format != liveDraft {
			played += len(b.witnesses)
		}
	}
	c.result.ResultsMisrated += max(counted-played, 0)
	return nil
}
