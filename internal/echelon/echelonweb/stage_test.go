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
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/live"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/echelon/stage"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store"
)

// touring gives the managers of a season that opens with a race of three stages.
func touring(t *testing.T, s *servertest.Server, people int) []manager {
	t.Helper()
	clients, p := make([]*servertest.Client, people), generate.Default().Canonical()
	for i := range clients {
		clients[i] = s.Guest(t)
	}
	p.Races = p.Races[:5]
	p.Races[0].Stages = []pack.Terrain{pack.Hilly, pack.Flat, pack.Mountain}
	entry := must.Get(s.App.Catalogue.Add(t.Context(), clients[0].User.ID, p))
	return managersOf(t, servertest.Career(t, entry.Key, clients[0], clients[1:]...), clients...)
}

func (m manager) stagePace(index int, pace seasons.Pace) seasons.Overview {
	m.t.Helper()
	return m.ask("POST", "/pace", object{"race": 0, "stage": index, "pace": pace})
}

func (m manager) result() seasons.RaceResult {
	m.t.Helper()
	return servertest.Ask[seasons.RaceResult](m.t, m.Client, "GET", m.path+"/races/0", nil)
}

// copied gives the same career, as far as it has come, to a new player.
func (m manager) copied(s *servertest.Server) manager {
	client := s.Guest(m.t)
	file := m.OK(m.t, "GET", servertest.DraftPath(m.id)+"/file", nil).Body
	return managersOf(m.t, client.Create(m.t, "/api/echelon/drafts/import", file), client)[0]
}

// sit joins the live stage, and gives the numbers of the manager's riders in it.
func (m manager) sit() (tab *probetest.Tab, riders []stage.Rider) {
	m.t.Helper()
	tab = m.Seat(m.t, m.view().Match)
	var view struct{ Stage stage.View }
	must.Succeed(m.t, json.Unmarshal(tab.Await("view").View, &view))
	for _, own := range view.Stage.Own {
		riders = append(riders, own.Rider)
	}
	return tab, riders
}

func (m manager) awaitStage(s *servertest.Server, index int) {
	m.t.Helper()
	for revision := 0; ; {
		probetest.Eventually(m.t, "a new revision", func() bool {
			return must.Get(store.One[int](m.t.Context(), s.App.DB, `SELECT revision FROM echelon_seasons WHERE draft_id = $1`, m.id)) > revision
		})
		view := m.view()
		if revision = view.Revision; view.Stage == index && !view.Live {
			return
		}
	}
}

var finish = object{"do": "advance", "to": live.Finish}

func TestAStageIsTheSameLiveOrSkippedAndIsCountedOnce(t *testing.T) {
	servertest.OnEachDatabase(t, func(t *testing.T, s *servertest.Server) {
		m := touring(t, s, 1)[0]
		m.ask("PUT", "/plan", object{"race": 0, "stage": 0, "plan": object{"tactic": "break"}})
		skipper := m.copied(s)
		skipper.stagePace(0, seasons.OneStage)
		skipper.Refused(t, "stageNotNext", "POST", skipper.path+"/pace", object{"race": 0, "stage": 0, "pace": "stage"})

		match := m.stagePace(0, seasons.RideLive).Match
		if again := m.stagePace(0, seasons.RideLive); again.Match != match || match == "" {
			t.Fatalf("a second click gave the match %q, after %q", again.Match, match)
		}
		m.Refused(t, "stageStarted", "PUT", m.path+"/plan", object{"race": 0, "stage": 0})
		m.Refused(t, "raceBegun", "PUT", m.path+"/lineup", object{"race": 0, "riders": []int{}})
		m.Refused(t, "stageNotWatchable", "GET", m.path+"/races/0/stages/0/replay", nil)
		skipper.Seat(t, match).Await("bye", probetest.Code("forbidden"))
		tab, _ := m.sit()
		tab.Commit(object{"do": "advance", "to": live.Finish, "decision": true})
		tab.Give(finish)
		tab.Await("end")
		var readers sync.WaitGroup
		for range 4 {
			readers.Go(func() { m.Do(t, "GET", m.path, nil) })
		}
		readers.Wait()
		if view := m.view(); view.Stage != 1 || view.Live || !reflect.DeepEqual(m.result(), skipper.result()) || m.result().Finished {
			t.Errorf("stage %d is next, and the live one gave another result than the skipped one", view.Stage)
		}
		m.Refused(t, "replayNotFound", "GET", "/api/replays/"+match+"/setup", nil)
	})
}

