package hub

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hosted"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/store"
)

// Result is a match as its settlement sees it.
type Result struct {
	Match
	Setup []byte
	// Report is the statistics, of the game's own type. It is nil unless the match is Finished.
	Report any
}

// Won reports whether a seat's team won and its holder stayed to the end.
func (r Result) Won(seat Seat) bool {
	return r.Status == Finished && !seat.Left && slices.ContainsFunc(r.Seats, func(ally Seat) bool {
		return ally.Team == seat.Team && slices.Contains(r.Outcome.Winners, ally.Side)
	})
}

// Draw reports whether the match was finished with no winner.
func (r Result) Draw() bool { return r.Status == Finished && len(r.Outcome.Winners) == 0 }

// ending is what the journal's last snapshot says.
type ending struct {
	status  Status
	damaged bool
	state   *hosted.State
	report  any
	// record is nil if there is no replay to keep.
	record *archive.Record
}

// settle records the end of a match, unless a hub already has, and gives what its sockets are told.
func (h *Hub) settle(ctx context.Context, id string, last journal.Entry) (farewell protocol.Message, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
		if err != nil && !errors.Is(err, ErrNotFound) && !errors.Is(err, context.Canceled) && !errors.Is(err, journal.ErrDamaged) {
			h.config.Log.Warn("a settlement will be tried again", "match", id, "error", err)
		}
	}()
	select {
	case h.settling <- struct{}{}:
		defer func() { <-h.settling }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	match, err := h.Find(ctx, h.config.DB, id)
	if err != nil || match.Status != Live {
		return match.Farewell(), err
	}
	end, readErr := h.readEnding(ctx, id, last)
	err = h.config.DB.Tx(ctx, func(tx *store.Tx) (err error) {
		// Another hub may have settled the match meanwhile, and even freed what we were reading.
		if match, err = h.Find(ctx, tx, id); err != nil || match.Status != Live {
			return err
		}
		if readErr != nil {
			return readErr
		}
		return h.conclude(ctx, tx, &match, end)
	})
	return match.Farewell(), err
}

// Farewell is the last message of a match that is no longer live.
func (m Match) Farewell() protocol.Message {
	switch {
	case m.Damaged:
		return protocol.Damaged
	case m.Outcome == nil:
		return protocol.SetAside
	default:
		return protocol.End{Outcome: *m.Outcome}
	}
}

func (h *Hub) readEnding(ctx context.Context, id string, last journal.Entry) (ending, error) {
	contents, err := h.config.Journals.Of(id).Read(ctx, last)
	if last.Damaged() && last.Tick == 0 {
		return ending{status: SetAside, damaged: true}, nil
	}
	if last.Status == journal.SetAside && (err == nil || journal.Permanent(err)) {
		return ending{status: SetAside, damaged: last.Damaged(), record: h.salvage(contents)}, nil
	}
	if err != nil {
		return ending{}, err
	}
	state, err := hosted.CatchUp(h.config.Games, contents)
	if err != nil {
		return ending{}, err
	}
	if state.Outcome().Reason == hosted.Void {
		return ending{status: Void, state: state}, nil
	}
	end := ending{status: Finished, state: state, report: state.Game.Report()}
	record, err := archive.Prepare(h.config.SetupNames, state.Replay(), end.report)
	end.record = &record
	if state.Outcome().Reason == hosted.Referee {
		end.status, end.report = Void, nil
	}
	return end, err
}

// salvage gives the replay of a match that was set aside, up to its last snapshot, if even that can be read.
func (h *Hub) salvage(contents journal.Contents) *archive.Record {
	defer func() { _ = recover() }()
	state, err := hosted.Restore(h.config.Games, contents.Setup, contents.Snapshot)
	if err != nil {
		return nil
	}
	record, err := archive.Prepare(h.config.SetupNames, state.Replay(), state.Game.Report())
	if err != nil {
		return nil
	}
	return &record
}

