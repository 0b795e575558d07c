package soak

import (
	"context"
	"fmt"
	"net/netip"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/rejeu/rejeu/internal/ops/localcluster"
)

// visitLimit is how long a visit may take before the server is called stuck.
const visitLimit = 3 * time.Minute

type crowd struct {
	server *localcluster.Process
	// queueing keeps the players of two ranked visits from being paired across.
	queueing sync.Mutex

	mutex          sync.Mutex
	begun, persons int
	visits         map[string]int
	// silent sockets stay open at this end, so only the server's own timers can free its end.
	silent []*websocket.Conn
}

// visit plays the next of the stories, which come in turn so that every round has the same mix.
func (c *crowd) visit(ctx context.Context) error {
	c.mutex.Lock()
	story := stories[c.begun%len(stories)]
	c.begun++
	c.visits[story.name]++
	c.mutex.Unlock()

	ctx, cancel := context.WithTimeout(ctx, visitLimit)
	defer cancel()
	v := &visit{crowd: c, ctx: ctx}
	story.play(v)
	cancel()
	v.leave()
	if v.err != nil {
		return fmt.Errorf("%s: %w", story.name, v.err)
	}
	return nil
}

// newAddress gives one of the range that is set aside for benchmarks. It only goes in a header.
func (c *crowd) newAddress() string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.persons++
	return netip.AddrFrom4([4]byte{198, 18, byte(c.persons >> 8), byte(c.persons)}).String()
}

func (c *crowd) keepSilent(socket *websocket.Conn) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.silent = append(c.silent, socket)
}

func (c *crowd) hangUp() {
	for _, socket := range c.silent {
		_ = socket.CloseNow() // the server has closed it already
	}
}
