package tournament

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/online/tournament/pairing"
	"github.com/rejeu/rejeu/internal/store"
)

// extent says which pairings to load.
type extent bool

const (
	everyRound extent = true
	// inPlay is enough to play on. It spares a round robin its past rounds, of which it may have 254.
	inPlay extent = false
)

// rowsPerInsert keeps a statement far under either database's limit on parameters.
const rowsPerInsert = 256

func load(ctx context.Context, q store.Querier, id string, rounds extent) (*Tournament, error) {
	row, err := store.OneOr[struct {
		Game                    string
		Organiser               account.ID
		Status                  Status
		Terms                   store.JSON[Terms]
		Options                 store.JSON[json.RawMessage]
		RoundOptions            store.JSON[[]json.RawMessage]
		Round, Rounds, Revision int
		Created, Ended, Due     time.Time
	}](ctx, q, ErrUnknown, `SELECT game, COALESCE(organiser_id, '') AS organiser, status, terms, options, round_options, round, rounds,
		revision, created_at, ended_at, due_at FROM tournaments WHERE id = $1`, id)
	if err != nil {
		return nil, err
	}
	t := &Tournament{
		ID: id, Game: row.Game, Organiser: row.Organiser, Terms: row.Terms.Value, Options: row.Options.Value, RoundOptions: row.RoundOptions.Value,
		Status: row.Status, Round: row.Round, Rounds: row.Rounds, Revision: row.Revision, Created: row.Created, Ended: row.Ended, Due: row.Due,
	}
	if t.Entrants, err = loadEntrants(ctx, q, `e.tournament_id = $1`, id); err != nil {
		return nil, err
	}
	first := 1
	if rounds == inPlay && t.Format == RoundRobin {
		first = t.Round
	}
	if t.Pairings, err = loadPairings(ctx, q, `tournament_id = $1 AND round BETWEEN $2 AND $3`, id, first, t.Round); err != nil {
		return nil, err
	}
	t.Observers, err = store.All[presence.Player](ctx, q,
		`SELECT id, name FROM tournament_observers JOIN users ON id = account_id WHERE tournament_id = $1 ORDER BY name, id`, id)
	return t, err
}

func loadEntrants(ctx context.Context, q store.Querier, condition string, args ...any) ([]Entrant, error) {
	rows, err := store.All[struct {
		Number, Trophy int
		Team, Code     string
		State          State
		Player
	}](ctx, q, `
		SELECT e.number, e.trophy, e.team, e.code, e.state, COALESCE(u.id, '') AS id, COALESCE(u.name, '') AS name, COALESCE(u.bot, FALSE) AS bot,
			COALESCE(p.checked_in, FALSE) AS checked_in, COALESCE(p.ready, FALSE) AS ready, COALESCE(p.race, '') AS race
		FROM tournament_entrants e
		LEFT JOIN tournament_players p ON p.tournament_id = e.tournament_id AND p.entrant = e.number
		LEFT JOIN users u ON u.id = p.account_id
		WHERE `+condition+` ORDER BY e.number, p.rank`, args...)
	entrants := []Entrant{}
	for i, row := range rows {
		if i == 0 || row.Number != rows[i-1].Number {
			entrants = append(entrants, Entrant{Team: row.Team, Players: []Player{}, State: row.State, Trophy: row.Trophy, Code: row.Code})
		}
		if last := &entrants[len(entrants)-1]; row.ID != "" {
			last.Players = append(last.Players, row.Player)
		}
	}
	return entrants, err
}

func loadPairings(ctx context.Context, q store.Querier, condition string, args ...any) ([]Pairing, error) {
	rows, err := store.All[struct {
		Round, Slot, One, Other int
		Games                   store.JSON[[]Game]
		Result                  Result
		Reason                  Reason
		ReadyBy                 time.Time
	}](ctx, q, `SELECT round, slot, one, other, games, result, reason, ready_by FROM tournament_pairings WHERE `+condition+` ORDER BY round, slot`, args...)
	pairings := make([]Pairing, len(rows))
	for i, row := range rows {
		pairings[i] = Pairing{
			Round: row.Round, Slot: row.Slot, Entrants: pairing.Pair{row.One, row.Other}, Games: row.Games.Value,
			Result: row.Result, Reason: row.Reason, ReadyBy: row.ReadyBy,
		}
	}
	return pairings, err
}

