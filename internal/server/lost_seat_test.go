package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func seatPath(match string, seat int) string {
	return fmt.Sprintf("/api/matches/%s/socket?seat=%d", match, seat)
}

func TestABanOrADeletionResignsAtOnceAndSaysSo(t *testing.T) {
	onBothServers(t, func(t *testing.T, s *servertest.Server) {
		// As the command line does: with no hub, so that only a sweep can find the resignations.
		apart := account.NewService(s.App.DB, s.Clock, account.TestCost)
		apart.OnBan(hub.ResignEverywhere)
		for _, story := range []struct {
			cause string
			end   func(*servertest.Client)
		}{
			{"banned", func(c *servertest.Client) {
				s.Admin(t).OK(t, "PUT", "/api/admin/players/"+string(c.User.ID)+"/ban", nil)
			}},
			{"banned", func(c *servertest.Client) { must.Get(apart.Ban(t.Context(), "", c.User.ID, "", 0)) }},
			{"accountDeleted", func(c *servertest.Client) { c.OK(t, "DELETE", "/api/me", object{"password": accounttest.Password}) }},
		} {
			stayer, leaver := s.Account(t, ""), s.Account(t, "")
			duel, draft := createDuel(t, s, stayer, leaver, nil), servertest.DraftLobby(t, "default", stayer, leaver)
			stayer.OK(t, "POST", servertest.DraftPath(draft)+"/launch", nil)
			waiting, drafting, told := stayer.Seat(t, duel), stayer.Seat(t, draft), leaver.Tab(t, seatPath(duel, 1))
			told.Await("view")

			story.end(leaver)
			if bye := told.Await("bye"); bye.Code != "signedOut" || bye.Cause != story.cause {
				t.Errorf("%s: the player was told %s, %s", story.cause, bye.Code, bye.Cause)
			}
			if winners := waiting.Await("end").Outcome.Winners; !slices.Equal(winners, []game.Side{0}) {
				t.Errorf("%s: the winners are %v", story.cause, winners)
			}
			drafting.Await("table", func(m probe.Message) bool { return m.Table.Seats[1].Presence == protocol.Left })
		}
	})
}

func TestNobodyWaitsForAPlayerBannedAsTheMatchBegan(t *testing.T) {
	s := servertest.Start(t, "--countdown=0s")
	stayer, banned := s.Guest(t), s.Guest(t)
	saved := startSoloMoat(t, s, banned)
	must.Get(s.App.Accounts.Ban(t.Context(), "", banned.User.ID, "", 0))
	stayer.Seat(t, createDuel(t, s, stayer, banned, nil)).Await("end")

	must.Get(s.App.Accounts.Unban(t.Context(), "", banned.User.ID))
	if match := read[hub.Match](t, stayer, "/api/matches/"+saved); match.Status != hub.Live || match.Seats[0].Out {
		t.Errorf("a lifted ban has cost a saved match: %+v", match)
	}
}

func TestASignedOutPlayerIsToldAndCanReturn(t *testing.T) {
	s := servertest.Start(t)
	player := s.Account(t, "")
	duel := createDuel(t, s, player, s.Guest(t), nil)
	for _, browser := range []*servertest.Client{s.Stranger(), s.Guest(t)} {
		if bye := browser.Tab(t, seatPath(duel, 0)).Await("bye"); bye.Code != "signedOut" || bye.Cause != "" {
			t.Errorf("got %s, %s", bye.Code, bye.Cause)
		}
	}
	if role := s.As(t, player.User).Tab(t, seatPath(duel, 0)).Await("welcome").Role; role != protocol.Player {
		t.Errorf("signed in again, the player is a %s", role)
	}
}

func TestMatchesShowPresentNames(t *testing.T) {
	onBothServers(t, func(t *testing.T, s *servertest.Server) {
		player, rival := s.Guest(t), s.Guest(t)
		saved, over := startSoloMoat(t, s, player), concede(t, rival, createDuel(t, s, player, rival, nil))
		open := player.Seat(t, saved)
		open.Await("view")
		player.OK(t, "POST", "/api/accounts", login("Zelda"))
		open.Await("table", func(m probe.Message) bool { return m.Table.Seats[0].Name == "Zelda" })
		for _, path := range []string{
			"/matches/" + saved, "/api/matches/" + saved, "/api/matches/" + over + "/result", "/api/replays?mine=true", "/matches/" + over + "/replay", profilePath(rival) + "/matches",
		} {
			if body := rival.OK(t, "GET", path, nil).Body; !strings.Contains(body, "Zelda") || strings.Contains(body, player.User.Name) {
				t.Errorf("%s has the guest's name", path)
			}
		}
	})
}
