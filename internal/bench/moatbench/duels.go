package moatbench

import (
	"context"
	"fmt"
	"math"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/rts"
)

// Limits of a DuelPlan.
const (
	MaxDuelSize    = 200
	MaxDuelSizes   = 20
	MaxDuelLayouts = 1000
)

// DuelsMethod is how a DuelScore is taken.
const DuelsMethod = "armies of equal cost, under plain attack-move orders; slot, direction, distance, spacing and ranks are drawn for each layout; " +
	"the margin is the share of its cost that the first army has left, less the second's"

// DuelPlan says which duels to fight.
type DuelPlan struct {
	Tuning rts.Tuning
	// Sizes is the cost of each army, in warriors.
	Sizes   []int
	Layouts int
	Seed    uint64
}

// DuelRow is the results of one matchup, size by size. It has none if the tuning lacks one of its kinds.
type DuelRow struct {
	Matchup string      `json:"matchup"`
	Scores  []DuelScore `json:"scores"`
}

// DuelScore is how the army that a matchup names first has fared. A margin runs from -1 to 1.
type DuelScore struct {
	Size   int     `json:"size"`
	Fights int     `json:"fights"`
	Wins   int     `json:"wins"`
	Mean   float64 `json:"mean_margin"`
	Worst  float64 `json:"worst_margin"`
	// WorstLayout describes the fight of the worst margin.
	WorstLayout string `json:"worst_layout"`
}

// Duels fights every matchup.
func Duels(ctx context.Context, plan DuelPlan) (rows []DuelRow, err error) {
	if err := plan.check(); err != nil {
		return nil, err
	}
	for _, duel := range matchups {
		row, err := plan.fightAll(ctx, duel)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", duel.name, err)
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func (p DuelPlan) check() error {
	if p.Layouts < 1 || p.Layouts > MaxDuelLayouts {
		return fmt.Errorf("the layouts must number from 1 to %d", MaxDuelLayouts)
	}
	if len(p.Sizes) < 1 || len(p.Sizes) > MaxDuelSizes {
		return fmt.Errorf("give from 1 to %d sizes", MaxDuelSizes)
	}
	for _, size := range p.Sizes {
		if size < 1 || size > MaxDuelSize {
			return fmt.Errorf("size %d is outside 1 to %d", size, MaxDuelSize)
		}
	}
	return p.Tuning.Validate()
}

func (p DuelPlan) fightAll(ctx context.Context, duel matchup) (DuelRow, error) {
	row := DuelRow{Matchup: duel.name, Scores: []DuelScore{}}
	if !duel.favourite.allowedBy(p.Tuning) || !duel.underdog.allowedBy(p.Tuning) {
		return row, nil
	}
	for _, size := range p.Sizes {
		score := DuelScore{Size: size, Fights: p.Layouts, Worst: math.Inf(1)}
		seeds := random.New(game.NumberedSeed(p.Seed), fmt.Sprint(duel.name, size))
		for range p.Layouts {
			f, err := newFight(p.Tuning, duel, size, game.NumberedSeed(seeds.Uint64()))
			if err != nil {
				return row, err
			}
			margin, err := f.play(ctx)
			if err != nil {
				return row, err
			}
			score.add(margin, f.layout)
		}
		row.Scores = append(row.Scores, score)
	}
	return row, nil
}

func (s *DuelScore) add(margin float64, l layout) {
	s.Mean += margin / float64(s.Fights)
	if margin > 0 {
		s.Wins++
	}
	if margin < s.Worst {
		s.Worst, s.WorstLayout = margin, l.String()
	}
}
