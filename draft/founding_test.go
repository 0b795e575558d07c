package draft_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
)

func TestAFoundedTeamJoinsADerivedPack(t *testing.T) {
	eachShippedPack(t, func(t *testing.T, p *pack.Pack) {
		before, setup := p.Fingerprint(), solo(p, 1)
		brands := draft.Brands(p, setup.CareerSeed, 1)
		setup.Founded[0].Titles, setup.Founded[0].Template = brands[:2], " Team {2}–{1} "
		teams := must.Get(setup.Plan()).Pack.Teams
		founded := teams[len(teams)-1]
		if len(teams) != len(p.Teams)+1 || founded.ID != "fondee-new" || founded.Name != "Team "+brands[1]+"–"+brands[0] {
			t.Errorf("%d teams, the last of which is %+v", len(teams), founded)
		}
		if p.Fingerprint() != before {
			t.Error("the original pack changed")
		}
	})
}

func TestBrands(t *testing.T) {
	seed := game.NumberedSeed(1)
	for p, want := range map[*pack.Pack]int{generate.Default(): 23, generate.World(): 95} {
		alone, twenty := draft.Brands(p, seed, 1), draft.Brands(p, seed, 20)
		if len(alone) != want || len(twenty) != want+3*19 || !slices.Equal(alone, twenty[:want]) {
			t.Errorf("%s: %d brands alone and %d for twenty; want %d, then three more for each founder", p.ID, len(alone), len(twenty), want)
		}
		if slices.Equal(alone, draft.Brands(p, game.NumberedSeed(2), 1)) {
			t.Errorf("%s: another career seed gives the same brands", p.ID)
		}
	}

	huge := &pack.Pack{Teams: make([]pack.Team, 10_000)}
	sponsored := draft.Brands(huge, seed, 1)[0]
	huge.Teams[0].Name = sponsored + "–Cycling"
	brands := draft.Brands(huge, seed, 1)
	if slices.Contains(brands, sponsored) || len(slices.Compact(slices.Sorted(slices.Values(brands)))) != 5005 {
		t.Error("the largest pack must have 5,005 different brands, none of which has a team")
	}
}

func TestARedrawChangesTheOrderAndKeepsTheSponsors(t *testing.T) {
	setup := solo(generate.Default(), 1)
	first := must.Get(setup.Plan())
	if !slices.Equal(first.Groups[0], must.Get(setup.Plan()).Groups[0]) {
		t.Error("one seed gave two orders")
	}
	setup.Seed = game.NumberedSeed(2)
	second := must.Get(setup.Plan())
	if slices.Equal(first.Groups[0], second.Groups[0]) || first.Pack.Teams[36] != second.Pack.Teams[36] {
		t.Errorf("after a redraw: order %v, team %+v", second.Groups[0], second.Pack.Teams[36])
	}
}

func TestBudgetLevels(t *testing.T) {
	p := handmade(1, 400, 100, 300, 200)
	p.Teams[0].Budget += 9
	if got, _ := draft.BudgetLevels(p, pack.Elite); got != (draft.Levels{Low: 11000, Median: 20000, High: 44009}) {
		t.Errorf("levels = %+v", got)
	}
	if got, _ := draft.BudgetLevels(handmade(1, 100, 105, 900), pack.Elite); got.Low != 10500 {
		t.Errorf("low = %d, want the median", got.Low)
	}
}

func TestTheBudgetSplitsEquallyBetweenTitles(t *testing.T) {
	for titles, want := range map[int][]pack.Cents{1: {1001}, 2: {501, 500}, 3: {334, 334, 333}} {
		if got := (draft.Founding{Budget: 1001, Titles: make([]string, titles)}).Shares(); !slices.Equal(got, want) {
			t.Errorf("shares = %v, want %v", got, want)
		}
	}
}

