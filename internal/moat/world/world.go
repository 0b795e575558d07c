// Package world keeps a server's persistent world: 25 tiles, each with its history of battles,
// from which follow its owner, its variant and its landmark.
package world

import (
	"context"
	"strconv"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

// ErrUnknownTile refuses a number that is off the world.
var ErrUnknownTile = fault.NotFound("unknownTile", "the world's tiles are numbered from 0 to {last}").With("last", rts.Tiles-1)

const shownBattles = 10

// homelands gives each tile the variant that it has until it is first taken.
var homelands = [rts.Tiles]rts.Race{
	rts.Elves, rts.Elves, rts.Elves, rts.Dwarves, rts.Dwarves,
	rts.Elves, rts.Elves, rts.Dwarves, rts.Dwarves, rts.Dwarves,
	rts.Elves, rts.Humans, rts.Humans, rts.Demons, rts.Dwarves,
	rts.Humans, rts.Humans, rts.Humans, rts.Demons, rts.Demons,
	rts.Humans, rts.Humans, rts.Demons, rts.Demons, rts.Demons,
}

// Tile is one part of the world as it stands.
type Tile struct {
	Number  int      `json:"number" doc:"From 0, in rows of five from the north-west."`
	Variant rts.Race `json:"variant" doc:"The race whose land the next match is played on."`
	// Conquest and Monument are the battles that gave it its owner and its landmark.
	Conquest    *Battle `json:"conquest,omitempty"`
	Monument    *Battle `json:"monument,omitempty"`
	Busy        bool    `json:"busy" doc:"A match is being fought for it."`
	AgainstBots bool    `json:"againstBots,omitempty" doc:"That match is one player's against bots, so a match between people can take the tile."`
}

// Battle is a finished match for a tile.
type Battle struct {
	Tile     int        `json:"tile"`
	Match    string     `json:"match,omitempty" doc:"Absent if the match was private."`
	People   int        `json:"people"`
	Race     string     `json:"race,omitempty" doc:"The winner's; absent after a draw."`
	Winner   account.ID `json:"winner,omitempty" doc:"Absent for a bot or a deleted account."`
	Name     string     `json:"name,omitempty"`
	Bot      string     `json:"bot,omitempty"`
	Conquest bool       `json:"conquest"`
	Monument bool       `json:"monument"`
	Ended    time.Time  `json:"ended"`
}

const selectBattles = `
	SELECT tile, CASE WHEN public THEN match_id ELSE '' END AS match, people, race, COALESCE(users.id, '') AS winner, COALESCE(users.name, '') AS name,
		tile_battles.bot, conquest, monument, ended_at
	FROM tile_battles LEFT JOIN users ON users.id = winner_id `

// Tiles gives the whole world.
func Tiles(ctx context.Context, q store.Querier, now time.Time) ([]Tile, error) {
	tiles := make([]Tile, rts.Tiles)
	for number := range tiles {
		tiles[number] = Tile{Number: number, Variant: homelands[number]}
	}
	marks, err := store.All[Battle](ctx, q, selectBattles+`
		WHERE (tile, position) IN (
			SELECT tile, MAX(position) FROM tile_battles WHERE conquest GROUP BY tile
			UNION SELECT tile, MAX(position) FROM tile_battles WHERE monument GROUP BY tile)
		ORDER BY position`)
	if err != nil {
		return nil, err
	}
	for _, battle := range marks {
		tile := &tiles[battle.Tile]
		if battle.Monument {
			tile.Monument = &battle
		}
		if battle.Conquest {
			tile.Conquest = &battle
			if err := tile.Variant.UnmarshalText([]byte(battle.Race)); err != nil {
				return nil, err
			}
		}
	}
	present, err := claims(ctx, q, now)
	for _, c := range present {
		if c.holds {
			tiles[c.Tile].Busy, tiles[c.Tile].AgainstBots = true, c.Lone != ""
		}
	}
	return tiles, err
}

// CheckTile refuses a number that is off the world.
func CheckTile(number int) error {
	if number < 0 || number >= rts.Tiles {
		return ErrUnknownTile
	}
	return nil
}

// Battles gives a tile's last matches, newest first.
func Battles(ctx context.Context, q store.Querier, tile int) ([]Battle, error) {
	return store.All[Battle](ctx, q, selectBattles+`WHERE tile = $1 ORDER BY position DESC LIMIT $2`, tile, shownBattles)
}

// BattleOf gives the battle that a finished match made, or nil if it counted for no tile.
func BattleOf(ctx context.Context, q store.Querier, match hub.Match) (*Battle, error) {
	tile, forNoTile := strconv.Atoi(match.Labels["tile"])
	if forNoTile != nil {
		return nil, nil
	}
	found, err := store.All[Battle](ctx, q, selectBattles+`WHERE tile = $1 AND match_id = $2`, tile, match.ID)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

// MatchesOf gives, by tile, the live matches that count for one and in which a player still has a part.
func MatchesOf(ctx context.Context, q store.Querier, player account.ID) (map[int]string, error) {
	own, err := store.All[struct {
		Tile  int
		Match string
	}](ctx, q, `SELECT tile, c.match_id FROM tile_claims c JOIN match_seats s ON s.match_id = c.match_id
		WHERE account_id = $1 AND NOT is_out`, player)
	matches := map[int]string{}
	for _, c := range own {
		matches[c.Tile] = c.Match
	}
	return matches, err
}

// PersonalData is a player's victories in the world. Deleting the account leaves them nameless.
var PersonalData = account.PersonalData{Name: "world", Export: func(ctx context.Context, q store.Querier, id account.ID) (any, error) {
	return store.All[Battle](ctx, q, selectBattles+`WHERE winner_id = $1 ORDER BY ended_at`, id)
}}
