package tournament

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/store"
)

// maxListed bounds each list of tournaments, and a profile's trophies.
const maxListed = 100

// Summary is a tournament in a list.
type Summary struct {
	ID   string `json:"id"`
	Game string `json:"game,omitempty" hidden:"true"` // empty for the game that the API's document describes
	Terms
	Status    Status           `json:"status" enum:"open,running,finished"`
	Organiser *presence.Player `json:"organiser,omitempty" doc:"Absent once the account is deleted."`
	Entered   int              `json:"entered" doc:"Players, or teams."`
	Round     int              `json:"round" doc:"0 until the start."`
	Rounds    int              `json:"rounds" doc:"0 until the start."`
	Created   time.Time        `json:"created"`
	Ended     time.Time        `json:"ended,omitzero" required:"false"`
}

// Lists are the tournaments that a visitor can find.
type Lists struct {
	Own      []Summary `json:"own" doc:"Those that the caller organises, observes or has entered; the unfinished first."`
	Current  []Summary `json:"current" doc:"Public and unfinished: those under way, then the soonest."`
	Finished []Summary `json:"finished" doc:"Public; the latest first."`
}

func summaries(ctx context.Context, q store.Querier, condition string, args ...any) ([]Summary, error) {
	rows, err := store.All[struct {
		ID, Game               string
		Terms                  store.JSON[Terms]
		Status                 Status
		Organiser              presence.Player
		Entered, Round, Rounds int
		Created, Ended         time.Time
	}](ctx, q, `SELECT t.id, game, terms, status, COALESCE(u.id, '') AS organiser_id, COALESCE(u.name, '') AS organiser_name,
			(SELECT COUNT(*) FROM tournament_entrants WHERE tournament_id = t.id AND state <> 'removed') AS entered, round, rounds, t.created_at, ended_at
		FROM tournaments t LEFT JOIN users u ON u.id = t.organiser_id WHERE `+condition, args...)
	all := make([]Summary, len(rows))
	for i, row := range rows {
		all[i] = Summary{
			ID: row.ID, Game: row.Game, Terms: row.Terms.Value, Status: row.Status, Entered: row.Entered,
			Round: row.Round, Rounds: row.Rounds, Created: row.Created, Ended: row.Ended,
		}
		if row.Organiser.ID != "" {
			all[i].Organiser = &row.Organiser
		}
	}
	return all, err
}

// involving selects the tournaments t in which the account $1 has any part.
const involving = `id IN (SELECT id FROM tournaments WHERE organiser_id = $1
	UNION SELECT tournament_id FROM tournament_players WHERE account_id = $1
	UNION SELECT tournament_id FROM tournament_observers WHERE account_id = $1)`

// staleAfter is how long a tournament that has not started stays listed, from its start time or else its opening.
const staleAfter = 7 * 24 * time.Hour

// List gives a game's tournaments. Those of a banned organiser are not listed.
func (s *Service) List(ctx context.Context, game string, viewer account.ID) (lists Lists, err error) {
	const listed = `game = $1 AND public AND NOT COALESCE(u.banned, FALSE)`
	if lists.Own, err = summaries(ctx, s.db, `t.`+involving+` AND game = $2
		ORDER BY status = 'finished', COALESCE(ended_at, t.created_at) DESC, t.id LIMIT $3`, viewer, game, maxListed); err != nil {
		return lists, err
	}
	if lists.Current, err = summaries(ctx, s.db, listed+` AND (status = 'running' OR status = 'open' AND COALESCE(starts_at, t.created_at) > $3)
		ORDER BY status = 'open', COALESCE(starts_at, t.created_at), t.id LIMIT $2`, game, maxListed, s.clock.Now().Add(-staleAfter)); err != nil {
		return lists, err
	}
	lists.Finished, err = summaries(ctx, s.db, listed+` AND status = 'finished' ORDER BY ended_at DESC, t.id LIMIT $2`, game, maxListed)
	return lists, err
}

// Trophy is one of the first three places of a finished tournament.
type Trophy struct {
	Tournament string    `json:"tournament,omitempty" doc:"The ID of an unlisted one is its link, so only its player is given it."`
	Name       string    `json:"name"`
	Format     Format    `json:"format" enum:"swiss,knockout,round_robin"`
	Place      int       `json:"place"`
	Entrants   int       `json:"entrants"`
	Won        time.Time `json:"won"`
}

// Trophies gives a player's latest trophies.
func Trophies(ctx context.Context, q store.Querier, player, viewer account.ID) ([]Trophy, error) {
	rows, err := store.All[struct {
		ID              string
		Terms           store.JSON[Terms]
		Place, Entrants int
		Ended           time.Time
	}](ctx, q, `SELECT t.id, terms, trophy AS place, (SELECT COUNT(*) FROM tournament_entrants WHERE tournament_id = t.id) AS entrants, ended_at
		FROM tournament_players p
		JOIN tournament_entrants e ON e.tournament_id = p.tournament_id AND e.number = p.entrant
		JOIN tournaments t ON t.id = p.tournament_id
		WHERE account_id = $1 AND trophy > 0 ORDER BY ended_at DESC, t.id LIMIT $2`, player, maxListed)
	trophies := make([]Trophy, len(rows))
	for i, row := range rows {
		terms := row.Terms.Value
		trophies[i] = Trophy{Name: terms.Name, Format: terms.Format, Place: row.Place, Entrants: row.Entrants, Won: row.Ended}
		if terms.Public || viewer == player {
			trophies[i].Tournament = row.ID
		}
	}
	return trophies, err
}
