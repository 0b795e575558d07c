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
	// Biome is the look of a region, numbered like the race that it is home to.
	Biome = terrain.Biome
	// Marks are lasting facts about a cell, as bits.
	Marks = terrain.Marks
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

// Marks of a cell: river bed, the source of a fluid, former obsidian, and fluid that lies only for a time.
const (
	Bed     = terrain.Bed
	Source  = terrain.Source
	Yielded = terrain.Yielded
	Spilt   = terrain.Spilt
)
