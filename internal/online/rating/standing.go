package rating

import (
	"context"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/store"
)

// Standing is where an account stands in one mode.
type Standing struct {
	Mode        Mode   `json:"mode"`
	Points      Points `json:"points"`
	League      League `json:"league"`
	Provisional bool   `json:"provisional" doc:"Under 20 games."`
	Games       int    `json:"games"`
	Wins        int    `json:"wins"`
	Losses      int    `json:"losses"`
	Rank        int    `json:"rank,omitempty" doc:"Place on the leaderboard, shared by equal points; absent before the first game."`
}

func (r record) standing(mode Mode) Standing {
	return Standing{
		Mode: mode, Points: r.Points, League: r.Points.League(), Provisional: r.Provisional(),
		Games: r.Games, Wins: r.Wins, Losses: r.Losses,
	}
}

// listed selects the ratings that a leaderboard shows, in mode $1.
const listed = ` FROM ratings JOIN users ON users.id = account_id WHERE mode = $1 AND NOT users.banned`

func rank(ctx context.Context, q store.Querier, mode Mode, points Points) (int, error) {
	return store.One[int](ctx, q, `SELECT COUNT(*) + 1`+listed+` AND points > $2`, mode, points)
}

// Standings gives an account's standing in each mode of a game, played or not.
func Standings(ctx context.Context, q store.Querier, game string, id account.ID) ([]Standing, error) {
	standings := make([]Standing, len(Modes))
	for i, mode := range ModesOf(game) {
		r, err := load(ctx, q, id, mode, time.Time{})
		standings[i] = r.standing(mode)
		if err == nil && r.Games > 0 {
			standings[i].Rank, err = rank(ctx, q, mode, r.Points)
		}
		if err != nil {
			return nil, err
		}
	}
	return standings, nil
}

// PageSize is the number of players on a page of a leaderboard.
const PageSize = 50

// Leader is a line of a leaderboard.
type Leader struct {
	ID   account.ID `json:"id"`
	Name string     `json:"name"`
	Standing
}

// Leaderboard is one page of a mode's ranking.
type Leaderboard struct {
	Mode    Mode     `json:"mode"`
	Page    int      `json:"page"`
	Pages   int      `json:"pages"`
	Total   int      `json:"total" doc:"Accounts that have played the mode."`
	Leaders []Leader `json:"leaders"`
}

// Leaders gives a page, from 1, of a mode's leaderboard. A page out of range gives the nearest one.
func Leaders(ctx context.Context, q store.Querier, mode Mode, page int) (Leaderboard, error) {
	total, err := store.One[int](ctx, q, `SELECT COUNT(*)`+listed, mode)
	if err != nil {
		return Leaderboard{}, err
	}
	board := Leaderboard{Mode: mode, Total: total, Pages: max(1, (total+PageSize-1)/PageSize), Leaders: []Leader{}}
	board.Page = min(max(1, page), board.Pages)
	skipped := (board.Page - 1) * PageSize
	rows, err := store.All[struct {
		ID   account.ID
		Name string
		record
	}](ctx, q, `SELECT users.id, users.name, points, uncertainty, games, wins, losses, played_at`+listed+`
		ORDER BY points DESC, account_id LIMIT $2 OFFSET $3`, mode, PageSize, skipped)
	if len(rows) == 0 {
		return board, err
	}
	place, err := rank(ctx, q, mode, rows[0].Points)
	for i, row := range rows {
		if i > 0 && row.Points < rows[i-1].Points {
			place = skipped + i + 1
		}
		leader := Leader{ID: row.ID, Name: row.Name, Standing: row.standing(mode)}
		leader.Rank = place
		board.Leaders = append(board.Leaders, leader)
	}
	return board, err
}

// Change is what one match did to one account.
type Change struct {
	Account  account.ID `json:"account"`
	Mode     Mode       `json:"mode"`
	Game     int        `json:"game" doc:"Its number among the account's games in the mode, from 1."`
	Match    string     `json:"match,omitempty" doc:"In a history, only for the player themselves."`
	Score    Score      `json:"score" doc:"1 for a win, 0.5 for a draw, 0 for a loss."`
	Opponent float64    `json:"opponent" doc:"The other team's mean points."`
	Before   Points     `json:"before"`
	After    Points     `json:"after"`
	At       time.Time  `json:"at"`
}

// Delta is the points won, or lost if negative.
func (c Change) Delta() Points { return c.After - c.Before }

const selectChanges = `SELECT account_id, mode, game, match_id, score, opponent, points_before AS before, points_after AS after, played_at AS at FROM rating_changes`

// History gives an account's latest changes in a mode, up to limit, oldest first.
func History(ctx context.Context, q store.Querier, id account.ID, mode Mode, limit int) ([]Change, error) {
	changes, err := store.All[Change](ctx, q, selectChanges+` WHERE account_id = $1 AND mode = $2 ORDER BY game DESC LIMIT $3`, id, mode, limit)
	slices.Reverse(changes)
	return changes, err
}

// Changes gives what a match did to each of its players: nothing, unless it is rated and settled.
func Changes(ctx context.Context, q store.Querier, matchID string) ([]Change, error) {
	return store.All[Change](ctx, q, selectChanges+` WHERE match_id = $1 ORDER BY account_id`, matchID)
}

// Export gives every change of an account's ratings, by mode.
func Export(ctx context.Context, q store.Querier, id account.ID) (any, error) {
	all := map[Mode][]Change{}
	for _, mode := range Modes {
		all[mode] = []Change{}
	}
	changes, err := store.All[Change](ctx, q, selectChanges+` WHERE account_id = $1 ORDER BY game`, id)
	for _, change := range changes {
		all[change.Mode] = append(all[change.Mode], change)
	}
	return all, err
}
