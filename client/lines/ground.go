package lines

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/enum"
	"github.com/rejeu/rejeu/rts"
)

// Ground is one cell, with a field for each thing that an rts.Ground packs.
type Ground struct {
	Cell     [2]int    `json:"cell"`
	Altitude uint8     `json:"altitude"`
	Original uint8     `json:"original"`
	Cover    cover     `json:"cover"`
	Biome    biome     `json:"biome"`
	Amount   uint16    `json:"amount,omitempty"`
	Fluid    rts.Fluid `json:"fluid,omitempty"`
	Bed      bool      `json:"bed,omitempty"`
	Source   bool      `json:"source,omitempty"`
	Yielded  bool      `json:"yielded,omitempty"`
	Spilt    bool      `json:"spilt,omitempty"`
	// Earthwork is set on a dug or raised cell that can carry a gate of the side's team.
	Earthwork bool     `json:"earthwork,omitempty"`
	Rampart   *Rampart `json:"rampart,omitempty"`
}

// Rampart is who raised a cell, and the HP that its top level has lost.
type Rampart struct {
	Side game.Side `json:"side"`
	Wear int       `json:"wear"`
}

func plainGround(change *rts.GroundChange, picture *rts.Picture) Ground {
	g, size := change.Ground, picture.Size
	plain := Ground{
		Cell:     [2]int{int(change.Index) % size, int(change.Index) / size},
		Altitude: g.Altitude, Original: g.Original, Cover: cover(g.Cover), Biome: biome(g.Biome), Amount: g.Amount, Fluid: g.Fluid,
		Bed: g.Marks&rts.Bed != 0, Source: g.Marks&rts.Source != 0, Yielded: g.Marks&rts.Yielded != 0, Spilt: g.Marks&rts.Spilt != 0,
		Earthwork: picture.Earthworks[change.Index],
	}
	if g.Raised() > 0 {
		plain.Amount, plain.Rampart = 0, &Rampart{Side: game.Side(g.Builder()), Wear: g.Wear()}
	}
	return plain
}

func (g *Ground) native() rts.Ground {
	ground := rts.Ground{Altitude: g.Altitude, Original: g.Original, Cover: rts.Cover(g.Cover), Biome: rts.Biome(g.Biome), Fluid: g.Fluid, Amount: g.Amount}
	for _, mark := range [...]struct {
		set bool
		bit rts.Marks
	}{{g.Bed, rts.Bed}, {g.Source, rts.Source}, {g.Yielded, rts.Yielded}, {g.Spilt, rts.Spilt}} {
		if mark.set {
			ground.Marks |= mark.bit
		}
	}
	if g.Rampart != nil {
		ground.Amount = rts.Ground{}.Higher(int(g.Rampart.Side)).Worn(g.Rampart.Wear).Amount
	}
	return ground
}

type (
	cover uint8
	biome uint8
)

var (
	coverNames = enum.Names[cover]{What: "cover", Texts: []string{"soil", "forest", "quarry", "obsidian", "bedrock"}}
	biomeNames = enum.Names[biome]{What: "biome", Texts: []string{"clearing", "woodland", "highland", "volcanic"}}
)

func (c cover) MarshalText() ([]byte, error)     { return []byte(coverNames.Text(c)), nil }
func (c *cover) UnmarshalText(text []byte) error { return coverNames.Parse(text, c) }
func (b biome) MarshalText() ([]byte, error)     { return []byte(biomeNames.Text(b)), nil }
func (b *biome) UnmarshalText(text []byte) error { return biomeNames.Parse(text, b) }
