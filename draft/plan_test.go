package draft_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
)

func TestRoundsAreTakenFromThePoorestOfTheLastGroup(t *testing.T) {
	for _, test := range []struct {
		pack             *pack.Pack
		founded, reduced pack.Division
		mode             draft.Mode
		count, to        int
		foundedToo       bool
	}{
		{generate.Default(), pack.Elite, pack.Pro, draft.ModeMono, 18, 15, false},
		{generate.Default(), pack.Elite, pack.Elite, draft.ModePro, 18, 17, true},
		{generate.Default(), pack.Pro, pack.Pro, draft.ModeMono, 16, 15, true},
		{generate.World(), pack.Elite, pack.Continental, draft.ModeMono, 20, 13, false},
	} {
		setup := echelonbench.Setup(test.pack, 1)
		setup.Mode = test.mode
		echelonbench.Found(setup, test.founded)
		plan := must.Get(setup.Plan())
		teams := plan.Pack.Teams
		poorestFirst := slices.SortedFunc(slices.Values(teams), func(a, b pack.Team) int {
			return cmp.Or(cmp.Compare(a.Budget, b.Budget), strings.Compare(a.ID, b.ID))
		})
		poorest := slices.DeleteFunc(poorestFirst, func(team pack.Team) bool { return team.Division != test.reduced })[:test.count]
		for i, team := range teams {
			want := test.pack.Rounds[team.Division].Default
			if slices.Contains(poorest, team) {
				want = test.to
			}
			if plan.Rounds[i] != want {
				t.Errorf("%s, %s, %s: %s has %d rounds, want %d", test.pack.ID, test.founded, test.mode, team.ID, plan.Rounds[i], want)
			}
		}
		if slices.Contains(poorest, teams[len(teams)-1]) != test.foundedToo {
			t.Errorf("%s, %s, %s: the founded team's reduction should be %v", test.pack.ID, test.founded, test.mode, test.foundedToo)
		}
	}
}

func TestTheFoundedTeamIsReducedByItsBudgetAlone(t *testing.T) {
	setup := echelonbench.Setup(generate.Default(), 1)
	levels, _ := draft.BudgetLevels(setup.Pack, pack.Pro)
	founding := echelonbench.Found(setup, pack.Pro)
	for budget, want := range map[pack.Cents]int{levels.Low: 15, levels.High: 16} {
		founding.Budget = budget
		if must.Get(setup.Plan()).Rounds[36] != want {
			t.Errorf("with %s the founded team should have %d rounds", budget, want)
		}
	}
}

func TestRoundsNeverFallUnderStarters(t *testing.T) {
	p := handmade(2, 100, 100)
	p.Races[0].Starters = 3
	for range 5 {
		addRider(p, 1, 50)
	}
	setup := echelonbench.Setup(p, 1)
	_, err := setup.Plan()
	wantRefusal(t, err, "draftPoolTooSmall")

	addRider(p, 1, 50)
	if got := must.Get(setup.Plan()).Rounds; !slices.Equal(got, []int{3, 3}) {
		t.Errorf("rounds = %v, want the default raised to the starters", got)
	}
	setup.Rounds[pack.Elite] = 2
	_, err = setup.Plan()
	wantRefusal(t, err, "roundsOutOfBounds")
}

func TestRoomIsExactlyWhatThePoolHolds(t *testing.T) {
	setup := echelonbench.Setup(generate.Default(), 1)
	setup.Live = true
	room := setup.Room(pack.Elite)
	for range room {
		echelonbench.Found(setup, pack.Elite)
	}
	if _, err := setup.Plan(); err != nil || room == 0 || setup.Room(pack.Elite) != 0 || setup.Room(pack.Continental) != 0 {
		t.Fatalf("with the %d teams that there is room for: %v", room, err)
	}
	echelonbench.Found(setup, pack.Elite)
	_, err := setup.Plan()
	wantRefusal(t, err, "draftPoolTooSmall")
}

func TestGroupsAreShuffledOnTheirOwnStreams(t *testing.T) {
	for mode, sizes := range map[draft.Mode][]int{draft.ModeMono: {19, 16, 147}, draft.ModePro: {35, 147}} {
		setup := solo(generate.World(), 7)
		setup.Mode = mode
		plan := must.Get(setup.Plan())
		for rank, group := range plan.Groups {
			want := slices.SortedFunc(slices.Values(group), func(a, b int) int { return strings.Compare(plan.Pack.Teams[a].ID, plan.Pack.Teams[b].ID) })
			random.Shuffle(random.New(setup.Seed, "squadDraft/v1/order/"+string(rune('0'+rank))), want)
			if len(group) != sizes[rank] || !slices.Equal(group, want) {
				t.Errorf("%s, group %d = %v", mode, rank, group)
			}
		}
	}
}

func TestOrdersSkipAFinishedTeam(t *testing.T) {
	p := handmade(3, 300, 100, 200)
	for range 8 {
		addRider(p, 1, 50)
	}
	for order, want := range map[draft.Order][]int{draft.OrderClassic: {2, 1, 0, 2, 1, 0, 2, 0}, draft.OrderSnake: {2, 1, 0, 0, 1, 2, 2, 0}} {
		setup := echelonbench.Setup(p, 1)
		setup.Order, setup.Sequences = order, [][]string{{"t2", "t1", "t0"}}
		_, picks, _ := draft.Run(setup)
		if !slices.EqualFunc(picks, want, func(pick draft.Pick, team int) bool { return pick.Team == team }) {
			t.Errorf("%s: picks = %v, want the teams %v", order, picks, want)
		}
	}
}

func TestInferredFocus(t *testing.T) {
	p := handmade(1, 1, 1, 1, 1, 1, 1)
	for team, attribute := range []pack.Attribute{pack.AttrCobbles, pack.AttrMountain, pack.AttrSprint, pack.AttrTimeTrial} {
		rider := addRider(p, 0, 50)
		rider.Team, rider.Ratings[attribute] = p.Teams[team].ID, 90
	}
	addRider(p, 0, 50).Team = "t4"
	addRider(p, 0, 50)
	p.Teams[3].Focus = pack.FocusHilly
	want := []pack.Focus{pack.FocusClassics, pack.FocusGC, pack.FocusSprint, pack.FocusHilly, pack.FocusBalanced, pack.FocusBalanced}
	for i, team := range must.Get(echelonbench.Setup(p, 1).Plan()).Pack.Teams {
		if team.Focus != want[i] {
			t.Errorf("%s has focus %s, want %s", team.ID, team.Focus, want[i])
		}
	}
}

// With k strong teams among n, a strong one has a z-score of √((n − k) ÷ k): 0.75 for 16 of 25.
func TestFocusNeedsAZScoreOfThreeQuarters(t *testing.T) {
	for strong, want := range map[int]pack.Focus{16: pack.FocusTimeTrial, 17: pack.FocusBalanced} {
		p := handmade(1, slices.Repeat([]pack.Cents{1}, 25)...)
		for i, team := range p.Teams {
			rider := addRider(p, 0, 50)
			rider.Team = team.ID
			if i < strong {
				rider.Ratings[pack.AttrTimeTrial] = 70
			}
		}
		if got := must.Get(echelonbench.Setup(p, 1).Plan()).Pack.Teams[0].Focus; got != want {
			t.Errorf("one of %d strong teams has focus %s, want %s", strong, got, want)
		}
	}
}
