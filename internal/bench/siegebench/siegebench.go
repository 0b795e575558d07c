// Package siegebench measures what earthworks are worth: how much more army an attacker needs
// to take a town hall that has them.
package siegebench

import (
	"context"
	"fmt"
	"slices"

	"github.com/rejeu/rejeu/rts"
)

// Limits of a Plan.
const (
	MaxSize    = 60
	MaxSizes   = 20
	MaxLayouts = 100
)

// Method is how a Score is taken.
const Method = "five workers make each earthwork; it costs its stone and the wood that they would have gathered meanwhile; " +
	"each attack is the least worth, found by bisection, that razes the town hall within four minutes, sappers included; " +
	"a line is held by archers and catapults, and a ramp by warriors and archers; " +
	"the gain is that worth less the same army's with no earthwork, against the better of two mixed garrisons; slot, direction and approach are drawn for each layout"

// Plan says which sieges to play.
type Plan struct {
	Tuning rts.Tuning
	// Sizes is the cost of the garrison, in warriors.
	Sizes   []int
	Layouts int
	Seed    uint64
}

// Score is one position with one garrison, as a mean over the layouts.
type Score struct {
	Position string  `json:"position"`
	Size     int     `json:"size"`
	Seconds  float64 `json:"seconds"`
	Cost     float64 `json:"cost"`
	// Attacks leaves out those that need a kind which the tuning lacks.
	Attacks []Attack `json:"attacks"`
}

// Attack is the worth that one way of attacking needs.
type Attack struct {
	Name      string  `json:"name"`
	Without   float64 `json:"without"`
	With      float64 `json:"with"`
	LeastGain float64 `json:"least_gain"`
	// Held counts the layouts where it fails at any worth that was tried. With is then that greatest worth.
	Held int `json:"held"`
}

// Gain is how much more the attack needs because of the earthwork.
func (a Attack) Gain() float64 { return a.With - a.Without }

// Run plays the sieges of every position that the tuning allows.
func Run(ctx context.Context, plan Plan) (scores []Score, err error) {
	if err := plan.check(); err != nil {
		return nil, err
	}
	b := bench{plan, map[baseline]float64{}}
	for _, p := range positions {
		if p.verb == rts.Raise && plan.Tuning["ground.raise_height"].Whole() < p.levels || p.verb == rts.Dig && plan.Tuning["ground.dig_depth"].Whole() < p.levels {
			continue
		}
		for _, size := range plan.Sizes {
			score, err := b.score(ctx, p, size)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", p.name, err)
			}
			scores = append(scores, score)
		}
	}
	return scores, nil
}

func (p Plan) check() error {
	if p.Layouts < 1 || p.Layouts > MaxLayouts {
		return fmt.Errorf("the layouts must number from 1 to %d", MaxLayouts)
	}
	if len(p.Sizes) < 1 || len(p.Sizes) > MaxSizes || slices.Min(p.Sizes) < 1 || slices.Max(p.Sizes) > MaxSize {
		return fmt.Errorf("give from 1 to %d sizes, each from 1 to %d", MaxSizes, MaxSize)
	}
	return p.Tuning.Validate()
}
