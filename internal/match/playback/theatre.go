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
	maxReels   = 32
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

// Theatre holds the replays that are being watched. It is safe for concurrent use.
type Theatre struct {
	games replay.Games
	load  Loader
	// Spare gives all the processor time that is spent on replays.
	Spare     *spare.Pool
	verifying *verifiers

	mutex   sync.Mutex
	reels   map[string]*reel
	viewers int
}

// New makes a theatre for the games whose replays may be shown.
func New(games replay.Games, load Loader, pool *spare.Pool) *Theatre {
	return &Theatre{
		games: games, load: load, reels: map[string]*reel{},
		Spare: pool, verifying: newVerifiers(),
	}
}

// Close stops every background job.
func (t *Theatre) Close() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for id := range t.reels {
		t.evict(id)
	}
}

func (t *Theatre) evict(id string) {
	t.reels[id].stop()
	delete(t.reels, id)
}

// borrow gives a loaded reel, which the caller must give back.
func (t *Theatre) borrow(ctx context.Context, who spare.Player, id string) (*reel, error) {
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

func (t *Theatre) reserve(who spare.Player, id string) (*reel, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	r := t.reels[id]
	for other, kept := range t.reels {
		if r == nil && len(t.reels) >= maxReels && kept.borrowers == 0 {
			t.evict(other)
		}
	}
	if t.viewers >= maxViewers || r == nil && len(t.reels) >= maxReels {
		return nil, ErrBusy
	}
	if r == nil {
		r = t.startReel(who, id)
		t.reels[id] = r
	}
	r.borrowers++
	t.viewers++
	return r, nil
}

func (t *Theatre) giveBack(r *reel) {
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

func (t *Theatre) expire(r *reel) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if r.borrowers == 0 && t.reels[r.id] == r {
		t.evict(r.id)
	}
}

// Moment plays a replay up to a tick, or to its end.
func (t *Theatre) Moment(ctx context.Context, who spare.Player, id string, tick game.Tick) (*replay.Replay, *replay.Playback, error) {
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
