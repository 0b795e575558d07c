package results

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/archive"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/moat/honours"
	"github.com/rejeu/rejeu/internal/moat/world"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

// ErrNoResult is given for a match that is live, void or set aside.
var ErrNoResult = fault.NotFound("noResult", "this match has no result: it is still being played, or was called off")

// MatchResult is a finished match, as one viewer sees it.
type MatchResult struct {
	ID        string            `json:"id"`
	Labels    map[string]string `json:"labels"`
	Ended     time.Time         `json:"ended"`
	Outcome   game.Outcome      `json:"outcome"`
	Practice  bool              `json:"practice" doc:"A lesson or a takeover, which earns no honours."`
	Players   []SeatResult      `json:"players" doc:"By seat."`
	Battle    *world.Battle     `json:"battle,omitempty" doc:"What the match did to its tile of the world, if it counted for one."`
	Annulled  *hub.Ruling       `json:"annulled,omitempty" doc:"Set if a referee has annulled the result, which then counts for no rating."`
	MayPraise bool              `json:"mayPraise" doc:"The caller played, and has not praised anyone yet."`
}

// SeatResult is one player's part of a result.
type SeatResult struct {
	hub.Seat
	Performance
	BotAccount bool          `json:"botAccount,omitempty" doc:"Its account is played by a program."`
	Rating     *RatingChange `json:"rating,omitempty"`
	Praise     []Tally       `json:"praise"`
}

// RatingChange is what a rated match did to a player's points.
type RatingChange struct {
	Before rating.Points `json:"before"`
	After  rating.Points `json:"after"`
	League rating.League `json:"league" doc:"After the match."`
}

func changeBetween(before, after rating.Points) *RatingChange {
	return &RatingChange{before, after, after.League()}
}

func (s *Service) finished(ctx context.Context, q store.Querier, id string) (hub.Match, error) {
	match, err := s.Hub.Find(ctx, q, id)
	switch {
	case err != nil:
		return match, err
	case match.Game != moat.Game:
		return match, hub.ErrNotFound
	case match.Status != hub.Finished:
		return match, ErrNoResult
	}
	return match, nil
}

// Of gives the result of a match, to anyone who has its link.
func (s *Service) Of(ctx context.Context, id string, viewer account.ID) (MatchResult, error) {
	match, err := s.finished(ctx, s.DB, id)
	if err != nil {
		return MatchResult{}, err
	}
	result := MatchResult{ID: id, Labels: match.Labels, Ended: match.Ended, Outcome: *match.Outcome, Practice: isPractice(match)}
	if match.Ruled(hub.Annul) {
		result.Annulled = match.Ruling
	}
	performances, err := s.performances(ctx, match)
	if err != nil {
		return MatchResult{}, err
	}
	changes, err := rating.Changes(ctx, s.DB, id)
	if err != nil {
		return MatchResult{}, err
	}
	programs, err := store.All[int](ctx, s.DB, `SELECT seat FROM match_seats JOIN users u ON u.id = account_id WHERE match_id = $1 AND u.bot`, id)
	if err != nil {
		return MatchResult{}, err
	}
	praises, err := store.All[praise](ctx, s.DB, `SELECT from_seat AS "from", to_seat AS "to", name FROM praises WHERE match_id = $1`, id)
	if err != nil {
		return MatchResult{}, err
	}
	for number, seat := range match.Seats {
		player := SeatResult{Seat: seat, Performance: performances[number], BotAccount: slices.Contains(programs, number), Praise: receivedBy(number, praises)}
		if i := slices.IndexFunc(changes, func(c rating.Change) bool { return c.Account == seat.Account }); i >= 0 {
			player.Rating = changeBetween(changes[i].Before, changes[i].After)
		}
		result.Players = append(result.Players, player)
	}
	own := match.SeatOf(viewer)
	if result.Battle, err = world.BattleOf(ctx, s.DB, match); err != nil {
		return MatchResult{}, err
	}
	result.MayPraise = own >= 0 && !slices.ContainsFunc(praises, func(p praise) bool { return p.From == own })
	return result, nil
}

// performances is by seat.
func (s *Service) performances(ctx context.Context, match hub.Match) ([]Performance, error) {
	stored, err := store.All[storedPerformance](ctx, s.DB, `SELECT `+performanceColumns+` FROM seat_results r WHERE match_id = $1 ORDER BY seat`, match.ID)
	if err != nil {
		return nil, err
	}
	if len(stored) == 0 {
		return s.withoutHonours(ctx, match)
	}
	performances := make([]Performance, len(stored))
	for i, row := range stored {
		if performances[i], err = row.read(); err != nil {
			return nil, err
		}
	}
	return performances, nil
}

func (s *Service) withoutHonours(ctx context.Context, match hub.Match) ([]Performance, error) {
	text, err := archive.Report(ctx, s.DB, match.ID)
	if err != nil {
		return nil, err
	}
	var report rts.Report
	if err := json.Unmarshal(text, &report); err != nil {
		return nil, err
	}
	performances := make([]Performance, len(match.Seats))
	for i, seat := range match.Seats {
		performances[i] = Performance{Race: report.Sides[seat.Side].Race.String(), Verdict: verdictOf(hub.Result{Match: match}, seat)}
		performances[i].Awards = []honours.Honour{}
	}
	return performances, nil
}
