package clusterbench

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/moat/landmark"
	"github.com/rejeu/rejeu/internal/ops/localcluster"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

// LongMatch has the figures of one long match. Each time ends when a client has a full view.
type LongMatch struct {
	Name    string `json:"name"`
	Minutes int    `json:"minutes"`
	Orders  int    `json:"orders"`
	// Army is the mean number of soldiers a side at the end.
	Army     int `json:"army"`
	Bytes    int `json:"bytes"`
	MaxBytes int `json:"max_bytes"`

	StartMs  float64 `json:"playback_start_ms"`
	IndexMs  float64 `json:"index_ms"`
	SeekMs   float64 `json:"worst_seek_ms"`
	RejoinMs float64 `json:"rejoin_ms"`
	// WakeMs is a rejoin after the match has been put away, so that a node must load it.
	WakeMs float64 `json:"wake_ms"`
}

// Err fails if the replay is over its size.
func (m LongMatch) Err() error {
	if m.Bytes >= m.MaxBytes {
		return fmt.Errorf("the replay of the %s takes %d bytes, and must stay under %d", m.Name, m.Bytes, m.MaxBytes)
	}
	return nil
}

// Replays plays a 40-minute 1v1 and a 60-minute 4v4, each cut to at most that many minutes, then
// watches and rejoins them on a real server.
func Replays(ctx context.Context, setting Setting, minutes int) (results []LongMatch, err error) {
	r, err := newTestbed(ctx, setting, localcluster.Options{Hubs: 1, Flags: []string{"--rest-after", "1s"}})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.close()) }()
	results = []LongMatch{{Name: "1v1", Minutes: min(40, minutes), MaxBytes: 100_000}, {Name: "4v4", Minutes: min(60, minutes), MaxBytes: 1_000_000}}
	for i, sides := range []int{2, rts.MaxSides} {
		r.say("playing %d minutes of a %s", results[i].Minutes, results[i].Name)
		if err := r.measureLong(ctx, sides, &results[i]); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (r *testbed) measureLong(ctx context.Context, sides int, result *LongMatch) error {
	recorder, setup, err := longMatch(ctx, sides, game.Tick(result.Minutes)*ticksAMinute)
	if err != nil {
		return err
	}
	for _, entity := range pictureOf(recorder, game.Everyone).Entities {
		if isSoldier(entity.Kind) {
			result.Army++
		}
	}
	id := store.NewID()
	record, err := archive.Prepare(landmark.Builders{}, recorder.Replay(), recorder.Report())
	if err == nil {
		err = archive.Save(ctx, r.db, id, record, archive.Listing{}, time.Now())
	}
	if err != nil {
		return err
	}
	summary, err := archive.Describe(ctx, r.db, id)
	if err != nil {
		return err
	}
	result.Army, result.Orders, result.Bytes = result.Army/sides, len(recorder.Log.Orders), summary.Bytes
	if err := r.timePlayback(ctx, summary, result); err != nil {
		return err
	}
	return r.timeRejoin(ctx, positionOf(recorder, setup), result)
}

// visit is a socket whose messages are read in turn.
type visit struct {
	*probe.Client
	messages chan probe.Message
	leave    func()
}

func (r *testbed) visit(ctx context.Context, path, token string) *visit {
	ctx, stop := context.WithCancel(ctx)
	v := &visit{messages: make(chan probe.Message), leave: stop, Client: &probe.Client{Address: func() string { return r.Hubs[0].URL() + path }, Compact: true}}
	v.Receive = func(message probe.Message) {
		select {
		case v.messages <- message:
		case <-ctx.Done():
		}
	}
	if token != "" {
		v.Dial = probe.Bearer(token)
	}
	go func() {
		defer close(v.messages)
		_, _ = v.Run(ctx) // The reader reports a socket that closed.
	}()
	return v
}

// until gives the milliseconds that a message took to come.
func (v *visit) until(wanted func(probe.Message) bool) (float64, error) {
	began := time.Now()
	defer time.AfterFunc(3*patience, v.leave).Stop()
	for message := range v.messages {
		if wanted(message) {
			return milliseconds(time.Since(began)), nil
		}
	}
	return 0, errors.New("a socket closed before the message that the bench waited for")
}

func isFull(message probe.Message) bool { return message.Full }

func (r *testbed) timePlayback(ctx context.Context, summary archive.Summary, result *LongMatch) (err error) {
	v := r.visit(ctx, "/api/replays/"+summary.ID+"/socket", "")
	defer v.leave()
	if result.StartMs, err = v.until(isFull); err != nil {
		return err
	}
	v.Send(protocol.Request{Type: protocol.Pause})
	if result.IndexMs, err = v.until(func(message probe.Message) bool { return message.Indexed == summary.Ticks }); err != nil {
		return err
	}
	const seeks = 40
	random := rand.New(rand.NewPCG(1, 0))
	for range seeks {
		// The server gathers seeks that come closer together than a person's clicks.
		if err := clock.Sleep(ctx, 150*time.Millisecond); err != nil {
			return err
		}
		v.Send(protocol.Request{Type: protocol.Seek, Tick: game.Tick(random.IntN(int(summary.Ticks)))})
		took, err := v.until(isFull)
		if err != nil {
			return err
		}
		result.SeekMs = max(result.SeekMs, took)
	}
	return nil
}

func (r *testbed) timeRejoin(ctx context.Context, from position, result *LongMatch) error {
	pair, err := r.newPair(ctx)
	if err != nil {
		return err
	}
	id, err := r.hub.Create(ctx, r.db, hub.Spec{
		Game: rts.Rules{}.Name(), Setup: from.setup, Past: from.past, Seats: seatsOf(pair)[:1], Policy: table.Solo,
	})
	if err != nil {
		return err
	}
	join := func() (float64, error) {
		v := r.visit(ctx, "/api/matches/"+id+"/socket", pair[0].token)
		defer v.leave()
		return v.until(isFull)
	}
	if _, err := join(); err != nil {
		return err
	}
	if result.RejoinMs, err = join(); err != nil {
		return err
	}
	if err := await(ctx, "the match to be put away", func() bool {
		last, err := r.journals.Of(id).Last(ctx)
		return err == nil && last.Status == journal.Resting
	}); err != nil {
		return err
	}
	result.WakeMs, err = join()
	return err
}
