package packs

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/base/fault"
)

const (
	importsAtOnce = 2
	importWait    = 10 * time.Second
)

// ErrBusy refuses a file that has waited too long for its turn.
var ErrBusy = fault.Unavailable("packImportBusy", "the server is reading other packs: try again in a moment")

// AwaitTurn must come before reading a user's file that holds a pack, to bound the memory that such
// files take together. Calling done ends the turn.
func (c *Catalogue) AwaitTurn(ctx context.Context) (done func(), err error) {
	wait, cancel := context.WithTimeout(ctx, importWait)
	defer cancel()
	select {
	case c.importing <- struct{}{}:
		return func() { <-c.importing }, nil
	case <-wait.Done():
		return nil, ErrBusy
	}
}
