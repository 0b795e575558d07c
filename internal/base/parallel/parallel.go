// Package parallel holds what goroutines that serve many matches need of each other.
package parallel

import (
	"fmt"
	"runtime/debug"
)

// Offer sends a value, or drops it if the channel is full.
func Offer[T any](channel chan<- T, value T) {
	select {
	case channel <- value:
	default:
	}
}

// Guard turns a panic into an error, so that it stops one match and not the process.
func Guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}
