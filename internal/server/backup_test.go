package server_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/ops/backup"
	"github.com/rejeu/rejeu/internal/server"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store/storetest"
	"github.com/rejeu/rejeu/rts"
)

func backUp(t *testing.T, storage server.Storage) string {
	t.Helper()
	var content bytes.Buffer
	path := filepath.Join(t.TempDir(), "backup.zip")
	must.Succeed(t, (server.Stores{Storage: storage}).Backup(t.Context(), &content))
	must.Succeed(t, os.WriteFile(path, content.Bytes(), 0o600))
	return path
}

func restore(t *testing.T, path string, into server.Storage) error {
	t.Helper()
	file, err := backup.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return server.Stores{Storage: into}.Restore(t.Context(), file)
}

// theOtherDatabase is empty storage on PostgreSQL for a server on SQLite, and the reverse.
func theOtherDatabase(t *testing.T, s *servertest.Server) server.Storage {
	t.Helper()
	// The path is too long for a socket.
	storage := server.Storage{Data: filepath.Join(t.TempDir(), strings.Repeat("deep", 25))}
	if s.App.Config.Database == "" {
		storage.Database = storetest.PostgresURL(t)
	}
	return storage
}

func rowsOf(t *testing.T, path string) (rows []string) {
	t.Helper()
	archive := must.Get(zip.OpenReader(path))
	defer archive.Close()
	for _, part := range archive.File {
		if !strings.HasPrefix(part.Name, "tables/") {
			continue
		}
		reader, _ := part.Open() // the backup was checked
		content, _ := io.ReadAll(reader)
		for row := range strings.Lines(string(content)) {
			rows = append(rows, part.Name+" "+row)
		}
	}
	slices.Sort(rows)
	return rows
}

// checkMove checks that every row of a server arrives unchanged on the other database.
func checkMove(t *testing.T, s *servertest.Server) {
	t.Helper()
	saved, moved := backUp(t, s.App.Config.Storage), theOtherDatabase(t, s)
	must.Succeed(t, restore(t, saved, moved))
	if before, after := rowsOf(t, saved), rowsOf(t, backUp(t, moved)); len(before) < 500 || !slices.Equal(before, after) {
		t.Errorf("%d rows became %d others", len(before), len(after))
	}
}

func TestABackupUnderLoadRestoresEveryMatch(t *testing.T) {
	onBothServers(t, func(t *testing.T, s *servertest.Server) {
		type running struct {
			id     string
			player *servertest.Client
			tab    *probetest.Tab
			order  rts.Order
		}
		matches := make([]running, 3)
		for i := range matches {
			m := running{player: s.Account(t, "")}
			m.id = playBots(t, m.player, object{"size": 32, "opponents": []object{{"bot": "idle"}}})
			var view rts.View
			m.tab, view = joinMoat(t, m.player, m.id)
			m.order = rts.Order{Do: rts.Stop, Units: everyUnit(view)}
			m.tab.Send(protocol.Request{Type: protocol.SetSpeed, Speed: 16})
			matches[i] = m
		}
		finished, playing := matches[0], matches[1:]
		resign(finished.tab)
		for _, m := range playing {
			m.tab.Commit(m.order)
			m.tab.Await("view", pastTick(700))
			m.tab.Commit(m.order)
		}

		crowd, stop := context.WithCancel(t.Context())
		var load sync.WaitGroup
		load.Go(func() {
			for crowd.Err() == nil {
				_, _ = s.App.Accounts.NewGuest(crowd, "") // the last is cut short
			}
		})
		saved := backUp(t, s.App.Config.Storage)
		stop()
		load.Wait()
		for _, m := range playing {
			m.tab.Close()
		}

		moved := theOtherDatabase(t, s)
		must.Succeed(t, restore(t, saved, moved))
		next := servertest.Start(t, "--countdown=0s", "--data", moved.Data, "--database", moved.Database)
		backUp(t, moved)
		file := "/api/replays/" + finished.id + "/file"
		original := finished.player.OK(t, "GET", file, nil).Body
		finished.player.URL = next.URL
		if finished.player.OK(t, "GET", file, nil).Body != original {
			t.Error("the replay changed")
		}
		for _, m := range playing {
			m.player.URL = next.URL
			tab, view := joinMoat(t, m.player, m.id)
			tab.Ask(protocol.Resume)
			tab.Await("view", pastTick(view.Tick+60))
			resign(tab)
			if recorded := storedReplay(t, next, m.id); view.Tick < 700 || len(recorded.Orders) != 3 {
				t.Errorf("resumed at tick %d, with %d orders, want both and the resignation", view.Tick, len(recorded.Orders))
			}
		}
	})
}

func TestABadRestorationIsRefusedByName(t *testing.T) {
	s := servertest.Start(t)
	saved, used := backUp(t, s.App.Config.Storage), server.Storage{Data: t.TempDir()}
	content := must.Get(os.ReadFile(saved))
	must.Succeed(t, restore(t, saved, used))
	withManifest := func(manifest string) []byte {
		return must.Get(sheet.Zip([]sheet.File{{Name: "manifest.json", Data: []byte(manifest)}}))
	}
	damaged := slices.Clone(content)
	damaged[bytes.Index(content, []byte("tables/tunings.jsonl"))+200] ^= 1
	for want, c := range map[string]struct {
		content []byte
		into    server.Storage
	}{
		"another server is running":  {content, s.App.Config.Storage},
		"already in use":             {content, used},
		"cut short":                  {content: content[:len(content)/2]},
		"tunings.jsonl\" is damaged": {content: damaged},
		"its format is 2":            {content: withManifest(`{"format": 2}`)},
		"schema is version 9999":     {content: withManifest(`{"format": 1, "schema": 9999}`)},
	} {
		if c.into.Data == "" {
			c.into.Data = t.TempDir()
		}
		if err := errors.Join(os.WriteFile(saved, c.content, 0o600), restore(t, saved, c.into)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAServerTakesItsOwnBackups(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new folder")
	servertest.Start(t, "--backup-every=24h", "--backup-dir", folder)
	probetest.Eventually(t, "a whole backup is there", func() bool {
		found, _ := filepath.Glob(filepath.Join(folder, "rejeu-*.zip"))
		return len(found) > 0 && must.Get(backup.Open(found[0])).Close() == nil
	})
}
