package rts

import (
	"math"

	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

func visitCell(c *codec.Codec, g *Ground) {
	codec.Between(c, &g.Original, 0, terrain.Highest)
	codec.Between(c, &g.Altitude, 0, terrain.Highest)
	codec.Between(c, &g.Cover, Soil, Bedrock)
	codec.Between(c, &g.Biome, terrain.Clearing, terrain.Volcanic)
	codec.Between(c, &g.Fluid, Dry, Lava)
	codec.Between(c, &g.Marks, 0, Bed|Source|terrain.Yielded|Spilt)
	codec.Int(c, &g.Amount)
}

// writeGround writes runs of equal cells. A run names its cell by rank of first appearance, and
// spells it out that first time only.
func writeGround(c *codec.Codec, ground []Ground) {
	ranks := map[Ground]int{}
	// Most runs find their rank here, which is quicker than the map.
	var recent [1 << 10]struct {
		cell Ground
		rank int
	}
	for len(ground) > 0 {
		length := 1
		for length < len(ground) && ground[length] == ground[0] {
			length++
		}
		slot, known := &recent[hashGround(0, ground[0])%uint64(len(recent))], true
		if slot.cell != ground[0] || slot.rank == 0 {
			slot.rank, known = ranks[ground[0]]
			if !known {
				slot.rank = len(ranks)
				ranks[ground[0]] = slot.rank
			}
			slot.cell = ground[0]
		}
		codec.Ints(c, &length, &slot.rank)
		if !known {
			visitCell(c, &ground[0])
		}
		ground = ground[length:]
	}
}

func readAllGround(c *codec.Codec, cells int) []Ground {
	var palette []Ground
	ground := make([]Ground, cells)
	for at := 0; at < cells && c.Err() == nil; {
		var length, rank int
		codec.Between(c, &length, 1, cells-at)
		codec.Between(c, &rank, 0, len(palette))
		if rank == len(palette) {
			palette = append(palette, Ground{})
			visitCell(c, &palette[rank])
		}
		for end := at + length; at < end; at++ {
			ground[at] = palette[rank]
		}
	}
	return ground
}

// recall is how a team's memory of a cell stands to the truth.
type recall uint8

const (
	unexplored recall = iota
	upToDate
	outOfDate
)

// runFrom gives a cell's recall, and how many cells from it on have the same.
func (k *knowledge) runFrom(first terrain.Index) (recall, int) {
	length := k.explored.Run(first, k.current.Run(first, len(k.truth)-int(first)))
	switch {
	case k.current.Has(first):
		return upToDate, length
	case k.explored.Has(first):
		return outOfDate, length
	}
	return unexplored, length
}

// writeKnowledge writes runs of one recall, and spells out only the cells that are out of date.
func (k *knowledge) writeKnowledge(c *codec.Codec) {
	for at := terrain.Index(0); int(at) < len(k.truth); {
		state, length := k.runFrom(at)
		codec.Int(c, &state)
		codec.Int(c, &length)
		for i := at; state == outOfDate && i < at+terrain.Index(length); i++ {
			visitCell(c, new(k.outdated[i]))
		}
		at += terrain.Index(length)
	}
}

func (k *knowledge) readKnowledge(c *codec.Codec) {
	for at := terrain.Index(0); int(at) < len(k.truth) && c.Err() == nil; {
		var state recall
		var length terrain.Index
		codec.Between(c, &state, unexplored, outOfDate)
		codec.Between(c, &length, 1, terrain.Index(len(k.truth))-at)
		for i := at; state != unexplored && i < at+length; i++ {
			k.explore(i)
			if state == outOfDate {
				var was Ground
				visitCell(c, &was)
				k.knownHash += hashGround(i, was) - hashGround(i, k.truth[i])
				k.keepLastSeen(i, was)
			}
		}
		at += length
	}
}

// visitEarthAndFloods visits what ramparts and floods add to the state, beside the ground itself.
func (m *Match) visitEarthAndFloods(c *codec.Codec) {
	if !m.values.edition.has(ramparts | floods) {
		return
	}
	for i := range m.sides {
		t := &m.sides[i].stats
		codec.Ints(c, &t.raised, &t.floods, &t.drowned)
	}
	var last spill
	codec.Slice(c, &m.spills, maxSpills, func(s *spill) {
		m.visitIndex(c, &s.at, 0)
		codec.Delta(c, &s.from, &last.from)
		codec.DeltaBetween(c, &s.until, &last.until, m.tick+1, math.MaxInt32)
		codec.Between(c, &s.fluid, Water, Lava)
		codec.Int(c, &s.level)
		m.visitOwner(c, &s.by)
		codec.Flags(c, &s.settles)
	})
	codec.Slice(c, &m.bursts, maxBorn, func(b *burst) {
		m.visitIndex(c, &b.shore, 0)
		codec.Between(c, &b.tick, 0, m.tick)
	})
}
