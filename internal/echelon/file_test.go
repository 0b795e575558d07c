package echelon_test

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

const importPath = "/api/echelon/drafts/import"

func TestACareerMovesToAnotherServerAsOneFile(t *testing.T) {
	home := servertest.Start(t)
	host, friend := home.Guest(t), home.Guest(t)
	own := generate.Default().Canonical()
	own.Name = "Only on the first server"
	entry := must.Get(home.App.Catalogue.Add(t.Context(), host.User.ID, own))
	path := pathOf(servertest.Career(t, entry.Key, host, friend))
	for _, person := range []*client{host, friend} {
		person.OK(t, "POST", path+"/season/pace", object{"race": 0, "pace": "race"})
	}
	friend.Refused(t, "careerShared", "GET", path+"/file", nil)
	host.OK(t, "DELETE", path+"/members/"+string(host.User.ID), nil)
	file := []byte(friend.OK(t, "GET", path+"/file", nil).Body)
	want := servertest.Ask[echelon.Report](t, friend, "GET", path+"/career", nil)

	servertest.OnEachDatabase(t, func(t *testing.T, s *servertest.Server) {
		player := s.Guest(t)
		flipped, newer := bytes.Clone(file), bytes.Replace(file, []byte("CAREER\x02"), []byte("CAREER\x03"), 1)
		flipped[len(file)/2] ^= 1
		for _, bad := range [][]byte{[]byte("id,name"), file[:len(file)-9], flipped} {
			player.Refused(t, "badCareerFile", "POST", importPath, bad)
		}
		if reply := player.Refused(t, "badCareerFile", "POST", importPath, newer); !strings.Contains(reply.Body, "version 3") {
			t.Errorf("a newer file is not refused by name: %s", reply.Body)
		}
		if kept := servertest.Ask[[]echelon.Summary](t, player, "GET", "/api/echelon/drafts", nil); len(kept) > 0 {
			t.Errorf("a refused file left %+v", kept)
		}

		moved := pathOf(servertest.Ask[echelon.Summary](t, player, "POST", importPath, file).ID)
		got := servertest.Ask[echelon.Report](t, player, "GET", moved+"/career", nil)
		if got.Pack != own.Name || got.Own != want.Own || !reflect.DeepEqual(got.Riders, want.Riders) || got.Teams[0].Person != "" {
			t.Errorf("the career came as team %d of %q, or with other riders", got.Own, got.Pack)
		}
		if season := servertest.Ask[seasons.Overview](t, player, "POST", moved+"/season/pace", object{"race": 1, "pace": "race"}); season.Next != 2 {
			t.Errorf("the season is at race %d, want it to go on without the host", season.Next)
		}
	})
}

func TestADeletedCareerLeavesNoReplay(t *testing.T) {
	s := servertest.Start(t)
	host := s.Guest(t)
	id := servertest.Career(t, "default", host)
	must.Get(archive.Load(t.Context(), s.App.DB, id))
	host.OK(t, "DELETE", pathOf(id)+"/members/"+string(host.User.ID), nil)
	if _, err := archive.Load(t.Context(), s.App.DB, id); err == nil {
		t.Error("the replay, which holds the pack, is still there")
	}
}
