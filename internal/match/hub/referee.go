package hub

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/hosted"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/store"
)

// rulingRepeat is how long a hub waits for a node to say that it has journaled a ruling.
const rulingRepeat = time.Second

// Refusals of a ruling.
var (
	ErrOver     = fault.Conflict("rulingTooLate", "this match is over")
	ErrNotOver  = fault.Conflict("rulingTooEarly", "this match has no result yet: end it instead")
	ErrAnnulled = fault.Conflict("alreadyAnnulled", "this result is already annulled")
	ErrOwnMatch = fault.Forbidden("refereeSeated", "you cannot referee a match that you play in")
)

// RulingKind is what a referee decides.
type RulingKind string

// The kinds of ruling.
const (
	// Pause stops every clock of a live match, until Resume or for table.LongestPause.
	Pause  RulingKind = "pause"
	Resume RulingKind = "resume"
	// End makes a live match Void, and keeps its replay.
	End RulingKind = "end"
	// Annul is for a settled match. The hooks of OnRuling undo what it counted for.
	Annul RulingKind = "annul"
)

var rulingEvents = map[RulingKind]table.Kind{Pause: table.RefereePause, Resume: table.RefereeResume, End: table.RefereeEnd}

// Ruling is a referee's decision on a match.
type Ruling struct {
	Kind    RulingKind `json:"kind" enum:"pause,resume,end,annul"`
	Referee string     `json:"referee" doc:"Empty if the server ruled, and once the account is deleted."`
	Made    time.Time  `json:"made"`
}

// Ruled reports whether the latest ruling on the match is of that kind.
func (m Match) Ruled(kind RulingKind) bool { return m.Ruling != nil && m.Ruling.Kind == kind }

// CalledOff reports whether a referee has ended the match.
func (m Match) CalledOff() bool { return m.Outcome != nil && m.Outcome.Reason == hosted.Referee }

// OnRuling adds work to the transaction of each ruling, after the work added before it. An error refuses the ruling.
func (h *Hub) OnRuling(hook func(ctx context.Context, tx *store.Tx, match Match, kind RulingKind, referee account.User) error) {
	h.rulingHooks = append(h.rulingHooks, hook)
}

// Rule makes a ruling, which a live match obeys once tx commits. The caller must check that the referee
// has authority over the match. The zero user is the server itself.
func (h *Hub) Rule(ctx context.Context, tx *store.Tx, id string, kind RulingKind, referee account.User) error {
	match, err := h.Find(ctx, tx, id)
	if err != nil {
		return err
	}
	if err := match.checkRuling(kind, referee); err != nil || match.Ruled(kind) || kind == Resume && match.Ruling == nil {
		return err
	}
	for _, hook := range h.rulingHooks {
		if err := hook(ctx, tx, match, kind, referee); err != nil {
			return err
		}
	}
	h.Changed(tx, id)
	tx.AfterCommit(h.sweepSoon)
	// The number follows the time, so that a journal also obeys a database that was put back to before its last ruling.
	return tx.Exec(ctx, `INSERT INTO match_rulings (match_id, number, kind, referee_id, made_at, due_at) VALUES ($1, $4, $2, NULLIF($3, ''), $4, $4)
		ON CONFLICT (match_id) DO UPDATE SET number = CASE WHEN match_rulings.number < $4 THEN $4 ELSE match_rulings.number + 1 END,
			kind = $2, referee_id = NULLIF($3, ''), made_at = $4, due_at = $4`,
		id, kind, referee.ID, h.config.Clock.Now())
}

func (m Match) checkRuling(kind RulingKind, referee account.User) error {
	switch {
	case m.SeatOf(referee.ID) != protocol.NoSeat && !referee.Admin:
		return ErrOwnMatch
	case kind == Annul && m.Status == Live:
		return ErrNotOver
	case kind == Annul && m.Ruled(Annul):
		return ErrAnnulled
	case kind != Annul && m.Status != Live, m.Status == Live && m.Ruled(End) && kind != End:
		return ErrOver
	}
	return nil
}

// dueRuling is a row of match_rulings that a hub has claimed.
type dueRuling struct {
	Match  string
	Kind   RulingKind
	Number int
	Made   time.Time
}

func (h *Hub) sendRulings(ctx context.Context) error {
	db, now := h.config.DB, h.config.Clock.Now()
	if due, err := store.All[string](ctx, db, `SELECT match_id FROM match_rulings WHERE due_at <= $1 LIMIT 1`, now); len(due) == 0 {
		return err
	}
	if err := db.Exec(ctx, `UPDATE match_rulings SET due_at = NULL WHERE due_at <= $1
		AND NOT EXISTS (SELECT 1 FROM matches m WHERE m.id = match_id AND m.status = $2)`, now, Live); err != nil {
		return err
	}
	claims, err := store.All[dueRuling](ctx, db, `UPDATE match_rulings SET due_at = $2 WHERE due_at <= $1 RETURNING match_id, kind, number, made_at`,
		now, now.Add(rulingRepeat))
	for _, claimed := range claims {
		h.tending.Go(func() {
			if err := h.sendRuling(ctx, claimed); err != nil {
				h.config.Log.Debug("a ruling will be sent again", "match", claimed.Match, "error", err)
			}
		})
	}
	return err
}

func (h *Hub) sendRuling(ctx context.Context, due dueRuling) error {
	if due.Kind == Pause && h.config.Clock.Now().Sub(due.Made) >= table.LongestPause {
		return h.config.DB.Tx(ctx, func(tx *store.Tx) error { return h.liftPause(ctx, tx, due) })
	}
	event, forNode := rulingEvents[due.Kind]
	if !forNode {
		return nil
	}
	owner, err := h.locate(ctx, due.Match)
	if err == nil && owner.Farewell == nil {
		h.config.Roster.Post.Command(owner.Node, link.Command{
			Match: due.Match, Epoch: owner.Epoch, Socket: link.Socket{Hub: h.config.Roster.Self}, Ruling: &link.Ruling{Kind: event, Number: due.Number},
		})
	}
	return err
}

// liftPause frees the players of a referee who never came back.
func (h *Hub) liftPause(ctx context.Context, tx *store.Tx, due dueRuling) error {
	latest, err := store.One[int](ctx, tx, `SELECT number FROM match_rulings WHERE match_id = $1`, due.Match)
	if err != nil || latest != due.Number {
		return err
	}
	return h.Rule(ctx, tx, due.Match, Resume, account.User{})
}

// markRuled records that a match's journal has a ruling.
func (h *Hub) markRuled(ctx context.Context, id string, number int) error {
	return h.config.DB.Exec(ctx, `UPDATE match_rulings SET due_at = CASE WHEN kind = $3 THEN made_at + $4 END WHERE match_id = $1 AND number <= $2`,
		id, number, Pause, table.LongestPause.Milliseconds())
}

// repeatRulings is for journals that may be behind SQL: after a repair, or a restoration.
func (h *Hub) repeatRulings(ctx context.Context) error {
	return h.config.DB.Exec(ctx, `UPDATE match_rulings SET due_at = made_at WHERE match_id IN (SELECT id FROM matches WHERE status = $1)`, Live)
}
