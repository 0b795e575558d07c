package server_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func TestOnlyWhatIsOldAndLeftIsDeleted(t *testing.T) {
	onBothServers(t, func(t *testing.T, s *servertest.Server) {
		absentGuest, loyalGuest, absentMember := s.Guest(t), s.Guest(t), s.Account(t, "")
		small := object{"size": 32}
		playBots(t, absentGuest, small)
		kept, left, played := playBots(t, loyalGuest, small), playBots(t, absentMember, small), playBots(t, absentMember, small)
		tab, _ := joinMoat(t, absentMember, played)
		resign(tab)

		exists := func(player *servertest.Client) bool {
			_, err := account.Find(t.Context(), s.App.DB, player.User.ID)
			return err == nil
		}
		live := func(id string) bool {
			match, _ := s.App.Hub.Find(t.Context(), s.App.DB, id)
			return match.Status == hub.Live
		}
		for days := 20; days <= 100; days += 20 {
			s.Clock.Advance(20*day - time.Minute)
			must.Succeed(t, s.App.Retention.Sweep(t.Context()))
			_, replayErr := archive.Load(t.Context(), s.App.DB, played)
			got := [...]bool{exists(absentGuest), live(left), replayErr == nil, exists(loyalGuest), exists(absentMember), live(kept)}
			if want := [...]bool{days <= 30, days <= 60, days <= 90, true, true, true}; got != want {
				t.Errorf("on day %d: %v, want %v", days, got, want)
			}
			date := s.Clock.Now().Add(30 * day).UTC().Format(time.DateOnly)
			if !strings.Contains(loyalGuest.OK(t, "GET", "/", nil).Body, date) {
				t.Errorf("the home page does not tell a guest of %s", date)
			}
		}
	}, "--keep-guests=30", "--keep-unfinished=60", "--keep-replays=90")
}

func TestByDefaultAnAccountLosesNothingWhileItIsAway(t *testing.T) {
	onBothServers(t, func(t *testing.T, s *servertest.Server) {
		member, guest := s.Account(t, ""), s.Guest(t)
		own, guests := playBots(t, member, object{"size": 32}), playBots(t, guest, object{"size": 32})
		career, lonely := servertest.Career(t, "default", guest, member), servertest.DraftLobby(t, "default", member)
		shared := servertest.DraftLobby(t, "default", guest, member)
		guest.OK(t, "POST", servertest.DraftPath(shared)+"/launch", nil)
		member.OK(t, "POST", servertest.DraftPath(lonely)+"/launch", nil)
		if home := member.OK(t, "GET", "/", nil).Body; strings.Contains(home, "will be deleted") {
			t.Error("the home page announces a deletion")
		}

		s.Clock.Advance(3650 * day)
		must.Succeed(t, s.App.Retention.Sweep(t.Context()))
		if _, err := account.Find(t.Context(), s.App.DB, guest.User.ID); !errors.Is(err, account.ErrUnknown) {
			t.Errorf("the guest is still there: %v", err)
		}
		for id, want := range map[string]bool{own: true, lonely: true, shared: true, guests: false} {
			if match, _ := s.App.Hub.Find(t.Context(), s.App.DB, id); (match.Status == hub.Live) != want {
				t.Errorf("a match of %s with %d seats is %q", match.Game, len(match.Seats), match.Status)
			}
		}

		// What the guest hosted can be played to its end without them.
		member = s.As(t, member.User)
		joinMoat(t, member, own)
		room := member.Seat(t, shared)
		room.Await("view")
		room.Commit(object{"do": "staff_finish"})
		room.Await("end")
		member.OK(t, "POST", servertest.DraftPath(career)+"/open", nil)
		member.OK(t, "POST", servertest.DraftPath(career)+"/season/pace", object{"race": 0, "pace": "race"})
		member.OK(t, "GET", servertest.DraftPath(career)+"/season/races/0", nil)
	})
}

func TestAGuestWhoComesBackDuringASweepIsKept(t *testing.T) {
	s := servertest.Start(t)
	returned, registered := s.Guest(t), s.Guest(t)
	cutoff := s.Clock.Now().Add(day)
	must.Get(s.App.Accounts.Register(t.Context(), registered.User.ID, "Ada", accounttest.Password))
	s.Clock.Advance(2 * day)
	returned.OK(t, "GET", "/api/me", nil)
	for _, player := range []*servertest.Client{returned, registered} {
		must.Succeed(t, s.App.Accounts.DeleteAbsentGuest(t.Context(), player.User.ID, cutoff))
		if _, err := account.Find(t.Context(), s.App.DB, player.User.ID); err != nil {
			t.Error(err)
		}
	}
}

func TestPlayersAreToldWhenTheHostDeletesUnfinishedMatches(t *testing.T) {
	s := servertest.Start(t, "--keep-unfinished=60")
	for _, player := range []*servertest.Client{s.Account(t, ""), s.Guest(t)} {
		playBots(t, player, object{"size": 32})
		date := s.Clock.Now().Add(60 * day).UTC().Format(time.DateOnly)
		if !strings.Contains(player.OK(t, "GET", "/", nil).Body, date) {
			t.Errorf("the home page does not tell %s of %s", player.User.Name, date)
		}
	}
}
