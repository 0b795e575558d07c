package hub_test

import (
	"context"
	"log/slog"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/checks/testgame"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/node"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/match/table"
)

// noticed tells when a match is loaded.
type noticed struct {
	testgame.Rules
	loaded *atomic.Bool
}

func (n noticed) New(setup []byte) (game.Match, error) {
	n.loaded.Store(true)
	return n.Rules.New(setup)
}

func TestAnHeirThatLoadedAMatchEarlyLosesNoLaterOrder(t *testing.T) {
	c := newCluster(t)
	// The owner plays on while its heartbeats stop.
	var mute, loaded atomic.Bool
	connection, journals, roster := c.connect()
	owner := must.Get(node.Start(node.Config{
		Bus: connection, Journals: journals, Roster: roster, Games: games, Clock: c.clock, Log: slog.New(slog.DiscardHandler),
		Capacity: 1, RestAfter: time.Hour,
	}))
	c.run(connection, owner.Close, func(ctx context.Context) error {
		for clock.Sleep(ctx, 150*time.Millisecond) == nil && !mute.Load() {
			roster.Beat()
		}
		return nil
	})
	h := c.hub()
	id := h.create(c.spec(testgame.RealTime, table.PauseAndVote, 2))
	player := h.seatAll(id, 2)[0]
	heir := c.node(func(config *node.Config) { config.Games = replay.NewGames(noticed{testgame.RealTime, &loaded}) })
	probetest.Eventually(t, "the heir is known", func() bool { _, found := h.roster.PlaceAwayFrom(roster.Self); return found })

	mute.Store(true)
	probetest.Eventually(t, "the heir doubts", func() bool { return heir.Roster.SharesDoubt(roster.Self) })
	// Should it be refused, the hub asks again.
	go func() { _, _ = link.Adopt(t.Context(), connection.Conn(), heir.Roster.Self, id) }()
	probetest.Eventually(t, "the heir has loaded the match", loaded.Load)
	player.add(7)
	player.awaitAcks()
	probetest.Eventually(t, "the match has moved", func() bool { return c.last(id).Owner == heir.Roster.Self })
	player.Await("view", isFull)
	player.add(10)
	player.Await("view", from(player.awaitAcks().Tick+1))
	if player.score(t) != 17 {
		t.Errorf("the score is %d, want 17", player.score(t))
	}
}
