package rts

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/bounded"
)

// setupLimits are above the largest scene, and the longest builder's name with every byte escaped.
var setupLimits = bounded.Limits{Bytes: 16 << 20, Values: 1 << 21, Items: maxPatches, StringBytes: 6 * maxBuilderBytes}

// Rules is Moat as a game.Rules. Its orders are Order values, and its views *View.
type Rules struct{}

// Name is "moat".
func (Rules) Name() string { return "moat" }

// Interval is the length of a tick.
func (Rules) Interval() time.Duration { return time.Second / ticksPerSecond }

// Forfeit is the order to resign.
func (Rules) Forfeit() game.Order { return Order{Do: Resign} }

// New starts a match from the JSON of a Setup.
func (Rules) New(setupJSON []byte) (game.Match, error) {
	return fromJSON(setupJSON, New)
}

// Restore resumes a match from the JSON of its Setup and a snapshot.
func (Rules) Restore(setupJSON, snapshot []byte) (game.Match, error) {
	return fromJSON(setupJSON, func(setup Setup) (*Match, error) { return restore(setup, snapshot) })
}

func fromJSON(setupJSON []byte, open func(Setup) (*Match, error)) (game.Match, error) {
	var setup Setup
	if err := setupLimits.Unmarshal(setupJSON, &setup); err != nil {
		// A newer setup may not decode, and its version is then the cause to name.
		var header struct{ Rules int }
		if len(setupJSON) <= setupLimits.Bytes && json.Unmarshal(setupJSON, &header) == nil {
			if _, unknown := editionOf(header.Rules); errors.Is(unknown, game.ErrNewer) {
				return nil, unknown
			}
		}
		return nil, fmt.Errorf("setup: %w", err)
	}
	match, err := open(setup)
	if err != nil {
		return nil, err
	}
	return match, nil
}
