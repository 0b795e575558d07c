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
		return a.round && p.site == plateau || !b.allows(a.army)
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
			s.defenders = b.garrisonOf(p.site)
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

// baseline is what an attack needs with no earthwork, against the garrison that resists it best.
func (b *bench) baseline(ctx context.Context, s siege) (worth float64, err error) {
	key := baseline{s.layout, &s.attack.army[0], s.garrison}
	worth, known := b.baselines[key]
	if known {
		return worth, nil
	}
	s.land, s.fortified = s.layout.land(false), false
	for _, army := range [][]share{mixed, combined} {
		if !b.allows(army) {
			continue
		}
		s.defenders = army
		needed, _, err := s.leastWorth(ctx)
		if err != nil {
			return 0, err
		}
		worth = max(worth, needed)
	}
	b.baselines[key] = worth
	return worth, nil
}

func (p Plan) allows(army []share) bool {
	return !slices.ContainsFunc(army, func(s share) bool { return !p.Tuning.Allows(s.kind) })
}

// garrisonOf has no warriors behind a line that they cannot cross, where they would only wait.
func (p Plan) garrisonOf(s site) []share {
	switch {
	case s == plateau:
		return mixed
	case p.allows(shooters):
		return shooters
	}
	return archers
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