func TestRefusedSetups(t *testing.T) {
	p := generate.Default()
	brands := draft.Brands(p, game.NumberedSeed(1), 2)
	type founding = draft.Founding
	second := func(s *draft.Setup) *founding { s.Live = true; return echelonbench.Found(s, pack.Pro) }
	for _, test := range []struct {
		want  game.Refusal
		spoil func(s *draft.Setup, f *founding)
	}{
		{"divisionMissing", func(_ *draft.Setup, f *founding) { f.Division = pack.Continental }},
		{"focusInvalid", func(_ *draft.Setup, f *founding) { f.Focus = pack.FocusUnwritten }},
		{"titlesInvalid", func(_ *draft.Setup, f *founding) { f.Titles = nil }},
		{"titlesInvalid", func(_ *draft.Setup, f *founding) { f.Titles = brands[:4] }},
		{"titlesInvalid", func(_ *draft.Setup, f *founding) { f.Titles = brands[23:24] }},
		{"titlesInvalid", func(_ *draft.Setup, f *founding) { f.Titles = []string{brands[0], brands[0]} }},
		{"templateInvalid", func(_ *draft.Setup, f *founding) { f.Template = "No title" }},
		{"templateInvalid", func(_ *draft.Setup, f *founding) { f.Template = "{1} {2}" }},
		{"templateInvalid", func(_ *draft.Setup, f *founding) { f.Template = "{1}\n" }},
		{"templateInvalid", func(_ *draft.Setup, f *founding) { f.Template = "{1}" + strings.Repeat("é", 46) }},
		{"teamCodeInvalid", func(_ *draft.Setup, f *founding) { f.Code = "A" }},
		{"teamCodeInvalid", func(_ *draft.Setup, f *founding) { f.Code = "AbC" }},
		{"teamCodeInvalid", func(_ *draft.Setup, f *founding) { f.Code = "ABCDE" }},
		{"teamCodeTaken", func(_ *draft.Setup, f *founding) { f.Code = p.Teams[0].Code }},
		{"coloursInvalid", func(_ *draft.Setup, f *founding) { f.Colours[1] = "red" }},
		{"countryInvalid", func(_ *draft.Setup, f *founding) { f.Country = "France" }},
		{"budgetInvalid", func(_ *draft.Setup, f *founding) { f.Budget++ }},
		{"teamIdTaken", func(s *draft.Setup, f *founding) { second(s).Code = f.Code }},
		{"titleTaken", func(s *draft.Setup, f *founding) { second(s).Titles = f.Titles }},
		{"tooManySides", func(s *draft.Setup, _ *founding) { s.Sides = append(s.Sides, p.Teams[0].ID) }},
		{"tooManySides", func(s *draft.Setup, _ *founding) { s.Live, s.Sides = true, make([]string, 21) }},
		{"teamTaken", func(s *draft.Setup, f *founding) { s.Live, s.Sides = true, []string{f.ID(), f.ID()} }},
		{"teamUnknown", func(s *draft.Setup, _ *founding) { s.Sides[0] = "nobody" }},
		{"settingInvalid", func(s *draft.Setup, _ *founding) { s.Mode = "duo" }},
		{"settingInvalid", func(s *draft.Setup, _ *founding) { s.Order = "" }},
		{"settingInvalid", func(s *draft.Setup, _ *founding) { s.Policy = "reckless" }},
		{"roundsOutOfBounds", func(s *draft.Setup, _ *founding) { s.Rounds[pack.Elite] = 11 }},
		{"roundsOutOfBounds", func(s *draft.Setup, _ *founding) { s.Rounds[pack.Pro] = 25 }},
		{"sequenceInvalid", func(s *draft.Setup, f *founding) { s.Sequences = [][]string{{f.ID()}} }},
		{"sequenceInvalid", func(s *draft.Setup, _ *founding) { s.Sequences = make([][]string, 3) }},
	} {
		setup := solo(p, 1)
		test.spoil(setup, &setup.Founded[0])
		_, err := setup.Plan()
		wantRefusal(t, err, test.want)
	}
}
