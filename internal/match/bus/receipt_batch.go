package bus

import (
	"context"
	"sync"
	"time"
)

const (
	// BatchWait is the longest that NoteTogether waits for the receipts of other matches.
	BatchWait    = 10 * time.Millisecond
	batchTimeout = 1500 * time.Millisecond
	// batchBytes stays well under the 1 MiB that a NATS message may take.
	batchBytes = 256 << 10
)

// batch is receipts that share one message, and so one sync.
type batch struct {
	lines []byte
	// stored closes once err is set.
	stored chan struct{}
	err    error
}

// batches has the batch that still takes receipts, if one does.
type batches struct {
	mutex sync.Mutex
	open  *batch
}

// NoteTogether is Note for a match that is in no hurry, at a fraction of the cost.
func (c Receipts) NoteTogether(ctx context.Context, match string, position Position) error {
	joined := c.join(receipt{match, position}.line())
	select {
	case <-joined.stored:
		return joined.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (c Receipts) join(line []byte) *batch {
	c.batches.mutex.Lock()
	defer c.batches.mutex.Unlock()
	joined := c.batches.open
	if joined == nil || len(joined.lines) > batchBytes {
		joined = &batch{stored: make(chan struct{})}
		c.batches.open = joined
		time.AfterFunc(BatchWait, func() { c.send(joined) })
	}
	joined.lines = append(joined.lines, line...)
	return joined
}

func (c Receipts) send(full *batch) {
	c.batches.mutex.Lock()
	if c.batches.open == full {
		c.batches.open = nil
	}
	c.batches.mutex.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), batchTimeout)
	defer cancel()
	full.err = c.store(ctx, full.lines)
	close(full.stored)
}
