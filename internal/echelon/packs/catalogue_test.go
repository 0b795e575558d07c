package packs_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/internal/store/storetest"
)

func TestUploadsBelongToTheirAccount(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		ctx, catalogue := t.Context(), must.Get(packs.New(db, clock.System, ""))
		owner, other := accounttest.Guest(t, db).ID, accounttest.Guest(t, db).ID
		p := *generate.Default()
		entry := must.Get(catalogue.Add(ctx, owner, &p))
		if listed := must.Get(catalogue.List(ctx, owner)); len(listed) != 3 || listed[2] != entry || len(must.Get(catalogue.List(ctx, other))) != 2 {
			t.Errorf("listed %+v", listed)
		}
		if _, err := catalogue.Get(ctx, other, entry.Key); !errors.Is(err, packs.ErrNotFound) || !errors.Is(catalogue.Delete(ctx, other, entry.Key), packs.ErrNotFound) {
			t.Errorf("another account reached the pack: %v", err)
		}
		if exported := string(must.Get(json.Marshal(must.Get(packs.PersonalData().Export(ctx, db, owner))))); !strings.Contains(exported, p.Riders[0].Name) {
			t.Errorf("export %.200s", exported)
		}

		for range packs.MaxUploads - 1 {
			p.SalaryCap++
			must.Get(catalogue.Add(ctx, owner, &p))
		}
		p.SalaryCap++
		if _, err := catalogue.Add(ctx, owner, &p); !errors.Is(err, packs.ErrTooManyUploads) {
			t.Errorf("a pack past the limit gave %v", err)
		}
		must.Succeed(t, catalogue.Delete(ctx, owner, entry.Key))
		if kept := must.Get(catalogue.Get(ctx, owner, must.Get(catalogue.Add(ctx, owner, &p)).Key)); kept.Fingerprint() != p.Fingerprint() {
			t.Error("another pack came back")
		}

		must.Succeed(t, db.Exec(ctx, `DELETE FROM users WHERE id = $1`, owner))
		if left := must.Get(store.One[int](ctx, db, `SELECT COUNT(*) FROM packs`)); left != 0 {
			t.Errorf("%d packs outlived their account", left)
		}
	})
}

func TestTheHostsFolder(t *testing.T) {
	db, folder := storetest.SQLite(t), t.TempDir()
	must.Succeed(t, errors.Join(
		packfile.WriteDir(generate.Default(), filepath.Join(folder, "My League"), false),
		packfile.WriteDir(generate.Default(), filepath.Join(folder, "default"), false),
		os.Mkdir(filepath.Join(folder, ".git"), 0o755),
	))
	for path, want := range map[string][]string{
		folder:                         {"default", "world-2026", "my-league", "default-2"},
		"../../../testdata/tight-pack": {"default", "world-2026", "tight"},
	} {
		var keys []string
		for _, entry := range must.Get(must.Get(packs.New(db, clock.System, path)).List(t.Context(), "")) {
			keys = append(keys, entry.Key)
		}
		if !slices.Equal(keys, want) {
			t.Errorf("keys %q", keys)
		}
	}
	must.Succeed(t, os.Remove(filepath.Join(folder, "My League", "races.csv")))
	if _, err := packs.New(db, clock.System, folder); err == nil || !strings.Contains(err.Error(), "My League: races.csv") {
		t.Errorf("a broken pack gave %v", err)
	}
}

func TestWhatIsNotAPackIsRefused(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		ctx, catalogue, owner := t.Context(), must.Get(packs.New(db, clock.System, "")), accounttest.Guest(t, db).ID
		preview := must.Get(catalogue.Preview(ctx, owner, packs.Upload{Files: []sheet.File{{Name: "club.csv", Data: []byte("a,b\n1,2")}}}))
		if preview.Pack != nil || len(preview.Faults) != 1 || preview.Faults[0].Code != "noTable" {
			t.Errorf("an unknown table gave the faults %v", preview.Faults)
		}
		if _, err := catalogue.Admit(ctx, owner, make([]byte, 2<<20)); !errors.Is(err, packs.ErrPastLimits) {
			t.Errorf("a heavy pack was decoded: %v", err)
		}
		blank := pack.Pack{Riders: make([]pack.Rider, 1000)}
		_, err := catalogue.Admit(ctx, owner, must.Get(blank.MarshalBinary()))
		if faults, _ := errors.AsType[pack.Faults](err); len(faults) != 10 {
			t.Errorf("a blank pack gave %d faults", len(faults))
		}
	})
}
