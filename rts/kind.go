package rts

import "github.com/rejeu/rejeu/internal/enum"

// Kind is something that a side can make: a unit, a building or a research.
type Kind uint8

// Kinds. Their numbers are stored in journals.
const (
	Worker Kind = iota + 1
	Melee
	Ranged
	TownHall
	Farm
	PowerPlant
	Barracks
	Tower
	Monument
	Spades
	Carts
	Masonry
	Boots
	Plating
	kindCount
)

var kindNames = enum.Names[Kind]{What: "kind", Texts: []string{
	"", "worker", "melee", "ranged",
	"town_hall", "farm", "energy", "barracks", "tower", "monument",
	"spades", "carts", "masonry", "boots", "plating",
}}

// IsUnit reports whether the kind walks.
func (k Kind) IsUnit() bool { return k >= Worker && k <= Ranged }

// IsBuilding reports whether the kind is built on the ground.
func (k Kind) IsBuilding() bool { return k >= TownHall && k <= Monument }

// IsResearch reports whether the kind improves a whole side.
func (k Kind) IsResearch() bool { return k >= Spades && k <= Plating }

// MadeBy is the kind that trains, builds or researches this one.
func (k Kind) MadeBy() Kind {
	switch {
	case k == Worker:
		return TownHall
	case k.IsUnit():
		return Barracks
	case k.IsResearch():
		return PowerPlant
	}
	return Worker
}

func (k Kind) String() string { return kindNames.Text(k) }

// MarshalText implements encoding.TextMarshaler.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (k *Kind) UnmarshalText(text []byte) error { return kindNames.Parse(text, k) }
