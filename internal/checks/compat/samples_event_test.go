package compat_test

import (
	"encoding/json"
	"testing"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/rts"
)

// event is a tournament whose final Ada, its organiser, has paused. Releases before v1.2.0 have none.
type event struct {
	Path, Final string
	Page        json.RawMessage
	// Token is that of a finalist, who has said a word.
	Token string
}

type bracket struct {
	Status   string
	Pairings []struct {
		Players []account.ID
		Match   string
		Winner  account.ID
	}
}

const (
	finalPause = "/rounds/2/pairings/0/pause"
	word       = "Bonne chance"
)

func (c *club) leaveFinalPaused() {
	path := "/api/tournaments/" + c.ada.Create(c, "/api/tournaments", object{"name": "Cup", "format": "knockout", "size": 48})
	entrants := map[account.ID]*servertest.Client{}
	for _, name := range []string{"Di", "Eli", "Flo", "Gil"} {
		entrant := c.Account(c, name)
		entrant.OK(c, "POST", path+"/entry", nil)
		entrants[entrant.User.ID] = entrant
	}
	c.ada.OK(c, "POST", path+"/observers", object{"id": c.bea.User.ID})
	c.ada.OK(c, "POST", path+"/start", nil)
	for _, slot := range []string{"0", "1"} {
		c.ada.OK(c, "PUT", path+"/rounds/1/pairings/"+slot+"/result", object{"result": "first"})
	}
	finalists := servertest.Ask[bracket](c, c.ada, "GET", path+"?round=2", nil).Pairings[0].Players
	for _, id := range finalists {
		entrants[id].OK(c, "POST", path+"/ready", nil)
	}
	final := servertest.Ask[bracket](c, c.ada, "GET", path+"?round=2", nil).Pairings[0].Match
	tab := entrants[finalists[0]].Seat(c, final)
	entrants[finalists[1]].Seat(c, final)
	tab.Await("view", pastTick(2))
	tab.Send(protocol.Request{Type: protocol.Say, ID: "1", To: "all", Text: word})
	tab.Await("said")
	c.ada.OK(c, "PUT", path+finalPause, nil)
	tab.Await("table", heldByReferee)
	c.Event = &event{Path: path, Final: final, Token: entrants[finalists[0]].NewToken(c, "final")}
	c.Event.Page = json.RawMessage(c.ada.OK(c, "GET", path, nil).Body)
}

func heldByReferee(message probe.Message) bool { return message.Table.Referee != nil }

func (c *club) moderate() {
	c.ada.OK(c, "PUT", "/api/admin/players/"+string(c.Account(c, "Hal").User.ID)+"/ban", object{"reason": "Insults.", "hours": 48})
	c.ada.OK(c, "PUT", "/api/admin/announcement", object{"text": "The final is at nine."})
	c.remember("/api/admin/log", "/api/admin/players?q=Hal")
}

// check plays the final to its end.
func (want event) check(t *testing.T, s *servertest.Server, ada *servertest.Client) {
	t.Helper()
	wantWithin(t, "the tournament", want.Page, []byte(ada.OK(t, "GET", want.Path, nil).Body), "now")
	finalist := holderOf(t, s, want.Token)
	finalist.Seat(t, want.Final).Await("said", func(message probe.Message) bool { return message.Text == word })
	tab := finalist.Seat(t, want.Final)
	tab.Await("table", heldByReferee)
	ada.OK(t, "DELETE", want.Path+finalPause, nil)
	tab.Await("table", func(message probe.Message) bool { return !heldByReferee(message) })
	tab.Ask(protocol.Resign)
	tab.Await("end")
	var last bracket
	probetest.Eventually(t, "the tournament to finish", func() bool {
		last = servertest.Ask[bracket](t, ada, "GET", want.Path+"?round=2", nil)
		return last.Status == "finished"
	})
	if final := last.Pairings[0]; final.Winner != final.Players[1] {
		t.Errorf("the final is %+v, though its first player resigned", final)
	}
	must.Get(replay.Verify(t.Context(), rts.Rules{}, must.Get(archive.Load(t.Context(), s.App.DB, want.Final))))
}
