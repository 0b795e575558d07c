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
	feeds []*feed
	// delta is the room in which views are encoded, one after the other.
	delta []byte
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

// feed is the stream of one side, in one form. It exists only while someone watches, and is encoded once for all.
type feed struct {
	stage   *stage
	side    game.Side
	compact bool
	views   *protocol.Views
	viewers []*viewer
}

func newStage(match game.Match) *stage { return &stage{match: match} }

func (m *match) joinFeed(v *viewer) {
	on := m.stageOf(v)
	v.synced = false
	if on == nil {
		return
	}
	at := slices.IndexFunc(on.feeds, func(f *feed) bool { return f.side == v.side && f.compact == v.compact })
	if at < 0 {
		at, on.feeds = len(on.feeds), append(on.feeds, &feed{stage: on, side: v.side, compact: v.compact})
	}
	v.feed = on.feeds[at]
	v.feed.viewers = append(v.feed.viewers, v)
}

func (v *viewer) leaveFeed() {
	if v.feed == nil {
		return
	}
	v.feed.viewers = slices.DeleteFunc(v.feed.viewers, func(other *viewer) bool { return other == v })
	if on := v.feed.stage; len(v.feed.viewers) == 0 {
		on.feeds = slices.DeleteFunc(on.feeds, func(other *feed) bool { return other == v.feed })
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
	for _, feed := range on.feeds {
		m.showFeed(feed, changed)
	}
}

func (m *match) showFeed(f *feed, changed bool) {
	on, fresh := f.stage, f.views == nil
	if fresh {
		f.views = protocol.Watch(on.match, f.side, f.compact)
	} else if changed {
		on.delta = f.views.AppendNext(on.delta[:0])
		if f.enlist(true) {
			m.broadcast(link.Frame{Kind: link.Delta, Payload: on.delta})
		}
	}
	if !f.enlist(false) {
		return
	}
	full := link.Frame{Kind: link.FullView, Number: int(f.side - game.Everyone)}
	if fresh {
		full.Payload = f.views.AppendNext(nil)
	} else {
		full.Payload = f.views.AppendFull(nil)
	}
	m.broadcast(full)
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
