// Package mapgen generates Moat's maps, with integers alone.
//
// A map is a bowl that drains to a central lake. Noise gives it plateaus, ranges and woods, so no
// two regions look alike; what decides a match (the home plateau, the roads, the distance to wood
// and stone, the expansions) is laid out alike for every start.
package mapgen

import (
	"fmt"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// Request is all that a map depends on. The caller has checked its bounds.
type Request struct {
	Seed    game.Seed
	Size    int
	Tile    int
	Variant terrain.Biome
	// Starts is 4 or 8, and at least the number of sides.
	Starts int
	Sides  []Side
	Values Values
	// Dealing, if set, gives the sides their starts in place of Seed. The sides then change only the
	// biomes and the deposits.
	Dealing *game.Seed
}

// Side is a party that needs a start.
type Side struct {
	Biome terrain.Biome
	Team  int
}

// Values are the rows of the tuning that shape a map.
type Values struct {
	MaxAltitude, MaxSlope, RiverDrop int
	// Wood and Stone are the reserve of a cell; PatchWood and PatchStone that of a start's own patches.
	Wood, Stone, PatchWood, PatchStone int
	// A start's patches lie from PatchNearest to PatchFarthest cells from it, and PatchMargin
	// from other deposits where there is room.
	PatchNearest, PatchFarthest, PatchMargin int
	// Springs gives each start a stream of its own.
	Springs bool
}

// Map is a generated map, with its fluids at rest.
type Map struct {
	Size int
	// Ground is in rows: cell (x, y) is at y*Size + x.
	Ground []terrain.Ground
	// Starts begins with the start of each side, in the request's order; the free ones follow.
	// The town hall of a start at (x, y) covers x-2 to x+1 and y-2 to y+1.
	Starts []terrain.Cell
	// Springs is the source of each start's stream, in the same order, if the request asks for them.
	Springs []terrain.Cell
	// Landmark is the centre of a dry 3×3 where an earlier winner's Monument is shown.
	Landmark terrain.Cell
}

// maxSketches bounds the search for a sound map. The first sketch nearly always is one.
const maxSketches = 64

// Generate makes the map of a request. Each sketch is built to keep the guarantees and then
// surveyed, so a map that breaks one is never given out.
func Generate(request Request) (*Map, error) {
	var fault error
	for number := range maxSketches {
		m := newSketch(request, number).draw()
		fault = m.Survey(request).Fault()
		if fault == nil {
			return m, nil
		}
	}
	if request.Values.Springs {
		// The smallest maps may have no room for eight streams.
		request.Values.Springs = false
		return Generate(request)
	}
	return nil, fmt.Errorf("no sound map of size %d for this seed and tuning: %w", request.Size, fault)
}

// sketch is a map being drawn.
type sketch struct {
	Request
	Map       Map
	character character
	chance    *random.Stream
	plan      plan

	// grain is fine noise that roughens every outline.
	grain field
	// The distance from each cell to the nearest of each feature.
	toStart, toSite, toRoad, toFluid field
	// floor is the bowl: the altitude of fluid in each cell, were there any.
	floor field
	// open marks the cells that can be walked to from the starts.
	open []bool
}

func newSketch(request Request, number int) *sketch {
	name := fmt.Sprintf("map/%d/%d/%d", request.Tile, request.Variant, number)
	return &sketch{
		Request:   request,
		Map:       Map{Size: request.Size, Ground: make([]terrain.Ground, request.Size*request.Size)},
		character: characterOf(request.Tile),
		chance:    random.New(request.Seed, name),
	}
}

func (d *sketch) draw() *Map {
	if d.Dealing != nil {
		return d.drawKnown()
	}
	d.grain = d.noise(11, 2)
	d.planStarts()
	d.settle(d.seatSides(d.chance))
	d.drawLand()
	d.plantPatches()
	d.plantHomelands()
	d.plantExpansions()
	d.plantWilds()
	return d.finished()
}

// finished gives a copy, so that the match does not keep the sketch's fields alive.
func (d *sketch) finished() *Map {
	finished := d.Map
	return &finished
}

// drawLand draws all but the deposits.
func (d *sketch) drawLand() {
	d.toStart = d.distances(d.Map.Starts, wildsFrom+wildsFade)
	d.paintBiomes()
	d.runFluids()
	d.layRoads()
	d.raiseRelief()
	d.gradeRoads()
	if d.Values.Springs {
		d.openSprings()
	}
	d.open = d.Map.reachable(d.Map.Starts[0], d.Values.MaxSlope)
	d.placeLandmark()
}
