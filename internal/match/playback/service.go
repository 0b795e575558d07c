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
	// keptUnwatched spares a second indexing when a viewer reloads.
	keptUnwatched = time.Minute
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
func (s *Service) Close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for id := range s.replays {
		s.evict(id)
	}
}

func (s *Service) evict(id string) {
	s.replays[id].stop()
	delete(s.replays, id)
}

// borrow gives a loaded replay, which the caller must give back.
func (s *Service) borrow(ctx context.Context, who spare.Player, id string) (*loaded, error) {
	r, err := s.reserve(who, id)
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
		s.giveBack(r)
		return nil, err
	}
	return r, nil
}

func (s *Service) reserve(who spare.Player, id string) (*loaded, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	r := s.replays[id]
	for other, kept := range s.replays {
		if r == nil && len(s.replays) >= maxReplays && kept.borrowers == 0 {
			s.evict(other)
		}
	}
	if s.viewers >= maxViewers || r == nil && len(s.replays) >= maxReplays {
		return nil, ErrBusy
	}
	if r == nil {
		r = s.startLoading(who, id)
		s.replays[id] = r
	}
	r.borrowers++
	s.viewers++
	return r, nil
}

func (s *Service) giveBack(r *loaded) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	r.borrowers--
	s.viewers--
	kept := keptUnwatched
	if !r.usable() {
		kept = 0
	}
	r.expiry.Reset(kept)
}

func (s *Service) expire(r *loaded) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if r.borrowers == 0 && s.replays[r.id] == r {
		s.evict(r.id)
	}
}

// Moment plays a replay up to a tick, or to its end.
func (s *Service) Moment(ctx context.Context, who spare.Player, id string, tick game.Tick) (*replay.Replay, *replay.Playback, error) {
	r, err := s.borrow(ctx, who, id)
	if err != nil {
		return nil, nil, err
	}
	defer s.giveBack(r)
	var playback *replay.Playback
	for tick = min(tick, r.replay.Ticks); err == nil && (playback == nil || playback.Match.Tick() != tick); {
		_, err = s.Spare.Do(ctx, who, func() (err error) {
			playback, err = r.approach(ctx, playback, tick)
			return err
		})
	}
	return r.replay, playback, err
}
