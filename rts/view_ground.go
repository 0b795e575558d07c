package rts

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// GroundChange is the new state of the cell at Index, which is y*size + x.
type GroundChange struct {
	Index  int32
	Ground Ground
}

// GroundChanges is in ascending order of Index. A map has too many cells for JSON objects, so its
// text form is base64 of runs of consecutive cells, little-endian:
//
//	run:  uint32 first index, uint16 count, then count cells
//	cell: altitude, original altitude, cover | biome<<4, fluid | marks<<4, uint16 amount
type GroundChanges []GroundChange

const runHeaderBytes, groundBytes = 6, 6

// MarshalText implements encoding.TextMarshaler.
func (changes GroundChanges) MarshalText() ([]byte, error) {
	data := make([]byte, 0, len(changes)*(groundBytes+1)+runHeaderBytes)
	for len(changes) > 0 {
		count := 1
		for count < min(len(changes), math.MaxUint16) && changes[count].Index == changes[count-1].Index+1 {
			count++
		}
		data = binary.LittleEndian.AppendUint32(data, uint32(changes[0].Index))
		data = binary.LittleEndian.AppendUint16(data, uint16(count))
		for _, change := range changes[:count] {
			data = appendGround(data, change.Ground)
		}
		changes = changes[count:]
	}
	return base64.StdEncoding.AppendEncode(nil, data), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (changes *GroundChanges) UnmarshalText(text []byte) error {
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return err
	}
	*changes = nil
	for len(data) >= runHeaderBytes {
		first, count := binary.LittleEndian.Uint32(data), int(binary.LittleEndian.Uint16(data[4:]))
		if len(data) < runHeaderBytes+count*groundBytes {
			break
		}
		data = data[runHeaderBytes:]
		for i := range count {
			*changes = append(*changes, GroundChange{int32(first) + int32(i), readGround(data)})
			data = data[groundBytes:]
		}
	}
	if len(data) > 0 {
		return errors.New("ground changes end in the middle of a run")
	}
	return nil
}

func appendGround(data []byte, g Ground) []byte {
	return append(data, g.Altitude, g.Original, byte(g.Cover)|byte(g.Biome)<<4, byte(g.Fluid)|byte(g.Marks)<<4,
		byte(g.Amount), byte(g.Amount>>8))
}

func readGround(data []byte) Ground {
	return Ground{
		Altitude: data[0], Original: data[1],
		Cover: Cover(data[2] & 15), Biome: terrain.Biome(data[2] >> 4),
		Fluid: Fluid(data[3] & 15), Marks: terrain.Marks(data[3] >> 4),
		Amount: binary.LittleEndian.Uint16(data[4:]),
	}
}
