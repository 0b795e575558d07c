package moatweb

import (
	"bytes"
	"image/png"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/moat/mapimage"
	"github.com/rejeu/rejeu/internal/moat/world"
	"github.com/rejeu/rejeu/rts"
)

const thumbnailCells = 128

// thumbnails are drawn on first sight, one at a time so as to leave the processors to matches.
var thumbnails = struct {
	sync.Mutex
	byLand map[land][]byte
}{byLand: map[land][]byte{}}

type land struct {
	tile    int
	variant rts.Race
}

func serveThumbnail(w http.ResponseWriter, req *httpd.Request) error {
	tile, err := strconv.Atoi(req.PathValue("tile"))
	variant := slices.Index(moat.Races, strings.TrimSuffix(req.PathValue("picture"), ".png"))
	if err != nil || world.CheckTile(tile) != nil || variant < 0 {
		return httpd.ErrNotFound
	}
	picture, err := land{tile, rts.Race(variant)}.thumbnail()
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "image/png")
	w.Header().Set("Cache-Control", "public, max-age=86400")
	_, err = w.Write(picture)
	return err
}

// thumbnail shows the land as its own people would settle it. A match's map also depends on its
// players and its secret seed.
func (l land) thumbnail() ([]byte, error) {
	thumbnails.Lock()
	defer thumbnails.Unlock()
	if picture, drawn := thumbnails.byLand[l]; drawn {
		return picture, nil
	}
	setup := rts.Setup{Rules: rts.Version, Seed: game.NumberedSeed(1), Size: thumbnailCells, Tile: l.tile, Variant: l.variant}
	for team := range 4 {
		setup.Sides = append(setup.Sides, rts.Party{Race: l.variant, Team: team})
	}
	generated, err := rts.GenerateMap(setup)
	if err != nil {
		return nil, err
	}
	var picture bytes.Buffer
	if err := png.Encode(&picture, mapimage.Draw(generated.Size, generated.Ground, nil, 1)); err != nil {
		return nil, err
	}
	thumbnails.byLand[l] = picture.Bytes()
	return picture.Bytes(), nil
}
