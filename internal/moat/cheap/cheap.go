// Package cheap is a family of one-idea strategies for Moat, with free parameters. They exist to be
// searched for the best reply to a bot.
//
// A strategy is written as its idea, then any of its parameters: cheap:towers:crew=3:reach=9.
package cheap

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/moat/bot"
)

// Prefix starts the name of every strategy.
const Prefix = "cheap:"

// parameter is a whole number that a strategy is free to choose.
type parameter struct {
	name             string
	low, usual, high int
}

// Strategy is an idea and a value for each of its parameters.
type Strategy struct {
	idea   *idea
	values map[string]int
}

// Ideas gives each idea, with its usual values.
func Ideas() (all []Strategy) {
	for i := range ideas {
		s := Strategy{&ideas[i], map[string]int{}}
		for _, p := range s.idea.parameters {
			s.values[p.name] = p.usual
		}
		all = append(all, s)
	}
	return all
}

// Parse reads a strategy's name. Parameters that it leaves out take their usual value.
func Parse(name string) (Strategy, error) {
	parts, all := strings.Split(strings.TrimPrefix(name, Prefix), ":"), Ideas()
	at := slices.IndexFunc(all, func(s Strategy) bool { return s.Idea() == parts[0] })
	if at < 0 {
		var names []string
		for _, s := range all {
			names = append(names, s.Idea())
		}
		return Strategy{}, fmt.Errorf("unknown cheap strategy %.40q (choose from %s)", parts[0], strings.Join(names, ", "))
	}
	s := all[at]
	for _, part := range parts[1:] {
		key, text, _ := strings.Cut(part, "=")
		at := slices.IndexFunc(s.idea.parameters, func(p parameter) bool { return p.name == key })
		if at < 0 {
			return Strategy{}, fmt.Errorf("%s has no parameter %.40q (all of them: %v)", s.Idea(), key, all[slices.IndexFunc(all, s.sameIdea)])
		}
		p := s.idea.parameters[at]
		value, err := strconv.Atoi(text)
		if err != nil || value < p.low || value > p.high {
			return Strategy{}, fmt.Errorf("%s of %s must be from %d to %d, not %.40q", key, s.Idea(), p.low, p.high, text)
		}
		s.values[key] = value
	}
	return s, nil
}

// Idea names the strategy's idea.
func (s Strategy) Idea() string { return s.idea.name }

func (s Strategy) sameIdea(other Strategy) bool { return s.idea == other.idea }

// String is the name that Parse reads.
func (s Strategy) String() string {
	parts := []string{s.idea.name}
	for _, p := range s.idea.parameters {
		parts = append(parts, fmt.Sprintf("%s=%d", p.name, s.values[p.name]))
	}
	return Prefix + strings.Join(parts, ":")
}

// Draw gives every parameter a value at random. An idea with a small town draws low ones more often,
// since the earliest rushes lie in a narrow corner of its ranges.
func (s Strategy) Draw(chance *random.Stream) Strategy {
	drawn := Strategy{s.idea, map[string]int{}}
	for _, p := range s.idea.parameters {
		value := chance.Between(p.low, p.high)
		if slices.Contains(economy, p) && p.high > 1 || p.name == "start" {
			value = chance.Between(p.low, chance.Between(p.low, value))
		}
		drawn.values[p.name] = value
	}
	return drawn
}

// Vary moves each parameter at random, by up to a share of its range in percent.
func (s Strategy) Vary(chance *random.Stream, percent int) Strategy {
	varied := Strategy{s.idea, map[string]int{}}
	for _, p := range s.idea.parameters {
		value, step := s.values[p.name], max((p.high-p.low)*percent/100, 1)
		varied.values[p.name] = chance.Between(max(value-step, p.low), min(value+step, p.high))
	}
	return varied
}

// Bot makes a player of the strategy, for one match.
func (s Strategy) Bot(seed game.Seed) game.Bot { return bot.Scripted(s.idea.script(s.values), seed) }
