// Package mapgen generates Moat's maps.
package mapgen

import (
	"errors"

	"github.com/rejeu/rejeu/game"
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
}

// Map is a generated map, with its fluids at rest.
type Map struct {
	Size int
	// Ground is in rows: cell (x, y) is at y*Size + x.
	Ground []terrain.Ground
	// Starts begins with the start of each side, in the request's order; the free ones follow.
	// The town hall of a start at (x, y) covers x-2 to x+1 and y-2 to y+1.
	Starts []terrain.Cell
	// Landmark is the centre of a dry 3×3 where an earlier winner's Monument is shown.
	Landmark terrain.Cell
}

// Generate makes the map of a request.
func Generate(Request) (*Map, error) { return nil, errors.New("no generator yet") }
