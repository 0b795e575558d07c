package lobby

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/online/launch"
)

func player(number int) account.User { return account.User{ID: account.ID(fmt.Sprint(number))} }

type forAPrize struct{ launch.Layout }

func (forAPrize) Staked() bool { return true }

func seated(t *testing.T, options launch.Options, people int) *Lobby {
	t.Helper()
	l := &Lobby{Settings: Settings{TakesObservers: true}}
	must.Succeed(t, l.configure(options))
	for number := range people {
		must.Succeed(t, l.join(player(number)))
	}
	return l
}

func TestWhichLobbiesCanBeRated(t *testing.T) {
	for name, c := range map[string]struct {
		options launch.Options
		people  int
		change  func(*Lobby)
		want    string
	}{
		"a duel":                 {launch.Layout{Sides: 2, Teams: 2}, 2, nil, "1v1"},
		"equal teams, with gaps": {launch.Layout{Sides: 8, Teams: 2}, 6, nil, "3v3"},
		"alone":                  {launch.Layout{Sides: 2, Teams: 2}, 1, nil, ""},
		"unequal teams":          {launch.Layout{Sides: 4, Teams: 2}, 3, nil, ""},
		"three teams":            {launch.Layout{Sides: 6, Teams: 3}, 6, nil, ""},
		"shared sides":           {launch.Layout{Sides: 2, Teams: 2, Shared: true}, 4, nil, ""},
		"a prize":                {forAPrize{launch.Layout{Sides: 2}}, 2, nil, ""},
		"bots":                   {launch.Layout{Sides: 4, Teams: 2}, 2, func(l *Lobby) { l.fillWithBots("easy") }, ""},
		"a guest":                {launch.Layout{Sides: 2, Teams: 2}, 2, func(l *Lobby) { l.Members[1].Guest = true }, ""},
		"a bot account":          {launch.Layout{Sides: 2, Teams: 2}, 2, func(l *Lobby) { l.Members[1].Bot = true }, ""},
	} {
		l := seated(t, c.options, c.people)
		if c.change != nil {
			c.change(l)
		}
		if got := string(l.view("").Ratable); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAChangeOfSettingsWithdrawsEveryAgreementToPlayForPoints(t *testing.T) {
	for name, change := range map[string]func(*Lobby) error{
		"options":     func(l *Lobby) error { return l.configure(launch.Layout{Sides: 4, Teams: 2}) },
		"a team":      func(l *Lobby) error { return l.changeSide(2, SideChange{Team: new(1)}) },
		"a move":      func(l *Lobby) error { return l.move(&l.Members[1], 3) },
		"a newcomer":  func(l *Lobby) error { return l.join(player(2)) },
		"an observer": func(l *Lobby) error { return l.joinObservers(player(2)) },
		"a removal":   func(l *Lobby) error { return l.remove("1") },
	} {
		l := seated(t, launch.Layout{Sides: 4, Teams: 2}, 2)
		for i := range l.Members {
			if l.rated() {
				t.Fatal("rated before everyone agreed")
			}
			must.Succeed(t, l.changeSeat(&l.Members[i], SeatChange{WantsRated: new(true)}))
		}
		if !l.rated() {
			t.Fatal("not rated though everyone agreed")
		}
		must.Succeed(t, change(l))
		if l.host().WantsRated {
			t.Errorf("%s: the agreement still stands", name)
		}
	}
}

func TestFewerSidesPutOutBotsButNeverPeople(t *testing.T) {
	l := seated(t, launch.Layout{Sides: 8, Teams: 2}, 3)
	must.Succeed(t, l.changeSeat(l.host(), SeatChange{Side: new(7), Race: new("elves")}))
	l.fillWithBots("easy")
	must.Succeed(t, l.configure(launch.Layout{Sides: 3}))
	if host := l.host(); host.ID != "0" || l.Sides[host.Side] != (Side{Race: "elves"}) {
		t.Errorf("the host is %+v in %+v", host, l.Sides)
	}
	if err := l.configure(launch.Layout{Sides: 2}); !errors.Is(err, ErrCrowded) {
		t.Errorf("three people on two sides: %v", err)
	}
}

func TestEmptySidesAreLeftOutOfTheMatch(t *testing.T) {
	l := seated(t, launch.Layout{Sides: 8, Teams: 2, Shared: true}, 3)
	must.Succeed(t, l.move(&l.Members[2], 0))
	must.Succeed(t, l.changeSide(5, SideChange{Bot: new("hard")}))
	sides := l.plan().Sides
	if len(sides) != 3 || !slices.Equal(sides[0].Players, []account.ID{"0", "2"}) || sides[2].Bot != "hard" || sides[2].Team != 1 {
		t.Errorf("got %+v", sides)
	}
}

func TestAnObserverIsAcceptedByGettingReadyAgainAndHasNoOtherSay(t *testing.T) {
	l := seated(t, launch.Layout{Sides: 3}, 3)
	l.FreeText = true
	agree := func() {
		for _, id := range []account.ID{"1", "2"} {
			must.Succeed(t, l.changeSeat(l.Members.Find(id), SeatChange{Ready: new(true), WantsRated: new(true)}))
		}
	}
	agree()
	must.Succeed(t, l.move(l.host(), Observing))
	if !errors.Is(l.obstacle(), ErrNotReady) {
		t.Fatalf("after the host left their seat: %v", l.obstacle())
	}
	if plan := l.plan(); plan.Host != "1" || !slices.Equal(plan.People(), []account.ID{"1", "2"}) {
		t.Errorf("got %+v", plan)
	}
	agree()
	must.Succeed(t, l.joinObservers(player(3)))
	if !errors.Is(l.obstacle(), ErrNotReady) || l.rated() {
		t.Fatalf("after an observer came: %v", l.obstacle())
	}
	agree()
	l.Members.Find("3").Away = true
	if l.obstacle() != nil || !l.rated() {
		t.Errorf("with every player agreed: %v", l.obstacle())
	}
	if err := l.changeSeat(l.host(), SeatChange{Race: new("elves")}); !errors.Is(err, ErrObserving) {
		t.Errorf("an observer's race: %v", err)
	}
	if err := l.configure(forAPrize{launch.Layout{Sides: 3}}); !errors.Is(err, ErrStakeObserved) {
		t.Errorf("a prize: %v", err)
	}
	l.leave("1")
	l.leave("2")
	l.fillWithBots("easy")
	if !errors.Is(l.obstacle(), ErrNoPlayer) {
		t.Errorf("with bots alone: %v", l.obstacle())
	}
}

func drawChange(t *rapid.T, l *Lobby) error {
	side := rapid.IntRange(-1, 8).Draw(t, "side")
	someone := player(rapid.IntRange(0, 30).Draw(t, "player"))
	switch member, action := l.Members.Find(someone.ID), rapid.IntRange(0, 7).Draw(t, "action"); {
	case action == 0:
		return l.configure(launch.Layout{Sides: side, Teams: rapid.IntRange(0, 4).Draw(t, "teams"), Shared: rapid.Bool().Draw(t, "shared")})
	case action == 1:
		return l.changeSide(side, SideChange{Bot: new(rapid.SampledFrom([]string{"", "easy"}).Draw(t, "bot"))})
	case action == 2:
		return l.changeSide(side, SideChange{Team: new(rapid.IntRange(-1, 4).Draw(t, "team"))})
	case member == nil && action == 3:
		return l.joinObservers(someone)
	case member == nil:
		return l.join(someone)
	case action == 3:
		return l.remove(someone.ID)
	case action == 4:
		return l.Members.promote(someone.ID)
	default:
		return l.move(member, side)
	}
}

func TestHandingOverKeepsTheOthersInTheirOrderOfArrival(t *testing.T) {
	l := seated(t, launch.Layout{Sides: 4}, 4)
	must.Succeed(t, l.Members.promote("3"))
	l.leave("3")
	if ids := l.Members.IDs(); !slices.Equal(ids, []account.ID{"0", "1", "2"}) {
		t.Errorf("the members are %v", ids)
	}
}

func TestSeatsStayValidWhateverIsDone(t *testing.T) {
	start := seated(t, launch.Layout{Sides: 4, Teams: 2, Shared: true}, 6)
	rapid.Check(t, func(t *rapid.T) {
		l := *start
		for range 60 {
			next := l
			next.Sides, next.Members, next.Removed = slices.Clone(l.Sides), slices.Clone(l.Members), slices.Clone(l.Removed)
			if drawChange(t, &next) == nil {
				l = next
			}
			people := 0
			for index, side := range l.Sides {
				here := len(l.players(index))
				people += here
				if here > MaxPartners || here > 1 && !l.Options.Seating().Shared || here > 0 && side.Bot != "" ||
					l.Options.Seating().Teams > 0 && side.Team >= l.Options.Seating().Teams || l.Options.Seating().Teams == 0 && side.Team != index {
					t.Fatalf("side %d of %+v", index, l)
				}
			}
			if observers := len(l.observers()); people+observers != len(l.Members) || people > MaxMembers || observers > MaxObservers {
				t.Fatalf("%d people seated in %+v", people, l)
			}
		}
	})
}
