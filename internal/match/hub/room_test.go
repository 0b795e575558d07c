package hub_test

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/spare"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/checks/testgame"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/node"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/store"
)

func capacity(matches int) func(*node.Config) {
	return func(config *node.Config) { config.Capacity = matches }
}

func (h testHub) awaitRoom() {
	h.t.Helper()
	probetest.Eventually(h.t, "a node has room", func() bool { _, room := h.roster.Room(); return room })
}

func TestABurstOfCreationsStopsAtTheNodesRoom(t *testing.T) {
	c := newCluster(t)
	const room = 5
	n, h := c.node(capacity(room)), c.hub()
	specs := make([]hub.Spec, 8*room)
	for i := range specs {
		specs[i] = c.spec(testgame.RealTime, table.PlayOn, 2)
	}
	h.awaitRoom()
	var accepted atomic.Int64
	var creations sync.WaitGroup
	for _, spec := range specs {
		creations.Go(func() {
			if _, err := h.Create(t.Context(), c.db, spec); err == nil {
				accepted.Add(1)
			} else if !hub.ErrFull.Is(err) {
				t.Error(err)
			}
		})
	}
	if creations.Wait(); accepted.Load() != room {
		t.Fatalf("%d matches were accepted, with room for %d", accepted.Load(), room)
	}
	probetest.Eventually(t, "each accepted match plays", func() bool { return n.Held() == room })
}

func TestACreationThatIsUndoneGivesItsRoomBack(t *testing.T) {
	c := newCluster(t)
	c.node(capacity(1))
	h, spec, undo := c.hub(), c.againstBot(), errors.New("undo")
	h.awaitRoom()
	if err := c.db.Tx(t.Context(), func(tx *store.Tx) error {
		_, err := h.Create(t.Context(), tx, spec)
		return errors.Join(err, undo)
	}); hub.ErrFull.Is(err) {
		t.Fatal(err)
	}
	h.seatAll(h.create(spec), 1)
}

func TestMatchesThatNobodyOpensDoNotKeepANodeFull(t *testing.T) {
	c := newCluster(t)
	c.node(capacity(2))
	h := c.hub()
	for range 3 {
		h.create(c.againstBot())
	}
}

// nodeWithNoSpareTime starts a node whose turns are all taken, until they are cancelled.
func (c *cluster) nodeWithNoSpareTime() []*spare.Turn {
	none := func() time.Duration { return 0 }
	pool := spare.New(spare.Machine{Processors: 1, ProcessTime: none, ThreadTime: none})
	c.node(func(config *node.Config) { config.Spare = pool })
	return []*spare.Turn{pool.Ask(spare.Player{Address: "a"}), pool.Ask(spare.Player{Address: "b"})}
}

func TestNewGuestsFromOneAddressSoonDependOnSpareTime(t *testing.T) {
	c := newCluster(t)
	c.nodeWithNoSpareTime()
	h := c.hub()
	open := func(address string) (string, *seat) {
		id := h.create(c.againstBot())
		player := h.open(id, link.Attach{Address: address})
		player.AwaitStatus(protocol.StatusRunning)
		return id, player
	}
	for range 16 {
		_, player := open("here")
		player.Await("view", from(1))
	}
	id, extra := open("here")
	_, stranger := open("there")
	stranger.Await("view", from(6))
	extra.ask(protocol.Pause)
	if extra.AwaitStatus(protocol.StatusPaused); c.last(id).Tick != 0 {
		t.Errorf("the seventeenth match of an address reached tick %d", c.last(id).Tick)
	}
}

func TestWithNoSpareTimeOnlyAPlayersFirstMatchesMoveAndAtNormalSpeed(t *testing.T) {
	c := newCluster(t)
	held := c.nodeWithNoSpareTime()
	h, fast, normal := c.hub(), c.againstBot(), c.againstBot()
	fast.Speed, normal.Speed = protocol.MaxSpeed, 1
	open := func(spec hub.Spec) (string, *seat) {
		id := h.create(spec)
		player := h.sit(id, 0)
		player.AwaitStatus(protocol.StatusRunning)
		return id, player
	}
	// stopped pauses a match, which it must answer even while it waits for a turn.
	stopped := func(id string, player *seat) game.Tick {
		player.ask(protocol.Pause)
		player.AwaitStatus(protocol.StatusPaused)
		return c.last(id).Tick
	}
	otherID, other := open(normal)
	firstID, first := open(fast)
	first.Await("view", from(1))
	_, second := open(fast)
	second.Await("view", from(1))
	thirdID, third := open(fast)
	first.Await("view", from(10))
	if tick := stopped(thirdID, third); tick != 0 {
		t.Errorf("a third match reached tick %d", tick)
	}
	if fastTick, normalTick := stopped(firstID, first), stopped(otherID, other); fastTick > 4*normalTick {
		t.Errorf("a fast match reached tick %d, and a normal one %d", fastTick, normalTick)
	}

	for _, turn := range held {
		turn.Cancel()
	}
	for _, player := range []*seat{first, third} {
		player.ask(protocol.Resume)
		player.Await("view", from(200))
	}
}
