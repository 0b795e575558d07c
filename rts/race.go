package rts

import "github.com/rejeu/rejeu/internal/base/enum"

// Race sets a side's home biome, its bonuses and its looks.
type Race uint8

// Races.
const (
	Humans Race = iota
	Elves
	Dwarves
	Demons
	raceCount
)

var raceNames = enum.Names[Race]{What: "race", Texts: []string{"humans", "elves", "dwarves", "demons"}}

func (r Race) String() string { return raceNames.Text(r) }

// MarshalText implements encoding.TextMarshaler.
func (r Race) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (r *Race) UnmarshalText(text []byte) error { return raceNames.Parse(text, r) }