// save writes what differs from the tournament as it was loaded.
func save(ctx context.Context, tx *store.Tx, before, t *Tournament) error {
	if err := tx.Exec(ctx, `UPDATE tournaments SET status = $2, terms = $3, round_options = $4, round = $5, rounds = $6,
		starts_at = $7, ended_at = $8, due_at = $9 WHERE id = $1`,
		t.ID, t.Status, store.JSON[Terms]{Value: t.Terms}, store.JSON[[]json.RawMessage]{Value: t.RoundOptions}, t.Round, t.Rounds, t.Starts, t.Ended, t.Due); err != nil {
		return err
	}
	if err := saveEntrants(ctx, tx, t, changedEntrants(before, t)); err != nil {
		return err
	}
	if err := savePairings(ctx, tx, before, t); err != nil || slices.Equal(before.Observers, t.Observers) {
		return err
	}
	if err := tx.Exec(ctx, `DELETE FROM tournament_observers WHERE tournament_id = $1`, t.ID); err != nil {
		return err
	}
	var rows [][]any
	for _, observer := range t.Observers {
		rows = append(rows, []any{t.ID, observer.ID})
	}
	return insert(ctx, tx, "tournament_observers", rows, "")
}

func saveEntrants(ctx context.Context, tx *store.Tx, t *Tournament, numbers []int) error {
	if len(numbers) == 0 {
		return nil
	}
	list, args := store.In(2, numbers)
	for _, rows := range []string{"tournament_players WHERE entrant", "tournament_entrants WHERE number"} {
		if err := tx.Exec(ctx, `DELETE FROM `+rows+` IN (`+list+`) AND tournament_id = $1`, append([]any{t.ID}, args...)...); err != nil {
			return err
		}
	}
	var entrants, players [][]any
	for _, number := range numbers {
		if number >= len(t.Entrants) {
			break
		}
		e := t.Entrants[number]
		entrants = append(entrants, []any{t.ID, number, e.Team, e.Code, e.State, e.Trophy})
		for rank, p := range e.Players {
			players = append(players, []any{t.ID, p.ID, number, rank, p.Race, p.CheckedIn, p.Ready})
		}
	}
	if err := insert(ctx, tx, "tournament_entrants", entrants, ""); err != nil {
		return err
	}
	return insert(ctx, tx, "tournament_players", players, "")
}

func savePairings(ctx context.Context, tx *store.Tx, before, t *Tournament) error {
	var rows [][]any
	for _, p := range changedPairings(before, t) {
		rows = append(rows, []any{t.ID, p.Round, p.Slot, p.Entrants[0], p.Entrants[1], store.JSON[[]Game]{Value: p.Games}, p.Result, p.Reason, p.ReadyBy})
	}
	for _, gone := range droppedPairings(before, t) {
		if err := tx.Exec(ctx, `DELETE FROM tournament_pairings WHERE tournament_id = $1 AND round = $2 AND slot = $3`, t.ID, gone.Round, gone.Slot); err != nil {
			return err
		}
	}
	return insert(ctx, tx, "tournament_pairings", rows, `ON CONFLICT (tournament_id, round, slot) DO UPDATE SET one = excluded.one,
		other = excluded.other, games = excluded.games, result = excluded.result, reason = excluded.reason, ready_by = excluded.ready_by`)
}

func insert(ctx context.Context, tx *store.Tx, table string, rows [][]any, onConflict string) error {
	for batch := range slices.Chunk(rows, rowsPerInsert) {
		var tuples []string
		var args []any
		for _, row := range batch {
			marks, _ := store.In(len(args)+1, row)
			tuples, args = append(tuples, "("+marks+")"), append(args, row...)
		}
		if err := tx.Exec(ctx, `INSERT INTO `+table+` VALUES `+strings.Join(tuples, ",")+` `+onConflict, args...); err != nil {
			return err
		}
	}
	return nil
}
