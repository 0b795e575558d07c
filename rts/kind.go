package rts

import "github.com/rejeu/rejeu/internal/base/enum"

// Kind is something that a side can make: a unit, a building or a research.
type Kind uint8

// MaxKinds is above every Kind, so it can size an array by kind.
const MaxKinds = 32

// kindRow describes a kind. Rules ask it what a kind is and can do, and compare no kinds.
type kindRow struct {
	name string
	// edition is the first that has the kind.
	edition   int
	class     class
	maker     Kind
	weapon    Weapon
	abilities Ability
	// optional gives the kind a row that turns it on, which it is in the standard tuning alone. A kind
	// of any edition but the first needs it, or it would enter the tunings that are already stored.
	optional bool

	// The rest is the defaults of its tuning rows. It has no row for a blank one.
	cost                                      Stock
	time, hp, sight, speed, radius, footprint string
	damage, reload, reach, againstBuildings   string
	// population is that of the standard tuning. In the classic one it is 1 for a unit, and else 0.
	population string
	// classicCost and classicTime are given where the classic tuning differs.
	classicCost *Stock
	classicTime string
	// rows gives those that are its own. Their keys leave out the kind's name.
	rows func(into *kindValues) []tuningRow
}

type class uint8

const (
	unitClass class = iota + 1
	buildingClass
	researchClass
)

// Weapon is how a kind strikes.
type Weapon uint8

// Weapons.
const (
	NoWeapon Weapon = iota
	// HandWeapon cannot strike up or down a cliff.
	HandWeapon
	MissileWeapon
	// StoneWeapon throws at a place, and hurts what is there when the stone lands.
	StoneWeapon
)

// Ability is something that a kind does, beside moving and fighting. A building does it once finished.
type Ability uint16

// Abilities. They combine as bits.
const (
	// Works harvests, builds, repairs, digs and pours, and picks no target by itself.
	Works Ability = 1 << iota
	TakesLoads
	// KeepsSideIn keeps its side in the match.
	KeepsSideIn
	// Rallies sends the units that it trains to a rally point.
	Rallies
	PaysFood
	PaysEnergy
	// WinsByStanding wins the match once it has stood for its hold time.
	WinsByStanding
	// Spans stands on its team's moat or rampart, and lets the team cross it.
	Spans
)

// Kinds lists the kinds of every edition, in order.
func Kinds() (all []Kind) {
	for kind := range Kind(len(kinds)) {
		all = append(all, kind)
	}
	return all[1:]
}

// row is blank for a number that is no kind.
func (k Kind) row() *kindRow {
	if int(k) >= len(kinds) {
		return &kinds[0]
	}
	return &kinds[k]
}

// IsUnit reports whether the kind walks.
func (k Kind) IsUnit() bool { return k.row().class == unitClass }

// IsBuilding reports whether the kind is built on the ground.
func (k Kind) IsBuilding() bool { return k.row().class == buildingClass }

// IsResearch reports whether the kind improves a whole side.
func (k Kind) IsResearch() bool { return k.row().class == researchClass }

// IsSoldier reports whether the kind is a unit that does not work.
func (k Kind) IsSoldier() bool { return k.IsUnit() && !k.Has(Works) }

// MadeBy is the kind that trains, builds or researches this one.
func (k Kind) MadeBy() Kind { return k.row().maker }

// Weapon is how the kind strikes.
func (k Kind) Weapon() Weapon { return k.row().weapon }

// Has reports whether the kind has any of some abilities.
func (k Kind) Has(abilities Ability) bool { return k.row().abilities&abilities != 0 }

var kindNames = namesOfKinds()

func namesOfKinds() enum.Names[Kind] {
	names := enum.Names[Kind]{What: "kind"}
	for i := range kinds {
		names.Texts = append(names.Texts, kinds[i].name)
	}
	return names
}

func (k Kind) String() string { return kindNames.Text(k) }

// MarshalText implements encoding.TextMarshaler.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (k *Kind) UnmarshalText(text []byte) error { return kindNames.Parse(text, k) }