func TestFriendsRideTogetherWhileAnotherWatchesLater(t *testing.T) {
	s := servertest.Start(t)
	managers := touring(t, s, 3)
	host, friend, planner := managers[0], managers[1], managers[2]
	host.stagePace(0, seasons.RideLive)
	if friend.stagePace(0, seasons.RideLive).Live {
		t.Fatal("the stage started before everyone was ready")
	}
	if view := planner.ask("POST", "/pace", object{"race": 0, "pace": "race", "plan": object{"tactic": "rest"}}); !view.Live || view.Match != "" {
		t.Fatalf("live %v, in the match %q", view.Live, view.Match)
	}
	planner.Refused(t, "stageStarted", "POST", planner.path+"/pace", object{"race": 0, "stage": 0, "pace": "live"})
	first, ours := host.sit()
	second, theirs := friend.sit()
	first.Give(object{"riders": theirs, "task": "save"})
	first.Await("refused", probetest.Code(stage.NotYourRider))
	second.Commit(object{"riders": theirs, "task": "save"})
	second.Close()
	first.Commit(object{"riders": ours, "task": "chase"})
	first.Give(finish)
	first.Await("end")

	for m, want := range map[manager]stage.Task{host: stage.Chase, friend: stage.Save} {
		frames := servertest.Ask[seasons.Replay](t, m.Client, "GET", m.path+"/races/0/stages/0/replay", nil).Frames
		if own := frames[1].Own[0]; own.Task != want || !own.Ordered || frames[len(frames)-1].Result == nil {
			t.Errorf("the replay has %+v, want %v", own, want)
		}
	}
	later := servertest.Ask[seasons.Stage](t, planner.Client, "GET", planner.path+"/races/0/stages/0", nil)
	story := servertest.Ask[seasons.Replay](t, planner.Client, "GET", planner.path+"/races/0/stages/0/replay?story=true", nil).Frames
	if !later.Watchable || later.Plan.Tactic != stage.Rest || len(story) != 1 || later.Riders[story[0].Result.Places[0].Rider].Rider.Rider != planner.result().General[0].Rider {
		t.Errorf("the planner sees %+v", later.Plan)
	}
	for m, holds := range map[manager]string{host: `"chase"`, friend: `"save"`, planner: `"rest"`} {
		text := string(must.Get(json.Marshal(must.Get(s.App.Accounts.Export(t.Context(), m.User.ID))["seasons"])))
		for _, word := range []string{`"chase"`, `"save"`, `"rest"`} {
			if strings.Contains(text, word) != (word == holds) {
				t.Errorf("an export should hold only %s: %s", holds, text)
			}
		}
	}
}

func TestGoingOnWithoutAFriendTwiceDoesNotEndTheStage(t *testing.T) {
	managers := touring(t, servertest.Start(t), 3)
	host, keen := managers[0], managers[1]
	host.stagePace(0, seasons.RideLive)
	keen.stagePace(0, seasons.RideLive)
	host.Refused(t, "stageNotNext", "POST", host.path+"/hurry", object{"race": 0, "live": true})
	match := host.ask("POST", "/hurry", object{"race": 0, "stage": 0}).Match
	host.Refused(t, "stageStarted", "POST", host.path+"/hurry", object{"race": 0, "stage": 0})
	if view := keen.view(); view.Match != match || match == "" {
		t.Errorf("the friend's seat is in %q, and the stage is %q", view.Match, match)
	}
}

func TestALiveStageThatIsLeftStandingBlocksNobody(t *testing.T) {
	s := servertest.Start(t)
	managers := touring(t, s, 3)
	host, keen, leaver := managers[0], managers[1], managers[2]
	keen.pace(0, seasons.OneRace)
	leaver.stagePace(0, seasons.OneStage)
	host.stagePace(0, seasons.RideLive)
	tab, riders := host.sit()
	tab.Commit(object{"riders": riders, "task": "save"})
	tab.Close()
	keen.Refused(t, "hurryTooSoon", "POST", keen.path+"/hurry", object{"race": 0, "live": true})
	s.Clock.Advance(time.Hour)
	keen.ask("POST", "/hurry", object{"race": 0, "stage": 0, "live": true})
	keen.awaitStage(s, 1)
	if frames := servertest.Ask[seasons.Replay](t, host.Client, "GET", host.path+"/races/0/stages/0/replay", nil).Frames; frames[1].Own[0].Task != stage.Save {
		t.Error("the order of the absent manager was lost")
	}

	host.stagePace(1, seasons.OneStage)
	leaver.stagePace(1, seasons.RideLive)
	must.Succeed(t, s.App.Accounts.Delete(t.Context(), leaver.User.ID))
	keen.awaitStage(s, 2)

	host.stagePace(2, seasons.RideLive)
	for _, m := range []manager{keen, host} {
		must.Succeed(t, s.App.Accounts.Delete(t.Context(), m.User.ID))
	}
	if left := must.Get(store.One[int](t.Context(), s.App.DB, `SELECT (SELECT COUNT(*) FROM match_openings) + (SELECT COUNT(*) FROM replays)`)); left != 0 {
		t.Errorf("%d setups outlived their career", left)
	}
}

