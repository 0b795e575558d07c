package stage

import (
	"reflect"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
)

func TestRoutesFitTheirTerrain(t *testing.T) {
	const routes = 200
	var ascent [pack.TerrainCount]int
	for terrain := range pack.TerrainCount {
		for seed := range uint64(routes) {
			route := DrawRoute(game.NumberedSeed(seed), "route", Course{Terrain: terrain, OneDay: seed%2 == 0})
			if err := route.check(); err != nil || (len(route.Sectors) > 0) != (terrain == pack.Cobbles) {
				t.Fatalf("%v %d: %v, with %d sectors", terrain, seed, err, len(route.Sectors))
			}
			for _, climb := range route.Climbs {
				height := route.Altitudes[climb.To/ProfileMetres] - route.Altitudes[climb.From/ProfileMetres]
				if climb.Name == "" || height != (climb.To-climb.From)*climb.Gradient/1000 {
					t.Fatalf("%v %d: %+v rises by %d m", terrain, seed, climb, height)
				}
				ascent[terrain] += height
			}
		}
	}
	for terrain := pack.Hilly; terrain <= pack.Mountain; terrain++ {
		if 4*ascent[terrain] < 5*ascent[terrain-1] {
			t.Errorf("%v climbs %d m a day, and %v %d m", terrain, ascent[terrain]/routes, terrain-1, ascent[terrain-1]/routes)
		}
	}
}

func TestAPacksOwnCourseIsKept(t *testing.T) {
	route := DrawRoute(game.Seed{}, "own", Course{
		Terrain: pack.Mountain, Metres: 120_200,
		Climbs:  []Climb{{Name: "Last", From: 106_400, To: 120_200, Gradient: 81}, {Name: "Wall", From: 50_000, To: 50_100, Gradient: 150}},
		Sectors: []Sector{{Name: "Lane", From: 10_000, To: 12_400}},
	})
	climbs := []Climb{{"Wall", 49_500, 50_000, 150, 3}, {"Last", 106_500, 120_000, 81, 0}}
	if route.Metres != 120_000 || !reflect.DeepEqual(route.Climbs, climbs) || !reflect.DeepEqual(route.Sectors, []Sector{{"Lane", 10_000, 12_500, 4}}) {
		t.Errorf("%d m, %v, %v", route.Metres, route.Climbs, route.Sectors)
	}
}
