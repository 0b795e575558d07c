package moatweb

import (
	"context"
	"slices"
	"strconv"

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

func (h worldHandlers) page(req *httpd.Request) (httpd.Page, error) {
	number := rts.Tiles / 2
	if asked := req.PathValue("tile"); asked != "" {
		var err error
		if number, err = strconv.Atoi(asked); err != nil {
			return httpd.Page{}, world.ErrUnknownTile
		}
	}
	tiles, err := world.Tiles(req.Context(), h.db, h.clock.Now())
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
		"Tiles": tiles, "Chosen": chosen, "Realms": realms,
	}}, err
}
