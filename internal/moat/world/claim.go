package world

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

// How long a match keeps others off its tile. Past that it still counts, until another takes the tile.
const (
	// LoneClaim bounds a match against bots, which can be left paused for days.
	LoneClaim = 90 * time.Minute
	// ArrivalTime is what people have to open their match. One against bots holds nothing until it is opened.
	ArrivalTime = 30 * time.Second
	// AbsenceTime is how long a match that was opened may go without any of its players.
	AbsenceTime = 5 * time.Minute
	// TilesAnAddress is how many tiles the matches opened from one network address hold at once.
	TilesAnAddress = 5
)

// DisplacedLabel marks a match whose tile another has taken. Its players get the notice of that name.
const DisplacedLabel = "displaced"

// Refusals of a claim.
var (
	ErrBusy       = fault.Conflict("tileBusy", "a match is already being fought for this tile")
	ErrSecondTile = fault.Conflict("secondTile", "you already have a match against bots on a tile: finish it or delete it first")
)

// claim is a tile's match.
type claim struct {
	Tile  int
	Match string
	// Lone is the player of a match against bots.
	Lone              account.ID
	Claimed, Attended time.Time
	Address           string
	// holds is whether the match keeps others off its tile.
	holds bool
}

func claims(ctx context.Context, q store.Querier, now time.Time) ([]claim, error) {
	all, err := store.All[claim](ctx, q, `SELECT tile, match_id, COALESCE(lone_player_id, '') AS lone, claimed_at, attended_at, address
		FROM tile_claims ORDER BY claimed_at, tile`)
	held := map[string]int{}
	for i, c := range all {
		all[i].holds = c.inTime(now) && (c.Address == "" || held[c.Address] < TilesAnAddress)
		if all[i].holds {
			held[c.Address]++
		}
	}
	return all, err
}

func (c claim) inTime(now time.Time) bool {
	switch {
	case c.Attended.IsZero():
		return c.Lone == "" && now.Sub(c.Claimed) < ArrivalTime
	case c.Lone != "" && now.Sub(c.Claimed) >= LoneClaim:
		return false
	default:
		return now.Sub(c.Attended) < AbsenceTime
	}
}

// displacedBy lists the matches that lose their tile to a new claim, or refuses that claim.
func displacedBy(next claim, present []claim) (matches []string, err error) {
	for _, old := range present {
		sameTile, samePlayer := old.Tile == next.Tile, old.Lone != "" && old.Lone == next.Lone
		peopleOverBots := next.Lone == "" && old.Lone != ""
		switch {
		case sameTile && old.holds && !peopleOverBots:
			return nil, ErrBusy
		case samePlayer && next.Claimed.Sub(old.Claimed) < LoneClaim:
			err = ErrSecondTile
		case sameTile || samePlayer:
			matches = append(matches, old.Match)
		}
	}
	return matches, err
}

// Claim reserves a tile for a match that is being created in the same transaction, and puts the
// tile's variant and landmark in its setup. It labels the matches that it displaces.
func Claim(ctx context.Context, tx *store.Tx, directory *hub.Hub, now time.Time, match string, people []account.ID, setup *rts.Setup) error {
	next := claim{Tile: setup.Tile, Match: match, Claimed: now}
	if len(people) == 1 {
		next.Lone = people[0]
	}
	present, err := claims(ctx, tx, now)
	if err != nil {
		return err
	}
	displaced, err := displacedBy(next, present)
	if err != nil {
		return err
	}
	for _, id := range displaced {
		if err := tx.Exec(ctx, `DELETE FROM tile_claims WHERE match_id = $1`, id); err != nil {
			return err
		}
		if err := directory.Label(ctx, tx, id, DisplacedLabel, "true"); err != nil {
			return err
		}
	}
	if err := store.ChangeOr(ctx, tx, ErrBusy, `
		INSERT INTO tile_claims (tile, match_id, lone_player_id, claimed_at) VALUES ($1, $2, NULLIF($3, ''), $4) ON CONFLICT DO NOTHING`,
		next.Tile, match, next.Lone, now); err != nil {
		return err
	}
	return furnish(ctx, tx, now, setup)
}

func furnish(ctx context.Context, q store.Querier, now time.Time, setup *rts.Setup) error {
	tiles, err := Tiles(ctx, q, now)
	if err != nil {
		return err
	}
	tile := tiles[setup.Tile]
	setup.Variant = tile.Variant
	if tile.Monument == nil {
		return nil
	}
	setup.Landmark = &rts.Landmark{Builder: cmp.Or(tile.Monument.Name, tile.Monument.Bot)}
	return setup.Landmark.Race.UnmarshalText([]byte(tile.Monument.Race))
}

// Attend records that a player is at a match for a tile. Call it well within every AbsenceTime.
func Attend(ctx context.Context, q store.Querier, match, address string, now time.Time) error {
	digest := sha256.Sum256([]byte(address))
	return q.Exec(ctx, `UPDATE tile_claims SET attended_at = $2, address = COALESCE(NULLIF(address, ''), $3) WHERE match_id = $1`,
		match, now, hex.EncodeToString(digest[:3]))
}

// ExcuseOutage gives players the time to come back to a server that has just started.
func ExcuseOutage(ctx context.Context, q store.Querier, now time.Time) error {
	return q.Exec(ctx, `UPDATE tile_claims SET attended_at = $1 WHERE attended_at IS NOT NULL`, now)
}
