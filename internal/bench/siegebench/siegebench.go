// Package siegebench measures what earthworks are worth: how much more army an attacker needs
// to take a town hall that has them.
package siegebench

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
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
	"the garrison is archers behind a line, and otherwise half warriors; " +
	"the gain is that worth less the same army's with no earthwork; slot, direction and approach are drawn for each layout"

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

type bench struct {
	Plan
	// baselines keeps what an army needs with no earthwork, which several positions and attacks share.
	baselines map[baseline]float64
}

type baseline struct {
	layout   layout
	army     *share
	garrison int
}

func (b *bench) score(ctx context.Context, p position, size int) (Score, error) {
	score, seeds := Score{Position: p.name, Size: size}, random.New(game.NumberedSeed(b.Seed), fmt.Sprint(p.site, size))
	tried := slices.DeleteFunc(slices.Clone(attacks), func(a attack) bool {
		return a.round && p.site == plateau || slices.ContainsFunc(a.army, func(s share) bool { return !b.Tuning.Allows(s.kind) })
	})
	for _, a := range tried {
		score.Attacks = append(score.Attacks, Attack{Name: a.name, LeastGain: math.Inf(1)})
	}
	layouts := float64(b.Layouts)
	for range b.Layouts {
		l := drawLayout(game.NumberedSeed(seeds.Uint64()), p.site)
		w, err := l.build(b.Tuning, p)
		if err != nil {
			return score, err
		}
		score.Seconds += float64(w.ticks) / 10 / layouts
		score.Cost += float64(w.cost) / layouts
		for n, a := range tried {
			s := siege{layout: l, tuning: b.Tuning, land: w.land, fortified: true, attack: a, garrison: size * price(b.Tuning, rts.Melee)}
			without, err := b.baseline(ctx, s)
			if err != nil {
				return score, err
			}
			with, held, err := s.leastWorth(ctx)
			if err != nil {
				return score, err
			}
			score.Attacks[n].add(without, with, held, layouts)
		}
	}
	return score, nil
}

func (a *Attack) add(without, with float64, held bool, layouts float64) {
	a.Without, a.With, a.LeastGain = a.Without+without/layouts, a.With+with/layouts, min(a.LeastGain, with-without)
	if held {
		a.Held++
	}
}

func (b *bench) baseline(ctx context.Context, s siege) (worth float64, err error) {
	key := baseline{s.layout, &s.attack.army[0], s.garrison}
	worth, known := b.baselines[key]
	if !known {
		s.land, s.fortified = s.layout.land(false), false
		worth, _, err = s.leastWorth(ctx)
		b.baselines[key] = worth
	}
	return worth, err
}

// leastWorth finds the least that takes the hall, to within 5 %, from half the garrison's worth to eight times it.
func (s siege) leastWorth(ctx context.Context) (worth float64, held bool, err error) {
	low, high := float64(s.garrison)/2, float64(s.garrison)*8
	held = true
	for high > low*1.05 {
		middle := math.Sqrt(low * high)
		fallen, err := s.falls(ctx, int(middle))
		if err != nil {
			return 0, false, err
		}
		if fallen {
			high, held = middle, false
		} else {
			low = middle
		}
	}
	return high, held, nil
}
