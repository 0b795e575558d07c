package pack

import "github.com/rejeu/rejeu/internal/base/enum"

// Division is a team's level. A lower value is a higher division.
type Division uint8

// The divisions, from the top. Range over DivisionCount to visit them.
const (
	Elite Division = iota
	Pro
	Continental
	DivisionCount
)

// Terrain is the kind of a day's racing.
type Terrain uint8

// The terrains. Range over TerrainCount to visit them.
const (
	Flat Terrain = iota
	Hilly
	MediumMountain
	Mountain
	Cobbles
	TimeTrial
	TerrainCount
)

// Focus is what a team builds its squad for.
type Focus uint8

// The focuses. A team with FocusUnwritten has its focus inferred from its riders.
const (
	FocusUnwritten Focus = iota
	FocusClassics
	FocusGC
	FocusSprint
	FocusHilly
	FocusTimeTrial
	FocusBalanced
	FocusCount
)

// Terrain is the focus's main terrain. A balanced or unwritten focus has none.
func (f Focus) Terrain() (Terrain, bool) {
	switch f {
	case FocusClassics:
		return Cobbles, true
	case FocusGC:
		return Mountain, true
	case FocusSprint:
		return Flat, true
	case FocusHilly:
		return Hilly, true
	case FocusTimeTrial:
		return TimeTrial, true
	default:
		return 0, false
	}
}

// Invitations is the rule by which races choose their teams.
type Invitations uint8

// A race takes its highest division first. Under Official it fills its other places by ranking;
// under Open the other teams take turns.
const (
	Official Invitations = iota
	Open
)

var (
	divisionNames   = enum.Names[Division]{What: "division", Texts: []string{"elite", "pro", "continental"}}
	terrainNames    = enum.Names[Terrain]{What: "terrain", Texts: []string{"flat", "hilly", "medium_mountain", "mountain", "cobbles", "time_trial"}}
	focusNames      = enum.Names[Focus]{What: "focus", Texts: []string{"", "classics", "gc", "sprint", "hilly", "time_trial", "balanced"}}
	invitationNames = enum.Names[Invitations]{What: "invitation rule", Texts: []string{"official", "open"}}
)

func (d Division) String() string    { return divisionNames.Text(d) }
func (t Terrain) String() string     { return terrainNames.Text(t) }
func (f Focus) String() string       { return focusNames.Text(f) }
func (i Invitations) String() string { return invitationNames.Text(i) }

// MarshalText implements encoding.TextMarshaler.
func (d Division) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// MarshalText implements encoding.TextMarshaler.
func (t Terrain) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// MarshalText implements encoding.TextMarshaler.
func (f Focus) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// MarshalText implements encoding.TextMarshaler.
func (i Invitations) MarshalText() ([]byte, error) { return []byte(i.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Division) UnmarshalText(text []byte) error { return divisionNames.Parse(text, d) }

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *Terrain) UnmarshalText(text []byte) error { return terrainNames.Parse(text, t) }

// UnmarshalText implements encoding.TextUnmarshaler.
func (f *Focus) UnmarshalText(text []byte) error { return focusNames.Parse(text, f) }

// UnmarshalText implements encoding.TextUnmarshaler.
func (i *Invitations) UnmarshalText(text []byte) error { return invitationNames.Parse(text, i) }
