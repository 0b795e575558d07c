package hub

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/store"
)

// resignationWait is how long one attempt lasts: enough for a resting match to be given an owner.
const resignationWait = 30 * time.Second

// Resign gives up a person's seat in a live match once tx commits, as their own socket would.
// The sweep of any hub repeats it until the seat is out.
func (h *Hub) Resign(ctx context.Context, tx *store.Tx, id string, person account.ID) error {
	match, err := h.Find(ctx, tx, id)
	seat := match.SeatOf(person)
	if err != nil || match.Status != Live || seat == protocol.NoSeat {
		return err
	}
	tx.AfterCommit(h.sweepSoon)
	return tx.Exec(ctx, `INSERT INTO match_resignations (match_id, seat, due_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		id, seat, h.config.Clock.Now())
}

// ResignEverywhere gives up each seat of a person that others would wait for. It needs no hub, so the
// command line can call it: the next sweep of any hub sends the resignations.
func ResignEverywhere(ctx context.Context, tx *store.Tx, person account.ID) error {
	return resignSharedSeats(ctx, tx, `s.account_id = $2`, person)
}

// resignBanned is for a match that began just as one of its players was banned.
func resignBanned(ctx context.Context, tx *store.Tx, id string) error {
	return resignSharedSeats(ctx, tx, `s.match_id = $2 AND EXISTS (SELECT 1 FROM users u WHERE u.id = s.account_id AND u.banned)`, id)
}

// resignSharedSeats spares the matches that a person plays alone, since a ban can be lifted.
func resignSharedSeats(ctx context.Context, tx *store.Tx, condition string, value any) error {
	return tx.Exec(ctx, `INSERT INTO match_resignations (match_id, seat, due_at)
		SELECT s.match_id, s.seat, m.created_at FROM match_seats s JOIN matches m ON m.id = s.match_id
		WHERE m.status = $1 AND NOT s.is_out AND `+condition+`
			AND EXISTS (SELECT 1 FROM match_seats o WHERE o.match_id = s.match_id AND o.seat <> s.seat AND o.bot = '')
		ON CONFLICT DO NOTHING`, Live, value)
}

func (h *Hub) sendResignations(ctx context.Context) error {
	db, now := h.config.DB, h.config.Clock.Now()
	if due, err := store.All[string](ctx, db, `SELECT match_id FROM match_resignations WHERE due_at <= $1 LIMIT 1`, now); len(due) == 0 {
		return err
	}
	if err := db.Exec(ctx, `DELETE FROM match_resignations AS r WHERE NOT EXISTS (
		SELECT 1 FROM match_seats s JOIN matches m ON m.id = s.match_id
		WHERE s.match_id = r.match_id AND s.seat = r.seat AND m.status = $1 AND NOT s.is_out)`, Live); err != nil {
		return err
	}
	claims, err := store.All[struct {
		Match string
		Seat  int
	}](ctx, db, `UPDATE match_resignations SET due_at = $2 WHERE due_at <= $1 RETURNING match_id, seat`, now, now.Add(resignationWait))
	for _, claimed := range claims {
		socket := h.Relay.Open(claimed.Match, link.Attach{Seat: claimed.Seat, OnBehalf: true}, nobody{})
		socket.Request(protocol.Request{Type: protocol.Resign}, "")
		time.AfterFunc(resignationWait, socket.Close)
	}
	return err
}

// nobody is a peer that drops what it is sent.
type nobody struct{}

func (nobody) Send([]byte)   {}
func (nobody) Finish([]byte) {}
func (nobody) Backlog() int  { return 0 }
