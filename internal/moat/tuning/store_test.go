package tuning_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/moat/moattest"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/internal/store/storetest"
	"github.com/rejeu/rejeu/rts"
)

func check(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func expectOffered(t *testing.T, db *store.DB, want ...int) {
	t.Helper()
	offered, err := tuning.Offered(t.Context(), db)
	check(t, err, nil)
	if !slices.EqualFunc(offered, want, func(s tuning.Summary, number int) bool { return s.Number == number }) || !offered[0].Active {
		t.Errorf("on offer: %+v, want %v with the first active", offered, want)
	}
}

func TestTuningsAreAddedActivatedAndRolledBack(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		ctx, tunings, admin := t.Context(), tuning.Store{DB: db, Clock: clock.Stopped()}, accounttest.Account(t, db, "Ada")
		check(t, tunings.Install(ctx), nil)
		expectOffered(t, db, 1, 2)

		_, err := tunings.Add(ctx, admin.ID, tuning.Draft{Name: "frail", Values: rts.Tuning{"melee.hp": 0}})
		check(t, err, tuning.ErrRow)
		_, err = tunings.Add(ctx, admin.ID, tuning.Draft{Name: " "})
		check(t, err, tuning.ErrLabel)
		check(t, tunings.Activate(ctx, admin.ID, 1<<30), tuning.ErrUnknown)

		number, err := tunings.Add(ctx, admin.ID, tuning.Draft{Name: "tough", Values: rts.Tuning{"melee.hp": 120_000}})
		check(t, err, nil)
		expectOffered(t, db, 1, 2)
		check(t, tunings.Activate(ctx, admin.ID, number), nil)
		check(t, tunings.Install(ctx), nil)
		expectOffered(t, db, 3, 1, 2)
		active, err := tuning.Find(ctx, db, tuning.Active)
		changes := tuning.Differences(moattest.Tuning(tuning.Classic), active.Values)
		if want := (tuning.Difference{Key: "melee.hp", Unit: "HP", From: 100_000, To: 120_000}); err != nil || active.Author != "Ada" || len(changes) != 1 || changes[0] != want {
			t.Errorf("the active tuning is %+v with %v: %v", active.Summary, changes, err)
		}

		check(t, errors.Join(tunings.Activate(ctx, "", 1), tunings.Activate(ctx, "", 1)), nil)
		history, err := tuning.History(ctx, db)
		if err != nil || len(history) != 3 || history[0].Number != 1 || history[1].Admin != "Ada" {
			t.Errorf("history: %+v, %v", history, err)
		}
	})
}

func TestANewEditionOfAShippedTuningIsANewRow(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		ctx, tunings := t.Context(), tuning.Store{DB: db, Clock: clock.Stopped()}
		check(t, tunings.Install(ctx), nil)
		err := db.Exec(ctx, `UPDATE tunings SET content = '{"melee.hp": 90}'`) // as an older program left them
		check(t, errors.Join(err, tunings.Install(ctx)), nil)
		expectOffered(t, db, 3, 4)
		if old, err := tuning.Find(ctx, db, 1); err != nil || old.Values["melee.hp"] != 90_000 {
			t.Errorf("the old edition changed: %v", err)
		}
	})
}

func TestEachMoveOfTheStandardTuningFollowsOnlyItsLastEdition(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		ctx, tunings := t.Context(), tuning.Store{DB: db, Clock: clock.Stopped()}
		upgradeFrom := func(number int) {
			err := db.Exec(ctx, `UPDATE tunings SET content = '{"melee.hp": 90}' WHERE number = $1`, number)
			check(t, errors.Join(err, tunings.Install(ctx)), nil)
		}
		check(t, tunings.Install(ctx), nil)
		upgradeFrom(1)
		upgradeFrom(3)
		expectOffered(t, db, 4, 2)
		check(t, tunings.Activate(ctx, "", 1), nil)
		upgradeFrom(4)
		expectOffered(t, db, 1, 2, 5)
	})
}
