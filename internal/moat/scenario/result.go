package scenario

import (
	"fmt"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// Result is the state of a scenario's match, with no fog.
type Result struct {
	Tick    game.Tick `json:"tick"`
	Hash    game.Hash `json:"hash"`
	Outcome *Outcome  `json:"outcome"`
	// StepMicroseconds is the mean time of a whole tick, orders and vision included.
	StepMicroseconds float64           `json:"step_us"`
	Sides            []Side            `json:"sides"`
	Entities         map[string]Entity `json:"entities"`
	// Altitude is [y][x]. Fluid is a string a row: w for water, l for lava, a dot for dry.
	Altitude [][]int   `json:"altitude"`
	Fluid    []string  `json:"fluid"`
	Refused  []Refusal `json:"refused"`
}

// Outcome is how the match ended. Winner is the first winning side, and nil after a draw.
type Outcome struct {
	Winner *game.Side `json:"winner"`
	Reason string     `json:"reason"`
	Tick   game.Tick  `json:"tick"`
}

// Side is a side's stocks, and the names of the entities in its sight.
type Side struct {
	Wood   rts.Decimal `json:"wood"`
	Stone  rts.Decimal `json:"stone"`
	Energy rts.Decimal `json:"energy"`
	Food   rts.Decimal `json:"food"`
	Sees   []string    `json:"sees"`
}

// Entity is a unit or a building, by its centre.
type Entity struct {
	Side game.Side   `json:"side"`
	Kind rts.Kind    `json:"kind"`
	X    rts.Decimal `json:"x"`
	Y    rts.Decimal `json:"y"`
	HP   rts.Decimal `json:"hp"`
}

// Refusal is a refused order, by the tick that it was given at or, if queued, that its turn came at.
type Refusal struct {
	Tick game.Tick    `json:"tick"`
	Code game.Refusal `json:"code"`
}

// Result describes the match as it is now.
func (r *Run) Result() *Result {
	census := r.Match.Census()
	result := &Result{Tick: r.Match.Tick(), Hash: r.Match.Hash(), Refused: r.refused, Entities: map[string]Entity{}}
	result.StepMicroseconds = float64(r.stepTime.Nanoseconds()/int64(max(result.Tick, 1))) / 1000
	if outcome := r.Match.Outcome(); outcome != nil {
		result.Outcome = &Outcome{Reason: outcome.Reason, Tick: outcome.Tick}
		if len(outcome.Winners) > 0 {
			result.Outcome.Winner = &outcome.Winners[0]
		}
	}
	for _, stock := range census.Stocks {
		result.Sides = append(result.Sides, Side{stock[0], stock[1], stock[2], stock[3], []string{}})
	}
	r.listEntities(result, census.Entities)
	for row := range slices.Chunk(census.Ground, r.scenario.Setup.Size) {
		altitudes, fluids := make([]int, len(row)), make([]byte, len(row))
		for x, g := range row {
			altitudes[x], fluids[x] = int(g.Altitude), ".wl"[g.Fluid]
		}
		result.Altitude, result.Fluid = append(result.Altitude, altitudes), append(result.Fluid, string(fluids))
	}
	return result
}

func (r *Run) listEntities(result *Result, members []rts.Member) {
	names, taken := r.scenario.Names, map[string]bool{"": true}
	for _, name := range names {
		taken[name] = true
	}
	for _, member := range members {
		name := fmt.Sprintf("%s_%d", member.Kind, member.ID)
		for taken[name] {
			name += "_"
		}
		if int(member.ID) <= len(names) && names[member.ID-1] != "" {
			name = names[member.ID-1]
		}
		result.Entities[name] = Entity{member.Side, member.Kind, member.X, member.Y, member.HP}
		for side, seen := range member.Seen {
			if seen {
				result.Sides[side].Sees = append(result.Sides[side].Sees, name)
			}
		}
	}
}
