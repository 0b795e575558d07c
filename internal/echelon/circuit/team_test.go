package circuit_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

func TestTheSponsorKeepsItsWordAndDivisionsSwapTeams(t *testing.T) {
	career, _, _ := drafted(1, pack.Elite)
	c := circuit.New(career)
	step(c)
	var before []circuit.Office
	for team := range career.Teams {
		before = append(before, c.Office(circuit.Team(team)))
	}
	step(c)
	for team, was := range before {
		now, rank, want := c.Office(circuit.Team(team)), was.Goals[0].Reached, was.Division
		if rank <= was.Up {
			want--
		} else if rank > 4-was.Down {
			want++
		}
		promised := was.Objectives[1].IfMissed
		if rank <= was.Objectives[1].Rank {
			promised = was.Objectives[1].IfMet
		}
		for _, goal := range was.Goals[1:] {
			if goal.Reached >= goal.Target {
				promised += goal.Bonus
			}
		}
		if now.NextDivision != want || want == was.Division && now.Budget.Sponsor != promised || want > was.Division && now.Budget.Riders > 0 {
			t.Errorf("team %d, %v and ranked %d, goes to %v with %+v, and was promised %d", team, was.Division, rank, now.NextDivision, now.Budget, promised)
		}
	}
	if honours := must.Get(c.History(nil)).Honours()[0]; len(honours.Promoted) != 2 || len(honours.Relegated) != 2 {
		t.Errorf("honours %+v", honours)
	}
}

func TestDebtBringsTwoWarningsThenARescue(t *testing.T) {
	career, own, _ := drafted(1, pack.Elite)
	c := circuit.New(career)
	c.SetCash(own, -5*c.Office(own).Accounts.Sponsor)
	goTo(c, 2, circuit.Objectives, 0)
	if office := c.Office(own); office.Warnings != 1 || office.Accounts.Interest == 0 || c.Hire(own, 1, 0) != nil {
		t.Errorf("after one year: %+v", office)
	}
	goTo(c, 3, circuit.Objectives, 0, own)
	if office := c.Office(own); office.Warnings != 2 || office.Scouts != 0 || !errors.Is(c.Hire(own, 1, 0), circuit.ErrInDebt) {
		t.Errorf("after two years: %+v", office)
	}
	goTo(c, 4, circuit.Objectives, 0)
	if office := c.Office(own); office.Warnings != 0 || office.Accounts.Opening != 0 || len(newsOf(c, own, "debtWarning")) != 2 || len(newsOf(c, own, "rescued")) != 1 {
		t.Errorf("after three years: %+v", office)
	}
}

func TestStaffThatDebtForbidsTakesNothingFromTheWageLimit(t *testing.T) {
	limit := func(scouts int) pack.Cents {
		career, own, _ := drafted(1, pack.Elite)
		c := circuit.New(career)
		c.SetCash(own, -5*c.Office(own).Accounts.Sponsor)
		goTo(c, 2, circuit.Objectives, 0)
		must.Succeed(t, c.Hire(own, scouts, 0))
		goTo(c, 2, circuit.Market, 0, own)
		return c.Office(own).Budget.Limit
	}
	if with, without := limit(1), limit(0); with != without {
		t.Errorf("the limit is %d after a year with a scout, and %d without", with, without)
	}
}

func TestScoutsNarrowRangesForTheirTeamAlone(t *testing.T) {
	career, own, friend := drafted(1, pack.Elite)
	c := circuit.New(career)
	must.Succeed(t, c.Hire(own, 1, 0))
	juniors, _ := c.Search(own, circuit.Query{MaxAge: 18})
	width := func(viewer circuit.Team) int {
		profile, _ := c.Profile(viewer, juniors[0].ID)
		return profile.Potential.High - profile.Potential.Low
	}
	for _, junior := range juniors[:circuit.ReportsPerScout] {
		must.Succeed(t, c.Scout(own, junior.ID))
	}
	if 2*width(own) > width(friend) {
		t.Errorf("the potential is %d wide, and %d unscouted", width(own), width(friend))
	}
	for _, test := range []struct{ got, want error }{
		{c.Scout(own, juniors[0].ID), circuit.ErrScouted},
		{c.Scout(own, juniors[circuit.ReportsPerScout].ID), circuit.ErrNoReports},
		{c.Hire(own, 0, 0), circuit.ErrScoutsBusy},
	} {
		if !errors.Is(test.got, test.want) {
			t.Errorf("%v, want %v", test.got, test.want)
		}
	}
}

