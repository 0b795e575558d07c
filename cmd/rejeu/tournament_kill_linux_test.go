package main

import (
	"net/http"
	"net/http/cookiejar"
	"os/exec"
	"slices"
	"sync"
	"testing"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/online/tournament"
	"github.com/rejeu/rejeu/internal/ops/localcluster"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store/storetest"
)

func TestASwissOf33SurvivesDropoutsAndAKill(t *testing.T) {
	t.Run("sqlite", func(t *testing.T) { playSwiss(t, localcluster.Options{Hubs: 1, Closed: true}) })
	t.Run("postgres with two hubs", func(t *testing.T) {
		playSwiss(t, localcluster.Options{Buses: 1, Nodes: 1, Hubs: 2, Database: storetest.PostgresURL(t)})
	})
}

// swiss is a tournament whose players are spread over the hubs.
type swiss struct {
	*testing.T
	path      string
	organiser *servertest.Client
	players   map[account.ID]*servertest.Client
	// points are what each player should have, counted apart from the server.
	points map[account.ID]float64
}

func playSwiss(t *testing.T, options localcluster.Options) {
	const entrants, rounds = 33, 5
	options.Program, options.Directory, options.Log = must.Get(exec.LookPath("rejeu")), t.TempDir(), t.Output()
	options.Flags = []string{"--log-level=warn", "--countdown=0s"}
	cluster := must.Get(localcluster.Start(t.Context(), options))
	defer cluster.Close()
	browser := func(number int) *servertest.Client {
		return &servertest.Client{URL: cluster.Hubs[number%len(cluster.Hubs)].URL(), HTTP: &http.Client{Jar: must.Get(cookiejar.New(nil))}}
	}
	s := swiss{T: t, organiser: browser(1), players: map[account.ID]*servertest.Client{}, points: map[account.ID]float64{}}
	s.organiser.OK(t, "POST", "/api/accounts", map[string]any{"name": "Ada", "password": "correct horse"})
	s.path = "/api/tournaments/" + s.organiser.Create(t, "/api/tournaments", map[string]any{"name": "Open", "format": "swiss", "size": 32, "swissRounds": rounds, "waitMinutes": 60})
	for number := range entrants {
		player := browser(number)
		s.players[account.ID(player.Create(t, "/api/guests", nil))] = player
		player.OK(t, "POST", s.path+"/entry", nil)
	}
	s.organiser.OK(t, "POST", s.path+"/start", nil)

	for round := 1; round <= rounds; round++ {
		s.playRound(round, func() {
			if round == 3 {
				cluster.Hubs[0].Kill()
				must.Succeed(t, cluster.Hubs[0].Start(t.Context()))
				for _, player := range s.players {
					player.HTTP.CloseIdleConnections()
				}
			}
		})
	}
	s.checkEnd(rounds)
}

func (s swiss) view() tournament.View {
	return servertest.Ask[tournament.View](s, s.organiser, "GET", s.path, nil)
}

func (s swiss) undecided(round int) []tournament.PairingView {
	return slices.DeleteFunc(s.view().Pairings, func(p tournament.PairingView) bool { return p.Round != round || p.Result != "" })
}

// playRound has one player drop out and all the others get ready at once. Midway runs while results are on their way.
func (s swiss) playRound(round int, midway func()) {
	dropout := s.undecided(round)[round]
	s.players[dropout.Players[0]].OK(s, "DELETE", s.path+"/entry", nil)
	s.points[dropout.Players[1]]++
	var rush sync.WaitGroup
	for _, p := range s.undecided(round) {
		for _, id := range p.Players {
			rush.Go(func() {
				if reply := s.players[id].Do(s, "POST", s.path+"/ready", nil); reply.Status != http.StatusNoContent {
					s.Errorf("ready: %d %s", reply.Status, reply.Body)
				}
			})
		}
	}
	rush.Wait()
	var playing []tournament.PairingView
	probetest.Eventually(s, "every match to start", func() bool {
		playing = s.undecided(round)
		return !slices.ContainsFunc(playing, func(p tournament.PairingView) bool { return p.Match == nil })
	})
	for half := range slices.Chunk(playing, len(playing)/2+1) {
		tabs := s.resign(half)
		if half[0].Slot == playing[0].Slot {
			tabs[0].Await("end")
			midway()
		}
		s.awaitResults(half, tabs)
	}
}

// resign has one player of each pairing give up, and gives their sockets.
func (s swiss) resign(pairings []tournament.PairingView) (tabs []*probetest.Tab) {
	for _, p := range pairings {
		loser := p.Slot % 3 % 2
		s.points[p.Players[1-loser]]++
		tabs = append(tabs, s.players[p.Players[loser]].Seat(s, *p.Match))
		s.players[p.Players[1-loser]].Seat(s, *p.Match)
	}
	for _, tab := range tabs {
		tab.AwaitStatus(protocol.StatusRunning)
	}
	for _, tab := range tabs {
		tab.Ask(protocol.Resign)
	}
	return tabs
}

// awaitResults repeats each resignation, which a kill may have lost.
func (s swiss) awaitResults(pairings []tournament.PairingView, tabs []*probetest.Tab) {
	probetest.Eventually(s, "the results", func() bool {
		left, all := s.undecided(pairings[0].Round), true
		for i, p := range pairings {
			if slices.ContainsFunc(left, func(other tournament.PairingView) bool { return other.Slot == p.Slot }) {
				all = false
				tabs[i].Ask(protocol.Resign)
			}
		}
		return all
	})
}

func (s swiss) checkEnd(rounds int) {
	view, met := s.view(), map[[2]int]bool{}
	for _, p := range view.Pairings {
		pair := [2]int{slices.Min(p.Entrants[:]), slices.Max(p.Entrants[:])}
		if met[pair] {
			s.Errorf("a rematch or a second bye: %+v", p)
		}
		met[pair] = true
		if p.Reason == tournament.ByBye {
			s.points[p.Players[0]]++
		}
		if p.Reason == tournament.ByPlay && (len(p.Games) != 1 || !p.Games[0].Replay) {
			s.Errorf("want one match and its replay: %+v", p)
		}
	}
	for i, line := range view.Standings {
		if line.Points != s.points[line.Account] || i > 0 && line.Points > view.Standings[i-1].Points {
			s.Errorf("line %d is %+v, and should have %v points", i+1, line, s.points[line.Account])
		}
	}
	const pairings = 17 + 16 + 16 + 15 + 15
	if view.Status != tournament.Finished || view.Round != rounds || len(view.Pairings) != pairings || view.Entrants[view.Standings[0].Entrant].Trophy != 1 {
		s.Errorf("it is %s after %d rounds and %d pairings, led by %+v", view.Status, view.Round, len(view.Pairings), view.Standings[0])
	}
}
