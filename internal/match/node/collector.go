package node

import (
	"os"
	"runtime/debug"
)

// collector keeps less room for garbage while a node holds many matches. Most of their memory lasts
// and has no pointers, so it is quick to go through, and Go's default would double it. The node's lock guards it.
type collector struct {
	// usual is the percentage to go back to, or 0 while it is in force.
	usual int
}

func (c *collector) follow(matches int) {
	const many, few, percent = 50, 25, 40
	switch {
	case c.usual == 0 && matches >= many && os.Getenv("GOGC") == "":
		c.usual = debug.SetGCPercent(percent)
	case c.usual != 0 && matches <= few:
		debug.SetGCPercent(c.usual)
		c.usual = 0
	}
}
