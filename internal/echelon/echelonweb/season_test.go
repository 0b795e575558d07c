package echelonweb_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store"
)

type object = map[string]any

// manager is one person who plays a season.
type manager struct {
	*servertest.Client
	t    *testing.T
	id   string
	path string
}

func drafted(t *testing.T, s *servertest.Server, people int) []manager {
	t.Helper()
	clients := make([]*servertest.Client, people)
	for i := range clients {
		clients[i] = s.Guest(t)
	}
	return managersOf(t, servertest.Career(t, "default", clients[0], clients[1:]...), clients...)
}

func managersOf(t *testing.T, id string, clients ...*servertest.Client) (managers []manager) {
	for _, client := range clients {
		managers = append(managers, manager{client, t, id, servertest.DraftPath(id) + "/season"})
	}
	return managers
}

func (m manager) ask(method, action string, body any) seasons.Overview {
	m.t.Helper()
	return servertest.Ask[seasons.Overview](m.t, m.Client, method, m.path+action, body)
}

func (m manager) view() seasons.Overview { return m.ask("GET", "", nil) }

func (m manager) pace(race season.Race, pace seasons.Pace) seasons.Overview {
	m.t.Helper()
	return m.ask("POST", "/pace", object{"race": race, "pace": pace})
}

func TestTheServedSeasonIsThePureOne(t *testing.T) {
	s := servertest.Start(t)
	m := drafted(t, s, 1)[0]
	view := m.view()
	for view.Next < 9 {
		pace := seasons.Skip
		if slices.Contains(view.Invited, view.Team) {
			pace = seasons.OneRace
		}
		view = m.pace(view.Next, pace)
	}
	view = m.pace(view.Next, seasons.ToTheEnd)

	career := must.Get(s.App.Echelon.Career(t.Context(), m.User.ID, m.id))
	whole := season.New(season.WorldOf(career.Career))
	whole.Finish()
	for i, result := range whole.Results() {
		if view.Races[i].Podium[0].Rider != result.General[0].Rider {
			t.Fatalf("race %d had another winner", i)
		}
	}
	if !reflect.DeepEqual(m.view(), view) || view.Accounts.Balance != whole.Accounts(view.Team).Balance() {
		t.Error("the saved season is not the one that was played")
	}
	m.Refused(t, "seasonOver", "POST", m.path+"/pace", object{"race": view.Next, "pace": "race"})
}

func TestStartersAreCheckedAndKept(t *testing.T) {
	m := drafted(t, servertest.Start(t), 1)[0]
	var riders []season.Rider
	for _, rider := range m.view().Squad[11:] {
		riders = append(riders, rider.Rider.Rider)
	}
	m.Refused(t, "starterCount", "PUT", m.path+"/lineup", object{"race": 0, "riders": riders[1:]})
	m.Refused(t, "riderNotAvailable", "PUT", m.path+"/lineup", object{"race": 0, "riders": append([]season.Rider{-1}, riders[1:]...)})
	m.Refused(t, "raceNotRun", "GET", m.path+"/races/0", nil)
	m.ask("PUT", "/lineup", object{"race": 0, "riders": riders})
	if view := m.view(); !view.Chosen || view.Squad[0].Starter || !view.Squad[17].Starter {
		t.Errorf("the line-up was not kept: %+v", view.Squad)
	}
	for i, rider := range m.pace(0, seasons.OneRace).Squad {
		if (rider.RaceDays == 1) != (i >= 11) {
			t.Errorf("rider %d has %d race days", i, rider.RaceDays)
		}
	}
	m.Refused(t, "raceNotNext", "POST", m.path+"/pace", object{"race": 0, "pace": "race"})
	m.Refused(t, "teamNotInvited", "PUT", m.path+"/lineup", object{"race": 1, "riders": riders[:6]})
}

func TestRangesNarrowButNeverGiveARating(t *testing.T) {
	m := drafted(t, servertest.Start(t), 1)[0]
	careerBefore := m.OK(t, "GET", servertest.DraftPath(m.id)+"/career", nil).Body
	before, after := m.view(), m.pace(0, seasons.ToTheEnd)
	for i, rider := range after.Squad {
		for terrain, exact := range generate.Default().Riders[rider.Rider.Rider].Ratings.Aptitudes() {
			name := pack.Terrain(terrain).String()
			first, last := before.Squad[i].Aptitudes[name], rider.Aptitudes[name]
			holds := pack.Tenths(10*last.Low) <= exact && exact <= pack.Tenths(10*last.High)
			narrowed := last.High-last.Low < first.High-first.Low || rider.RaceDays < 12
			if !holds || !narrowed || last.High-last.Low < 10 || last.Low < first.Low || last.High > first.High {
				t.Errorf("%s, %s %d: %v then %v after %d days", rider.Name, name, exact, first, last, rider.RaceDays)
			}
		}
	}
	if m.OK(t, "GET", servertest.DraftPath(m.id)+"/career", nil).Body == careerBefore {
		t.Error("the career's ranges did not narrow")
	}

	// A field that a reply gains must be judged here first: nothing that follows from ratings may be exact.
	allowed := strings.Fields(`revision year team next rider low high form fatigue points wins race_days salary rank starts starters
		worth place stage_wins prize sponsor prizes salaries running travel balance seconds leader stage metres general sprint climb youth
		race max_targets targets side teams gap altitudes from to gradient category stars sprintMetres kmh degrees celsius
		tick ticks wind id gapSeconds size riders pulling group energy reserve count sector bonus sprintPoints climbPoints
		round opening equipment staff buyouts interest`)
	var check func(key string, value any)
	check = func(key string, value any) {
		switch value := value.(type) {
		case object:
			for key, inner := range value {
				check(key, inner)
			}
		case []any:
			for _, inner := range value {
				check(key, inner)
			}
		case float64:
			if !slices.Contains(allowed, key) {
				t.Fatalf("a reply has the number %q", key)
			}
		case string:
			if strings.Contains(strings.ToLower(key), "seed") {
				t.Fatalf("a reply has the text %q", key)
			}
		}
	}
	for _, path := range []string{"", "/races/3", "/planning", "/races/2/stages/0", "/races/2/stages/0/replay"} {
		var reply any
		m.OK(t, "GET", m.path+path, nil).Into(t, &reply)
		check("", reply)
	}

	second := servertest.DraftLobby(t, "default", m.Client)
	m.OK(t, "POST", servertest.DraftPath(second)+"/launch", nil)
	m.Refused(t, "draftOpen", "GET", m.path, nil)
}