func TestARiderCanLeaveALiveStageToTheStaff(t *testing.T) {
	s := servertest.Start(t)
	m := touring(t, s, 1)[0]
	m.stagePace(0, seasons.RideLive)
	if view := m.stagePace(0, seasons.OneStage); view.Match != "" {
		t.Error("the seat was kept")
	}
	m.awaitStage(s, 1)
	if twin := m.copied(s); !reflect.DeepEqual(twin.pace(0, seasons.OneRace).Races, m.pace(0, seasons.OneRace).Races) {
		t.Error("a career's file did not hold the race under way")
	}
}

func TestLaterRacesArePlanned(t *testing.T) {
	m := touring(t, servertest.Start(t), 1)[0]
	planning := servertest.Ask[seasons.Planning](t, m.Client, "GET", m.path+"/planning", nil)
	last, rider := planning.Races[len(planning.Races)-1], planning.Riders[0].Rider
	var starters []season.Rider
	for _, planned := range planning.Riders[:len(last.Starters)] {
		starters = append(starters, planned.Rider)
	}
	slices.Sort(starters)
	m.ask("PUT", "/lineup", object{"race": last.Race, "riders": starters})
	for _, c := range []struct {
		races []season.Race
		form  pack.Tenths
	}{{[]season.Race{}, 0}, {[]season.Race{last.Race}, 20}} {
		planning = servertest.Ask[seasons.Planning](t, m.Client, "PUT", m.path+"/targets", object{"rider": rider, "races": c.races})
		if last = planning.Races[len(planning.Races)-1]; !planning.Riders[0].Chosen || last.Form[0] != c.form || !slices.Equal(last.Starters, starters) {
			t.Errorf("after %v: %+v in %+v", c.races, planning.Riders[0], last)
		}
	}
	if servertest.Ask[seasons.Planning](t, m.Client, "PUT", m.path+"/targets", object{"rider": rider}).Riders[0].Chosen {
		t.Error("the targets did not go back to the staff")
	}
	m.OK(t, "PUT", m.path+"/targets", object{"rider": rider, "races": []int{}})
	m.Refused(t, "stageMissing", "POST", m.path+"/pace", object{"race": 0, "pace": "stage"})
	m.stagePace(0, seasons.OneStage)
	m.Refused(t, "targetTooLate", "PUT", m.path+"/targets", object{"rider": rider, "races": []int{0}})
	m.Refused(t, "riderNotStarter", "PUT", m.path+"/plan", object{"race": 0, "stage": 1, "plan": object{"roles": []object{{"rider": -1, "role": "leader"}}}})
	for _, path := range []string{"/races/0/stages/3", "/races/5/stages/0", "/races/-1/stages/0/replay"} {
		m.Refused(t, "stageNotFound", "GET", m.path+path, nil)
	}
}

func TestALongSeasonIsRiddenInSpareTimeAndSavedAsItGoes(t *testing.T) {
	s := servertest.Start(t)
	client, p := s.Guest(t), generate.Default().Canonical()
	p.Races = p.Races[:15]
	for i := range p.Races {
		p.Races[i].Places, p.Races[i].Starters, p.Races[i].Stages = 1, 1, slices.Repeat([]pack.Terrain{pack.TimeTrial}, 40)
	}
	entry := must.Get(s.App.Catalogue.Add(t.Context(), client.User.ID, p))
	m := managersOf(t, servertest.Career(t, entry.Key, client), client)[0]
	spent := func() float64 {
		families := must.Get(s.App.Metrics.Gather())
		for _, family := range families {
			if family.GetName() == "rejeu_spare_seconds_total" {
				return family.GetMetric()[0].GetCounter().GetValue()
			}
		}
		return 0
	}
	before := spent()
	if view := m.pace(0, seasons.ToTheEnd); view.Next != 15 || view.Revision != 2 || spent() == before {
		t.Errorf("race %d is next, at revision %d, after %v s of spare time", view.Next, view.Revision, spent()-before)
	}
}
