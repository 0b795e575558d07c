package circuit_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
)

// emptyMarket stands at the first open round of the second year, where every contract of the two people has ended.
func emptyMarket() (c *circuit.Circuit, own, friend circuit.Team) {
	career, own, friend := drafted(1, pack.Elite)
	c = circuit.New(career)
	goTo(c, 2, circuit.Market, 1, own, friend)
	return c, own, friend
}

func cheapest(c *circuit.Circuit, team circuit.Team) []circuit.Card {
	cards, _ := c.Search(team, circuit.Query{Available: true, Sort: "level", Reverse: true})
	return cards
}

func newsOf(c *circuit.Circuit, team circuit.Team, kind string) []circuit.News {
	return slices.DeleteFunc(c.Inbox(team).News, func(news circuit.News) bool { return news.Kind != kind })
}

func TestARiderTakesTheOfferThatPleasesHimMost(t *testing.T) {
	c, own, friend := emptyMarket()
	rider := cheapest(c, own)[0]
	star, _ := c.Search(own, circuit.Query{Available: true, Limit: 1})
	theirs, _ := c.Profile(friend, rider.ID)
	must.Succeed(t, c.MakeOffer(own, circuit.Offer{Rider: rider.ID, Salary: 2 * rider.Asking, Years: 2, Role: circuit.Helper}))
	must.Succeed(t, c.MakeOffer(friend, circuit.Offer{Rider: rider.ID, Salary: 3 * theirs.Asking, Years: 2, Role: circuit.Helper}))
	must.Succeed(t, c.MakeOffer(own, circuit.Offer{Rider: star[0].ID, Salary: star[0].Asking - 1, Years: 2, Role: circuit.Helper}))
	step(c, own, friend)

	signed, _ := c.Profile(own, rider.ID)
	if want := (circuit.Contract{Team: friend, Salary: 3 * theirs.Asking, Until: 2029, Role: circuit.Helper}); signed.Next == nil || *signed.Next != want {
		t.Errorf("he signed %+v", signed.Next)
	}
	lost := newsOf(c, own, "outbid")
	if !slices.ContainsFunc(lost, func(news circuit.News) bool { return news.Rider.ID == rider.ID && news.Team == friend }) {
		t.Errorf("the loser is told %+v", lost)
	}
	if office := c.Office(own); office.Budget.Riders != 0 || len(office.Offers) != 0 || len(lost)+len(newsOf(c, own, "declined")) != 2 {
		t.Errorf("an offer under the demand was taken, or not answered: %+v", office.Budget)
	}
}

func TestOffersAreRefusedForTheirCause(t *testing.T) {
	c, own, _ := emptyMarket()
	cards, budget := cheapest(c, own), c.Office(own).Budget
	offer := func(rider int, salary pack.Cents, years int, role circuit.Role) error {
		return c.MakeOffer(own, circuit.Offer{Rider: cards[rider].ID, Salary: salary, Years: years, Role: role})
	}
	least, taken := budget.LeastSalary, c.Transfers()[0].Rider.ID
	for i, test := range []struct{ got, want error }{
		{offer(0, least-1, 1, circuit.Helper), circuit.ErrSalaryTooLow},
		{offer(0, least, 4, circuit.Helper), circuit.ErrBadChoice},
		{offer(0, least, 1, "captain"), circuit.ErrBadChoice},
		{offer(0, math.MaxInt64, 1, circuit.Helper), circuit.ErrOverWageLimit},
		{offer(0, budget.Most()+1, 1, circuit.Helper), circuit.ErrOverWageLimit},
		{offer(0, budget.Most(), 1, circuit.Leader), nil},
		{offer(1, least+1, 1, circuit.Leader), circuit.ErrOverWageLimit},
		{offer(1, least, 1, circuit.Leader), nil},
		{offer(2, least, 1, circuit.Leader), circuit.ErrRoleFull},
		{offer(0, least, 1, circuit.Leader), nil},
		{c.MakeOffer(own, circuit.Offer{Rider: taken, Salary: least, Years: 1, Role: circuit.Helper}), circuit.ErrNotOnMarket},
		{c.MakeOffer(own, circuit.Offer{Rider: -1}), circuit.ErrNoSuchRider},
		{c.Release(own, taken), circuit.ErrNotUnderContract},
		{c.Hire(own, 1, 1), circuit.ErrWrongPhase},
	} {
		if !errors.Is(test.got, test.want) {
			t.Errorf("case %d: %v, want %v", i, test.got, test.want)
		}
	}
	for rider := 2; rider < budget.Max; rider++ {
		must.Succeed(t, offer(rider, least, 1, circuit.Helper))
	}
	if err := offer(budget.Max, least, 1, circuit.Helper); !errors.Is(err, circuit.ErrSquadFull) {
		t.Errorf("one offer too many: %v", err)
	}
}

