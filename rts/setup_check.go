package rts

import (
	"errors"
	"fmt"
	"slices"
)

const maxBuilderBytes = 256

// Validate gives the setup's first fault. It makes no map, so it does not check a Scene's content.
func (s Setup) Validate() error {
	_, err := s.compile()
	return err
}

func (s *Setup) compile() (*values, error) {
	edition, err := editionOf(s.Rules)
	if err != nil {
		return nil, err
	}
	if err := s.checkMap(); err != nil {
		return nil, err
	}
	if err := s.checkSides(); err != nil {
		return nil, err
	}
	return s.Tuning.within(edition).compile(edition)
}

func (s *Setup) checkMap() error {
	switch {
	case s.Size < MinSize || s.Size > MaxSize:
		return fmt.Errorf("map size %d is outside %d to %d", s.Size, MinSize, MaxSize)
	case s.Tile < 0 || s.Tile >= Tiles:
		return fmt.Errorf("tile %d is outside 0 to %d", s.Tile, Tiles-1)
	case !raceNames.Has(s.Variant):
		return fmt.Errorf("unknown variant %d", s.Variant)
	case s.starts() != 4 && s.starts() != 8:
		return fmt.Errorf("a map has 4 or 8 starts, not %d", s.Starts)
	case s.Landmark != nil && len(s.Landmark.Builder) > maxBuilderBytes:
		return fmt.Errorf("the name of a landmark's builder is over %d bytes", maxBuilderBytes)
	}
	return nil
}

func (s *Setup) checkSides() error {
	if len(s.Sides) == 0 || len(s.Sides) > s.starts() {
		return fmt.Errorf("%d sides is outside 1 to %d", len(s.Sides), s.starts())
	}
	for i, party := range s.Sides {
		if !raceNames.Has(party.Race) {
			return fmt.Errorf("side %d has an unknown race", i)
		}
		if party.Team < 0 || party.Team >= MaxSides {
			return fmt.Errorf("team %d of side %d is outside 0 to %d", party.Team, i, MaxSides-1)
		}
	}
	if s.Scene == nil && len(s.teams()) < 2 {
		return errors.New("a match needs two teams at least")
	}
	return nil
}

func (s *Setup) starts() int {
	switch {
	case s.Starts != 0:
		return s.Starts
	case len(s.Sides) > 4:
		return 8
	}
	return 4
}

// teams lists the team numbers in use, in ascending order.
func (s *Setup) teams() (numbers []int) {
	for _, party := range s.Sides {
		numbers = append(numbers, party.Team)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}
