package draft_test

import (
	"slices"
	"testing"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
)

func TestLaunchingPlaysNoPick(t *testing.T) {
	eachShippedPack(t, func(t *testing.T, p *pack.Pack) {
		d := start(t, solo(p, 1))
		d.Step()
		if view := d.view(0); len(view.Picks) != 0 || view.Upcoming[0].Number != 1 || view.Total != len(p.Riders) {
			t.Errorf("view = %+v", view)
		}
	})
}

func TestPaceDoesNotMatter(t *testing.T) {
	eachShippedPack(t, func(t *testing.T, p *pack.Pack) {
		play := func(pace string) []draft.Pick {
			d := start(t, solo(p, 3))
			for mine := 0; d.Outcome() == nil; {
				_, _, ours := d.awaited()
				switch {
				case mine == 3 && pace == "staff_finish":
					d.do(pace)
				case !ours && pace == "next":
					d.do(pace)
				case !ours:
					d.do("advance")
				case mine < 3: // riders that the computer would not take
					for rider := 0; d.pick(0, rider) != nil; {
						rider++
					}
					mine++
				default:
					d.staffPick()
				}
			}
			return d.picks()
		}
		want := play("next")
		for _, pace := range []string{"advance", "staff_finish"} {
			if !slices.Equal(play(pace), want) {
				t.Errorf("%s gives another draft than going pick by pick", pace)
			}
		}
	})
}

func TestStaffFinishingEqualsTheComputersDraft(t *testing.T) {
	eachShippedPack(t, func(t *testing.T, p *pack.Pack) {
		for _, policy := range []draft.Policy{draft.PolicyCareful, draft.PolicyClassic} {
			setup := solo(p, 2)
			setup.Policy = policy
			d := start(t, setup)
			if _, _, ours := d.awaited(); !ours {
				d.do("advance")
			}
			d.do("staff_finish")
			setup.Sides = nil
			samePick := func(a, b draft.Pick) bool { return a.Team == b.Team && a.Rider == b.Rider }
			if _, want, _ := draft.Run(setup); !slices.EqualFunc(d.picks(), want, samePick) || d.Outcome() == nil {
				t.Errorf("%s: the staff drafts otherwise than the computer", policy)
			}
		}
	})
}

// market has riders 0 to 11 at these salaries, the dearer the better.
func market(rounds int, budgets ...pack.Cents) *pack.Pack {
	p := handmade(rounds, budgets...)
	for i, salary := range []pack.Cents{10, 20, 30, 40, 50, 60, 70, 100, 300, 400, 740, 5000} {
		addRider(p, salary, uint8(50+i))
	}
	return p
}

func TestCeiling(t *testing.T) {
	for name, test := range map[string]struct {
		rounds, first int
		cap, want     pack.Cents
	}{
		"three places' money":   {rounds: 7, first: 0, want: 395},           // 3 × 790 ÷ 6
		"left less the reserve": {rounds: 4, first: 9, want: 370},           // 400 − 10 − 20
		"the lowest salary":     {rounds: 4, first: 11, want: 10},           // over budget already
		"a salary cap":          {rounds: 2, first: 0, cap: 110, want: 100}, // 110 − 10
	} {
		p := market(test.rounds, 1000)
		p.SalaryCap = test.cap * pack.Euro
		d := start(t, inOrder(p, 1))
		if d.view(0).Own.Ceiling != nil || d.pick(0, test.first) != nil {
			t.Fatalf("%s: a first pick must be free", name)
		}
		if got := *d.view(0).Own.Ceiling; got != test.want*pack.Euro {
			t.Errorf("%s: ceiling = %s, want %d", name, got, test.want)
		}
		above := slices.IndexFunc(p.Riders, func(r pack.Rider) bool { return r.Salary > test.want*pack.Euro && r.ID != p.Riders[test.first].ID })
		wantRefusal(t, d.pick(0, above), "overBudget")
		if under := slices.IndexFunc(p.Riders, func(r pack.Rider) bool { return r.Salary == test.want*pack.Euro }); under >= 0 && d.pick(0, under) != nil {
			t.Errorf("%s: a salary equal to the ceiling is refused", name)
		}
	}
}

func TestTheStaffKeepsTheReserveOnAFirstPick(t *testing.T) {
	for rounds, want := range map[int]int{4: 10, 5: 9} { // 800 − 60 pays rider 10; 800 − 100 does not
		setup := inOrder(market(rounds, 1000), 1)
		setup.Policy = draft.PolicyClassic
		d := start(t, setup)
		d.staffPick()
		if d.picks()[0].Rider != want {
			t.Errorf("with %d rounds the staff takes rider %d, want %d", rounds, d.picks()[0].Rider, want)
		}
	}
}

