package rating

import (
	"context"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/store"
)

// Refusals about rated play.
var (
	ErrUnknownMode = fault.NotFound("unknownMode", "the modes are 1v1, 2v2, 3v3 and 4v4")
	ErrGuest       = fault.Forbidden("guestUnranked", "{name} is a guest: rated play needs an account")
	ErrBot         = fault.Forbidden("botUnranked", "{name} is a bot account: rated play is for people")
)

// Eligible refuses those who may not play for points.
func Eligible(user account.User) error {
	switch {
	case user.Guest:
		return ErrGuest.With("name", user.Name)
	case user.Bot:
		return ErrBot.With("name", user.Name)
	}
	return nil
}

// record is a row of the ratings table.
type record struct {
	Rating
	Wins, Losses int
	Played       time.Time
}

// at gives the record as uncertain as its break has made it by then.
func (r record) at(now time.Time) record {
	r.Rating = r.AfterBreak(wholeDays(now.Sub(r.Played)))
	return r
}

func (r record) after(opponent float64, score Score, now time.Time) record {
	r.Rating, r.Played = r.AfterGame(opponent, score), now
	switch score {
	case Win:
		r.Wins++
	case Loss:
		r.Losses++
	case Draw:
	}
	return r
}

func (r record) save(ctx context.Context, tx *store.Tx, id account.ID, mode Mode) error {
	return tx.Exec(ctx, `
		INSERT INTO ratings VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
		ON CONFLICT (account_id, mode) DO UPDATE SET points = $3, uncertainty = $4, games = $5, wins = $6, losses = $7, played_at = $8`,
		id, mode, r.Points, r.Uncertainty, r.Games, r.Wins, r.Losses, r.Played)
}

// load gives an account's record as it stands now.
func load(ctx context.Context, q store.Querier, id account.ID, mode Mode, now time.Time) (record, error) {
	records, err := store.All[record](ctx, q, `
		SELECT points, uncertainty, games, wins, losses, played_at FROM ratings WHERE account_id = $1 AND mode = $2`, id, mode)
	if len(records) == 0 {
		return record{Rating: New()}, err
	}
	return records[0].at(now), nil
}

// PointsOf gives the points of each account in a mode.
func PointsOf(ctx context.Context, q store.Querier, mode Mode, ids []account.ID) ([]Points, error) {
	list, args := store.In(2, ids)
	rated, err := store.All[struct {
		ID     account.ID
		Points Points
	}](ctx, q, `SELECT account_id AS id, points FROM ratings WHERE mode = $1 AND account_id IN (`+list+`)`, append([]any{mode}, args...)...)
	points := slices.Repeat([]Points{StartingPoints}, len(ids))
	for _, row := range rated {
		points[slices.Index(ids, row.ID)] = row.Points
	}
	return points, err
}

// Stake makes a match rated, in the transaction that creates it. Each player's opponent is the
// other team's mean as it stands now, whatever happens to those accounts before the end.
func Stake(ctx context.Context, tx *store.Tx, matchID string, mode Mode, teams [2][]account.ID) error {
	for team, players := range teams {
		opponents, err := PointsOf(ctx, tx, mode, teams[1-team])
		if err != nil {
			return err
		}
		for _, id := range players {
			if err := StakeAgainst(ctx, tx, matchID, mode, id, Mean(opponents)); err != nil {
				return err
			}
		}
	}
	return nil
}

// StakeAgainst makes a match rated for one account, against an opponent of that strength.
func StakeAgainst(ctx context.Context, tx *store.Tx, matchID string, mode Mode, id account.ID, opponent float64) error {
	return tx.Exec(ctx, `INSERT INTO rating_stakes VALUES ($1, $2, $3, $4)`, matchID, id, mode, opponent)
}

type stake struct {
	Account  account.ID
	Mode     Mode
	Opponent float64
}

// Settle applies the result of a match. It does nothing for a match that is not rated or is already
// settled. A player with no score, as in a void match, is left as they were.
func Settle(ctx context.Context, tx *store.Tx, matchID string, scores map[account.ID]Score, now time.Time) error {
	stakes, err := store.All[stake](ctx, tx, `DELETE FROM rating_stakes WHERE match_id = $1 RETURNING account_id, mode, opponent`, matchID)
	if err != nil {
		return err
	}
	for _, stake := range stakes {
		if score, ok := scores[stake.Account]; ok {
			if err := stake.apply(ctx, tx, matchID, score, now); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s stake) apply(ctx context.Context, tx *store.Tx, matchID string, score Score, now time.Time) error {
	before, err := load(ctx, tx, s.Account, s.Mode, now)
	if err != nil {
		return err
	}
	after := before.after(s.Opponent, score, now)
	if err := after.save(ctx, tx, s.Account, s.Mode); err != nil {
		return err
	}
	return Change{
		Account: s.Account, Mode: s.Mode, Game: after.Games, Match: matchID, Score: score, Opponent: s.Opponent,
		Before: before.Points, After: after.Points, At: now,
	}.save(ctx, tx)
}

func (c Change) save(ctx context.Context, tx *store.Tx) error {
	return tx.Exec(ctx, `INSERT INTO rating_changes VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
		c.Account, c.Mode, c.Game, c.Match, c.Score, c.Opponent, c.Before, c.After, c.At)
}
