package draft

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/bounded"
)

// setupLimits are above a pack of the most riders, which is one string, and a sequence of the most teams.
var setupLimits = bounded.Limits{Bytes: 256 << 20, Values: 1 << 15}

// Rules makes drafts. Their setup is a Setup in JSON, their views are Views and their report a Report.
type Rules struct{}

var _ game.Rules = Rules{}

// Name implements game.Rules.
func (Rules) Name() string { return "echelon" }

// Interval implements game.Rules: a draft is played in turns.
func (Rules) Interval() time.Duration { return 0 }

// Forfeit implements game.Rules: the staff finishes for a side that has gone.
func (Rules) Forfeit() game.Order { return order{verb: doStaffFinish} }

// New implements game.Rules. It plays no pick, except that a live draft opens on its first person's turn.
func (Rules) New(setup []byte) (game.Match, error) {
	m, err := matchOf(setup)
	if err != nil {
		return nil, err
	}
	if m.live {
		m.playToAPerson()
	}
	return m, nil
}

// Restore implements game.Rules.
func (Rules) Restore(setup, snapshot []byte) (game.Match, error) {
	m, err := matchOf(setup)
	if err != nil {
		return nil, err
	}
	if err := m.restore(snapshot); err != nil {
		return nil, err
	}
	return m, nil
}

func matchOf(text []byte) (*match, error) {
	var setup Setup
	if err := setupLimits.Unmarshal(text, &setup); err != nil {
		// A newer setup may not even parse, and its version is the better explanation.
		var header struct{ Rules int }
		if len(text) <= setupLimits.Bytes && json.Unmarshal(text, &header) == nil {
			if unknown := checkEdition(header.Rules); unknown != nil {
				return nil, unknown
			}
		}
		return nil, fmt.Errorf("draft setup: %w", err)
	}
	m, err := newMatch(&setup)
	if err == nil && len(m.sides) == 0 {
		return nil, refuse(errSettingInvalid, "a match needs at least one side")
	}
	return m, err
}
