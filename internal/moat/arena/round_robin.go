package arena

import (
	"context"
	"fmt"
	"slices"
)

// maxEntrants bounds a round robin.
const maxEntrants = 16

// RoundRobin is the result of every bot against every other.
type RoundRobin struct {
	Bots []string `json:"bots"`
	// Games is the matches of each pair, and Wins[a][b] how many of them a won against b.
	Games int     `json:"games"`
	Wins  [][]int `json:"wins"`
	// Unbeaten lists the bots that won more than they lost against each of the others.
	Unbeaten []string `json:"unbeaten"`
}

// RoundRobin plays the series once for each pair of its bots, on the same seeds.
func (s Series) RoundRobin(ctx context.Context, played func(*Result)) (*RoundRobin, error) {
	bots := s.Bots
	if distinct := len(slices.Compact(slices.Sorted(slices.Values(bots)))); distinct != len(bots) || distinct < 2 || distinct > maxEntrants {
		return nil, fmt.Errorf("a round robin takes 2 to %d bots, each once", maxEntrants)
	}
	table := &RoundRobin{Bots: bots, Games: s.Games, Unbeaten: []string{}}
	for _, name := range bots {
		if s.Bots = []string{name, name}; s.Validate() != nil {
			return nil, s.Validate()
		}
		table.Wins = append(table.Wins, make([]int, len(bots)))
	}
	for a := range bots {
		for b := range a {
			s.Bots = []string{bots[a], bots[b]}
			matches, err := s.Play(ctx, played)
			if err != nil {
				return nil, err
			}
			table.Wins[a][b], table.Wins[b][a] = WinsOf(0, matches).Count, WinsOf(1, matches).Count
		}
	}
	for a, name := range bots {
		unbeaten := true
		for b := range bots {
			unbeaten = unbeaten && (a == b || table.Wins[a][b] > table.Wins[b][a])
		}
		if unbeaten {
			table.Unbeaten = append(table.Unbeaten, name)
		}
	}
	return table, nil
}

// WinsOf is the share of some matches that a slot won, under its bot's name.
func WinsOf(slot int, matches []*Result) Rate {
	wins := 0
	for _, match := range matches {
		if match.Players[slot].Won {
			wins++
		}
	}
	return newRate(matches[0].Players[slot].Bot, wins, len(matches))
}
