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
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/internal/ops/backup"
	"github.com/rejeu/rejeu/internal/server"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/internal/store/storetest"
	"github.com/rejeu/rejeu/rts"
)

// The numbers of the tunings in every frozen database, and the one that an upgrade adds.
const oldStandard, oldClassic, adminsOwn, newStandard = 1, 2, 3, 4

// frozenTunings restores a release's database, and activates one of its tunings.
func frozenTunings(t *testing.T, folder, database string, active int) (location string, db *store.DB) {
	file, storage := must.Get(backup.Open(filepath.Join(folder, "backup.zip"))), server.Storage{Data: t.TempDir(), Database: database}
	defer file.Close()
	must.Succeed(t, (server.Stores{Storage: storage}).Restore(t.Context(), file))
	db = storetest.Open(t, storage.Location())
	must.Succeed(t, tuning.Store{DB: db, Clock: clock.System}.Activate(t.Context(), "", active))
	return storage.Location(), db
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
		for before, after := range map[int]int{oldStandard: newStandard, oldClassic: oldClassic, adminsOwn: adminsOwn} {
			for name, database := range map[string]string{"sqlite": "", "postgres": storetest.PostgresURL(t)} {
				t.Run(fmt.Sprint(name, before), func(t *testing.T) {
					location, db := frozenTunings(t, folder, database, before)
					installTogether(t, location)
					checkUpgraded(t, db, after)
				})
			}
		}
	})
}

func checkUpgraded(t *testing.T, db *store.DB, active int) {
	if all := must.Get(tuning.List(t.Context(), db)); len(all) != newStandard || !all[len(all)-active].Active {
		t.Fatalf("the tunings are %+v, want %d with number %d active", all, newStandard, active)
	}
	for number, want := range map[int]rts.Tuning{
		oldStandard: must.Get(rts.ShippedTuningAt(tuning.Standard, 1)),
		oldClassic:  must.Get(rts.ShippedTuning(tuning.Classic)),
		newStandard: must.Get(rts.ShippedTuning(tuning.Standard)),
	} {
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
