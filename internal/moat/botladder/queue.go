package botladder

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	// patience is how long an account waits for another before it meets a level.
	patience = 10 * time.Second
	// staleAfter is the silence after which an account is no longer searching.
	staleAfter = 3 * time.Second
	// levelEvery makes one game in so many a game against a level, which ties every rating to the marks.
	levelEvery = 3
	// widestGap is the most points between two accounts that meet.
	widestGap = 400
	// headroom is how far other accounts can take one above the strongest level that it has beaten.
	headroom = 200
)

// ErrNotBot refuses an account that people play.
var ErrNotBot = fault.Forbidden("notBotAccount", "this ladder is for programs: mark the account as a bot on its page")

// Service runs the queue. It has no loop: each call to Search does the pairing for its caller.
type Service struct {
	DB       *store.DB
	Launcher *moat.Launcher
}

// Search keeps an account in the queue, and gives its match once it has one, until that match ends.
func (s Service) Search(ctx context.Context, user account.User) (match string, err error) {
	err = s.DB.Tx(ctx, func(tx *store.Tx) error {
		match, err = store.One[string](ctx, tx, `SELECT COALESCE((SELECT id FROM rating_stakes JOIN matches ON id = match_id
			WHERE account_id = $1 AND mode = $2 AND status = 'live'), '')`, user.ID, Mode)
		if err == nil && match == "" {
			match, err = s.pair(ctx, tx, user)
		}
		return err
	})
	return match, err
}

// Leave takes an account out of the queue.
func Leave(ctx context.Context, q store.Querier, id account.ID) error {
	return q.Exec(ctx, `DELETE FROM bot_tickets WHERE account_id = $1`, id)
}

func (s Service) pair(ctx context.Context, tx *store.Tx, user account.User) (string, error) {
	if !user.Bot {
		return "", ErrNotBot
	}
	where, err := presence.LocateOne(ctx, tx, user.ID)
	if err := cmp.Or(err, where.CheckFree()); err != nil {
		return "", err
	}
	points, games, err := ratingOf(ctx, tx, user.ID)
	if err != nil {
		return "", err
	}
	ceiling, err := ceilingOf(ctx, tx, user.ID)
	if err != nil {
		return "", err
	}
	if games%levelEvery == 0 || points > ceiling {
		return s.startAgainstLevel(ctx, tx, user.ID, levelFor(points, games))
	}
	now := s.Launcher.Clock.Now()
	if err := tx.Exec(ctx, `DELETE FROM bot_tickets WHERE seen_at < $1`, now.Add(-staleAfter)); err != nil {
		return "", err
	}
	since, err := store.One[time.Time](ctx, tx, `INSERT INTO bot_tickets VALUES ($1, $2, $3, $3)
		ON CONFLICT (account_id) DO UPDATE SET seen_at = $3 RETURNING since`, user.ID, points, now)
	if err != nil {
		return "", err
	}
	switch rival, err := findRival(ctx, tx, user.ID, points); {
	case err != nil:
		return "", err
	case rival != "":
		return s.startBetween(ctx, tx, user.ID, rival)
	case now.Sub(since) >= patience:
		return s.startAgainstLevel(ctx, tx, user.ID, levelFor(points, games))
	}
	return "", nil
}

// ceilingOf gives the points above which an account meets levels alone. Without it, a program that
// cannot play would climb on the resignations of its author's other accounts.
func ceilingOf(ctx context.Context, tx *store.Tx, id account.ID) (rating.Points, error) {
	beaten, err := store.One[float64](ctx, tx, `SELECT COALESCE(MAX(c.opponent), 0) FROM rating_changes c
		JOIN match_seats o ON o.match_id = c.match_id AND o.bot <> ''
		WHERE c.account_id = $1 AND c.mode = $2 AND c.score = 1`, id, Mode)
	if rating.Points(beaten) >= Levels[0].Points {
		return math.MaxInt32, err
	}
	return max(rating.Points(beaten)+headroom, rating.StartingPoints), err
}

// findRival gives the account near enough in points that has waited longest, if there is one.
func findRival(ctx context.Context, tx *store.Tx, id account.ID, points rating.Points) (account.ID, error) {
	waiting, err := store.All[account.ID](ctx, tx, `SELECT account_id FROM bot_tickets JOIN users ON users.id = account_id
		WHERE account_id <> $1 AND points BETWEEN $2 AND $3 AND NOT banned ORDER BY since, account_id`, id, points-widestGap, points+widestGap)
	if err != nil {
		return "", err
	}
	places, err := presence.Locate(ctx, tx, waiting...)
	if i := slices.IndexFunc(waiting, func(other account.ID) bool { return places[other].CheckFree() == nil }); i >= 0 {
		return waiting[i], err
	}
	return "", err
}

// levelFor gives the two levels nearest in points, in turn.
func levelFor(points rating.Points, games int) Level {
	gap := func(level Level) rating.Points { return max(level.Points-points, points-level.Points) }
	nearest := slices.SortedStableFunc(slices.Values(Levels), func(a, b Level) int { return int(gap(a) - gap(b)) })
	return nearest[games%2]
}
