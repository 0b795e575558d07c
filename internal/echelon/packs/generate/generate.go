// Package generate makes Echelon's fictional packs from a seed, and all that a list of riders lacks to be
// a pack. It uses integers only, so a pack has the same fingerprint on every processor.
package generate

import (
	"fmt"
	"sync"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
)

// shape is everything that tells one kind of pack from another.
type shape struct {
	id, name    string
	invitations pack.Invitations
	divisions   [pack.DivisionCount]divisionShape
	freeAgents  int
	// payrollPercent is the sum of all salaries as a share of all draft budgets.
	payrollPercent pack.Cents
	calendar       []series
}

type divisionShape struct {
	teams  int
	rounds pack.Rounds
	// Sponsor budgets, in thousands of euros.
	poorest, median, richest int
	// level is an ordinary rider's rating, and lead how far above it a team's best stands, in tenths.
	level, lead int
}

const season = 2026

var (
	// Default is the small shipped pack: 36 teams and 612 riders.
	Default = sync.OnceValue(func() *pack.Pack { return defaultShape().build(1) })
	// World is the large shipped pack: 181 teams and 3,008 riders.
	World = sync.OnceValue(func() *pack.Pack { return worldShape().build(2026) })
)

// ShippedIDs lists the packs that come with the program.
func ShippedIDs() []string { return []string{"default", "world-2026"} }

// Shipped finds a shipped pack by id.
func Shipped(id string) (*pack.Pack, bool) {
	switch id {
	case "default":
		return Default(), true
	case "world-2026":
		return World(), true
	default:
		return nil, false
	}
}

// Tight makes a pack of World's shape whose poorest teams can barely pay the cheapest riders.
// Scale multiplies its teams and riders.
func Tight(seed uint64, scale int) *pack.Pack {
	s := worldShape()
	s.id, s.name = fmt.Sprintf("tight-%d", seed), "Tight budgets (generated, fictional)"
	s.payrollPercent = 87
	s.divisions[pack.Continental].poorest = 420
	s.freeAgents *= scale
	for division := range s.divisions {
		s.divisions[division].teams *= scale
	}
	return s.build(seed)
}

func defaultShape() shape {
	return shape{
		id: "default", name: "Grand Départ", invitations: pack.Open, payrollPercent: 76,
		divisions: [pack.DivisionCount]divisionShape{
			pack.Elite: {18, pack.Rounds{Default: 18, Min: 12, Max: 24}, 13_000, 20_000, 31_800, 655, 75},
			pack.Pro:   {18, pack.Rounds{Default: 16, Min: 10, Max: 24}, 3_600, 5_600, 9_500, 610, 55},
		},
		calendar: defaultCalendar,
	}
}

func worldShape() shape {
	return shape{
		id: "world-2026", name: "World 2026", invitations: pack.Official, payrollPercent: 77, freeAgents: 10,
		divisions: [pack.DivisionCount]divisionShape{
			pack.Elite:       {18, pack.Rounds{Default: 30, Min: 27, Max: 30}, 17_000, 30_000, 58_000, 655, 80},
			pack.Pro:         {16, pack.Rounds{Default: 25, Min: 20, Max: 30}, 4_500, 9_500, 21_000, 620, 55},
			pack.Continental: {147, pack.Rounds{Default: 14, Min: 10, Max: 16}, 700, 1_550, 4_050, 560, 45},
		},
		calendar: worldCalendar,
	}
}

func (s shape) build(number uint64) *pack.Pack {
	stream := func(name string) *random.Stream { return random.New(game.NumberedSeed(number), "pack/v1/"+name) }
	p := &pack.Pack{ID: s.id, Name: s.name, Season: season, Invitations: s.invitations}
	for division, shape := range s.divisions {
		p.Rounds[division] = shape.rounds
	}
	p.Teams = s.teams(stream("teams"))
	p.Riders = s.riders(stream("riders"), p.Teams)
	s.pay(stream("salaries"), p)
	p.Races = calendar(stream("races"), s.calendar)
	return p.Canonical()
}

func pick[T any](s *random.Stream, items []T) T { return items[s.Below(len(items))] }

// weighted draws an item with a chance in proportion to its weight.
func weighted[T any](s *random.Stream, items []T, weight func(T) int) T {
	total := 0
	for _, item := range items {
		total += weight(item)
	}
	index := 0
	for left := s.Below(total); left >= weight(items[index]); index++ {
		left -= weight(items[index])
	}
	return items[index]
}

// bell draws from -spread to spread, most often near zero.
func bell(s *random.Stream, spread int) int { return s.Between(0, spread) - s.Below(spread+1) }
