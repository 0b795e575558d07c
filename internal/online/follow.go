package online

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/base/parallel"
)

const (
	// MaxFollowers bounds one player's open pages on one hub.
	MaxFollowers = 32

	// keepAlivePeriod is how often a follower hears from the hub when nothing changes.
	keepAlivePeriod = 10 * time.Second
	// Every so many keep-alives the state is read anyway, in case an announcement was lost.
	keepAlivesPerRead = 3
	// debounce gathers a burst of changes into one reading.
	debounce = 40 * time.Millisecond
)

// ErrTooManyPages refuses one more follower.
var ErrTooManyPages = fault.TooMany("tooManyPages", "a player has at most {limit} pages open").With("limit", MaxFollowers)

// Update is a message to a follower.
type Update struct {
	// Now lets a browser with a wrong clock count down all the same.
	Now time.Time `json:"now"`
	// State is absent when nothing has changed.
	State *State `json:"state,omitempty"`
}

// Follow keeps a player online and sends their state whenever it changes, until ctx ends or send
// fails. Playing says that the page is a match.
func (s *Service) Follow(ctx context.Context, id account.ID, playing bool, send func(Update) error) error {
	f := &follower{player: id, playing: playing, woken: make(chan struct{}, 1)}
	added := s.followers.add(f)
	if !added {
		return ErrTooManyPages
	}
	defer func() {
		s.followers.remove(f)
		if playing {
			// If this fails, the player's next page puts it right.
			leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
			defer cancel()
			_ = s.Presence.SetPlaying(leaving, id, s.followers.playing(id))
		}
	}()
	if err := s.Presence.Touch(ctx, id); err != nil {
		return err
	}
	if err := s.Presence.SetPlaying(ctx, id, s.followers.playing(id)); err != nil {
		return err
	}
	return s.stream(ctx, f, send)
}

func (s *Service) stream(ctx context.Context, f *follower, send func(Update) error) error {
	ticker := time.NewTicker(keepAlivePeriod)
	defer ticker.Stop()
	var shown State
	f.wake()
	for keepAlives := 0; ; {
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
			keepAlives++
			if keepAlives%keepAlivesPerRead == 0 {
				f.wake()
			}
			if err := send(Update{Now: s.Clock.Now()}); err != nil {
				return err
			}
		case <-f.woken:
			state, err := s.State(ctx, f.player)
			if err != nil {
				return err
			}
			s.followers.watch(f, state.topics())
			if !reflect.DeepEqual(state, shown) {
				shown = state
				if err := send(Update{Now: s.Clock.Now(), State: &state}); err != nil {
					return err
				}
			}
			time.Sleep(debounce)
		}
	}
}

// follower is one open page.
type follower struct {
	player  account.ID
	playing bool
	woken   chan struct{}
	topics  []string
}

func (f *follower) wake() { parallel.Offer(f.woken, struct{}{}) }

// followers indexes a hub's open pages.
type followers struct {
	mutex    sync.Mutex
	byPlayer index[account.ID]
	byTopic  index[string]
}

type index[Key comparable] map[Key]map[*follower]bool

func (i index[Key]) add(key Key, f *follower) {
	if i[key] == nil {
		i[key] = map[*follower]bool{}
	}
	i[key][f] = true
}

func (i index[Key]) remove(key Key, f *follower) {
	delete(i[key], f)
	if len(i[key]) == 0 {
		delete(i, key)
	}
}

func (all *followers) add(f *follower) bool {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	if len(all.byPlayer[f.player]) >= MaxFollowers {
		return false
	}
	all.byPlayer.add(f.player, f)
	return true
}

func (all *followers) remove(f *follower) {
	all.watch(f, nil)
	all.mutex.Lock()
	defer all.mutex.Unlock()
	all.byPlayer.remove(f.player, f)
}

// watch sets what wakes a follower. A new topic wakes it at once, as it may have changed since it was read.
func (all *followers) watch(f *follower, topics []string) {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	if slices.ContainsFunc(topics, func(topic string) bool { return !all.byTopic[topic][f] }) {
		f.wake()
	}
	for _, topic := range f.topics {
		all.byTopic.remove(topic, f)
	}
	for _, topic := range topics {
		all.byTopic.add(topic, f)
	}
	f.topics = topics
}

func (all *followers) wake(topic string) {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	for f := range all.byTopic[topic] {
		f.wake()
	}
}

func (all *followers) players() []account.ID {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	return slices.Sorted(maps.Keys(all.byPlayer))
}

func (all *followers) playing(id account.ID) bool {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	for f := range all.byPlayer[id] {
		if f.playing {
			return true
		}
	}
	return false
}
