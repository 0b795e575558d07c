// Package screening plays replays for viewers. The server simulates and sends views, as for a live
// match, so a client needs no rule. Everything here is a cache: nothing is stored.
package screening

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/fault"
	"github.com/rejeu/rejeu/internal/replay"
)

const (
	maxReels   = 32
	maxViewers = 128
	// reelKept spares a second indexing when a viewer reloads.
	reelKept = time.Minute
	// simulationLimit bounds the playing of one whole replay, which takes a few seconds.
	simulationLimit = 2 * time.Minute
	// stretch is how many ticks are played between two looks around.
	stretch = game.HashPeriod
)

// ErrBusy refuses one more playback or upload.
var ErrBusy = fault.Unavailable("replaysBusy", "the server is playing too many replays: try again in a moment")

// Loader gives a stored replay.
type Loader func(ctx context.Context, id string) (*replay.Replay, error)

// Theatre holds the replays that are being watched. It is safe for concurrent use.
type Theatre struct {
	games replay.Games
	load  Loader
	// background lets one job at a time use a processor, a stretch each in turn.
	background chan struct{}
	// verifying bounds the uploads that are in memory.
	verifying chan struct{}

	mutex   sync.Mutex
	reels   map[string]*reel
	viewers int
}

// New makes a theatre for the games whose replays may be shown.
func New(games replay.Games, load Loader) *Theatre {
	const uploadsAtOnce = 4
	return &Theatre{
		games: games, load: load, reels: map[string]*reel{},
		background: make(chan struct{}, 1), verifying: make(chan struct{}, uploadsAtOnce),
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
func (t *Theatre) borrow(ctx context.Context, id string) (*reel, error) {
	r, err := t.reserve(id)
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

func (t *Theatre) reserve(id string) (*reel, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	r := t.reels[id]
	for other, spare := range t.reels {
		if r == nil && len(t.reels) >= maxReels && spare.borrowers == 0 {
			t.evict(other)
		}
	}
	if t.viewers >= maxViewers || r == nil && len(t.reels) >= maxReels {
		return nil, ErrBusy
	}
	if r == nil {
		r = t.startReel(id)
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

// playThrough plays a whole replay as a background job, and calls visit after each stretch with the
// time that it took.
func (t *Theatre) playThrough(ctx context.Context, recorded *replay.Replay, visit func(game.Match, time.Duration)) (game.Match, error) {
	rules, err := t.games.Find(recorded.Game)
	if err != nil {
		return nil, err
	}
	playback, err := replay.NewPlayback(rules, recorded.Setup, nil, recorded.Log)
	for spent := time.Duration(0); err == nil && playback.Match.Tick() < recorded.Ticks; {
		if spent > simulationLimit {
			return nil, errors.Join(replay.ErrOversized, errors.New("it takes too long to play"))
		}
		select {
		case t.background <- struct{}{}:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		began := time.Now()
		err = playback.Advance(ctx, min(playback.Match.Tick()+stretch, recorded.Ticks))
		took := time.Since(began)
		<-t.background
		if spent += took; err == nil {
			visit(playback.Match, took)
		}
	}
	if err != nil {
		return nil, err
	}
	return playback.Match, playback.Finish(ctx, recorded.Header)
}

// Verify reads a replay and plays it through, and gives it with its last state.
func (t *Theatre) Verify(ctx context.Context, read func() (*replay.Replay, error)) (*replay.Replay, game.Match, error) {
	select {
	case t.verifying <- struct{}{}:
		defer func() { <-t.verifying }()
	default:
		return nil, nil, ErrBusy
	}
	recorded, err := read()
	if err != nil {
		return nil, nil, err
	}
	final, err := t.playThrough(ctx, recorded, func(game.Match, time.Duration) {})
	return recorded, final, err
}

// Moment plays a replay up to a tick, or to its end.
func (t *Theatre) Moment(ctx context.Context, id string, tick game.Tick) (*replay.Replay, *replay.Playback, error) {
	r, err := t.borrow(ctx, id)
	if err != nil {
		return nil, nil, err
	}
	defer t.giveBack(r)
	var playback *replay.Playback
	for tick = min(tick, r.replay.Ticks); err == nil && (playback == nil || playback.Match.Tick() != tick); {
		playback, err = r.approach(ctx, playback, tick)
	}
	return r.replay, playback, err
}
