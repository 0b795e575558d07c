package compat_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/checks/compat"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/internal/ops/backup"
	"github.com/rejeu/rejeu/internal/server"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/internal/store/storetest"
	"github.com/rejeu/rejeu/rts"
)

// The numbers of the tunings in every frozen database, and of the one that an upgrade adds if `standard` has changed.
const oldStandard, oldClassic, adminsOwn, addedStandard = 1, 2, 3, 4

// frozenTunings restores a release's database, and activates one of its tunings.
func frozenTunings(t *testing.T, folder, database string, active int) (location string, db *store.DB) {
	file, storage := must.Get(backup.Open(filepath.Join(folder, "backup.zip"))), server.Storage{Data: t.TempDir(), Database: database}
	defer file.Close()
	must.Succeed(t, (server.Stores{Storage: storage}).Restore(t.Context(), file))
	db = storetest.Open(t, storage.Location())
	must.Succeed(t, tuning.Store{DB: db, Clock: clock.System}.Activate(t.Context(), "", active))
	return storage.Location(), db
}

// standardOf gives the tuning that a release shipped, which its replays carry.
func standardOf(folder string) rts.Tuning {
	return decode[rts.Setup](must.Get(replay.Decode(read(folder, "replays/standard/1.rejeu"))).Setup).Tuning
}

// installTogether does what some hubs do when they start at once, each on its own connections.
func installTogether(t *testing.T, location string) {
	var hubs []tuning.Store
	for range 4 {
		hubs = append(hubs, tuning.Store{DB: storetest.Open(t, location), Clock: clock.System})
	}
	var group errgroup.Group
	for _, hub := range hubs {
		group.Go(func() error { return hub.Install(t.Context()) })
	}
	must.Succeed(t, group.Wait())
}

func TestAnUpgradeBringsTheNewStandardAndKeepsTheOtherTunings(t *testing.T) {
	compat.EachRelease(t, func(t *testing.T, folder string) {
		standard := standardOf(folder)
		for _, active := range []int{oldStandard, oldClassic, adminsOwn} {
			for name, database := range map[string]string{"sqlite": "", "postgres": storetest.PostgresURL(t)} {
				t.Run(fmt.Sprint(name, active), func(t *testing.T) {
					location, db := frozenTunings(t, folder, database, active)
					installTogether(t, location)
					checkUpgraded(t, db, standard, active)
				})
			}
		}
	})
}

// checkUpgraded takes the release's own standard tuning, and the number that was active.
func checkUpgraded(t *testing.T, db *store.DB, standard rts.Tuning, active int) {
	wanted := map[int]rts.Tuning{oldStandard: standard, oldClassic: must.Get(rts.ShippedTuning(tuning.Classic))}
	count := adminsOwn
	if present := must.Get(rts.ShippedTuning(tuning.Standard)); len(tuning.Differences(standard, present)) > 0 {
		wanted[addedStandard], count = present, addedStandard
		if active == oldStandard {
			active = addedStandard
		}
	}
	if all := must.Get(tuning.List(t.Context(), db)); len(all) != count || !all[len(all)-active].Active {
		t.Fatalf("the tunings are %+v, want %d with number %d active", all, count, active)
	}
	for number, want := range wanted {
		if changes := tuning.Differences(must.Get(tuning.Find(t.Context(), db, number)).Values, want); len(changes) > 0 {
			t.Errorf("tuning %d differs by %v", number, changes)
		}
	}
	setup := rts.Setup{Rules: rts.Version, Seed: game.NumberedSeed(1), Size: 48, Sides: []rts.Party{{Team: 0}, {Team: 1}}}
	setup.Tuning = must.Get(tuning.Find(t.Context(), db, tuning.Active)).Values
	if _, err := (rts.Rules{}).New(must.Get(json.Marshal(setup))); err != nil {
		t.Errorf("no match starts on the active tuning: %v", err)
	}
}
