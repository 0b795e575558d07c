package results

import (
	"context"
	"math"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/store"
)

// PageLength is the number of matches on a page of a history.
const PageLength = 20

// History is a page of a player's matches, newest first.
type History struct {
	Matches []PastMatch `json:"matches"`
	More    bool        `json:"more" doc:"There is another page."`
}

// PastMatch is one line of a history.
type PastMatch struct {
	Match string    `json:"match,omitempty" doc:"Its id, which is its link. That of a private match is only for those who played it."`
	Ended time.Time `json:"ended"`
	Ticks game.Tick `json:"ticks"`
	Mode  string    `json:"mode" doc:"solo, lobby, world or ranked."`
	Rated string    `json:"rated,omitempty" doc:"The ladder, such as 2v2, if it was rated."`
	Performance
	Rating    *RatingChange `json:"rating,omitempty"`
	Annulled  bool          `json:"annulled,omitempty" doc:"A referee took it out of the ratings."`
	Opponents []Rival       `json:"opponents,omitempty" doc:"Withheld when the id is."`
}

// Rival is a seat of another team.
type Rival struct {
	Name string    `json:"name"`
	Bot  string    `json:"bot,omitempty"`
	Side game.Side `json:"side"`
}

// HistoryOf gives a page, from 0, of a player's matches as a viewer may see them.
func HistoryOf(ctx context.Context, q store.Querier, player, viewer account.ID, page int) (History, error) {
	if _, err := account.Find(ctx, q, player); err != nil {
		return History{}, err
	}
	matches, err := pastMatches(ctx, q, player, viewer, PageLength+1, page*PageLength)
	if err != nil {
		return History{}, err
	}
	history := History{matches[:min(len(matches), PageLength)], len(matches) > PageLength}
	return history, history.nameOpponents(ctx, q, player)
}

func pastMatches(ctx context.Context, q store.Querier, player, viewer account.ID, limit, skipped int) ([]PastMatch, error) {
	rows, err := store.All[struct {
		Link          string
		Ended         time.Time
		Outcome       store.JSON[game.Outcome]
		Labels        store.JSON[map[string]string]
		Before, After *rating.Points
		Annulled      bool
		storedPerformance
	}](ctx, q, `
		SELECT CASE WHEN m.public OR EXISTS (SELECT 1 FROM match_seats v WHERE v.match_id = m.id AND v.account_id = $2) THEN m.id ELSE '' END AS link,
			m.ended_at, m.outcome, m.labels, c.points_before AS before, c.points_after AS after,
			EXISTS (SELECT 1 FROM match_rulings g WHERE g.match_id = m.id AND g.kind = $5) AS annulled, `+performanceColumns+`
		FROM match_seats s
		JOIN seat_results r ON r.match_id = s.match_id AND r.seat = s.seat
		JOIN matches m ON m.id = s.match_id
		LEFT JOIN rating_changes c ON c.match_id = s.match_id AND c.account_id = s.account_id
		WHERE s.account_id = $1 ORDER BY m.ended_at DESC, m.id LIMIT $3 OFFSET $4`, player, viewer, limit, skipped, hub.Annul)
	if err != nil {
		return nil, err
	}
	matches := make([]PastMatch, len(rows))
	for i, row := range rows {
		labels := row.Labels.Value
		matches[i] = PastMatch{
			Match: row.Link, Ended: row.Ended, Ticks: row.Outcome.Value.Tick, Mode: labels["mode"], Rated: labels["rated"], Annulled: row.Annulled,
		}
		if row.Before != nil && row.After != nil {
			matches[i].Rating = changeBetween(*row.Before, *row.After)
		}
		if matches[i].Performance, err = row.read(); err != nil {
			return nil, err
		}
	}
	return matches, nil
}

func (h History) nameOpponents(ctx context.Context, q store.Querier, player account.ID) error {
	ids, linked := []string{}, map[string]*PastMatch{}
	for i, past := range h.Matches {
		if past.Match != "" {
			ids, linked[past.Match] = append(ids, past.Match), &h.Matches[i]
		}
	}
	placeholders, args := store.In(2, ids)
	rivals, err := store.All[struct {
		Match string
		Rival
	}](ctx, q, `SELECT o.match_id, COALESCE(u.name, o.name) AS name, o.bot, o.side
		FROM match_seats s JOIN match_seats o ON o.match_id = s.match_id AND o.team <> s.team LEFT JOIN users u ON u.id = o.account_id
		WHERE s.account_id = $1 AND s.match_id IN (`+placeholders+`) ORDER BY o.seat`, append([]any{player}, args...)...)
	for _, row := range rivals {
		linked[row.Match].Opponents = append(linked[row.Match].Opponents, row.Rival)
	}
	return err
}

// Export gives an account's results, and the praise that it gave and received.
func Export(ctx context.Context, q store.Querier, id account.ID) (any, error) {
	matches, err := pastMatches(ctx, q, id, id, math.MaxInt32, 0)
	if err != nil {
		return nil, err
	}
	praises, err := store.All[struct {
		Match string `json:"match"`
		Name  string `json:"name"`
		Given bool   `json:"given"`
	}](ctx, q, `SELECT p.match_id, p.name, p.from_seat = s.seat AS given FROM match_seats s
		JOIN praises p ON p.match_id = s.match_id AND s.seat IN (p.from_seat, p.to_seat) WHERE s.account_id = $1 ORDER BY p.match_id, p.from_seat`, id)
	return map[string]any{"matches": matches, "praise": praises}, err
}
