// Package playback plays replays for viewers. The server simulates and sends views, as for a live
// match, so a client needs no rule. Everything here is a cache: nothing is stored.
package playback

import (
	"context"
	"sync"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/base/spare"
	"github.com/rejeu/rejeu/internal/match/replay"
)

const (
	maxReplays = 32
	maxViewers = 128
	// reelKept spares a second indexing when a viewer reloads.
	reelKept = time.Minute
	// nearby is how many ticks a playback would rather play than restore a snapshot.
	nearby = game.HashPeriod
)

// ErrBusy refuses one more playback or upload.
var ErrBusy = fault.Unavailable("replaysBusy", "the server is playing too many replays: try again in a moment")

// Loader gives a stored replay.
type Loader func(ctx context.Context, id string) (*replay.Replay, error)

// Service holds the replays that are being watched. It is safe for concurrent use.
type Service struct {
	games replay.Games
	load  Loader
	// Spare gives all the processor time that is spent on replays.
	Spare     *spare.Pool
	verifying *verifiers

	mutex   sync.Mutex
	replays map[string]*loaded
	viewers int
}

// New makes a service for the games whose replays may be shown.
func New(games replay.Games, load Loader, pool *spare.Pool) *Service {
	return &Service{
		games: games, load: load, replays: map[string]*loaded{},
		Spare: pool, verifying: newVerifiers(),
	}
}

// Close stops every background job.
func (t *Service) Close() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for id := range t.replays {
		t.evict(id)
	}
}

func (t *Service) evict(id string) {
	t.replays[id].stop()
	delete(t.replays, id)
}

// borrow gives a loaded replay, which the caller must give back.
func (t *Service) borrow(ctx context.Context, who spare.Player, id string) (*loaded, error) {
	r, err := t.reserve(who, id)
	if err != nil {
		return nil, err
	}
	select {
	case <-r.loaded:
		err = r.loadErr
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		t.giveBack(r)
		return nil, err
	}
	return r, nil
}

func (t *Service) reserve(who spare.Player, id string) (*loaded, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	r := t.replays[id]
	for other, kept := range t.replays {
		if r == nil && len(t.replays) >= maxReplays && kept.borrowers == 0 {
			t.evict(other)
		}
	}
	if t.viewers >= maxViewers || r == nil && len(t.replays) >= maxReplays {
		return nil, ErrBusy
	}
	if r == nil {
		r = t.startLoading(who, id)
		t.replays[id] = r
	}
	r.borrowers++
	t.viewers++
	return r, nil
}

func (t *Service) giveBack(r *loaded) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	r.borrowers--
	t.viewers--
	kept := reelKept
	if !r.usable() {
		kept = 0
	}
	r.expiry.Reset(kept)
}

func (t *Service) expire(r *loaded) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if r.borrowers == 0 && t.replays[r.id] == r {
		t.evict(r.id)
	}
}

// Moment plays a replay up to a tick, or to its end.
func (t *Service) Moment(ctx context.Context, who spare.Player, id string, tick game.Tick) (*replay.Replay, *replay.Playback, error) {
	r, err := t.borrow(ctx, who, id)
	if err != nil {
		return nil, nil, err
	}
	defer t.giveBack(r)
	var playback *replay.Playback
	for tick = min(tick, r.replay.Ticks); err == nil && (playback == nil || playback.Match.Tick() != tick); {
		_, err = t.Spare.Do(ctx, who, func() (err error) {
			playback, err = r.approach(ctx, playback, tick)
			return err
		})
	}
	return r.replay, playback, err
}
