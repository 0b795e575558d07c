package world

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/fault"
	"github.com/rejeu/rejeu/internal/hub"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

// LoneClaim is how long a match against bots alone keeps others off its tile. It can be left paused
// for days, and would otherwise lock the tile as long.
const LoneClaim = 90 * time.Minute

// Refusals of a claim.
var (
	ErrBusy       = fault.Conflict("tileBusy", "a match is already being fought for this tile")
	ErrSecondTile = fault.Conflict("secondTile", "you already have a match against bots on a tile: finish it or delete it first")
)

// Claim reserves a tile for a match that is being created in the same transaction, and puts the
// tile's variant and landmark in its setup.
func Claim(ctx context.Context, tx *store.Tx, now time.Time, match string, people []account.ID, setup *rts.Setup) error {
	var lone account.ID
	if len(people) == 1 {
		lone = people[0]
	}
	if _, err := tx.Exec(ctx, `DELETE FROM tile_claims WHERE (tile = $1 OR lone_player_id = $2) AND lone_player_id IS NOT NULL AND claimed_at <= $3`,
		setup.Tile, lone, now.Add(-LoneClaim)); err != nil {
		return err
	}
	tiles, err := Tiles(ctx, tx, now)
	if err != nil {
		return err
	}
	tile := tiles[setup.Tile]
	if tile.Busy {
		return ErrBusy
	}
	claimed, err := tx.Exec(ctx, `
		INSERT INTO tile_claims (tile, match_id, lone_player_id, claimed_at) VALUES ($1, $2, NULLIF($3, ''), $4) ON CONFLICT DO NOTHING`,
		setup.Tile, match, lone, now)
	if err != nil || claimed == 0 {
		return cmp.Or(err, error(ErrSecondTile))
	}
	setup.Variant = tile.Variant
	if tile.Monument == nil {
		return nil
	}
	setup.Landmark = &rts.Landmark{Builder: cmp.Or(tile.Monument.Name, tile.Monument.Bot)}
	return setup.Landmark.Race.UnmarshalText([]byte(tile.Monument.Race))
}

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
	_, err = tx.Exec(ctx, `
		INSERT INTO tile_battles (tile, position, match_id, public, people, race, winner_id, bot, conquest, monument, ended_at)
		VALUES ($1, (SELECT COALESCE(MAX(position), 0) + 1 FROM tile_battles WHERE tile = $1), $2, $3, $4, $5, NULLIF($6, ''), $7, $8, $9, $10)`,
		tile, result.ID, result.Public, battle.People, battle.Race, battle.Winner, battle.Bot, battle.Conquest, battle.Monument, result.Ended)
	return err
}
