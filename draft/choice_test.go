package draft_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
)

func TestTheLeaderBonusFollowsTheFocus(t *testing.T) {
	const climber, cobbler = 0, 1
	for _, policy := range []draft.Policy{draft.PolicyClassic, draft.PolicyCareful} {
		first := func(focus pack.Focus, bonus bool) int {
			p := handmade(1, 100)
			p.Teams[0].Focus, p.Races[0].Stages = focus, []pack.Terrain{pack.Mountain, pack.Cobbles}
			addRider(p, 1, 50).Ratings[pack.AttrMountain] = 83 // both have an aptitude of 69.8
			addRider(p, 1, 50).Ratings[pack.AttrCobbles] = 86
			setup := inOrder(p, 1)
			setup.Policy = policy
			if !bonus {
				setup.Rules = draft.AddEditionWithoutLeaderBonus(t)
			}
			d := start(t, setup)
			d.staffPick()
			return d.picks()[0].Rider
		}
		if first(pack.FocusClassics, true) != cobbler || first(pack.FocusGC, true) != climber {
			t.Errorf("%s: each team should take the leader of its focus", policy)
		}
		if first(pack.FocusClassics, false) != first(pack.FocusGC, false) {
			t.Errorf("%s: without the bonus, the focus should not decide", policy)
		}
	}
}

func TestSharesAreHalfCalendarAndHalfFocus(t *testing.T) {
	p := handmade(1, 100, 100)
	p.Teams[0].Focus, p.Races[0].Stages = pack.FocusTimeTrial, []pack.Terrain{pack.Flat, pack.Flat, pack.Flat, pack.Hilly}
	addRider(p, 1, 50)
	addRider(p, 1, 50)
	for policy, want := range map[draft.Policy][2][6]int{
		draft.PolicyClassic: {{375, 125, 0, 0, 0, 500}, {750, 250, 0, 0, 0, 0}},
		draft.PolicyCareful: {{375, 125, 100, 100, 100, 500}, {750, 250, 100, 100, 100, 100}},
	} {
		setup := inOrder(p, 1)
		setup.Policy = policy
		d := start(t, setup)
		if got := [2][6]int{draft.SharesOf(d.Match, 0), draft.SharesOf(d.Match, 1)}; got != want {
			t.Errorf("%s: shares = %v, want %v", policy, got, want)
		}
	}
}

func TestCarefulKeepsBudgetsAndCoversTerrains(t *testing.T) {
	packs := []*pack.Pack{tightPack(), generate.Default(), generate.World()}
	for seed := range uint64(4) {
		packs = append(packs, generate.Tight(seed, 1))
	}
	for _, p := range packs {
		for seed := range uint64(8) {
			setup := echelonbench.Setup(p, seed)
			setup.Mode = []draft.Mode{draft.ModeMono, draft.ModePro}[seed%2]
			setup.Order = []draft.Order{draft.OrderSnake, draft.OrderClassic}[seed/2%2]
			if seed >= 4 {
				echelonbench.Found(setup, pack.Elite)
			}
			got := must.Get(echelonbench.MeasureDrafts([]*draft.Setup{setup}))
			if 100*got.OverBudget > got.Teams || got.WorstRatio > 1.05 || got.Covered != got.TopTeams {
				t.Errorf("%s, %s, seed %d: %+v", setup.Mode, setup.Order, seed, got)
			}
		}
	}
}

func TestClassicKeepsItsTwoFlaws(t *testing.T) {
	setup := solo(tightPack(), 1)
	setup.Policy = draft.PolicyClassic
	if got := must.Get(echelonbench.MeasureDrafts([]*draft.Setup{setup})); 4*got.OverBudget < got.Teams || got.Covered == got.TopTeams {
		t.Errorf("%+v", got)
	}
}

func randomPack(t *rapid.T) *pack.Pack {
	budgets := rapid.SliceOfN(rapid.Int64Range(1, 3000), 1, 5).Draw(t, "budgets")
	p := handmade(rapid.IntRange(1, 12).Draw(t, "rounds"), make([]pack.Cents, len(budgets))...)
	for i, budget := range budgets {
		p.Teams[i].Budget, p.Teams[i].Focus = pack.Cents(budget)*pack.Euro, pack.Focus(rapid.IntRange(1, 6).Draw(t, "focus"))
	}
	p.SalaryCap = pack.Cents(rapid.IntRange(0, 1000).Draw(t, "cap")) * pack.Euro
	p.Races[0].Stages = p.Races[0].Stages[:rapid.IntRange(1, 6).Draw(t, "terrains")]
	for range rapid.IntRange(len(budgets), 70).Draw(t, "riders") {
		rider := addRider(p, pack.Cents(rapid.IntRange(0, 300).Draw(t, "salary")), uint8(rapid.IntRange(50, 56).Draw(t, "level")))
		rider.Ratings[rapid.IntRange(0, 7).Draw(t, "strong point")] = 70
	}
	return p
}

// plainChoice is the classic policy as its description reads, with no index.
func plainChoice(d *table, team int, made []draft.Pick) int {
	riders, left := d.plan.Pack.Riders, d.plan.DraftBudget(team)
	focus, focused := d.plan.Pack.Teams[team].Focus.Terrain()
	taken, leaders, specialists := make([]bool, len(riders)), []pack.Tenths{0, 0}, [6]int{}
	for _, pick := range made {
		taken[pick.Rider] = true
		if pick.Team == team {
			left -= riders[pick.Rider].Salary
			leaders = append(leaders, riders[pick.Rider].Ratings.Aptitude(focus))
			specialists[riders[pick.Rider].Ratings.BestTerrain()]++
		}
	}
	size := len(leaders) - 2
	places := d.plan.Rounds[team] - size
	var salaries []pack.Cents
	for i, rider := range riders {
		if !taken[i] {
			salaries = append(salaries, rider.Salary)
		}
	}
	slices.Sort(salaries)
	slices.Sort(leaders)
	limit := left
	for _, salary := range salaries[:places-1] {
		limit -= salary
	}
	if size > 0 {
		limit = min(limit, 3*left/pack.Cents(places))
	}
	best, bestScore := -1, pack.Tenths(0)
	for i, rider := range riders {
		for terrain, share := range draft.SharesOf(d.Match, team) {
			score := rider.Ratings.Aptitude(pack.Terrain(terrain))
			if focused && terrain == int(focus) && score > leaders[size] {
				score += draft.Bonus
			}
			if terrain == int(rider.Ratings.BestTerrain()) && 1000*specialists[terrain] < share*(size+1) {
				score += draft.Bonus
			}
			if !taken[i] && rider.Salary <= max(limit, salaries[0]) && share >= 100 && score > bestScore {
				best, bestScore = i, score
			}
		}
	}
	return best
}

func TestTheIndexChoosesAsAPlainSearchDoes(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		setup := inOrder(randomPack(r), 1)
		setup.Policy = draft.PolicyClassic
		d := start(t, setup)
		d.do("staff_finish")
		picks := d.picks()
		for i, pick := range picks {
			if want := plainChoice(d, pick.Team, picks[:i]); pick.Rider != want {
				r.Fatalf("pick %d is rider %d, want %d", i+1, pick.Rider, want)
			}
		}
	})
}

func TestCarefulNeverBreaksTheRule(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		setup := inOrder(randomPack(r), 0)
		_, picks, ranErr := draft.Run(setup)
		if _, err := draft.Check(setup, picks); ranErr != nil || err != nil {
			r.Fatal(ranErr, err)
		}
	})
}