func (h *Hub) conclude(ctx context.Context, tx *store.Tx, match *Match, end ending) (err error) {
	match.Status, match.Damaged, match.Ended = end.status, end.damaged, h.config.Clock.Now()
	if end.state != nil {
		match.Outcome = end.state.Outcome()
	}
	if err := markEnded(ctx, tx, *match, end.status); err != nil {
		return err
	}
	result := Result{Report: end.report}
	if end.state == nil {
		if result.Setup, _, err = opening(ctx, tx, match.ID); err != nil {
			return err
		}
	} else {
		result.Setup = end.state.Setup
		for i := range match.Seats {
			seat := &end.state.Table.Seats[i]
			if _, err := markOut(ctx, tx, match, link.Departure{Seat: i, Left: seat.Gone()}, !end.state.Table.Playing(seat)); err != nil {
				return err
			}
		}
	}
	if end.record != nil {
		// The deletion of an account finds uploaded copies by the name that the replay's file has.
		if err := tx.Exec(ctx, `UPDATE match_seats SET name = COALESCE((SELECT name FROM users WHERE id = account_id), name) WHERE match_id = $1`, match.ID); err != nil {
			return err
		}
		listing := archive.Listing{Public: match.Public && end.status == Finished, Participants: participants(match.Seats)}
		if err := archive.Save(ctx, tx, match.ID, *end.record, listing, match.Ended); err != nil {
			return err
		}
	}
	result.Match = *match
	return h.close(ctx, tx, result)
}

func participants(seats []Seat) []replay.Participant {
	all := make([]replay.Participant, len(seats))
	for i, seat := range seats {
		all[i] = replay.Participant{Name: seat.Name, Bot: seat.Bot, Side: seat.Side, Team: seat.Team}
	}
	return all
}

// markEnded leaves the journal for the sweep to free. It is a settlement's first write, so that of
// two hubs the second waits here, starts again and finds nothing to do.
func markEnded(ctx context.Context, tx *store.Tx, match Match, status Status) error {
	return tx.Exec(ctx, `UPDATE matches SET status = $2, outcome = $3, ended_at = $4, due_at = $4, damaged = $5 WHERE id = $1`,
		match.ID, status, store.JSON[*game.Outcome]{Value: match.Outcome}, match.Ended, match.Damaged)
}

func (h *Hub) close(ctx context.Context, tx *store.Tx, result Result) error {
	if err := tx.Exec(ctx, `DELETE FROM match_openings WHERE match_id = $1`, result.ID); err != nil {
		return err
	}
	for _, hook := range h.settleHooks {
		if err := hook(ctx, tx, result); err != nil {
			return err
		}
	}
	tx.AfterCommit(func() {
		h.settled.WithLabelValues(result.Game, string(result.Status)).Inc()
		h.config.Log.Info("match settled", "match", result.ID, "game", result.Game, "status", result.Status)
		h.sweepSoon()
	})
	return nil
}

// Abandon deletes a live match for good. It leaves no replay, and the hooks see it as Void.
// It does nothing to a match that is not live, and does not check who asks.
func (h *Hub) Abandon(ctx context.Context, q store.Querier, id string) error {
	return h.inTx(ctx, q, func(tx *store.Tx) error {
		match, err := h.Find(ctx, tx, id)
		if errors.Is(err, ErrNotFound) || err == nil && match.Status != Live {
			return nil
		} else if err != nil {
			return err
		}
		match.Status, match.Ended = Void, h.config.Clock.Now()
		if err := markEnded(ctx, tx, match, abandoned); err != nil {
			return err
		}
		setup, _, err := opening(ctx, tx, id)
		if err != nil {
			return err
		}
		return h.close(ctx, tx, Result{Match: match, Setup: setup})
	})
}

// release records who is out of a match that goes on.
func (h *Hub) release(ctx context.Context, id string, departures []link.Departure) error {
	return h.config.DB.Tx(ctx, func(tx *store.Tx) error {
		match, err := h.Find(ctx, tx, id)
		if err != nil || match.Status != Live {
			return err
		}
		for _, departure := range departures {
			newly, err := markOut(ctx, tx, &match, departure, true)
			for i := 0; newly && err == nil && i < len(h.outHooks); i++ {
				err = h.outHooks[i](ctx, tx, match, match.Seats[departure.Seat])
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func markOut(ctx context.Context, tx *store.Tx, match *Match, departure link.Departure, out bool) (newly bool, err error) {
	seat := &match.Seats[departure.Seat]
	if !out || seat.Out && seat.Left == departure.Left {
		return false, nil
	}
	newly, seat.Out, seat.Left = !seat.Out, true, departure.Left
	err = tx.Exec(ctx, `UPDATE match_seats SET is_out = TRUE, has_left = $3 WHERE match_id = $1 AND seat = $2`, match.ID, departure.Seat, seat.Left)
	return newly, err
}
