package server_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/ops/backup"
	"github.com/rejeu/rejeu/internal/server"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

type ratedDuel struct {
	id            string
	winner, loser *servertest.Client
	// file is its replay, once it is over.
	file string
}

func startRatedDuel(t *testing.T, s *servertest.Server) *ratedDuel {
	t.Helper()
	d := &ratedDuel{winner: s.Account(t, ""), loser: s.Account(t, "")}
	d.id = createDuel(t, s, d.winner, d.loser, map[string]string{"mode": "ranked", "rated": "1v1"})
	must.Succeed(t, s.App.DB.Tx(t.Context(), func(tx *store.Tx) error {
		return rating.Stake(t.Context(), tx, d.id, "1v1", [2][]account.ID{{d.winner.User.ID}, {d.loser.User.ID}})
	}))
	return d
}

func serveFrom(t *testing.T, s server.Stores) *servertest.Server {
	t.Helper()
	return servertest.Start(t, "--countdown=0s", "--data", s.Data, "--database", s.Database, "--nats", s.NATS, "--bus-secret", s.BusSecret)
}

// Backups follow one another while rated matches start and end. The last to begin before the final
// match ends must hold all that was over by then, and every other match must go on to be rated once.
func TestABackupAmidRatedMatchesLosesNothing(t *testing.T) {
	for name, fresh := range map[string]func(testing.TB) server.Stores{
		"one folder": func(tb testing.TB) server.Stores { return server.Stores{Storage: server.Storage{Data: tb.TempDir()}} },
		"a cluster":  servertest.Cluster,
	} {
		t.Run(name, func(t *testing.T) {
			from, to := fresh(t), fresh(t)
			s := serveFrom(t, from)
			duels := make([]*ratedDuel, 6)
			for i := range duels {
				duels[i] = startRatedDuel(t, s)
			}
			lasting := duels[len(duels)-1]
			tab, view := joinMoat(t, lasting.winner, lasting.id)
			joinMoat(t, lasting.loser, lasting.id)
			tab.AwaitStatus(protocol.StatusRunning)
			tab.Await("view", pastTick(tab.Commit(rts.Order{Do: rts.Stop, Units: everyUnit(view)}).Tick))

			saved, over := backUpAmid(t, from, duels[:len(duels)-1])
			file := must.Get(backup.Open(saved))
			must.Succeed(t, errors.Join(to.Restore(t.Context(), file), file.Close()))
			next := serveFrom(t, to)
			for i, d := range duels {
				checkRestored(t, next, d, i < over)
			}
			if recorded, err := archive.Load(t.Context(), next.App.DB, lasting.id); err != nil || len(recorded.Orders) != 2 {
				t.Errorf("want the acknowledged order and the resignation: %v", err)
			}
		})
	}
}

// backUpAmid ends the duels one by one. It gives the last backup begun meanwhile, and how many were over by then.
func backUpAmid(t *testing.T, stores server.Stores, duels []*ratedDuel) (path string, over int) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "backup.zip")
	var ended atomic.Int64
	var backups sync.WaitGroup
	playing, stop := context.WithCancel(t.Context())
	defer backups.Wait()
	defer stop()
	backups.Go(func() {
		for more := true; more; more = playing.Err() == nil {
			var content bytes.Buffer
			over = int(ended.Load())
			if err := errors.Join(stores.Backup(t.Context(), &content), os.WriteFile(path, content.Bytes(), 0o600)); err != nil {
				t.Error(err)
				return
			}
			time.Sleep(20 * time.Millisecond) // leaves the matches some processor
		}
	})
	for _, d := range duels {
		d.file = replayFile(t, d.winner, concede(t, d.loser, d.id))
		ended.Add(1)
	}
	stop()
	backups.Wait()
	return path, over
}

func checkRestored(t *testing.T, s *servertest.Server, d *ratedDuel, wasOver bool) {
	t.Helper()
	d.winner.URL, d.loser.URL = s.URL, s.URL
	s.Stranger().OK(t, "POST", "/api/session", object{"name": d.winner.User.Name, "password": accounttest.Password})
	if wasOver && replayFile(t, d.winner, d.id) != d.file {
		t.Error("a replay changed")
	}
	tab := d.loser.Seat(t, d.id)
	probetest.Eventually(t, "the end of a restored match", func() bool {
		tab.Ask(protocol.Resign)
		time.Sleep(50 * time.Millisecond)
		match, err := s.App.Hub.Find(t.Context(), s.App.DB, d.id)
		return err == nil && match.Status != hub.Live
	})
	storedReplay(t, s, d.id)
	points := func(player *servertest.Client) rating.Points {
		return read[[]rating.Standing](t, player, profilePath(player)+"/ratings")[0].Points
	}
	wantText(t, "ratings", []any{points(d.winner), points(d.loser)}, "[1226 1174]")
}

func everyUnit(view rts.View) (units []rts.Handle) {
	for _, entity := range view.Entities {
		units = append(units, entity.ID)
	}
	return units
}
