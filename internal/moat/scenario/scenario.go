// Package scenario reads and runs small hand-made matches of Moat, written in TOML: the format of
// rule tests, tutorial steps and bug reproductions.
package scenario

import (
	"errors"
	"fmt"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/plaintext"
	"github.com/rejeu/rejeu/rts"
)

// Limits of a scenario.
const (
	MaxBytes = 4 << 20
	// MaxTicks is ten hours of play.
	MaxTicks = 360_000
	// maxItems is the length of the longest list.
	maxItems = 1 << 17
)

// Scenario is a start, and the orders given from it.
type Scenario struct {
	Setup rts.Setup
	Ticks game.Tick
	// Names is the name of each piece of the scene.
	Names []string
	// orders is in order of tick.
	orders []scripted
}

// scripted is an order whose entities are indexes in Names, as handles are given only at sight.
type scripted struct {
	tick   game.Tick
	side   game.Side
	order  rts.Order
	units  []int
	target int
}

const noTarget = -1

// Parse reads a scenario and checks all of it. Its errors start with the file's name and the line.
func Parse(name string, text []byte) (*Scenario, error) {
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("%s: a scenario is at most %d MiB", name, MaxBytes>>20)
	}
	decoded, err := plaintext.Decode(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	d, err := decode(plaintext.PlainSpaces(decoded))
	if err != nil {
		return nil, fmt.Errorf("%s%w", name, err)
	}
	s, err := d.file.scenario()
	if err == nil {
		_, err = rts.New(s.Setup)
	}
	if err != nil {
		return nil, fmt.Errorf("%s%w", name, d.locate(err))
	}
	return s, nil
}

// fault is an error in a top-level key of the file or, if index is not negative, in one of its items.
type fault struct {
	key   string
	index int
	err   error
}

func (f *fault) Error() string {
	if f.index < 0 {
		return f.err.Error()
	}
	return fmt.Sprintf("%s, item %d: %v", f.key, f.index+1, f.err)
}

// locate words an error as ":LINE: cause", or ": cause" where it has no line.
func (d *decoder) locate(err error) error {
	if inScene, ok := errors.AsType[*rts.SceneError](err); ok {
		key := map[string]string{"stocks": "sides", "terrain": "terrain", "pieces": "entities"}[inScene.List]
		err = &fault{key, inScene.Index, inScene.Err}
	}
	if f, ok := errors.AsType[*fault](err); ok {
		if line := d.lineOf(f.key, f.index); line > 0 {
			return fmt.Errorf(":%d: %w", line, err)
		}
	}
	return fmt.Errorf(": %w", err)
}
