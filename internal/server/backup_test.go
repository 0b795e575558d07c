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

	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/replay"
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
	if err := (server.Stores{Storage: storage}).Backup(t.Context(), &content); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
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
	archive, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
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
	if err := restore(t, saved, moved); err != nil {
		t.Fatal(err)
	}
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
		finished.tab.Ask(protocol.Resign)
		finished.tab.Await("end")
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
		if err := restore(t, saved, moved); err != nil {
			t.Fatal(err)
		}
		next := servertest.Start(t, "--countdown=0s", "--data", moved.Data, "--database", moved.Database)
		backUp(t, moved)
		file := "/api/replays/" + finished.id + "/file"
		original := finished.player.OK(t, "GET", file, nil).Body
		if finished.player.URL = next.URL; finished.player.OK(t, "GET", file, nil).Body != original {
			t.Error("the replay changed")
		}
		for _, m := range playing {
			m.player.URL = next.URL
			tab, view := joinMoat(t, m.player, m.id)
			tab.Ask(protocol.Resume)
			tab.Await("view", pastTick(view.Tick+60))
			tab.Ask(protocol.Resign)
			tab.Await("end")
			recorded, err := next.App.Hub.Replay(t.Context(), next.App.DB, m.id)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := replay.Verify(t.Context(), rts.Rules{}, recorded); err != nil || view.Tick < 700 || len(recorded.Orders) != 3 {
				t.Errorf("resumed at tick %d, with %d orders, want both and the resignation: %v", view.Tick, len(recorded.Orders), err)
			}
		}
	})
}

func TestABadRestorationIsRefusedByName(t *testing.T) {
	s := servertest.Start(t)
	saved, used := backUp(t, s.App.Config.Storage), server.Storage{Data: t.TempDir()}
	content, err := os.ReadFile(saved)
	if err := errors.Join(err, restore(t, saved, used)); err != nil {
		t.Fatal(err)
	}
	withManifest := func(manifest string) []byte {
		var file bytes.Buffer
		archive := zip.NewWriter(&file)
		part, _ := archive.Create("manifest.json")
		_, _ = io.WriteString(part, manifest)
		_ = archive.Close()
		return file.Bytes()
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
