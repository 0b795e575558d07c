package server_test

import (
	"strings"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/hub"
	"github.com/rejeu/rejeu/internal/protocol"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func TestOnlyWhatIsOldAndLeftIsDeleted(t *testing.T) {
	for _, flags := range databases(t) {
		s := servertest.Start(t, append(flags, "--keep-guests=30", "--keep-unfinished=60", "--keep-replays=90")...)
		absentGuest, loyalGuest, absentMember := s.Guest(t), s.Guest(t), s.Account(t, "")
		small := object{"size": 32}
		playBots(t, absentGuest, small)
		kept, left, played := playBots(t, loyalGuest, small), playBots(t, absentMember, small), playBots(t, absentMember, small)
		tab, _ := joinMoat(t, absentMember, played)
		tab.Ask(protocol.Resign)
		tab.Await("end")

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
			if err := s.App.Retention.Sweep(t.Context()); err != nil {
				t.Fatal(err)
			}
			_, replayErr := s.App.Hub.Replay(t.Context(), s.App.DB, played)
			got := [...]bool{exists(absentGuest), live(left), replayErr == nil, exists(loyalGuest), exists(absentMember), live(kept)}
			if want := [...]bool{days <= 30, days <= 60, days <= 90, true, true, true}; got != want {
				t.Errorf("on day %d: %v, want %v", days, got, want)
			}
			date := s.Clock.Now().Add(30 * day).UTC().Format(time.DateOnly)
			if !strings.Contains(loyalGuest.OK(t, "GET", "/", nil).Body, date) {
				t.Errorf("the home page does not tell a guest of %s", date)
			}
		}
	}
}
