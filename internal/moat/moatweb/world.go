package moatweb

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/moat/world"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

type worldHandlers struct {
	db    *store.DB
	clock clock.Clock
}

// MountWorld adds the world's routes.
func MountWorld(r *httpd.Router, db *store.DB, now clock.Clock) {
	h := worldHandlers{db, now}
	r.Page(httpd.Route{Pattern: "GET /world", Access: httpd.Public}, h.page)
	r.Page(httpd.Route{Pattern: "GET /world/{tile}", Access: httpd.Public}, h.page)
	r.Handle(httpd.Route{Pattern: "GET /world/{tile}/{picture}", Access: httpd.Anonymous}, serveThumbnail)
	httpd.API(r, httpd.Route{Pattern: "GET /api/world", Access: httpd.Public, Summary: "List the world's tiles"}, h.tiles)
	httpd.API(r, httpd.Route{Pattern: "GET /api/world/{tile}", Access: httpd.Public, Summary: "Read a tile and its last matches"}, h.tile)
}

func (h worldHandlers) tiles(ctx context.Context, _ account.User, _ *httpd.None) ([]world.Tile, error) {
	return world.Tiles(ctx, h.db, h.clock.Now())
}

type tileNumber struct {
	Tile int `path:"tile"`
}

type tileHistory struct {
	world.Tile
	Battles []world.Battle `json:"battles"`
}

func (h worldHandlers) tile(ctx context.Context, _ account.User, in *tileNumber) (tileHistory, error) {
	tiles, err := world.Tiles(ctx, h.db, h.clock.Now())
	if err != nil {
		return tileHistory{}, err
	}
	return h.history(ctx, tiles, in.Tile)
}

func (h worldHandlers) history(ctx context.Context, tiles []world.Tile, number int) (tileHistory, error) {
	if err := world.CheckTile(number); err != nil {
		return tileHistory{}, err
	}
	battles, err := world.Battles(ctx, h.db, number)
	return tileHistory{tiles[number], battles}, err
}

// A realm is the share of the world that one race has taken.
type realm struct {
	Race  string
	Tiles int
}

// The page announces the last few tiles that the viewer has won, for this long.
const shownWins, newsLife = 3, 24 * time.Hour

// tilesWon lists the tiles that a player has lately taken or left a Monument on, the latest first.
func tilesWon(tiles []world.Tile, player account.ID, now time.Time) (won []*world.Battle) {
	for _, tile := range tiles {
		for _, battle := range []*world.Battle{tile.Conquest, tile.Monument} {
			if battle != nil && player != "" && battle.Winner == player && now.Sub(battle.Ended) < newsLife {
				won = append(won, battle)
				break
			}
		}
	}
	slices.SortStableFunc(won, func(a, b *world.Battle) int { return b.Ended.Compare(a.Ended) })
	return won
}

// chosenTile is the one asked for or else the viewer's own: that of their match, then that of their last win.
func chosenTile(asked string, own map[int]string, won []*world.Battle) (int, error) {
	switch number, err := strconv.Atoi(asked); {
	case err == nil:
		return number, nil
	case asked != "":
		return 0, world.ErrUnknownTile
	case len(own) > 0:
		return slices.Min(slices.Collect(maps.Keys(own))), nil
	case len(won) > 0:
		return won[0].Tile, nil
	}
	return rts.Tiles / 2, nil
}

func (h worldHandlers) page(req *httpd.Request) (httpd.Page, error) {
	tiles, err := world.Tiles(req.Context(), h.db, h.clock.Now())
	if err != nil {
		return httpd.Page{}, err
	}
	own, err := world.MatchesOf(req.Context(), h.db, req.User.ID)
	if err != nil {
		return httpd.Page{}, err
	}
	won := tilesWon(tiles, req.User.ID, h.clock.Now())
	number, err := chosenTile(req.PathValue("tile"), own, won)
	if err != nil {
		return httpd.Page{}, err
	}
	realms := make([]realm, len(moat.Races))
	for i, race := range moat.Races {
		realms[i].Race = race
	}
	for _, tile := range tiles {
		if tile.Conquest != nil {
			realms[tile.Variant].Tiles++
		}
	}
	slices.SortStableFunc(realms, func(a, b realm) int { return b.Tiles - a.Tiles })
	chosen, err := h.history(req.Context(), tiles, number)
	return httpd.Page{Template: "moat/world/world", Title: req.T("world.title"), Data: map[string]any{
		"Tiles": tiles, "Chosen": chosen, "Realms": realms, "Own": own, "Won": won[:min(len(won), shownWins)],
		"Sizes": moat.Sizes, "DefaultSize": rts.DefaultSize,
	}}, err
}
