package echelonweb_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func shortCareer(t *testing.T, s *servertest.Server, people int) []manager {
	t.Helper()
	clients := make([]*servertest.Client, people)
	for i := range clients {
		clients[i] = s.Guest(t)
	}
	return managersOf(t, s.ShortCareer(t, clients[0], clients[1:]...), clients...)
}

func (m manager) at(path string) string { return servertest.DraftPath(m.id) + path }

func (m manager) desk() seasons.Desk {
	m.t.Helper()
	return servertest.Ask[seasons.Desk](m.t, m.Client, "GET", m.at("/office"), nil)
}

// decide acts in the present step of the year.
func (m manager) decide(method, action string, body object) seasons.Desk {
	m.t.Helper()
	body["now"] = m.desk().Office.Now
	return servertest.Ask[seasons.Desk](m.t, m.Client, method, m.at("/office"+action), body)
}

func (m manager) winter(pace seasons.WinterPace) seasons.Desk {
	m.t.Helper()
	return m.decide("POST", "/pace", object{"pace": pace})
}

// openMarket brings a new career to the first round in which any team can make offers.
func openMarket(managers []manager) {
	for _, m := range managers {
		m.pace(m.view().Next, seasons.ToTheEnd)
	}
	for range 2 {
		for _, m := range managers {
			m.winter(seasons.OneStep)
		}
	}
}

// readings are all that a person can ask about a career's riders, teams and money.
func (m manager) readings(rider circuit.RiderID) map[string]string {
	replies := map[string]string{}
	for _, path := range []string{
		"/office", "/season", "/career", "/transfers", "/annals", "/teams/0", "/teams/1", fmt.Sprint("/riders/", rider),
		"/riders?available=true&sort=asking", "/riders?sort=potential",
	} {
		body := m.OK(m.t, "GET", m.at(path), nil).Body
		if _, after, hasRevision := strings.Cut(body, `"revision":`); hasRevision {
			body = strings.TrimLeft(after, "0123456789")
		}
		replies[path] = body
	}
	return replies
}

func TestOffersAreSealedAndTheBetterOneWins(t *testing.T) {
	managers := shortCareer(t, servertest.Start(t), 2)
	ada, bob := managers[0], managers[1]
	openMarket(managers)
	found := servertest.Ask[seasons.Found](t, ada.Client, "GET", ada.at("/riders?available=true&sort=asking&reverse=true"), nil)
	rider := found.Riders[0]
	offer := circuit.Offer{Rider: rider.ID, Salary: 10*rider.Asking + 1, Years: 2, Role: "helper"}

	before := bob.readings(rider.ID)
	left := ada.desk().Office.Budget.Left
	desk := ada.decide("POST", "/offer", object{"offer": offer})
	if desk.Office.Budget.Left >= left || len(desk.Wanted) != 1 || desk.Wanted[0].Name != rider.Name {
		t.Errorf("after the offer: %+v, wanted %+v", desk.Office.Budget, desk.Wanted)
	}
	ada.decide("POST", "/scout", object{"rider": rider.ID})
	for path, body := range bob.readings(rider.ID) {
		if body != before[path] {
			t.Errorf("%s tells of a rival's offer or report", path)
		}
	}
	if export := bob.OK(t, "GET", "/api/me/export", nil).Body; strings.Contains(export, fmt.Sprint(int64(offer.Salary))) || strings.Contains(export, `"circuit"`) {
		t.Error("an account's export has a rival's offer")
	}
	ada.decide("PATCH", "", object{"share": true})
	bob.Refused(t, "careerShared", "GET", bob.at("/file"), nil)

	now := desk.Office.Now
	tooDear := circuit.Offer{Rider: rider.ID, Salary: bob.desk().Office.Budget.Limit, Years: 2, Role: "helper"}
	bob.Refused(t, "overWageLimit", "POST", bob.at("/office/offer"), object{"now": now, "offer": tooDear})
	bob.decide("POST", "/offer", object{"offer": circuit.Offer{Rider: rider.ID, Salary: 3 * rider.Asking, Years: 2, Role: "helper"}})
	ada.winter(seasons.OneStep)
	told := bob.winter(seasons.OneStep).Inbox.News
	if !slices.ContainsFunc(told, func(news circuit.News) bool { return news.Kind == "outbid" && news.Team == desk.Team }) {
		t.Errorf("the loser's news: %+v", told)
	}
	if !slices.ContainsFunc(ada.desk().Squad, func(card circuit.Card) bool { return card.ID == rider.ID && card.Next.Salary == offer.Salary }) {
		t.Error("the better offer did not sign the rider")
	}
	bob.Refused(t, "stepClosed", "POST", bob.at("/office/pace"), object{"now": now, "pace": "step"})
}

