package compat_test

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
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
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/moat/mapcode"
	"github.com/rejeu/rejeu/internal/moat/moattest"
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
	// Notes are those of the replay of a program.
	Notes []replay.Note
	// Lands are the checksums of the maps that some codes name.
	Lands map[string]uint32
	Years *laterYears
	Event *event
}

var careerParts = []string{"/career", "/season", "/season/races/2"}

func expected(folder string) expectations {
	return decode[expectations](read(folder, "expected.json"))
}

func read(folder, name string) []byte { return must.Get(os.ReadFile(filepath.Join(folder, name))) }

func notesIn(folder string) []replay.Note {
	return must.Get(replay.Decode(read(folder, "replays/program/1.rejeu"))).Notes
}

// landOf sums the relief, fluids and deposits of a code's map.
func landOf(code string) uint32 {
	setup := rts.Setup{Rules: rts.Version, Seed: game.NumberedSeed(1), Tuning: moattest.Tuning("standard"), Sides: []rts.Party{{Team: 0}, {Team: 1}}}
	must.Get(mapcode.Parse(code)).Apply(&setup)
	sum := crc32.NewIEEE()
	for _, ground := range must.Get(rts.GenerateMap(setup)).Ground {
		fmt.Fprintln(sum, ground.Altitude, ground.Fluid, ground.Cover)
	}
	return sum.Sum32()
}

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
	ada := s.Stranger()
	ada.OK(t, "POST", "/api/session", object{"name": "Ada", "password": accounttest.Password})
	for path, reply := range want.Replies {
		wantWithin(t, path, reply, []byte(ada.OK(t, "GET", path, nil).Body))
	}
	ada.OK(t, "GET", "/api/me/export", nil)
	ada.OK(t, "GET", "/api/packs/"+want.Pack+"/file", nil)
	playIntoSecondSeason(t, ada, want.Career)
	if want.Years != nil {
		want.Years.check(t, s.As(t, servertest.Ask[account.User](t, ada, "GET", "/api/me", nil)))
	}
	if want.Event != nil {
		want.Event.check(t, s, ada)
	}

	bea := holderOf(t, s, want.Token)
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
	player.OK(t, "POST", career+"/season/pace", object{"race": 3, "pace": "end"})
	passWinter(t, player, career)
}

func holderOf(t *testing.T, s *servertest.Server, token string) *servertest.Client {
	holder := s.Stranger()
	holder.Header.Set("Authorization", "Bearer "+token)
	return s.As(t, servertest.Ask[account.User](t, holder, "GET", "/api/me", nil))
}

func TestFrozenTuningsImport(t *testing.T) {
	compat.EachRelease(t, func(t *testing.T, folder string) {
		want, s := expected(folder), servertest.Start(t)
		admin := s.As(t, must.Get(s.App.Accounts.SetAdmin(t.Context(), s.Account(t, "Ada").User.ID, true)))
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
		if want.Notes != nil {
			wantWithin(t, "the notes", must.Get(json.Marshal(want.Notes)), must.Get(json.Marshal(notesIn(folder))))
		}
		for code, sum := range want.Lands {
			if landOf(code) != sum {
				t.Errorf("the code %s names another map", code)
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
		for _, name := range append(must.Get(fs.Glob(os.DirFS(folder), "scenarios/*.toml")), "scenario.toml") {
			result := must.Get(must.Get(scenario.Parse(name, read(folder, name))).Run(t.Context()))
			wantWithin(t, name, read(folder, strings.TrimSuffix(name, "toml")+"json"), must.Get(json.Marshal(result)), "step_us")
		}
	})
}
