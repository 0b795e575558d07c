package moatweb

import (
	"bytes"
	"context"
	"image/png"
	"net/http"
	"strconv"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/base/seeds"
	"github.com/rejeu/rejeu/internal/base/spare"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/moat/mapcode"
	"github.com/rejeu/rejeu/internal/moat/mapimage"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

const mapsOffered = 6

var previews = httpd.Limit{Name: "map previews", Burst: 120, Every: 250 * time.Millisecond}

// CodedMap is the map that a code names.
type CodedMap struct {
	Code    string `json:"code" doc:"In its standard spelling."`
	Size    int    `json:"size"`
	Tile    int    `json:"tile" doc:"The part of the world that it shows, with nothing at stake."`
	Variant string `json:"variant" doc:"The race whose land it is."`
}

func describeMap(code mapcode.Code) CodedMap {
	var setup rts.Setup
	code.Apply(&setup)
	return CodedMap{Code: code.String(), Size: setup.Size, Tile: setup.Tile, Variant: setup.Variant.String()}
}

// MountMaps adds the routes by which a map is chosen.
func MountMaps(r *httpd.Router, db *store.DB, pool *spare.Pool) {
	httpd.API(r, httpd.Route{Pattern: "GET /api/moat/maps", Access: httpd.Public, Summary: "Draw six maps to choose from"}, drawMaps)
	httpd.API(r, httpd.Route{Pattern: "GET /api/moat/maps/{code}", Access: httpd.Public, Summary: "Check a map's code"},
		func(_ context.Context, _ account.User, in *struct {
			Code string `path:"code" maxLength:"40"`
		},
		) (CodedMap, error) {
			code, err := mapcode.Parse(in.Code)
			return describeMap(code), err
		})
	r.Handle(httpd.Route{Pattern: "GET /maps/{code}/preview.png", Access: httpd.Public, Limit: previews},
		func(w http.ResponseWriter, req *httpd.Request) error { return servePreview(w, req, db, pool) })
}

func drawMaps(_ context.Context, _ account.User, in *struct {
	Size int `query:"size" minimum:"32" maximum:"512" default:"288"`
},
) ([]CodedMap, error) {
	dice := random.New(seeds.Draw("maps"), "offered")
	var maps []CodedMap
	// The variants take turns, so that each offer has them all.
	for first := dice.Below(len(moat.Races)); len(maps) < mapsOffered; {
		if drawn := describeMap(mapcode.Draw(in.Size, dice)); drawn.Variant == moat.Races[(first+len(maps))%len(moat.Races)] {
			maps = append(maps, drawn)
		}
	}
	return maps, nil
}

// servePreview draws a map with its variant's race on every start.
func servePreview(w http.ResponseWriter, req *httpd.Request, db *store.DB, pool *spare.Pool) error {
	code, err := mapcode.Parse(req.PathValue("code"))
	if err != nil {
		return err
	}
	sides, _ := strconv.Atoi(req.URL.Query().Get("sides"))
	number, _ := strconv.Atoi(req.URL.Query().Get("tuning")) // None gives tuning.Active.
	found, err := tuning.Find(req.Context(), db, number)
	if err != nil {
		return err
	}
	setup := rts.Setup{Rules: rts.Version, Tuning: found.Values}
	code.Apply(&setup)
	for team := range mapcode.Starts(sides) {
		setup.Sides = append(setup.Sides, rts.Party{Race: setup.Variant, Team: team})
	}
	var picture bytes.Buffer
	if _, err := pool.Do(req.Context(), spare.Player{Address: req.Address(), Account: string(req.User.ID)}, func() error {
		generated, err := rts.GenerateMap(setup)
		if err != nil {
			return err
		}
		return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&picture, mapimage.Preview(generated))
	}); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "image/png")
	w.Header().Set("Cache-Control", "private, max-age=3600")
	_, err = w.Write(picture.Bytes())
	return err
}
