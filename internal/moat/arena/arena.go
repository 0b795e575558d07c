// Package arena plays series of Moat matches between bots, and sums them up.
package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// Limits of a series.
const (
	MaxGames   = 100_000
	MaxMinutes = 600
)

// Series describes the matches to play. A slot is a place in Bots.
type Series struct {
	Bots []string
	// Programs starts those of the Bots that are not built in, by name.
	Programs map[string]Starter
	Games    int
	// Seed is that of the first match; each later one takes the next number. A match depends on
	// its own seed alone, so any one can be played again by itself.
	Seed uint64
	Size int
	// Races is by slot. Without it, races take turns; with Mirror, all slots have the same.
	Races  []rts.Race
	Mirror bool
	// Teams splits the slots into that many runs of allies; 0 is each for itself.
	Teams      int
	TuningName string
	Tuning     rts.Tuning
	// Minutes stops a match that the tuning's own time limit has not ended; 0 is the default.
	Minutes int
	// Replays is the folder for replay files; "" keeps none.
	Replays string
	// Parallel is the number of matches at once; 0 is one for each processor.
	Parallel int
}

// Validate gives the first fault of a series.
func (s Series) Validate() error {
	slots := len(s.Bots)
	switch {
	case slots < 2 || slots > rts.MaxSides:
		return fmt.Errorf("a match takes 2 to %d bots, not %d", rts.MaxSides, slots)
	case s.Games < 1 || s.Games > MaxGames:
		return fmt.Errorf("the number of games must be from 1 to %d, not %d", MaxGames, s.Games)
	case len(s.Races) > 0 && len(s.Races) != slots:
		return fmt.Errorf("%d bots need %d races, not %d", slots, slots, len(s.Races))
	case len(s.Races) > 0 && s.Mirror:
		return errors.New("mirror matches choose their own races")
	case s.Teams != 0 && (s.Teams < 2 || s.Teams > slots):
		return fmt.Errorf("%d bots make 2 to %d teams, not %d", slots, slots, s.Teams)
	case s.Minutes < 0 || s.Minutes > MaxMinutes:
		return fmt.Errorf("a match can be stopped after 1 to %d minutes, not %d", MaxMinutes, s.Minutes)
	case s.Parallel < 0:
		return fmt.Errorf("cannot play %d matches at once", s.Parallel)
	}
	for _, name := range s.Bots {
		if _, err := newBot(name, game.Seed{}); err != nil && s.Programs[name] == nil {
			return err
		}
	}
	setup, _ := s.setup(s.Seed)
	return setup.Validate()
}

// Play plays a series, and gives its matches in order of seed. It calls played after each, from
// any goroutine. The results do not depend on how many are played at once. If it fails, it gives
// the matches before the first that did not end: the later ones would favour short matches.
func (s Series) Play(ctx context.Context, played func(*Result)) ([]*Result, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	if s.Replays != "" {
		if err := os.MkdirAll(s.Replays, 0o750); err != nil {
			return nil, fmt.Errorf("folder for replays: %w", err)
		}
	}
	matches := make([]*Result, s.Games)
	workers, running := errgroup.WithContext(ctx)
	workers.SetLimit(cmp.Or(s.Parallel, runtime.GOMAXPROCS(0)))
	for i := 0; i < s.Games && running.Err() == nil; i++ {
		workers.Go(func() (err error) {
			// The series may have stopped while this match waited for its turn.
			if running.Err() != nil {
				return running.Err()
			}
			seed := s.Seed + uint64(i)
			matches[i], err = s.play(running, seed)
			if err != nil {
				return fmt.Errorf("match of seed %d: %w", seed, err)
			}
			played(matches[i])
			return nil
		})
	}
	if err := workers.Wait(); err != nil {
		return endedFirst(matches), err
	}
	return endedFirst(matches), ctx.Err()
}

func endedFirst(matches []*Result) []*Result {
	if unfinished := slices.Index(matches, nil); unfinished >= 0 {
		return matches[:unfinished]
	}
	return matches
}

const races = 4

// MapOf gives the tile and the variant on which a seed is played.
func MapOf(seed uint64, sides int) (tile int, variant rts.Race) {
	return int(seed % rts.Tiles), rts.Race((seed + seed/uint64(sides)/(races*races)) % races)
}

// setup gives the match of a seed, and the slot that plays each of its sides. Successive seeds go
// through every order of sides, pairing of races, tile and variant.
func (s Series) setup(seed uint64) (rts.Setup, []int) {
	sides := uint64(len(s.Bots))
	round := seed / sides
	setup := rts.Setup{Rules: rts.Version, Seed: game.NumberedSeed(seed), Size: s.Size, Tuning: s.Tuning}
	setup.Tile, setup.Variant = MapOf(seed, len(s.Bots))
	// Where the slots are all alike there is nothing to turn, and a slot's record is its side's.
	turn := seed
	if len(slices.Compact(slices.Clone(s.Bots))) == 1 && len(slices.Compact(slices.Clone(s.Races))) <= 1 {
		turn = 0
	}
	slots := make([]int, sides)
	for side := range sides {
		slot := (side + turn%sides) % sides
		party := rts.Party{Team: int(slot), Race: rts.Race((round + slot*(1+seed%sides+round/races)) % races)}
		if s.Teams > 0 {
			party.Team = int(slot) * s.Teams / int(sides)
		}
		if s.Mirror {
			party.Race = rts.Race(round % races)
		} else if len(s.Races) > 0 {
			party.Race = s.Races[slot]
		}
		slots[side], setup.Sides = int(slot), append(setup.Sides, party)
	}
	return setup, slots
}
