package node

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/replay"
)

const (
	maxSpectators = 200
	// observerPlaces are kept beyond those, so that a crowd cannot keep an observer out.
	observerPlaces = 64
	// galleryKept spares a rebuild when a spectator reloads.
	galleryKept = time.Minute
)

// gallery is a second copy of the game, which plays the log a while behind for the spectators.
type gallery struct {
	// building gives the copy once it has caught up, or nil if it could not.
	building chan *replay.Playback
	playback *replay.Playback
	stage    *stage
	lastUsed time.Time
}

// watchingReport is what the hubs were last told of whether the match can be watched.
type watchingReport struct {
	open, everOpen bool
	sent           time.Time
}

func (m *match) closedToSpectators() bool { return m.state.Table.Watching() == protocol.Closed }

// reportWatching keeps the hubs' list of matches right. A report can be lost, so it is repeated.
func (m *match) reportWatching() {
	if m.state.Table.People() < 2 {
		return
	}
	const repeatAfter = 10 * time.Second
	last, open := m.reported, !m.closedToSpectators()
	if last.sent.IsZero() || open != last.open || last.everOpen && time.Since(last.sent) >= repeatAfter {
		m.reported = watchingReport{open: open, everOpen: last.everOpen || open, sent: time.Now()}
		link.Watchable{Match: m.id, Open: open}.Send(m.node.Bus)
	}
}

func (m *match) admitSpectator(socket link.Socket, attachment link.Attach) {
	switch side, observer := attachment.Side, attachment.Observer; {
	case !observer && m.state.Table.Ending():
		// The hub repeats an attachment that has no answer, until it can tell the socket the result.
	case attachment.Barred || !observer && m.closedToSpectators():
		m.dismiss(socket, protocol.Forbidden)
	case m.spectators >= maxSpectators+observerPlaces || !observer && m.spectators >= maxSpectators:
		m.dismiss(socket, protocol.Busy)
	default:
		v := &viewer{socket: socket, seat: protocol.NoSeat, side: game.Everyone, observer: observer, compact: attachment.Compact}
		if side != nil && *side >= 0 && int(*side) < m.state.Game.Sides() {
			v.side = *side
		}
		m.add(v)
		m.welcome(v)
	}
}

// stageOf is nil for a spectator who has nothing to see yet.
func (m *match) stageOf(v *viewer) *stage {
	switch {
	case v.observer:
		return m.present
	case v.seat == protocol.NoSeat && m.closedToSpectators():
		return nil
	case v.seat == protocol.NoSeat && m.state.Table.SpectatorDelay() > 0:
		return m.gallery.stage
	default:
		return m.present
	}
}

// followSpectators moves the gallery on, and each spectator to the stage that consent allows.
func (m *match) followSpectators(ctx context.Context) {
	m.reportWatching()
	delay := m.state.Table.SpectatorDelay()
	if m.spectators > 0 && delay > 0 {
		m.gallery.lastUsed = time.Now()
	}
	switch {
	case m.gallery.lastUsed.IsZero():
	case time.Since(m.gallery.lastUsed) > galleryKept:
		m.gallery = gallery{}
	case delay > 0:
		// Slowing the match down must not bring the spectators any closer.
		behind := game.Tick(delay / min(m.interval(), m.state.Rules.Interval()))
		m.advanceGallery(ctx, m.state.Game.Tick()-behind)
	}
	if m.spectators == 0 {
		return
	}
	for _, v := range m.viewers {
		switch on := m.stageOf(v); {
		case v.seat != protocol.NoSeat || v.observer:
		case m.closedToSpectators() && !m.state.Table.Ending():
			m.dismiss(v.socket, protocol.Forbidden)
		case v.feed == nil && on != nil, v.feed != nil && v.feed.stage != on:
			v.leaveFeed()
			m.joinFeed(v)
			notice := protocol.Clear
			if on == nil {
				notice = protocol.Preparing
			}
			m.tell(v, protocol.Encode(notice))
		}
	}
}

// advanceGallery shows nothing while the target is before the start: even tick 0 gives away the map.
func (m *match) advanceGallery(ctx context.Context, target game.Tick) {
	g := &m.gallery
	if g.building == nil && target >= 0 {
		g.building = make(chan *replay.Playback, 1)
		m.buildGallery(ctx, target, g.building)
	}
	select {
	case g.playback = <-g.building:
		if g.playback != nil {
			g.stage = newStage(g.playback.Match)
		}
	default:
	}
	if g.playback != nil {
		g.playback.Log = m.state.Game.Log
		if err := g.playback.Advance(ctx, target); err != nil && ctx.Err() == nil {
			m.log.Error("the spectators' copy of the match stopped", "error", err)
			g.playback = nil
		}
	}
}

func (m *match) buildGallery(ctx context.Context, target game.Tick, built chan<- *replay.Playback) {
	rules, setup, log, payer := m.state.Rules, m.state.Setup, m.state.Game.Log, m.payer()
	m.node.running.Go(func() {
		playback, err := replay.NewPlayback(rules, setup, nil, log)
		for err == nil && playback.Match.Tick() < target {
			_, err = m.node.Spare.Do(ctx, payer, func() error { return playback.Advance(ctx, min(target, playback.Match.Tick()+game.HashPeriod)) })
		}
		if err != nil {
			m.log.Warn("the spectators' copy of the match could not be built", "error", err)
			playback = nil
		}
		built <- playback
	})
}
