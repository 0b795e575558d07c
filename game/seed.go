package game

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
)

// Seed is the source of all chance in a match. That of a live match is secret and fully random.
// Its text form is 32 hexadecimal digits.
type Seed [16]byte

// NumberedSeed is the seed that a person names by a number, as with --seed.
func NumberedSeed(number uint64) Seed {
	var seed Seed
	binary.BigEndian.PutUint64(seed[8:], number)
	return seed
}

// MarshalText implements encoding.TextMarshaler.
func (s Seed) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, s[:]), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Seed) UnmarshalText(text []byte) error {
	bytes, err := hex.AppendDecode(nil, text)
	if err != nil || len(bytes) != len(s) {
		return fmt.Errorf("seed %.40q is not 32 hexadecimal digits", text)
	}
	copy(s[:], bytes)
	return nil
}
