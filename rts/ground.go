package rts

import "github.com/rejeu/rejeu/rts/internal/terrain"

type (
	// Cell is a square of the map, {X, Y}. Its JSON form is [x, y].
	Cell = terrain.Cell
	// Ground is the state of one cell: Altitude and Original in levels, Cover, Biome, Fluid,
	// Marks, and the Amount left in a deposit. A rampart is Raised, and has a Builder and some Wear.
	Ground = terrain.Ground
	// Cover is what lies on a cell.
	Cover = terrain.Cover
	// Fluid is what wets a cell or fills a bucket.
	Fluid = terrain.Fluid
)

// Covers. Forest yields wood; Quarry and Obsidian yield stone; no fluid enters Bedrock.
const (
	Soil     = terrain.Soil
	Forest   = terrain.Forest
	Quarry   = terrain.Quarry
	Obsidian = terrain.Obsidian
	Bedrock  = terrain.Bedrock
)

// Fluids.
const (
	Dry   = terrain.Dry
	Water = terrain.Water
	Lava  = terrain.Lava
)

// Marks of a cell: river bed, the source of a fluid, and fluid that lies only for a time.
const (
	Bed    = terrain.Bed
	Source = terrain.Source
	Spilt  = terrain.Spilt
)