func TestAManagerWhoDoesNothingIsWarnedAndGetsTheLeastSquad(t *testing.T) {
	c, own, friend := emptyMarket()
	least := c.Office(own).Budget.Min
	if tasks := c.Inbox(own).Tasks; !slices.Contains(tasks, circuit.Task{Kind: "squadShort", Part: circuit.PartSignings, Count: least}) {
		t.Errorf("the inbox has %v", tasks)
	}
	goTo(c, 3, circuit.Objectives, 0, own)
	if squads := c.World().Squads; len(squads[own]) != least || len(squads[friend]) <= c.Office(friend).Budget.Min {
		t.Errorf("the idle manager has %d riders, and the absent one %d", len(squads[own]), len(squads[friend]))
	}
}

func TestLeavingEverythingToTheStaffIsWhatAComputerTeamDoes(t *testing.T) {
	career, own, _ := drafted(3, pack.Pro)
	absent, delegating := circuit.New(career), circuit.New(career)
	for _, part := range circuit.Parts {
		must.Succeed(t, delegating.Delegate(own, part, true))
	}
	if tasks := delegating.Inbox(own).Tasks; len(tasks) > 0 {
		t.Errorf("tasks remain: %v", tasks)
	}
	if !reflect.DeepEqual(goTo(absent, 5, circuit.Objectives, 0), goTo(delegating, 5, circuit.Objectives, 0, own)) {
		t.Error("the yearbooks differ")
	}
}

func TestAReleaseCostsHalfOfWhatIsLeft(t *testing.T) {
	career, own, _ := drafted(1, pack.Elite)
	c := circuit.New(career)
	goTo(c, 1, circuit.Market, 0, own)
	rider, before := c.Squad(own, own)[0], c.Office(own).Budget
	must.Succeed(t, c.Release(own, rider.ID))
	if after := c.Office(own).Budget; rider.Buyout != rider.Contract.Salary/2 || after.Limit != before.Limit-rider.Buyout || after.Committed != before.Committed-rider.Contract.Salary {
		t.Errorf("for %d, the budget went from %+v to %+v", rider.Buyout, before, after)
	}
	goTo(c, 2, circuit.Objectives, 0, own)
	if paid := c.Office(own).Accounts.Buyouts; paid != rider.Buyout {
		t.Errorf("the next accounts pay %d", paid)
	}
}

func TestASearchIgnoresCaseAndAccents(t *testing.T) {
	career, own, _ := drafted(1, pack.Elite)
	career.Pack.Riders[5].Name = "Ábel Søren Müßłer"
	c := circuit.New(career)
	found, total := c.Search(own, circuit.Query{Text: " soren MUSSLER"})
	if first, _ := c.Search(own, circuit.Query{Sort: "name"}); total != 1 || found[0].ID != 5 || !slices.ContainsFunc(first[:3], func(card circuit.Card) bool { return card.ID == 5 }) {
		t.Errorf("found %v, and the first name is %s", found, first[0].Name)
	}
}

func TestTheStaffScoutsFirstThoseWhoHaveAnOffer(t *testing.T) {
	career, own, _ := drafted(1, pack.Elite)
	c := circuit.New(career)
	must.Succeed(t, c.Hire(own, 1, 0))
	goTo(c, 1, circuit.Market, 1, own)
	must.Succeed(t, c.Release(own, c.Squad(own, own)[0].ID))
	rider := cheapest(c, own)[0].ID
	must.Succeed(t, c.MakeOffer(own, circuit.Offer{Rider: rider, Salary: c.Office(own).Budget.LeastSalary, Years: 1, Role: circuit.Helper}))
	must.Succeed(t, c.AskStaff(own, circuit.PartScouting))
	if profile, _ := c.Profile(own, rider); !profile.Scouted {
		t.Error("the reports went to others")
	}
}
