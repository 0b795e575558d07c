package hub

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/parallel"
	"github.com/rejeu/rejeu/internal/match/hosted"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/store"
)

// RewoundLabel is set, to the time, on a turn-based match that was taken back to what could be proved of it.
const RewoundLabel = "rewound"

// repair writes the entry that follows damage. A match that can be rebuilt whole goes on. Otherwise a
// turn-based one goes back to its last provable move, and any other is set aside.
//
// That entry is fenced like any other, so it is refused if the damage was only a stale reading.
func (h *Hub) repair(ctx context.Context, id string) error {
	book := h.config.Journals.Of(id)
	cause := findDamage(ctx, book)
	if !errors.Is(cause, journal.ErrDamaged) {
		return cause
	}
	remains, err := Salvage(ctx, h.config.DB, book, id)
	if err != nil {
		return err
	}
	match, err := h.Find(ctx, h.config.DB, id)
	if err != nil {
		return err
	}
	state, err := h.rebuild(remains)
	if errors.Is(err, game.ErrNewer) || errors.Is(err, hosted.ErrUnknownGame) {
		return err
	}

	entry, snapshot := remains.Next, remains.Snapshot
	// Hubs ignore an epoch below one that they have seen, and every trace of the last may be lost. No
	// match has had more owners than it has lived seconds.
	entry.Epoch = max(entry.Epoch, int(h.config.Clock.Now().Sub(match.Created)/time.Second))
	log := h.config.Log.With("match", id, "cause", errors.Join(cause, err))
	level, verdict := slog.LevelError, "the journal is damaged: the match is set aside, and counts for nobody"
	switch {
	case err != nil:
		entry.Status = journal.SetAside
	case remains.Whole:
		level, verdict = slog.LevelWarn, "the journal was damaged, and is repaired with nothing lost"
		entry.Status, snapshot = journal.Offered, state.Snapshot()
		if reached := remains.Reached; reached.Status != journal.Held {
			entry.Status, entry.WakeAt, entry.Attempts = reached.Status, reached.WakeAt, reached.Attempts
		}
	case state.RealTime():
		entry.Status, snapshot = journal.SetAside, state.Snapshot()
	default:
		verdict = "the journal is damaged: the match goes back to its last move that can be proved"
		entry.Status = journal.Offered
		snapshot, entry.Body = h.rewind(match, state)
	}
	if state != nil {
		entry.Time, entry.Tick, entry.Mark = state.Time, state.Game.Tick(), state.Game.Tick()
	}
	if entry.Setup, err = book.Put(ctx, journal.SetupBlob, remains.Setup); err != nil {
		return err
	}
	if entry.Snapshot, err = book.Put(ctx, journal.RestartBlob, snapshot); err != nil {
		return err
	}
	if _, err := book.Append(ctx, entry); err != nil {
		return err
	}
	log.Log(ctx, level, verdict, "tick", entry.Tick)
	h.damaged.Inc()
	return h.repeatRulings(ctx)
}

// Salvage gives what can be proved of a live match, from its damaged journal and its opening.
func Salvage(ctx context.Context, q store.Querier, book *journal.Journal, id string) (journal.Remains, error) {
	remains, err := book.Salvage(ctx)
	if err != nil {
		return remains, err
	}
	// This is read last: the journal of a match that was settled meanwhile would look damaged too.
	var first []byte
	remains.Setup, first, err = opening(ctx, q, id)
	if remains.Snapshot == nil {
		remains.Snapshot = first
	}
	return remains, err
}

// findDamage gives nil for a journal that another hub has repaired meanwhile.
func findDamage(ctx context.Context, book *journal.Journal) error {
	last, err := book.Last(ctx)
	if errors.Is(err, journal.ErrUnopened) {
		return errJournalGone
	} else if err != nil {
		return err
	}
	_, err = book.Read(ctx, last)
	return err
}

func (h *Hub) rebuild(remains journal.Remains) (state *hosted.State, err error) {
	// The ticks up to the mark may have had orders that are lost.
	if count := len(remains.Entries); count > 0 && !remains.Whole {
		remains.Entries[count-1].Mark = remains.Entries[count-1].Tick
	}
	err = parallel.Guard(func() (err error) { state, err = hosted.CatchUp(h.config.Games, remains.Contents); return err })
	return state, err
}

// rewind gives the snapshot and the first entry of a match that goes on from an earlier move. Its
// clients must start afresh, since their order numbers go back, and whoever had left stays gone.
func (h *Hub) rewind(match Match, state *hosted.State) (snapshot, body []byte) {
	state.Labels[RewoundLabel] = h.config.Clock.Now().UTC().Format(time.RFC3339Nano)
	for i := range state.Table.Seats {
		state.Table.Seats[i].Connection, state.Table.Seats[i].Client = "", ""
	}
	snapshot = state.Snapshot()
	state.Begin(state.Time, true)
	_ = state.Handle(table.Event{Kind: table.Restart}) // It is refused only if the match is over.
	for i, seat := range match.Seats {
		if seat.Left {
			_ = state.Handle(table.Event{Kind: table.Resign, Seat: i}) // It is refused if the journal has it already.
		}
	}
	return snapshot, state.Seal()
}
