package stage

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/bounded"
	"github.com/rejeu/rejeu/internal/base/codec"
)

// Interval makes a road stage last about two minutes.
const Interval = 450 * time.Millisecond

var (
	// setupLimits are above a stage of the most riders.
	setupLimits = bounded.Limits{Bytes: 96 << 20, Values: 1 << 24}
	orderLimits = bounded.Limits{Bytes: 4 << 10, Values: 256}
)

// Rules makes stages. Their setup is a Setup in JSON, their views are Views and their report a *Result.
type Rules struct{}

var _ game.Rules = Rules{}

// Name implements game.Rules.
func (Rules) Name() string { return "echelon-stage" }

// Interval implements game.Rules.
func (Rules) Interval() time.Duration { return Interval }

// Forfeit implements game.Rules. It changes nothing: orders stand, and the staff does the rest.
func (Rules) Forfeit() game.Order { return Order{} }

// New implements game.Rules.
func (Rules) New(text []byte) (game.Match, error) { return open(text, New) }

// Restore implements game.Rules.
func (Rules) Restore(text, snapshot []byte) (game.Match, error) {
	return open(text, func(setup *Setup) (*Match, error) { return Restore(setup, snapshot) })
}

func open(text []byte, start func(*Setup) (*Match, error)) (game.Match, error) {
	var setup Setup
	if err := setupLimits.Unmarshal(text, &setup); err != nil {
		// A newer setup may not even parse, and its version is the better explanation.
		var header struct{ Rules int }
		if len(text) <= setupLimits.Bytes && json.Unmarshal(text, &header) == nil && header.Rules > Version {
			err = checkEdition(header.Rules)
		}
		return nil, fmt.Errorf("stage setup: %w", err)
	}
	m, err := start(&setup)
	if err != nil {
		return nil, err
	}
	return m, nil
}

// ParseOrder implements game.Rules.
func (Rules) ParseOrder(text []byte) (game.Order, error) {
	var sent struct {
		Riders []Rider `json:"riders"`
		Task   *Task   `json:"task"`
	}
	if orderLimits.Unmarshal(text, &sent) != nil || sent.Task == nil || len(sent.Riders) == 0 || len(sent.Riders) > maxOrderRiders {
		return nil, game.Malformed
	}
	return Order{sent.Riders, *sent.Task}, nil
}

// DecodeOrder implements game.Rules.
func (Rules) DecodeOrder(stored []byte) (game.Order, error) {
	var order Order
	c := codec.Reader(stored)
	order.visit(c)
	if err := c.Finish(); err != nil {
		return nil, fmt.Errorf("stage order: %w", err)
	}
	return order, nil
}
