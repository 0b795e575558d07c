package echelon_test

import (
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func listOf(t *testing.T, person *client) []echelon.Summary {
	t.Helper()
	return servertest.Ask[[]echelon.Summary](t, person, "GET", "/api/echelon/drafts", nil)
}

func TestADraftSaysWhereItsPackComesFrom(t *testing.T) {
	servertest.OnEachDatabase(t, func(t *testing.T, s *servertest.Server) {
		twin := generate.Default().Canonical()
		twin.Riders[0].Salary++
		uploader := s.Guest(t)
		upload := must.Get(s.App.Catalogue.Add(t.Context(), uploader.User.ID, twin))
		for key, want := range map[string]packs.Origin{"default": packs.Shipped, upload.Key: packs.Uploaded} {
			s.Clock.Advance(time.Minute)
			id := servertest.Career(t, key, uploader)
			lobby := servertest.Ask[echelon.Lobby](t, uploader, "GET", pathOf(id), nil)
			importer := s.Guest(t)
			importer.OK(t, "POST", importPath, []byte(uploader.OK(t, "GET", pathOf(id)+"/file", nil).Body))
			if listed, imported := listOf(t, uploader)[0], listOf(t, importer)[0]; lobby.Origin != want || listed.Origin != want || imported.Origin != want {
				t.Errorf("%s is %s in its lobby, %s in the list and %s once imported", key, lobby.Origin, listed.Origin, imported.Origin)
			}
		}
	})
}

func TestALobbyIsDeletedWhenItSaysSo(t *testing.T) {
	s := servertest.Start(t)
	host := s.Account(t, "Host")
	servertest.Career(t, "default", host)
	path := pathOf(create(t, host, "default", false).ID)
	s.Clock.Advance(48 * time.Hour)
	expires := servertest.Ask[echelon.Lobby](t, host, "POST", path+"/redraw", nil).Expires
	if kept := listOf(t, host); kept[0].Expires.Sub(expires).Abs() > time.Millisecond || !kept[1].Expires.IsZero() {
		t.Errorf("the lobby expires at %v, and the list is %+v", expires, kept)
	}
	for _, want := range []struct {
		at   time.Time
		kept int
	}{{expires.Add(-time.Minute), 2}, {expires.Add(time.Minute), 1}} {
		s.Clock.Advance(want.at.Sub(s.Clock.Now()))
		must.Succeed(t, s.App.Echelon.Sweep(t.Context()))
		if kept := must.Get(s.App.Echelon.List(t.Context(), host.User.ID)); len(kept) != want.kept {
			t.Errorf("%d are kept at %v, want %d", len(kept), want.at, want.kept)
		}
	}
}
