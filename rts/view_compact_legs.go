package rts

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/bitcodec"
)

// leg is how far a unit went between the last two views. It is expected to do the same again, and
// only the difference is sent. A leg thus tells of the past alone.
type leg struct {
	id     Handle
	dx, dy int32
}

func (s *compactStream) visitMoves(c *bitcodec.Codec, moves *Packed) {
	bitcodec.Rows(c, moves, moveWidth)
	s.legs, s.spareLegs = s.visitWalkers(c, *moves), s.legs
	previous := Handle(0)
	for i := range s.legs {
		l, row := &s.legs[i], (*[moveWidth]int32)((*moves)[i*moveWidth:])
		x, y := c.Pair(row[1]-l.dx, row[2]-l.dy)
		l.dx, l.dy = l.dx+x, l.dy+y
		row[0], row[1], row[2], previous = int32(l.id-previous), l.dx, l.dy, l.id
	}
}

// visitWalkers visits the units of Moves as edits to the last view's, and gives the leg expected of each.
func (s *compactStream) visitWalkers(c *bitcodec.Codec, moves Packed) []leg {
	ahead, legs, previous := s.legs, s.spareLegs[:0], Handle(0)
	for len(moves) > 0 {
		kept, ended := 0, 0
		if !c.Reading() {
			kept = sameWalkers(moves, previous, ahead)
		}
		bitcodec.Below(c, &kept, min(len(ahead), len(moves)/moveWidth)+1, 3)
		if kept > 0 {
			legs, previous = append(legs, ahead[:kept]...), ahead[kept-1].id
			ahead, moves = ahead[kept:], moves[kept*moveWidth:]
		}
		if len(moves) == 0 {
			break
		}
		next := previous + Handle(moves[0])
		if !c.Reading() {
			ended = endedBefore(next, ahead)
		}
		bitcodec.Below(c, &ended, len(ahead)+1, 0)
		ahead = ahead[ended:]
		if setsOff := ended == 0; setsOff {
			bitcodec.Delta(c, &next, previous, 2)
			legs, previous, moves = append(legs, leg{id: next}), next, moves[moveWidth:]
		}
	}
	return legs
}

// sameWalkers counts the first rows that are of the same units as some legs.
func sameWalkers(moves Packed, id Handle, legs []leg) int {
	for i := range legs {
		if i*moveWidth == len(moves) {
			return i
		}
		id += Handle(moves[i*moveWidth])
		if id != legs[i].id {
			return i
		}
	}
	return len(legs)
}

// endedBefore counts the legs before a unit's, or gives 0 if it has none. It looks a short way only,
// so that its cost stays in proportion when a whole army sets off.
func endedBefore(id Handle, legs []leg) int {
	const lookAhead = 48
	return max(slices.IndexFunc(legs[:min(len(legs), lookAhead)], func(l leg) bool { return l.id == id }), 0)
}
