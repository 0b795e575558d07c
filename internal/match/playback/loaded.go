package playback

import (
	"context"
	"math"
	"sort"
	"sync"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/compress"
	"github.com/rejeu/rejeu/internal/base/spare"
	"github.com/rejeu/rejeu/internal/match/replay"
)

const (
	// seekWork is how much simulation separates two snapshots: they lie closer where ticks cost more.
	seekWork = 50 * time.Millisecond
	// maxIndexBytes bounds the snapshots of one replay. Past it, every other one goes.
	maxIndexBytes = 24 << 20
)

// loaded is a replay in memory, with the snapshots that make seeking quick.
type loaded struct {
	id   string
	stop context.CancelFunc
	// loaded closes once the four fields below are set.
	loaded  chan struct{}
	replay  *replay.Replay
	notes   noteIndex
	rules   game.Rules
	loadErr error

	// borrowers and expiry belong to the service's lock.
	borrowers int
	expiry    *time.Timer

	mutex     sync.Mutex
	snapshots []snapshot
	bytes     int
	indexed   game.Tick
}

type snapshot struct {
	tick   game.Tick
	packed []byte
}

// startLoading loads and indexes a replay on the time of whoever first asks for it.
func (s *Service) startLoading(who spare.Player, id string) *loaded {
	ctx, stop := context.WithCancel(context.Background())
	r := &loaded{id: id, stop: stop, loaded: make(chan struct{})}
	r.expiry = time.AfterFunc(keptUnwatched, func() { s.expire(r) })
	go func() {
		_, r.loadErr = s.Spare.Do(ctx, who, func() (err error) {
			r.replay, err = s.load(ctx, id)
			return err
		})
		if r.loadErr == nil {
			r.notes = indexNotes(r.replay.Notes)
			r.rules, r.loadErr = s.games.Find(r.replay.Game)
		}
		close(r.loaded)
		if r.loadErr == nil {
			defer func() { _ = recover() }()
			// A viewer meets the same error, or the same panic, at the same tick, and is told then.
			_, _ = s.playThrough(ctx, who, r.replay, r.indexer())
		}
	}()
	return r
}

func (r *loaded) usable() bool {
	select {
	case <-r.loaded:
		return r.loadErr == nil
	default:
		return true
	}
}

func (r *loaded) indexer() func(game.Match, time.Duration) {
	spacing, since := seekWork, time.Duration(0)
	return func(match game.Match, took time.Duration) {
		var packed []byte
		since += took
		if since >= spacing {
			since, packed = 0, compress.Quick(match.Snapshot())
		}
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.indexed = match.Tick()
		if packed != nil {
			r.snapshots = append(r.snapshots, snapshot{tick: match.Tick(), packed: packed})
			r.bytes += len(packed)
		}
		if r.bytes > maxIndexBytes {
			spacing *= 2
			r.thin()
		}
	}
}

func (r *loaded) thin() {
	var kept []snapshot
	r.bytes = 0
	for i := 1; i < len(r.snapshots); i += 2 {
		kept = append(kept, r.snapshots[i])
		r.bytes += len(r.snapshots[i].packed)
	}
	r.snapshots = kept
}

func (r *loaded) progress() game.Tick {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.indexed
}

// before gives the last snapshot up to a tick. The zero value is the start.
func (r *loaded) before(tick game.Tick) snapshot {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if after := sort.Search(len(r.snapshots), func(i int) bool { return r.snapshots[i].tick > tick }); after > 0 {
		return r.snapshots[after-1]
	}
	return snapshot{}
}

// approach brings a playback, or nil, nearer to a tick: by a snapshot if one helps, else by a slice of play.
func (r *loaded) approach(ctx context.Context, playback *replay.Playback, target game.Tick) (*replay.Playback, error) {
	nearest := r.before(target)
	if playback != nil && playback.Match.Tick() <= target && playback.Match.Tick()+nearby >= nearest.tick {
		return playback, playSlice(ctx, playback, target)
	}
	var state []byte
	if nearest.packed != nil {
		var err error
		if state, err = compress.Expand(nearest.packed, math.MaxInt32); err != nil {
			return nil, err
		}
	}
	return replay.NewPlayback(r.rules, r.replay.Setup, state, r.replay.Log)
}
