package echelonbench

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

// Drafted is the world left by a draft in which the computer picks for every team.
func Drafted(setup *draft.Setup) (season.World, error) {
	c, err := DraftedCareer(setup)
	if err != nil {
		return season.World{}, err
	}
	return season.WorldOf(c), nil
}

// DraftedCareer is the career that such a draft starts.
func DraftedCareer(setup *draft.Setup) (*career.Career, error) {
	_, picks, err := draft.Run(setup)
	if err != nil {
		return nil, err
	}
	return career.New(*setup, picks)
}

func worldOf(setup *draft.Setup, picks []draft.Pick) (season.World, error) {
	c, err := career.New(*setup, picks)
	if err != nil {
		return season.World{}, err
	}
	return season.WorldOf(c), nil
}

// draftedAtRandom is the world left when one team takes, at each turn, any rider that the rules allow it.
func draftedAtRandom(setup draft.Setup, teamID string) (season.World, error) {
	setup.Sides, setup.Live = []string{teamID}, true
	text, err := json.Marshal(setup)
	if err != nil {
		return season.World{}, err
	}
	match, err := draft.Rules{}.New(text)
	if err != nil {
		return season.World{}, err
	}
	riders := make([]int, len(setup.Pack.Riders))
	for i := range riders {
		riders[i] = i
	}
	stream, watcher := random.New(setup.Seed, "bench/random picks"), match.Watch(0)
	for {
		view, _ := watcher.Next().(draft.View)
		if len(view.Upcoming) == 0 {
			report, _ := match.Report().(draft.Report)
			return worldOf(&setup, report.Picks)
		}
		random.Shuffle(stream, riders)
		if err := pickFirstAllowed(match, view.Upcoming[0].Number, riders); err != nil {
			return season.World{}, err
		}
		match.Step()
	}
}

func pickFirstAllowed(match game.Match, number int, riders []int) error {
	for _, rider := range riders {
		order, err := draft.Rules{}.ParseOrder(fmt.Appendf(nil, `{"do":"pick","number":%d,"rider":%d}`, number, rider))
		if err != nil {
			return err
		}
		refusal := match.Apply(0, order)
		if refusal == nil {
			return nil
		}
	}
	return errors.New("the draft refused every rider")
}
