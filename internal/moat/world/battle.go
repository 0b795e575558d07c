package world

import (
	"context"
	"errors"
	"slices"

	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

// Settle frees the tile that a match was fought for and records the battle. The claim is spent in
// doing so, and a result therefore counts once however often it is delivered.
func Settle(ctx context.Context, tx *store.Tx, result hub.Result) error {
	tile, err := store.One[int](ctx, tx, `DELETE FROM tile_claims WHERE match_id = $1 RETURNING tile`, result.ID)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	report, reported := result.Report.(*rts.Report)
	if err != nil || result.Status != hub.Finished || !reported {
		return err
	}
	var battle Battle
	for _, seat := range result.Seats {
		if seat.Bot == "" {
			battle.People++
		}
	}
	// Where several bots outlive the last person, nobody has won.
	if winners := result.Outcome.Winners; len(winners) == 1 {
		side := report.Sides[winners[0]]
		battle.Race, battle.Conquest, battle.Monument = side.Race.String(), battle.People >= 2, side.MonumentWon
		if first := slices.IndexFunc(result.Seats, result.Won); first >= 0 {
			battle.Winner, battle.Bot = result.Seats[first].Account, result.Seats[first].Bot
		}
	}
	return tx.Exec(ctx, `
		INSERT INTO tile_battles (tile, position, match_id, public, people, race, winner_id, bot, conquest, monument, ended_at)
		VALUES ($1, (SELECT COALESCE(MAX(position), 0) + 1 FROM tile_battles WHERE tile = $1), $2, $3, $4, $5, NULLIF($6, ''), $7, $8, $9, $10)`,
		tile, result.ID, result.Public, battle.People, battle.Race, battle.Winner, battle.Bot, battle.Conquest, battle.Monument, result.Ended)
}
