// Package clock waits, and lets tests move the time that services read.
package clock

import (
	"context"
	"sync/atomic"
	"time"
)

// Clock tells the time.
type Clock interface {
	Now() time.Time
}

// System is the machine's clock.
var System Clock = system{}

type system struct{}

func (system) Now() time.Time { return time.Now() }

// Sleep waits on the machine's clock. If ctx ends first, it gives the cause.
func Sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// SleepToNext is Sleep until the next multiple of a period, so that all who call it wake together.
func SleepToNext(ctx context.Context, period time.Duration) error {
	now := time.Now()
	return Sleep(ctx, period-now.Sub(now.Truncate(period)))
}

// Manual is a clock that a test can push forward. It is safe for concurrent use.
type Manual struct {
	base   func() time.Time
	offset atomic.Int64
}

// Stopped gives a clock that moves only when advanced.
func Stopped() *Manual {
	start := time.Date(2030, time.January, 1, 12, 0, 0, 0, time.UTC)
	return &Manual{base: func() time.Time { return start }}
}

// Running gives a clock that follows the machine's, plus whatever it was advanced by.
func Running() *Manual { return &Manual{base: time.Now} }

// Now implements Clock.
func (m *Manual) Now() time.Time { return m.base().Add(time.Duration(m.offset.Load())) }

// Advance moves the clock forward.
func (m *Manual) Advance(by time.Duration) { m.offset.Add(int64(by)) }