func TestPeopleReadyAtOnceRunOneRace(t *testing.T) {
	servertest.OnEachDatabase(t, func(t *testing.T, s *servertest.Server) {
		managers := drafted(t, s, 8)
		var group sync.WaitGroup
		for _, m := range managers {
			group.Go(func() {
				if reply := m.Do(t, "POST", m.path+"/pace", object{"race": 0, "pace": "race"}); reply.Code != "" {
					t.Error(reply.Body)
				}
			})
		}
		group.Wait()
		var polled struct{ Revision int }
		managers[3].OK(t, "GET", managers[3].path+"/revision", nil).Into(t, &polled)
		if view := managers[0].view(); view.Next != 1 || view.Revision != 8 || polled.Revision != 8 {
			t.Errorf("next race %d at revision %d, polled %d", view.Next, view.Revision, polled.Revision)
		}
	})
}

func TestNobodyCanStallASeason(t *testing.T) {
	s := servertest.Start(t)
	managers := drafted(t, s, 3)
	host, keen, absent := managers[0], managers[1], managers[2]
	host.pace(0, seasons.OneRace)
	if view := keen.pace(0, seasons.ToTheEnd); view.Next != 0 || !view.People[2].Awaited {
		t.Fatalf("race %d, people %+v", view.Next, view.People)
	}
	keen.Refused(t, "hurryTooSoon", "POST", keen.path+"/hurry", object{"race": 0})
	// The second race is for another division, and the third waits for the host again.
	if view := host.ask("POST", "/hurry", object{"race": 0}); view.Next != 2 {
		t.Fatalf("after the host went on, race %d", view.Next)
	}

	absent.pace(2, seasons.Hold)
	if view := host.pace(2, seasons.OneRace); view.Next != 2 {
		t.Fatal("a race ran without the manager who came back")
	}
	must.Succeed(t, s.App.Accounts.Delete(t.Context(), absent.User.ID))
	view := host.view()
	if view.Next <= 2 || len(view.People) != 2 {
		t.Fatalf("after a manager left, race %d with %d people", view.Next, len(view.People))
	}

	s.Clock.Advance(25 * time.Hour)
	if view = keen.ask("POST", "/hurry", object{"race": view.Next}); int(view.Next) != len(view.Races) {
		t.Errorf("a day later, race %d", view.Next)
	}
}

func TestACareerOutlivesItsUploadAndGoesWithItsAccount(t *testing.T) {
	s := servertest.Start(t)
	client, own := s.Guest(t), *generate.Default()
	own.Name, own.Races = "Short season", own.Races[:3]
	entry := must.Get(s.App.Catalogue.Add(t.Context(), client.User.ID, &own))
	m := managersOf(t, servertest.Career(t, entry.Key, client), client)[0]
	m.OK(t, "DELETE", "/api/packs/"+entry.Key, nil)
	must.Succeed(t, s.App.Echelon.Sweep(t.Context()))
	if view := m.pace(0, seasons.ToTheEnd); view.Next != 3 {
		t.Errorf("the season ended at race %d", view.Next)
	}

	export, err := s.App.Accounts.Export(t.Context(), m.User.ID)
	if text, _ := json.Marshal(export["seasons"]); err != nil || !strings.Contains(string(text), `"run":3`) || strings.Contains(string(text), `"state"`) {
		t.Errorf("export %s, %v", text, err)
	}
	s.Exec(t, `UPDATE echelon_seasons SET save = '{"version": 4, "run": "later"}'`)
	m.Refused(t, "seasonTooNew", "GET", m.path, nil)
	must.Succeed(t, s.App.Accounts.Delete(t.Context(), m.User.ID))
	if left, err := store.One[int](t.Context(), s.App.DB, `SELECT COUNT(*) FROM echelon_seasons`); left != 0 || err != nil {
		t.Errorf("%d seasons outlived their account, %v", left, err)
	}
}
