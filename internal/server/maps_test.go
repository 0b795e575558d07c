package server_test

import (
	"cmp"
	"fmt"
	"image/png"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/moat/mapimage"
	"github.com/rejeu/rejeu/internal/moat/moatweb"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/rts"
)

const smallMap = "48-AVTP-YK7R"

func TestMatchesOnOneCodeShareItsMapAndNoOtherChance(t *testing.T) {
	s := servertest.Start(t)
	host := s.Guest(t)
	typed := strings.ToLower(strings.ReplaceAll(smallMap, "-", ""))
	path := "/api/lobbies/" + host.Create(t, "/api/lobbies", object{"sides": 2, "map": typed})
	if options := read[struct{ Options moat.Options }](t, host, path).Options; options.Map != smallMap || options.Size != 48 {
		t.Errorf("the lobby has %+v", options)
	}
	host.Refused(t, "mapCode", "PUT", path+"/options", object{"sides": 2, "map": "48-AVTP-YK7S"})
	host.Refused(t, "tileMapIsSecret", "PUT", path+"/options", object{"sides": 2, "map": smallMap, "tile": 3})
	host.Refused(t, "tileMapIsSecret", "POST", "/api/moat/matches", object{"mapCode": smallMap, "tile": 3})
	host.Refused(t, "twoMaps", "POST", "/api/moat/matches", object{"mapCode": smallMap, "map": object{"seed": 1}})
	host.OK(t, "POST", path+"/bots", object{"bot": "idle"})

	var setups []rts.Setup
	for _, id := range []string{host.Create(t, path+"/match", nil), playBots(t, host, object{"mapCode": typed})} {
		if label := read[hub.Match](t, host, "/api/matches/"+id).Labels["map"]; label != smallMap {
			t.Errorf("the match is labelled %q", label)
		}
		var setup rts.Setup
		servertest.Reply{Body: string(must.Get(s.App.Hub.Setup(t.Context(), s.App.DB, id)))}.Into(t, &setup)
		setups = append(setups, setup)
	}
	coded := read[moatweb.CodedMap](t, host, "/api/moat/maps/"+typed)
	for _, setup := range setups {
		if setup.Size != coded.Size || setup.Tile != coded.Tile || setup.Variant.String() != coded.Variant || *setup.MapSeed != *setups[0].MapSeed {
			t.Errorf("%+v is played as %d, %d, %v", coded, setup.Size, setup.Tile, setup.Variant)
		}
	}
	if setups[0].Seed == setups[1].Seed {
		t.Error("a code gives the seed of the match")
	}
}

func TestALobbyPlaysTheLandOfItsPreviewWhateverItsTuningAndEmptySides(t *testing.T) {
	s := servertest.Start(t)
	for _, offered := range must.Get(tuning.Offered(t.Context(), s.App.DB)) {
		host := s.Guest(t)
		path := "/api/lobbies/" + host.Create(t, "/api/lobbies", object{"sides": 6, "map": smallMap, "tuning": offered.Number})
		host.OK(t, "PATCH", path+"/sides/1", object{"bot": "idle"})
		var setup rts.Setup
		servertest.Reply{Body: string(must.Get(s.App.Hub.Setup(t.Context(), s.App.DB, host.Create(t, path+"/match", nil))))}.Into(t, &setup)
		// Races give the ground its colours, so the match is drawn with those of a preview.
		setup.Sides = nil
		for team := range cmp.Or(setup.Starts, 4) {
			setup.Sides = append(setup.Sides, rts.Party{Race: setup.Variant, Team: team})
		}
		var played strings.Builder
		if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&played, mapimage.Preview(must.Get(rts.GenerateMap(setup)))); err != nil {
			t.Fatal(err)
		}
		if host.OK(t, "GET", fmt.Sprintf("/maps/%s/preview.png?sides=6&tuning=%d", smallMap, offered.Number), nil).Body != played.String() {
			t.Errorf("with the tuning %s, the match is not on the map of its preview", offered.Name)
		}
	}
}

func TestOfferedMapsHaveCodesAndPreviews(t *testing.T) {
	visitor := servertest.Start(t).Stranger()
	offered := read[[]moatweb.CodedMap](t, visitor, "/api/moat/maps?size=48")
	pictures := map[string]bool{}
	for _, path := range []string{offered[0].Code + "/preview.png", offered[0].Code + "/preview.png?sides=5", offered[1].Code + "/preview.png"} {
		picture := visitor.OK(t, "GET", "/maps/"+path, nil).Body
		must.Get(png.Decode(strings.NewReader(picture)))
		pictures[picture] = true
	}
	if len(pictures) != 3 {
		t.Errorf("%d different pictures", len(pictures))
	}
	visitor.Refused(t, "invalidRequest", "GET", "/api/moat/maps?size=513", nil)
}

func TestARoundCanShareADrawnMap(t *testing.T) {
	options := &moat.Options{Size: 96}
	drawn := options.WithDrawnMap().(*moat.Options)
	if options.Map != "" || !strings.HasPrefix(drawn.Map, "96-") || drawn.WithDrawnMap().(*moat.Options).Map != drawn.Map {
		t.Errorf("%+v gave %+v", options, drawn)
	}
}
