package stage

import (
	"reflect"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
)

// At every tick, the staffs are asked again about a race whose riders have quite other true ratings.
func TestNoStaffReadsATrueRating(t *testing.T) {
	type instruction struct {
		task   Task
		effort int32
	}
	instructions := func(m *Match) (all []instruction) {
		m.direct()
		for i := range m.riders {
			all = append(all, instruction{m.riders[i].task, m.riders[i].effort})
		}
		return all
	}
	for terrain := range pack.TerrainCount {
		setup, other := blow(varied(5, terrain), 30, 90), blow(varied(5, terrain), 30, 90)
		for i := range other.Riders {
			other.Riders[i].Ratings = setup.Riders[len(setup.Riders)-1-i].Ratings
		}
		m, twin := must.Get(New(setup)), must.Get(New(other))
		if !reflect.DeepEqual(m.Watch(0).Next(), twin.Watch(0).Next()) {
			t.Errorf("%v: the first views differ", terrain)
		}
		swap := func() {
			m.setup, twin.setup = twin.setup, m.setup
			for i := range m.riders {
				a, b := &m.riders[i], &twin.riders[i]
				a.body, b.body, a.belief, b.belief = b.body, a.body, b.belief, a.belief
				a.limit, b.limit, a.offer, b.offer = b.limit, a.limit, b.offer, a.offer
			}
		}
		for ; m.Outcome() == nil; m.Step() {
			want := instructions(m)
			swap()
			if !slices.Equal(instructions(m), want) {
				t.Fatalf("%v, tick %d: the staffs decide otherwise", terrain, m.tick)
			}
			swap()
		}
	}
}

func TestAStaffKnowsTheConditionOfItsOwnRidersOnly(t *testing.T) {
	setup := varied(2, pack.Hilly)
	plan, roles := Advice(setup, 0)
	for i := teamSize; i < len(setup.Riders); i++ {
		setup.Riders[i].Form, setup.Riders[i].Fatigue = -MaxForm, MaxFatigue
	}
	if otherPlan, otherRoles := Advice(setup, 0); otherPlan != plan || !slices.Equal(otherRoles, roles) {
		t.Errorf("tired rivals change %v %v to %v %v", plan, roles[:teamSize], otherPlan, otherRoles[:teamSize])
	}
	leader := slices.Index(roles, Leader)
	setup.Riders[leader].Form, setup.Riders[leader].Fatigue = -MaxForm, MaxFatigue
	if _, roles := Advice(setup, 0); roles[leader] == Leader {
		t.Error("an exhausted rider still leads")
	}
}

func TestTakingTheAdviceChangesNothing(t *testing.T) {
	for terrain := range pack.TerrainCount {
		left, taken := varied(4, terrain), varied(4, terrain)
		for side := range game.Side(len(left.Teams)) {
			plan, roles := Advice(left, side)
			taken.Teams[side].Plan = plan
			for i, role := range roles {
				taken.Riders[i].Role = max(taken.Riders[i].Role, role)
			}
		}
		if !reflect.DeepEqual(ride(left), ride(taken)) {
			t.Errorf("%v: the results differ", terrain)
		}
	}
}
