package node

import (
	"os"
	"runtime"
)

// processors is how many the process was given.
var processors = runtime.GOMAXPROCS(0)

// spareThreads lets a small machine run more threads than it has processors. Otherwise a goroutine
// that returns from syncing the journal waits behind every tick that is due, and the journal falls behind.
func spareThreads() {
	const fewest = 4
	if processors < fewest && os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(fewest)
	}
}
