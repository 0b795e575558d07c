package circuit_test

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
)

func TestAYearGoesThroughItsPhases(t *testing.T) {
	career, own, _ := drafted(1, pack.Elite)
	c := circuit.New(career)
	if _, err := c.Advance(); !errors.Is(err, circuit.ErrWrongPhase) {
		t.Errorf("advancing before the races: %v", err)
	}
	var moments []string
	for turned := false; !turned; turned = step(c, own) != nil {
		moments = append(moments, fmt.Sprint(c.Now()))
	}
	want := "[{2026 objectives 0} {2026 racing 0} {2026 market 0} {2026 market 1} {2026 market 2} {2026 market 3} {2026 winter 0}]"
	if fmt.Sprint(moments) != want || c.Now() != (circuit.Moment{Year: 2027, Phase: circuit.Objectives}) || c.Ready(own) {
		t.Errorf("went through %v to %v", moments, c.Now())
	}
	if year, _, _ := c.World().Pack.Races[0].Date.Civil(); year != 2027 {
		t.Errorf("the second calendar starts in %d", year)
	}
}

// Whatever people decide, a career that is saved and loaded at every step is the one that never was, and keeps its bounds.
func TestAnyDecisionsKeepTheBoundsAndSurviveASave(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		career, own, friend := drafted(rapid.Uint64Range(1, 50).Draw(t, "seed"), pack.Division(rapid.IntRange(0, 2).Draw(t, "division")))
		kept, loaded := circuit.New(career), circuit.New(career)
		for kept.Now().Year < 2028 {
			for range rapid.IntRange(0, 6).Draw(t, "decisions") {
				team := rapid.SampledFrom([]circuit.Team{own, friend}).Draw(t, "team")
				decide, before := decision(t, kept, team), kept.Office(team).Budget
				if a, b := decide(kept), decide(loaded); !errors.Is(a, b) {
					t.Fatalf("refused with %v and with %v", a, b)
				}
				after := kept.Office(team).Budget
				if after.Offers > before.Offers && (after.Left < min(before.Left, 0) || after.Riders+after.Offers > after.Max || min(after.Leaders, after.Protected) < 0) {
					t.Fatalf("offers took the budget from %+v to %+v", before, after)
				}
			}
			loaded = reloaded(t, career, loaded)
			ready := []circuit.Team{own, friend}[:rapid.IntRange(0, 2).Draw(t, "ready")]
			if !bytes.Equal(step(kept, ready...), step(loaded, ready...)) || !reflect.DeepEqual(kept.Save(), loaded.Save()) {
				t.Fatalf("the two careers differ at %v", kept.Now())
			}
			world := kept.World()
			for team, squad := range world.Squads {
				if bounds := world.Pack.Rounds[world.Pack.Teams[team].Division]; len(squad) < bounds.Min || len(squad) > bounds.Max {
					t.Fatalf("team %d has %d riders at %v", team, len(squad), kept.Now())
				}
			}
		}
	})
}
