package node

import (
	"slices"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/protocol"
)

// viewPeriod is the least time between two views of a fast match. No screen needs more of them.
const viewPeriod = 40 * time.Millisecond

// stage shows one copy of the game, side by side.
type stage struct {
	match game.Match
	feeds map[game.Side]*feed
	// moment tells whether the game has changed since lastShown.
	moment    moment
	lastShown time.Time
}

// moment changes whenever a game does: an order can end a match with no further tick.
type moment struct {
	tick game.Tick
	over bool
}

func momentOf(match game.Match) moment {
	return moment{tick: match.Tick(), over: match.Outcome() != nil}
}

// feed is the stream of one side. It exists only while someone watches, and is encoded once for all.
type feed struct {
	stage   *stage
	watcher game.Watcher
	viewers []*viewer
}

func newStage(match game.Match) *stage { return &stage{match: match, feeds: map[game.Side]*feed{}} }

func (m *match) joinFeed(v *viewer) {
	on := m.stageOf(v)
	v.synced = false
	if on == nil {
		return
	}
	if on.feeds[v.side] == nil {
		on.feeds[v.side] = &feed{stage: on}
	}
	v.feed = on.feeds[v.side]
	v.feed.viewers = append(v.feed.viewers, v)
}

func (v *viewer) leaveFeed() {
	if v.feed == nil {
		return
	}
	v.feed.viewers = slices.DeleteFunc(v.feed.viewers, func(other *viewer) bool { return other == v })
	if len(v.feed.viewers) == 0 {
		delete(v.feed.stage.feeds, v.side)
	}
	v.feed = nil
}

func (m *match) showViews() {
	m.show(m.present)
	if m.gallery.stage != nil {
		m.show(m.gallery.stage)
	}
}

func (m *match) show(on *stage) {
	current := momentOf(on.match)
	changed := current != on.moment
	if changed {
		now := time.Now()
		if m.ticking() && m.interval() < viewPeriod && now.Sub(on.lastShown) < viewPeriod {
			return
		}
		on.moment, on.lastShown = current, now
	}
	for side, feed := range on.feeds {
		message := protocol.View{Tick: current.tick, Side: side}
		var full game.View
		switch {
		case feed.watcher == nil:
			feed.watcher = on.match.Watch(side)
			full = feed.watcher.Next()
		case changed:
			message.View = feed.watcher.Next()
			if feed.enlist(true) {
				m.broadcast(link.Frame{Kind: link.Delta, Payload: protocol.Encode(message)})
			}
		}
		if feed.enlist(false) {
			if full == nil {
				full = feed.watcher.Full()
			}
			message.Full, message.View = true, full
			m.broadcast(link.Frame{Kind: link.FullView, Number: int(side - game.Everyone), Payload: protocol.Encode(message)})
		}
	}
}

// enlist picks the viewers that are synced, or else those that the next frame will sync.
func (f *feed) enlist(synced bool) (found bool) {
	for _, v := range f.viewers {
		if v.synced == synced {
			v.enlist()
			v.synced, found = true, true
		}
	}
	return found
}