func TestNobodyCanStallAWinter(t *testing.T) {
	s := servertest.Start(t)
	managers := shortCareer(t, s, 3)
	host, keen, absent := managers[0], managers[1], managers[2]
	openMarket(managers)
	host.winter(seasons.OneStep)
	desk := keen.winter(seasons.WholeWinter)
	if desk.Office.Now.Round != 1 || !desk.Managers[2].Awaited || desk.MayHurry {
		t.Fatalf("%+v with %+v", desk.Office.Now, desk.Managers)
	}
	keen.Refused(t, "hurryTooSoon", "POST", keen.at("/office/hurry"), object{"now": desk.Office.Now})
	if desk = host.decide("POST", "/hurry", object{}); desk.Office.Now.Round != 2 || !desk.Managers[2].Away {
		t.Fatalf("after the host went on, %+v with %+v", desk.Office.Now, desk.Managers)
	}
	absent.winter(seasons.Deciding)
	if desk = host.winter(seasons.OneStep); desk.Office.Now.Round != 2 {
		t.Fatal("a round closed without the manager who came back")
	}
	must.Succeed(t, s.App.Accounts.Delete(t.Context(), absent.User.ID))
	if desk = keen.desk(); desk.Office.Now.Round != 3 {
		t.Fatalf("after a manager left, %+v", desk.Office.Now)
	}

	s.Clock.Advance(25 * time.Hour)
	desk = keen.decide("POST", "/hurry", object{})
	if desk.Office.Seasons != 2 || desk.Next != 0 || desk.Managers[1].Pace != seasons.Deciding {
		t.Fatalf("a day later, %+v at race %d with %+v", desk.Office.Now, desk.Next, desk.Managers)
	}
	keen.Refused(t, "raceNotNext", "POST", keen.path+"/pace", object{"year": desk.Office.Now.Year - 1, "race": 0, "pace": "end"})
	if view := keen.pace(0, seasons.ToTheEnd); view.Next != 2 {
		t.Errorf("the second season waits at race %d for a host who is away", view.Next)
	}
}

func TestACareerOfSeveralSeasonsMovesWhole(t *testing.T) {
	servertest.OnEachDatabase(t, func(t *testing.T, s *servertest.Server) {
		managers := shortCareer(t, s, 3)
		for range 2 {
			for _, m := range managers {
				m.pace(m.view().Next, seasons.ToTheEnd)
			}
			now := managers[0].desk().Office.Now
			var group sync.WaitGroup
			for _, m := range managers {
				group.Go(func() {
					if reply := m.Do(t, "POST", m.at("/office/pace"), object{"now": now, "pace": "winter"}); reply.Code != "" {
						t.Error(reply.Body)
					}
				})
			}
			group.Wait()
		}
		m := managers[0]
		managers[1].decide("PATCH", "", object{"share": true})
		m.Refused(t, "careerShared", "GET", m.at("/file"), nil)
		managers[2].decide("PATCH", "", object{"share": true})
		file := []byte(m.OK(t, "GET", m.at("/file"), nil).Body)

		other := s.Guest(t)
		moved := managersOf(t, other.Create(t, "/api/echelon/drafts/import", file), other)[0]
		for _, path := range []string{"/annals", "/transfers", "/teams/0", "/riders/7", "/riders?sort=potential"} {
			if m.OK(t, "GET", m.at(path), nil).Body != moved.OK(t, "GET", moved.at(path), nil).Body {
				t.Errorf("%s differs after the move", path)
			}
		}
		if got, want := moved.desk(), m.desk(); got.Office.Seasons != 3 || !reflect.DeepEqual(got.Office, want.Office) {
			t.Errorf("the office came as %+v, not %+v", got.Office, want.Office)
		}
		if moves := servertest.Ask[[]circuit.Transfer](t, other, "GET", moved.at("/transfers"), nil); len(moves) == 0 {
			t.Error("a new season has no news of the winter's moves")
		}
		moved.pace(0, seasons.ToTheEnd)
		moved.winter(seasons.WholeWinter)
		annals := servertest.Ask[seasons.Annals](t, other, "GET", moved.at("/annals"), nil)
		listed := servertest.Ask[[]echelon.Summary](t, other, "GET", "/api/echelon/drafts", nil)
		if len(annals.Honours) != 3 || len(annals.Winners[0]) != 3 || listed[0].Season != 4 {
			t.Errorf("%d champions and %d winners in season %d", len(annals.Honours), len(annals.Winners[0]), listed[0].Season)
		}
	})
}

func TestARefusedChoiceChangesNothing(t *testing.T) {
	m := shortCareer(t, servertest.Start(t), 1)[0]
	before := m.desk()
	now := before.Office.Now
	m.Refused(t, "badChoice", "PATCH", m.at("/office"), object{"now": now, "ambition": "bold", "scouts": 99})
	m.Refused(t, "badChoice", "PATCH", m.at("/office"), object{"now": now, "delegate": object{"cooking": true}})
	m.Refused(t, "noSuchRider", "POST", m.at("/office/scout"), object{"now": now, "rider": -1})
	m.Refused(t, "wrongPhase", "POST", m.at("/office/pace"), object{"now": now, "pace": "winter"})
	m.Refused(t, "noSuchRider", "GET", m.at("/riders/99999"), nil)
	m.Refused(t, "careerTeamUnknown", "GET", m.at("/teams/-1"), nil)
	if !reflect.DeepEqual(m.desk(), before) {
		t.Error("a refusal changed the office")
	}
	m.pace(0, seasons.OneRace)
	m.Refused(t, "wrongPhase", "PATCH", m.at("/office"), object{"now": now, "ambition": "bold"})
}
