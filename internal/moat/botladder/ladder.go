// Package botladder rates bot accounts against each other and against the built-in levels, whose points never move.
package botladder

import (
	"context"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/store"
)

// Mode is the ladder's name among the ratings.
const Mode rating.Mode = "bots"

const recentMatches = 10

// Level is a built-in bot, as a fixed mark.
type Level struct {
	Bot    string        `json:"bot"`
	Points rating.Points `json:"points"`
}

// Levels start with the strongest. They are 400 points apart, which stands for ten wins to one.
var Levels = []Level{{"hard", 1600}, {"normal", 1200}, {"easy", 800}}

// Board is one page of the ladder.
type Board struct {
	rating.Leaderboard
	Levels []Level `json:"levels"`
	Recent []Game  `json:"recent" doc:"The latest results, one for each account that played."`
}

// Game is one account's result in a match of the ladder.
type Game struct {
	Match    string        `json:"match"`
	Name     string        `json:"name"`
	Opponent string        `json:"opponent" doc:"Empty once that account is deleted."`
	Bot      string        `json:"bot,omitempty" doc:"Set if the opponent was a level."`
	Score    rating.Score  `json:"score" doc:"1 for a win, 0.5 for a draw, 0 for a loss."`
	Change   rating.Points `json:"change"`
	At       time.Time     `json:"at"`
}

// Read gives a page, from 1.
func Read(ctx context.Context, q store.Querier, page int) (board Board, err error) {
	board.Levels = Levels
	if board.Leaderboard, err = rating.Leaders(ctx, q, Mode, page); err != nil {
		return board, err
	}
	board.Recent, err = store.All[Game](ctx, q, `
		SELECT c.match_id, u.name, COALESCE(rival.name, o.name) AS opponent, o.bot, c.score, c.points_after - c.points_before AS change, c.played_at AS at
		FROM rating_changes c
		JOIN users u ON u.id = c.account_id AND NOT u.banned
		JOIN matches m ON m.id = c.match_id AND m.status = 'finished'
		JOIN match_seats o ON o.match_id = c.match_id AND COALESCE(o.account_id, '') <> c.account_id
		LEFT JOIN users rival ON rival.id = o.account_id
		WHERE c.mode = $1 ORDER BY c.played_at DESC, c.match_id, c.score DESC LIMIT $2`, Mode, recentMatches)
	board.Recent = append([]Game{}, board.Recent...)
	return board, err
}

// Row is an account or, if Level is set, a built-in level.
type Row struct {
	rating.Leader
	Level string
}

// Rows puts the levels among the page's accounts. Every page shows them all.
func (b Board) Rows() (rows []Row) {
	for _, leader := range b.Leaders {
		rows = append(rows, Row{Leader: leader})
	}
	for _, level := range b.Levels {
		row := Row{Level: level.Bot}
		row.Points = level.Points
		rows = append(rows, row)
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return int(b.Points - a.Points) })
	return rows
}

// ratingOf gives an account's points and its number of games.
func ratingOf(ctx context.Context, q store.Querier, id account.ID) (rating.Points, int, error) {
	latest, err := rating.History(ctx, q, id, Mode, 1)
	if len(latest) == 0 {
		return rating.StartingPoints, 0, err
	}
	return latest[0].After, latest[0].Game, nil
}
