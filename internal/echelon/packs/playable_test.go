package packs

import (
	"slices"
	"testing"

	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
)

func TestACalendarOfFewStartersAmongManyRidersIsRefused(t *testing.T) {
	p := generate.World().Canonical()
	if faults := unplayable(p); len(faults) > 0 {
		t.Fatal(faults)
	}
	race := p.Races[0]
	race.Places, race.Starters, race.Stages = len(p.Teams), 1, race.Stages[:1]
	p.Races = append(p.Races[:0], race)
	p.Races = slices.Repeat(p.Races, maxUploadRaces)
	if faults := unplayable(p); len(faults) != 1 || faults[0].Code != "tooManyCandidates" {
		t.Errorf("got %v", faults)
	}
}