func TestRefusedOrdersChangeNothing(t *testing.T) {
	setup := inOrder(market(2, 1000, 1000), 1)
	setup.Order = draft.OrderClassic
	d := start(t, setup)
	refused := func(want game.Refusal, order string) {
		t.Helper()
		before := d.Hash()
		wantRefusal(t, d.try(0, "%s", order), want)
		if d.Hash() != before {
			t.Errorf("%s changed the draft", order)
		}
	}
	for _, verb := range []string{"next", "advance", "finish"} {
		refused("ourTurnPending", `{"do":"`+verb+`"}`)
	}
	refused("riderUnknown", `{"do":"pick","number":1,"rider":12}`)
	refused("riderUnknown", `{"do":"queue","riders":[1,12]}`)
	refused("notOurTurn", `{"do":"pick","number":3,"rider":0}`)
	for _, malformed := range []string{
		``, `[]`, `{"do":"expire","number":1}`, `{"do":"pick","number":1}`, `{"do":"pick","rider":1}`, `{"do":"next"}}`,
		`{"do":"pick","number":1,"rider":-1}`, `{"do":"queue","riders":[1,1]}`, `{"do":"next","order":"classic"}`,
	} {
		refused(game.Malformed, malformed)
	}
	wantRefusal(t, d.try(1, `{"do":"next"}`), game.Malformed)
	_ = d.pick(0, 0)
	refused("notOurTurn", `{"do":"pick","number":2,"rider":1}`)
	refused("notOurTurn", `{"do":"staff_pick","number":2}`)
	refused("ourTurnPending", `{"do":"finish"}`)
	d.do("next")
	refused("riderTaken", `{"do":"pick","number":3,"rider":0}`)
	d.staffPick()
	_, err := draft.Check(setup, d.picks())
	wantRefusal(t, err, "draftNotFinished")
	d.do("finish")
	refused(game.MatchOver, `{"do":"next"}`)
}

func TestAClickThatLosesToTheClockAtTheTurnOfTheSnake(t *testing.T) {
	d := start(t, inOrder(market(3, 1000, 1000), 2))
	d.staffPick()
	expiry := d.Match.(game.Turns).Expire()
	must.Succeed(t, d.apply(1, expiry))
	if side, number, _ := d.awaited(); side != 1 || number != 3 {
		t.Fatalf("side %d has pick %d, want side 1 again", side, number)
	}
	wantRefusal(t, d.try(1, `{"do":"pick","number":2,"rider":0}`), "pickPassed")
	wantRefusal(t, d.apply(1, expiry), "pickPassed")
}

func TestTheClockTakesTheFirstAllowedRiderOfTheQueue(t *testing.T) {
	d := start(t, inOrder(market(3, 1000, 1000), 2))
	_ = d.try(1, `{"do":"queue","riders":[5,2,11,0]}`)
	if queue := d.view(0).Own.Queue; len(queue) != 0 || d.view(game.Everyone).Own != nil {
		t.Errorf("another side sees the queue %v", queue)
	}
	_ = d.pick(0, 5)
	for range 2 {
		_ = d.apply(1, d.Match.(game.Turns).Expire())
	}
	if got := d.picks()[1:]; !slices.Equal(got, []draft.Pick{{Team: 1, Rider: 2, By: "clock"}, {Team: 1, Rider: 0, By: "clock"}}) {
		t.Errorf("picks = %v, want riders 2 and 0, as 5 is taken and 11 too dear", got)
	}
}

func TestOnlyTheFirstSideMayHurryAndOnlyIfAllowed(t *testing.T) {
	setup := inOrder(market(3, 1000, 1000), 2)
	wantRefusal(t, start(t, setup).try(0, `{"do":"hurry","number":1}`), "notOurTurn")
	setup.Hurry = true
	d := start(t, setup)
	wantRefusal(t, d.try(1, `{"do":"hurry","number":1}`), "notOurTurn")
	d.staffPick()
	if err := d.try(0, `{"do":"hurry","number":2}`); err != nil || d.picks()[1].By != "staff" {
		t.Errorf("%v, picks %v", err, d.picks())
	}
	wantRefusal(t, d.try(0, `{"do":"hurry","number":2}`), "pickPassed")
}

func TestAnySideMayHurryOnceTheFirstHasGone(t *testing.T) {
	setup := inOrder(market(3, 1000, 1000), 2)
	setup.Hurry = true
	d := start(t, setup)
	d.give(0, `{"do":"staff_finish"}`)
	if err := d.try(1, `{"do":"hurry","number":2}`); err != nil || d.picks()[1].By != "staff" {
		t.Errorf("%v, picks %v", err, d.picks())
	}
}

func TestAnySideMayHurryOneWhoseTurnExpiredUntilItPlaysAgain(t *testing.T) {
	setup := inOrder(market(9, 1000, 1000), 2)
	setup.Hurry, setup.Order = true, draft.OrderClassic
	d := start(t, setup)
	if err := d.apply(0, d.Match.(game.Turns).Expire()); err != nil || len(d.picks()) > 0 {
		t.Fatalf("%v, picks %v", err, d.picks())
	}
	if _, _, clocked := d.awaited(); clocked {
		t.Error("the clock runs again for an absent side")
	}
	d.give(1, `{"do":"hurry","number":1}`)
	d.staffPick()
	if own := d.Watch(1).Full().(draft.View).Own; !own.MayHurry {
		t.Error("the side's next turn has to expire too")
	}
	d.give(0, `{"do":"queue","riders":[8]}`)
	wantRefusal(t, d.try(1, `{"do":"hurry","number":3}`), "notOurTurn")
}

func TestTwentyPeopleFinishADraft(t *testing.T) {
	eachShippedPack(t, func(t *testing.T, p *pack.Pack) {
		setup := echelonbench.Setup(p, 5)
		setup.Live = true
		for person := range draft.MaxSides {
			if setup.Room(pack.Elite) > 0 {
				setup.Sides = append(setup.Sides, echelonbench.Found(setup, pack.Elite).ID())
			} else {
				setup.Sides = append(setup.Sides, p.Teams[person].ID)
			}
		}
		d := start(t, setup)
		_ = d.apply(19, draft.Rules{}.Forfeit())
		for d.Outcome() == nil {
			side, number, _ := d.awaited()
			if side == 19 {
				t.Fatal("the draft waits for a side that has gone")
			}
			if d.pick(side, number*7%len(p.Riders)) != nil {
				d.staffPick()
			}
		}
		if _, err := draft.Check(setup, d.picks()); err != nil {
			t.Error(err)
		}
	})
}
