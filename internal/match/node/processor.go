package node

import (
	"os"
	"runtime"

	"github.com/rejeu/rejeu/internal/base/spare"
)

// addThreads lets a small machine run more threads than it has processors. Otherwise a goroutine
// that returns from syncing the journal waits behind every tick that is due, and the journal falls behind.
func addThreads() {
	const fewest = 4
	if spare.Host.Processors < fewest && os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(fewest)
	}
}