func TestATeamPlansUntilItsOwnFirstRace(t *testing.T) {
	career, own, _ := drafted(1, pack.Continental)
	c := circuit.New(career)
	c.Season().RunRace()
	form := func() pack.Tenths {
		day := c.Season().Day()
		return day.Setup.Riders[slices.IndexFunc(day.Riders, func(rider season.Rider) bool { return c.Season().TeamOf(rider) == own })].Form
	}
	plain, supplier := form(), c.Office(own).Suppliers[3]
	must.Succeed(t, c.ChooseEquipment(own, 3))
	if gain := form() - plain; gain <= 0 || gain != supplier.Edge[pack.Hilly] || c.Office(own).Accounts.Equipment != supplier.Pays {
		t.Errorf("%+v adds %d to form", supplier, gain)
	}
	c.Season().Begin()
	if late, elite := c.ChooseEquipment(own, 0), c.ChooseObjective(0, circuit.Bold); !errors.Is(late, circuit.ErrWrongPhase) || !errors.Is(elite, circuit.ErrWrongPhase) {
		t.Errorf("once they race: %v and %v", late, elite)
	}
}

func TestTheYoungGrowTheOldFadeAndCoachesHelp(t *testing.T) {
	career, own, _ := drafted(1, pack.Elite)
	gains := func(coaches int) (byAge [3]int, squad int) {
		c := circuit.New(career)
		must.Succeed(t, c.Hire(own, 0, coaches))
		goTo(c, 2, circuit.Objectives, 0, own)
		for i, after := range c.World().Pack.Riders {
			if id := int(c.IDOf(season.Rider(i))); id < len(career.Pack.Riders) {
				before := career.Pack.Riders[id]
				gain := int(after.Ratings.Aptitude(pack.Hilly) - before.Ratings.Aptitude(pack.Hilly))
				byAge[min(max(before.Age(career.Pack.FirstDay())-18, 0)/7, 2)] += gain
				if after.Team == career.Teams[own].ID {
					squad += gain
				}
			}
		}
		return byAge, squad
	}
	byAge, alone := gains(0)
	if _, coached := gains(circuit.MaxStaff); byAge[0] <= 0 || byAge[2] >= 0 || coached <= alone {
		t.Errorf("gains by age %v; the squad gains %d alone and %d coached", byAge, alone, coached)
	}
}

func TestTheStaffKeepsTheTrainingChosenThatWinter(t *testing.T) {
	career, own, friend := drafted(1, pack.Elite)
	c := circuit.New(career)
	goTo(c, 1, circuit.Winter, 0)
	must.Succeed(t, c.AskStaff(own, circuit.PartStaff))
	advised, chosen := c.Office(own).Training, circuit.Training("medium_mountain")
	must.Succeed(t, c.Delegate(friend, circuit.PartStaff, true))
	must.Succeed(t, errors.Join(c.Train(own, chosen), c.Train(friend, chosen)))
	goTo(c, 2, circuit.Objectives, 0, friend)
	if absent, delegating := c.Office(own).Training, c.Office(friend).Training; absent != chosen || delegating != chosen {
		t.Errorf("an absent manager's riders trained for %s, and those of one who delegates for %s", absent, delegating)
	}
	goTo(c, 3, circuit.Objectives, 0)
	if training := c.Office(own).Training; training != advised || advised == chosen {
		t.Errorf("a winter later the staff chose %s, and advises %s", training, advised)
	}
}
