// Package terrain describes the ground of a Moat map, for the generator and the rules alike.
package terrain

import "github.com/rejeu/rejeu/internal/base/enum"

// Ground is the state of one cell.
type Ground struct {
	// Altitude is in levels. It is under Original where the cell has been dug, and above on a rampart.
	Altitude, Original uint8
	Cover              Cover
	Biome              Biome
	Fluid              Fluid
	Marks              Marks
	// Amount is what is left in a deposit. On a rampart, it holds its Builder and its Wear.
	Amount uint16
}

// Highest is the greatest altitude that a tuning may allow.
const Highest = 60

// Cover is what lies on a cell. All covers are walkable.
type Cover uint8

// Covers.
const (
	Soil Cover = iota
	Forest
	Quarry
	Obsidian
	// Bedrock is left where water meets lava a second time. No fluid enters it.
	Bedrock
)

// IsDeposit reports whether the cover can be harvested.
func (c Cover) IsDeposit() bool { return c >= Forest && c <= Obsidian }

// Biome is the look of a region. Biomes are numbered like the races that they are home to.
type Biome uint8

// Biomes.
const (
	Clearing Biome = iota
	Woodland
	Highland
	Volcanic
)

// Marks are lasting facts about a cell.
type Marks uint8

// Marks.
const (
	// Bed is river bed: fed fluid spreads along it on the level.
	Bed Marks = 1 << iota
	// Source feeds the fluid that touches it.
	Source
	// Yielded cells have been obsidian once.
	Yielded
	// Spilt fluid is a flood, or poured lava that is cooling. It lies for a time, and does not flow.
	Spilt
)

// Fluid is what wets a cell or fills a bucket.
type Fluid uint8

// Fluids.
const (
	Dry Fluid = iota
	Water
	Lava
)

var fluidNames = enum.Names[Fluid]{What: "fluid", Texts: []string{"", "water", "lava"}}

func (f Fluid) String() string { return fluidNames.Text(f) }

// MarshalText implements encoding.TextMarshaler.
func (f Fluid) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (f *Fluid) UnmarshalText(text []byte) error { return fluidNames.Parse(text, f) }

// Surface is the altitude that fed fluid reaches in a cell: a dug cell fills to one level
// under its original altitude.
func Surface(g Ground) uint8 {
	if g.Altitude < g.Original {
		return g.Original - 1
	}
	return g.Altitude
}

// Floods reports whether fed fluid at that surface runs into a cell from a side neighbour.
// A map is at rest when this is false around all its fluid, and no water touches lava.
func Floods(g Ground, surface uint8) bool {
	return g.Wettable() && (g.Altitude < surface || g.Altitude == surface && g.IsChannel())
}

// Wettable reports whether the cell is dry and its cover lets fluid in.
func (g Ground) Wettable() bool { return g.Fluid == Dry && g.Cover == Soil }

// IsChannel reports whether the cell is dug, or river bed that is not under a rampart.
func (g Ground) IsChannel() bool {
	return g.Altitude < g.Original || g.Marks&Bed != 0 && g.Altitude == g.Original
}

// Standing reports whether the cell holds fluid that is not Spilt.
func (g Ground) Standing() bool { return g.Fluid != Dry && g.Marks&Spilt == 0 }
