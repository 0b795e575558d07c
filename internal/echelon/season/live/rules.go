// Package live hosts a stage for the people who ride it. It makes a turn-based game of it, in which
// their pages are the clock: the stage moves only when one asks. It can therefore stop on the very
// tick of a decision, take orders while it stands still, and wait for days at no cost.
package live

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/internal/base/versions"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// Version is that of a live stage's setup, orders and snapshot.
const Version = 1

// Setup is a stage and who rides it.
type Setup struct {
	Version int          `json:"rules"`
	Stage   *stage.Setup `json:"stage"`
	// Sides gives, for each side of the match, its side in the stage.
	Sides []game.Side `json:"sides"`
}

// Rules implements game.Rules.
type Rules struct{}

// Name implements game.Rules.
func (Rules) Name() string { return "echelon-live-stage" }

// Interval implements game.Rules.
func (Rules) Interval() time.Duration { return 0 }

// New implements game.Rules.
func (Rules) New(text []byte) (game.Match, error) { return open(text) }

func open(text []byte) (*match, error) {
	var setup Setup
	// A newer setup may not decode, and its version is the better explanation.
	err := json.Unmarshal(text, &setup)
	switch {
	case setup.Version > Version:
		return nil, versions.Refuse(setup.Version, Version, fmt.Errorf("the live stage is of version %d, and this build reads version %d", setup.Version, Version))
	case err != nil:
		return nil, err
	case setup.Stage == nil || len(setup.Sides) == 0 || len(setup.Sides) > draft.MaxSides:
		return nil, fmt.Errorf("a live stage has a stage, and 1 to %d sides", draft.MaxSides)
	}
	for _, side := range setup.Sides {
		if side < 0 || int(side) >= len(setup.Stage.Teams) {
			return nil, fmt.Errorf("the stage has no side %d", side)
		}
	}
	race, err := stage.New(setup.Stage)
	if err != nil {
		return nil, err
	}
	return &match{race: race, sides: setup.Sides, left: make([]bool, len(setup.Sides)), paused: true, speed: 1}, nil
}

// Restore implements game.Rules. It rides the stage again from its orders, which takes milliseconds.
func (Rules) Restore(text, snapshot []byte) (game.Match, error) {
	m, err := open(text)
	if err != nil {
		return nil, err
	}
	c := codec.Reader(snapshot)
	reached, hash := m.visit(c)
	if err := c.Finish(); err != nil {
		return nil, fmt.Errorf("the live stage's snapshot is damaged: %w", err)
	}
	for _, order := range m.orders {
		m.rideTo(order.Tick, false)
		if err := m.race.Apply(order.Side, order.Order); err != nil {
			return nil, fmt.Errorf("the live stage's snapshot holds a refused order: %w", err)
		}
	}
	m.rideTo(reached, false)
	if m.race.Hash() != hash {
		return nil, errors.New("the live stage does not ride to the state of its snapshot")
	}
	return m, nil
}

// Forfeit implements game.Rules. The orders that the side gave stand, and its staff does the rest.
func (Rules) Forfeit() game.Order { return order{verb: leave} }
