package compat_test

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/checks/compat"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/moat/scenario"
	"github.com/rejeu/rejeu/internal/ops/backup"
	"github.com/rejeu/rejeu/internal/server"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store/storetest"
	"github.com/rejeu/rejeu/rts"
)

// expectations are what a release saw in its own samples.
type expectations struct {
	// Moment is when the samples were taken. Tests go back to it, or sessions would expire.
	Moment time.Time
	// Replies are by path, as Ada got them. Views are by match, as Béa got them.
	Replies, Views map[string]json.RawMessage
	// Token, Match and Draft are Béa's. Pack and Career are Ada's.
	Token, Match, Draft, Pack, Career, Fingerprint string
	// Entries counts those of the match's journal.
	Entries int
}

var careerParts = []string{"/career", "/season", "/season/races/2"}

func expected(folder string) expectations {
	return decode[expectations](read(folder, "expected.json"))
}

func read(folder, name string) []byte { return must.Get(os.ReadFile(filepath.Join(folder, name))) }

func pastTick(tick int) func(probe.Message) bool {
	return func(message probe.Message) bool { return message.Tick >= game.Tick(tick) }
}

func TestFrozenDataFoldersOpen(t *testing.T) {
	compat.EachRelease(t, func(t *testing.T, folder string) {
		archive, data := must.Get(zip.OpenReader(filepath.Join(folder, "data.zip"))), t.TempDir()
		defer archive.Close()
		must.Succeed(t, os.CopyFS(data, archive))
		checkClub(t, expected(folder), server.Storage{Data: data})
	})
}

func TestFrozenBackupsRestore(t *testing.T) {
	compat.EachRelease(t, func(t *testing.T, folder string) {
		for name, database := range map[string]string{"sqlite": "", "postgres": storetest.PostgresURL(t), "pgbouncer": storetest.PooledURL(t)} {
			t.Run(name, func(t *testing.T) {
				file, storage := must.Get(backup.Open(filepath.Join(folder, "backup.zip"))), server.Storage{Data: t.TempDir(), Database: database}
				defer file.Close()
				must.Succeed(t, (server.Stores{Storage: storage}).Restore(t.Context(), file))
				checkClub(t, expected(folder), storage)
			})
		}
	})
}

// checkClub reads back all that a server held, and plays its match and its draft to their ends.
func checkClub(t *testing.T, want expectations, storage server.Storage) {
	t.Helper()
	s := servertest.StartAt(t, want.Moment.Add(time.Second), "--countdown=0s", "--data", storage.Data, "--database", storage.Database)
	ada, bea := s.Stranger(), s.Stranger()
	ada.OK(t, "POST", "/api/session", object{"name": "Ada", "password": accounttest.Password})
	for path, reply := range want.Replies {
		wantWithin(t, path, reply, []byte(ada.OK(t, "GET", path, nil).Body))
	}
	ada.OK(t, "GET", "/api/me/export", nil)
	ada.OK(t, "GET", "/api/packs/"+want.Pack+"/file", nil)
	playIntoSecondSeason(t, ada, want.Career)

	bea.Header.Set("Authorization", "Bearer "+want.Token)
	bea = s.As(t, servertest.Ask[account.User](t, bea, "GET", "/api/me", nil))
	match := bea.Seat(t, want.Match)
	view := match.Await("view")
	wantWithin(t, "the match", want.Views[want.Match], view.View)
	match.Ask(protocol.Resume)
	match.Send(protocol.Request{Type: protocol.SetSpeed, Speed: 32})
	match.Await("view", pastTick(int(view.Tick)+60))
	match.Ask(protocol.Resign)
	match.Await("end")
	must.Get(replay.Verify(t.Context(), rts.Rules{}, must.Get(archive.Load(t.Context(), s.App.DB, want.Match))))

	room := bea.Seat(t, want.Draft)
	wantWithin(t, "the draft", want.Views[want.Draft], room.Await("view").View)
	room.Commit(object{"do": "staff_finish"})
	room.Await("end")
	must.Get(replay.Verify(t.Context(), draft.Rules{}, must.Get(archive.Load(t.Context(), s.App.DB, want.Draft))))
}

// playIntoSecondSeason ends a sample's season, passes its winter, and runs a race of the next.
func playIntoSecondSeason(t *testing.T, player *servertest.Client, career string) {
	t.Helper()
	first := servertest.Ask[seasons.Overview](t, player, "POST", career+"/season/pace", object{"race": 3, "pace": "end"})
	player.OK(t, "POST", career+"/office/pace", object{"now": first.Now, "pace": "winter"})
	second := servertest.Ask[seasons.Overview](t, player, "POST", career+"/season/pace", object{"race": 0, "pace": "race"})
	if second.Year != first.Year+1 || len(second.Races[0].Podium) == 0 {
		t.Errorf("after %d came %d, whose first race has the podium %v", first.Year, second.Year, second.Races[0].Podium)
	}
}

func TestFrozenCareersAndTuningsImport(t *testing.T) {
	compat.EachRelease(t, func(t *testing.T, folder string) {
		want, s := expected(folder), servertest.Start(t)
		admin := s.As(t, must.Get(s.App.Accounts.SetAdmin(t.Context(), s.Account(t, "Ada").User.ID, true)))
		career := servertest.DraftPath(admin.Create(t, "/api/echelon/drafts/import", read(folder, "career.echelon")))
		for _, part := range careerParts {
			wantWithin(t, part, want.Replies[want.Career+part], []byte(admin.OK(t, "GET", career+part, nil).Body), "account", "revision")
		}
		playIntoSecondSeason(t, admin, career)
		added := servertest.Ask[struct{ Number int }](t, admin, "POST", "/api/admin/tunings/import", read(folder, "tuning.toml"))
		stored := admin.OK(t, "GET", fmt.Sprint("/api/tunings/", added.Number), nil).Body
		wantWithin(t, "the tuning", want.Replies["/api/tunings/0"], []byte(stored), "number", "created", "active")
	})
}

func TestFrozenFilesOpen(t *testing.T) {
	compat.EachRelease(t, func(t *testing.T, folder string) {
		want, replays := expected(folder), must.Get(filepath.Glob(filepath.Join(folder, "replays", "*", "*.rejeu")))
		if len(replays) == 0 {
			t.Error("there is no replay")
		}
		for _, path := range replays {
			if _, err := replay.Verify(t.Context(), rts.Rules{}, must.Get(replay.Decode(must.Get(os.ReadFile(path))))); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
		for _, name := range []string{"pack.zip", "pack.xlsx"} {
			if got := must.Get(packfile.Read(filepath.Join(folder, name), sheet.DayFirst)).Fingerprint(); got != want.Fingerprint {
				t.Errorf("%s has the fingerprint %s, not %s", name, got, want.Fingerprint)
			}
		}
		if contents := must.Get(journal.DecodeContents(read(folder, "match.journal"))); len(contents.Entries) != want.Entries {
			t.Errorf("the journal has %d entries, not %d", len(contents.Entries), want.Entries)
		}
		result := must.Get(must.Get(scenario.Parse("scenario.toml", read(folder, "scenario.toml"))).Run(t.Context()))
		wantWithin(t, "the scenario", read(folder, "scenario.json"), must.Get(json.Marshal(result)), "step_us")
	})
}
