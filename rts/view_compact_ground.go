package rts

import "github.com/rejeu/rejeu/rts/internal/bitcodec"

// visitGround visits spans, which are cells that follow one another and are alike.
func (s *compactStream) visitGround(c *bitcodec.Codec, changes *GroundChanges) {
	count, cells := len(*changes), s.size*s.size
	bitcodec.Below(c, &count, cells+1, 0)
	if c.Reading() && count > 0 {
		*changes = make(GroundChanges, count)
	}
	var (
		last groundMemory
		// start is where the last span that followed a gap began, and next the index after the last span.
		start Cell
		next  int32
	)
	for rest := *changes; len(rest) > 0; {
		first, more := &rest[0], 0
		if !c.Reading() {
			more = rest.alikeAfterFirst()
		}
		follows := first.Index == next
		c.Flag(&follows)
		if follows {
			first.Index = next
		} else {
			start = s.visitIndex(c, &first.Index, start)
		}
		bitcodec.Below(c, &more, len(rest), 0)
		last.visit(c, &first.Ground)
		if !c.Require(first.Index >= next && int(first.Index)+more < cells) {
			return
		}
		for i := 1; c.Reading() && i <= more; i++ {
			rest[i] = GroundChange{first.Index + int32(i), first.Ground}
		}
		rest, next = rest[more+1:], first.Index+int32(more)+1
	}
}

func (changes GroundChanges) alikeAfterFirst() (count int) {
	for _, change := range changes[1:] {
		if change.Index != changes[0].Index+int32(count)+1 || change.Ground != changes[0].Ground {
			break
		}
		count++
	}
	return count
}

// visitIndex visits a cell's index as rows down and columns across from another, since the edge of
// sight runs down the map.
func (s *compactStream) visitIndex(c *bitcodec.Codec, index *int32, from Cell) Cell {
	cell := Cell{X: int(*index) % s.size, Y: int(*index) / s.size}
	down := cell.Y - from.Y
	bitcodec.Below(c, &down, s.size-from.Y, 1)
	bitcodec.Delta(c, &cell.X, from.X, 2)
	cell.Y = from.Y + down
	if !c.Require(cell.X >= 0 && cell.X < s.size) {
		cell = from
	}
	*index = int32(cell.Y*s.size + cell.X)
	return cell
}

func (s *compactStream) visitEarthworks(c *bitcodec.Codec, indexes *[]int32) {
	var last Cell
	for i := range bitcodec.List(c, indexes) {
		last = s.visitIndex(c, &(*indexes)[i], last)
	}
}

// groundNibble is above any cover, biome, fluid or set of marks.
const groundNibble = 16

// groundMemory is the last span of a view, and the last amount of each cover in it.
type groundMemory struct {
	ground  Ground
	amounts [groundNibble]uint16
}

func (m *groundMemory) visit(c *bitcodec.Codec, g *Ground) {
	last := &m.ground
	bitcodec.Delta(c, &g.Original, last.Original, 0)
	bitcodec.Below(c, &g.Cover, groundNibble, 0)
	// The rest seldom differs from what the last span suggests.
	usual := Ground{Altitude: g.Original, Original: g.Original, Cover: g.Cover, Biome: last.Biome, Amount: m.amounts[g.Cover]}
	isUsual := *g == usual
	c.Flag(&isUsual)
	if isUsual {
		*g = usual
	} else {
		bitcodec.Delta(c, &g.Altitude, g.Original, 0)
		bitcodec.Below(c, &g.Biome, groundNibble, 1)
		bitcodec.Below(c, &g.Fluid, groundNibble, 0)
		bitcodec.Below(c, &g.Marks, groundNibble, 0)
		bitcodec.Delta(c, &g.Amount, usual.Amount, 0)
	}
	m.ground, m.amounts[g.Cover] = *g, g.Amount
}
