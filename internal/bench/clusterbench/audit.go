package clusterbench

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hosted"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/online/rating"
)

// audit compares what a match's players were told with what the server kept.
func (r *testbed) audit(ctx context.Context, b *playedMatch, result *FailoverResult) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	result.Matches++
	var entries []journal.Entry
	if b.format != trimmedMatch {
		var err error
		if entries, err = r.journals.Of(b.id).Entries(ctx); err != nil {
			return err
		}
		result.auditEntries(entries)
	}
	differs := func(how string, args ...any) {
		result.ReplaysDiffering++
		r.say("match %s: %s", b.id, fmt.Sprintf(how, args...))
	}
	recorded, err := archive.Load(ctx, r.db, b.id)
	if err != nil {
		// A match that a stopped campaign left unfinished has no replay to be judged by.
		if b.witnesses[0].last.Type != "" || result.Stuck == "" {
			differs("it has no replay: %v", err)
		}
		return nil // A missing replay is a broken promise, not a failure of the bench.
	}
	rules := games[recorded.Game]
	if _, err := replay.Verify(ctx, rules, recorded); err != nil {
		differs("its replay does not verify: %v", err)
	} else if err := r.followJournal(ctx, b.id, entries, recorded); err != nil {
		differs("its journal does not lead to its replay, which ends with %s: %v", mustJSON(recorded.Outcome), err)
	}
	for seat, w := range b.witnesses {
		result.OrdersAcknowledged += w.acknowledged
		result.ViewsChecked += len(w.views)
		if changed := w.changedTicks(ctx, rules, recorded); len(changed) > 0 {
			result.TicksChanged += len(changed)
			r.say("match %s, side %d: the view of tick %d is not the replay's", b.id, w.side, changed[0].tick)
		}
		if told := mustJSON(w.last.Outcome); !bytes.Equal(told, mustJSON(recorded.Outcome)) {
			differs("side %d was last sent %s %s with %s, and the replay ends with %s", w.side, w.last.Type, w.last.Code, told, mustJSON(recorded.Outcome))
		}
		if b.format == trimmedMatch {
			result.auditLog(w, rules, recorded)
		} else {
			result.auditNumbers(w, rules, seat, entries)
		}
	}
	changes, err := rating.Changes(ctx, r.db, b.id)
	if b.format != liveDraft && len(changes) != len(b.witnesses) {
		result.ResultsMisrated++
	}
	return err
}

func (result *FailoverResult) auditEntries(entries []journal.Entry) {
	var newest, previous journal.Entry
	for _, entry := range entries {
		switch {
		case entry.Epoch < newest.Epoch, entry.Epoch == newest.Epoch && entry.Owner != newest.Owner, entry.Previous != previous.Sequence:
			result.DeposedWrites++
		case entry.Epoch > newest.Epoch:
			newest = entry
			if entry.Epoch > 1 {
				result.Takeovers++
			}
		}
		previous = entry
	}
}

// followJournal plays a whole journal from its opening, through every change of owner.
func (r *testbed) followJournal(ctx context.Context, id string, entries []journal.Entry, recorded *replay.Replay) error {
	if entries == nil {
		return nil
	}
	opening, err := r.journals.Of(id).Get(ctx, entries[0].Snapshot)
	if err != nil {
		return err
	}
	match, err := hosted.CatchUp(games, journal.Contents{Setup: recorded.Setup, Snapshot: opening, Entries: entries})
	if err == nil && match.Game.Hash() != recorded.Hash {
		err = fmt.Errorf("the hashes differ at tick %d", match.Game.Tick())
	}
	return err
}

// auditNumbers looks for each acknowledged order in the journal, once, as it was given or as refused.
func (result *FailoverResult) auditNumbers(w *witness, rules game.Rules, seat int, entries []journal.Entry) {
	found := make([]int, len(w.orders)+1)
	for _, entry := range entries {
		body, _ := hosted.ReadBody(entry.Body) // An entry with no body has no event.
		for _, event := range body.Events {
			if event.Seat == seat && event.Number < len(found) && event.Number > 0 &&
				(event.Kind == table.Skip || event.Kind == table.Order && bytes.Equal(event.Data, binaryOrder(rules, w.orders[event.Number-1]))) {
				found[event.Number]++
				if event.Kind == table.Skip {
					result.OrdersRefused++
				}
			}
		}
	}
	for number := 1; number < len(found); number++ {
		result.count(found[number], number <= w.acknowledged)
	}
}

// auditLog looks for each acknowledged order in the replay, once, up to the player's resignation.
func (result *FailoverResult) auditLog(w *witness, rules game.Rules, recorded *replay.Replay) {
	found := map[string]int{}
	for _, order := range recorded.Orders {
		if order.Side == w.side {
			found[string(order.Data)]++
		}
	}
	for i, order := range w.orders {
		result.count(found[string(binaryOrder(rules, order))], i < w.beforeResigning)
	}
}

func (result *FailoverResult) count(times int, promised bool) {
	if times == 0 && promised {
		result.OrdersLost++
	}
	result.OrdersDoubled += max(times-1, 0)
}

func binaryOrder(rules game.Rules, text json.RawMessage) []byte {
	order, err := rules.ParseOrder(text)
	if err != nil {
		return nil
	}
	data, _ := order.AppendBinary(nil) // Nil matches nothing, which counts as a loss.
	return data
}

func mustJSON(value any) []byte { return must.Get(json.Marshal(value)) }
