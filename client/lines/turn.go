// Package lines is what Moat and a program say to each other: one line of JSON for each turn, and
// one for its answer. docs/lines.md defines them.
package lines

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// Version changes when a field goes or changes its meaning. Fields are added within a version.
const Version = 1

// Turn is the line that a program reads. Only its Ground depends on the lines before.
type Turn struct {
	Tick game.Tick `json:"tick"`
	Side game.Side `json:"side"`
	// Opening is in the first line alone.
	Opening    *Opening      `json:"opening,omitempty"`
	OrdersLeft int           `json:"orders_left"`
	Standings  []Standing    `json:"standings"`
	Entities   []Entity      `json:"entities"`
	Ground     []Ground      `json:"ground"`
	Stones     []Stone       `json:"stones"`
	Events     []rts.Event   `json:"events"`
	Refused    []Refusal     `json:"refused"`
	Outcome    *game.Outcome `json:"outcome"`
}

// Opening is what never changes in a match.
type Opening struct {
	Version int `json:"version"`
	// Chance seeds the program's own draws. It tells nothing of the map.
	Chance uint32 `json:"chance"`
	rts.Opening
	Kinds Kinds `json:"kinds,omitempty"`
}

// Standing is an rts.Standing with no number left out.
type Standing struct {
	Side          game.Side  `json:"side"`
	Out           bool       `json:"out"`
	Stock         rts.Stock  `json:"stock"`
	Gathered      rts.Stock  `json:"gathered"`
	Population    int        `json:"population"`
	PopulationCap int        `json:"population_cap"`
	Research      []rts.Kind `json:"research"`
	Score         int        `json:"score"`
}

// Refusal is a part of an answer that had no effect.
type Refusal struct {
	// Order is absent if the note and the marks were refused.
	Order  json.RawMessage `json:"order,omitempty"`
	Code   game.Refusal    `json:"code"`
	Detail string          `json:"detail,omitempty"`
}

// Describe gives the line of a picture, in which some ground has changed since the line before.
func Describe(picture *rts.Picture, changed rts.GroundChanges) *Turn {
	return &Turn{
		Tick: picture.Tick, Side: picture.Side, Outcome: picture.Outcome,
		Standings: convert(picture.Standings, func(s *rts.Standing) Standing {
			standing := Standing(*s)
			standing.Research = append([]rts.Kind{}, s.Research...)
			return standing
		}),
		Entities: convert(picture.Entities, plainEntity),
		Ground:   convert(changed, func(change *rts.GroundChange) Ground { return plainGround(change, picture) }),
		Stones:   convert(picture.Stones, plainStone),
		Events:   []rts.Event{},
		Refused:  []Refusal{},
	}
}

// Open makes a line the first of its match.
func (t *Turn) Open(opening rts.Opening, chance uint32) {
	t.Opening = &Opening{Version: Version, Chance: chance, Opening: opening, Kinds: kindsOf(opening.Tuning)}
}

// AddTo brings a picture up to date. The lines of a match, added in turn, give the pictures that were described.
func (t *Turn) AddTo(picture *rts.Picture) error {
	if opening := t.Opening; opening != nil {
		switch {
		case opening.Version != Version:
			return fmt.Errorf("the lines are of version %d, and this program reads version %d", opening.Version, Version)
		case opening.Size < 1 || opening.Size > rts.MaxSize:
			return fmt.Errorf("a map cannot be %d cells wide", opening.Size)
		}
		picture.Update(&rts.View{Opening: &opening.Opening})
	}
	if picture.Size == 0 {
		return errNoOpening
	}
	for i := range t.Ground {
		x, y := t.Ground[i].Cell[0], t.Ground[i].Cell[1]
		if min(x, y) < 0 || max(x, y) >= picture.Size {
			return fmt.Errorf("cell [%d, %d] is outside the map", x, y)
		}
		at := y*picture.Size + x
		picture.Ground[at], picture.Explored[at], picture.Earthworks[at] = t.Ground[i].native(), true, t.Ground[i].Earthwork
	}
	picture.Tick, picture.Outcome = t.Tick, t.Outcome
	picture.Standings = convert(t.Standings, func(s *Standing) rts.Standing { return rts.Standing(*s) })
	picture.Entities, picture.Stones = convert(t.Entities, (*Entity).native), convert(t.Stones, (*Stone).native)
	return nil
}

var errNoOpening = errors.New("the first line has no opening")

// convert never gives nil, so that an empty list is [] in JSON.
func convert[From, To any](items []From, one func(*From) To) []To {
	converted := make([]To, len(items))
	for i := range items {
		converted[i] = one(&items[i])
	}
	return converted
}
