package playback

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/spare"
	"github.com/rejeu/rejeu/internal/match/replay"
)

const (
	// simulationLimit bounds the processor time of one whole replay, which takes a few seconds.
	simulationLimit = 2 * time.Minute
	// uploadsAtOnce bounds the decoded uploads that are in memory.
	uploadsAtOnce = 4
)

// Verify reads a replay and plays it through, and gives it with its last state.
func (s *Service) Verify(ctx context.Context, who spare.Player, read func() (*replay.Replay, error)) (*replay.Replay, game.Match, error) {
	if err := s.verifying.enter(ctx, who.Address); err != nil {
		return nil, nil, err
	}
	defer s.verifying.leave(who.Address)
	var recorded *replay.Replay
	if _, err := s.Spare.Do(ctx, who, func() (err error) {
		recorded, err = read()
		return err
	}); err != nil {
		return nil, nil, err
	}
	final, err := s.playThrough(ctx, who, recorded, func(game.Match, time.Duration) {})
	return recorded, final, err
}

// playThrough plays a whole replay, and calls visit after each slice with the time that it took.
func (s *Service) playThrough(ctx context.Context, who spare.Player, recorded *replay.Replay, visit func(game.Match, time.Duration)) (game.Match, error) {
	rules, err := s.games.Find(recorded.Game)
	if err != nil {
		return nil, err
	}
	var playback *replay.Playback
	finished := false
	goOn := func() (err error) {
		switch began := time.Now(); {
		case playback == nil:
			playback, err = replay.NewPlayback(rules, recorded.Setup, nil, recorded.Log)
		case playback.Match.Tick() < recorded.Ticks:
			if err = playSlice(ctx, playback, recorded.Ticks); err == nil {
				visit(playback.Match, time.Since(began))
			}
		default:
			finished, err = true, playback.Finish(ctx, recorded.Header)
		}
		return err
	}
	for spent := time.Duration(0); !finished; {
		if spent > simulationLimit {
			return nil, errors.Join(replay.ErrOversized, errors.New("it takes too long to play"))
		}
		cost, err := s.Spare.Do(ctx, who, goOn)
		if err != nil {
			return nil, err
		}
		spent += cost
	}
	return playback.Match, nil
}

// playSlice plays towards a later tick for the length of a turn, and for at least one tick.
func playSlice(ctx context.Context, playback *replay.Playback, target game.Tick) error {
	last := min(target, playback.Match.Tick()+game.HashPeriod)
	for began := time.Now(); playback.Match.Tick() < last; {
		if err := playback.Advance(ctx, playback.Match.Tick()+1); err != nil || time.Since(began) >= spare.Slice {
			return err
		}
	}
	return nil
}

// verifiers lets a few uploads be verified at once, no two from one address. The others wait.
type verifiers struct {
	places chan struct{}
	// busy has a channel for each address with an upload, which closes when that is done.
	busy sync.Map
}

func newVerifiers() *verifiers { return &verifiers{places: make(chan struct{}, uploadsAtOnce)} }

func (v *verifiers) enter(ctx context.Context, address string) error {
	for {
		earlier, taken := v.busy.LoadOrStore(address, make(chan struct{}))
		if !taken {
			break
		}
		done, _ := earlier.(chan struct{})
		select {
		case <-done:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	select {
	case v.places <- struct{}{}:
		return nil
	case <-ctx.Done():
		v.free(address)
		return ctx.Err()
	}
}

func (v *verifiers) leave(address string) {
	<-v.places
	v.free(address)
}

func (v *verifiers) free(address string) {
	own, _ := v.busy.LoadAndDelete(address)
	done, _ := own.(chan struct{})
	close(done)
}
