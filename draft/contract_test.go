package draft_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
)

func TestGoldenHashes(t *testing.T) {
	for policy, want := range map[draft.Policy]string{draft.PolicyCareful: "40f9e138523583cb", draft.PolicyClassic: "f2874bbf9c74c463"} {
		setup := solo(tightPack(), 1)
		setup.Rules, setup.Policy = 1, policy
		d := start(t, setup)
		d.do("staff_finish")
		if d.Hash().String() != want {
			t.Errorf("%s: hash = %s, want %s", policy, d.Hash(), want)
		}
	}
}

func TestALaterEditionPicksOtherwiseWhileTheFirstReplays(t *testing.T) {
	first, later := solo(tightPack(), 1), solo(tightPack(), 1)
	first.Rules, later.Rules = 1, draft.AddEditionWithoutLeaderBonus(t)
	if later.Rules != draft.Version+1 {
		t.Errorf("the table has %d editions, and Version is %d", later.Rules-1, draft.Version)
	}
	a, b := start(t, first), start(t, later)
	a.do("staff_finish")
	b.do("staff_finish")
	if slices.Equal(a.picks(), b.picks()) {
		t.Error("both editions made the same picks")
	}
	TestGoldenHashes(t)
}

func TestARestoredDraftGoesOnAsAnUnbrokenOne(t *testing.T) {
	unbroken, restored := start(t, solo(generate.Default(), 4)), start(t, solo(generate.Default(), 4))
	for turn := 0; unbroken.Outcome() == nil; turn++ {
		for _, d := range []*table{unbroken, restored} {
			if _, _, ours := d.awaited(); ours {
				_ = d.try(0, `{"do":"queue","riders":[%d]}`, turn)
				d.staffPick()
			} else {
				d.do("next")
			}
		}
		if turn%13 == 0 || unbroken.Outcome() != nil {
			restored.Match = must.Get(draft.Rules{}.Restore(restored.setup, restored.Snapshot()))
		}
		if restored.Hash() != unbroken.Hash() {
			t.Fatalf("the hashes part at turn %d", turn)
		}
	}
	if !reflect.DeepEqual(restored.Outcome(), unbroken.Outcome()) {
		t.Errorf("outcome = %+v", restored.Outcome())
	}
}

func TestViewsAreSmallChangesThatAddUp(t *testing.T) {
	d := start(t, solo(generate.World(), 1))
	watcher := d.Watch(0)
	seen := watcher.Next().(draft.View).Picks
	longestQueue := make([]int, 100)
	for i := range longestQueue {
		longestQueue[i] = 2900 + i
	}
	_ = d.try(0, `{"do":"queue","riders":%s}`, must.Get(json.Marshal(longestQueue)))
	for d.Outcome() == nil {
		if _, _, ours := d.awaited(); ours {
			d.staffPick()
		} else {
			d.do("next")
		}
		change := watcher.Next().(draft.View)
		if size := len(must.Get(json.Marshal(change))); size >= 1536 || change.From != len(seen) || (change.Own.Queue != nil) != (len(seen) == 0) {
			t.Fatalf("after %d picks the change is %d bytes: %+v", len(seen), size, change)
		}
		seen = append(seen, change.Picks...)
	}
	if full := watcher.Full().(draft.View); !slices.Equal(full.Picks, seen) || !reflect.DeepEqual(full, d.view(0)) {
		t.Error("the changes do not add up to the full view")
	}
}

func TestAViewHidesWhatTheComputerWantsAndEveryRating(t *testing.T) {
	viewOf := func(focus pack.Focus, policy draft.Policy, rating uint8) []byte {
		p := market(3, 1000, 1000)
		p.Teams[1].Focus, p.Riders[0].Ratings[pack.AttrCobbles] = focus, rating
		setup := inOrder(p, 1)
		setup.Policy = policy
		d := start(t, setup)
		_ = d.pick(0, 0)
		return must.Get(json.Marshal([]any{d.view(0), d.view(game.Everyone), d.Report()}))
	}
	if a, b := viewOf(pack.FocusGC, draft.PolicyCareful, 50), viewOf(pack.FocusSprint, draft.PolicyClassic, 99); !bytes.Equal(a, b) {
		t.Errorf("the views differ:\n%s\n%s", a, b)
	}
}

func TestNewerVersionsAreRefusedByName(t *testing.T) {
	d := start(t, inOrder(market(2, 1000), 1))
	_, parsed := draft.Rules{}.New(bytes.Replace(d.setup, []byte(`"rules":1`), []byte(`"rules":2`), 1))
	_, unparsed := draft.Rules{}.New([]byte(`{"rules":2,"pack":{}}`))
	_, snapshot := draft.Rules{}.Restore(d.setup, []byte{2 << 1})
	for _, err := range []error{parsed, unparsed, snapshot} {
		if err == nil || !strings.Contains(err.Error(), "version 2") {
			t.Errorf("error = %v", err)
		}
	}
}

func TestDamagedSnapshotsAreRefused(t *testing.T) {
	d := start(t, inOrder(market(3, 1000, 1000), 1))
	d.staffPick()
	snapshot := d.Snapshot()
	for at := range snapshot {
		flipped := bytes.Clone(snapshot)
		flipped[at] ^= 1
		for _, damaged := range [][]byte{flipped, snapshot[:at]} {
			if _, err := (draft.Rules{}).Restore(d.setup, damaged); err == nil {
				t.Errorf("%x was restored", damaged)
			}
		}
	}
}

func FuzzOrders(f *testing.F) {
	f.Add([]byte(`{"do":"pick","number":1,"rider":3}`))
	f.Add([]byte(`{"do":"queue","riders":[3,4]}`))
	f.Add([]byte{0, 2, 2, 6})
	setup := inOrder(market(3, 1000, 1000), 1)
	f.Fuzz(func(t *testing.T, data []byte) {
		d := start(t, setup)
		_ = d.try(0, "%s", data)
		if order, err := (draft.Rules{}).DecodeOrder(data); err == nil {
			_ = d.apply(0, order)
		}
		must.Get(draft.Rules{}.Restore(d.setup, d.Snapshot()))
	})
}

func FuzzSetupAndSnapshot(f *testing.F) {
	setup := inOrder(market(3, 1000, 1000), 1)
	d := start(f, setup)
	d.staffPick()
	f.Add(d.setup, d.Snapshot())
	f.Fuzz(func(t *testing.T, setup, snapshot []byte) {
		_, _ = draft.Rules{}.Restore(setup, snapshot)
		if match, err := (draft.Rules{}).New(setup); err == nil {
			if err := match.Apply(0, draft.Rules{}.Forfeit()); err != nil {
				t.Error(err)
			}
		}
	})
}
