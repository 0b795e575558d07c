// Package versions tells a file of a later release from a damaged one.
package versions

import (
	"fmt"

	"github.com/rejeu/rejeu/game"
)

// Refuse gives the error for a version that is not read, marked with game.ErrNewer if it is past the latest.
func Refuse(found, latest int, err error) error {
	if found > latest {
		return fmt.Errorf("%w: %w", game.ErrNewer, err)
	}
	return err
}
