package rts

import (
	"github.com/rejeu/rejeu/internal/codec"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

func visitCell(c *codec.Codec, g *Ground) {
	codec.Between(c, &g.Original, 0, terrain.Highest)
	codec.Between(c, &g.Altitude, 0, g.Original)
	codec.Between(c, &g.Cover, Soil, Bedrock)
	codec.Between(c, &g.Biome, terrain.Clearing, terrain.Volcanic)
	codec.Between(c, &g.Fluid, Dry, Lava)
	codec.Between(c, &g.Marks, 0, Bed|Source|terrain.Yielded)
	codec.Int(c, &g.Amount)
}

// writeGround writes runs of equal cells. A run names its cell by rank of first appearance, and
// spells it out that first time only.
func writeGround(c *codec.Codec, ground []Ground) {
	ranks := map[Ground]int{}
	for len(ground) > 0 {
		length := 1
		for length < len(ground) && ground[length] == ground[0] {
			length++
		}
		rank, known := ranks[ground[0]]
		if !known {
			rank = len(ranks)
			ranks[ground[0]] = rank
		}
		if codec.Ints(c, &length, &rank); !known {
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
		if codec.Between(c, &rank, 0, len(palette)); rank == len(palette) {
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

func (m *Match) recall(t *team, i int) recall {
	switch {
	case !t.explored[i]:
		return unexplored
	case t.known[i] == m.board.Ground[i]:
		return upToDate
	}
	return outOfDate
}

// writeKnowledge writes runs of one recall, and spells out only the cells that are out of date.
func (m *Match) writeKnowledge(c *codec.Codec, t *team) {
	for at := 0; at < len(t.known); {
		state, length := m.recall(t, at), 1
		for at+length < len(t.known) && m.recall(t, at+length) == state {
			length++
		}
		codec.Int(c, &state)
		codec.Int(c, &length)
		for i := at; state == outOfDate && i < at+length; i++ {
			visitCell(c, &t.known[i])
		}
		at += length
	}
}

func (m *Match) readKnowledge(c *codec.Codec, t *team) {
	for at := 0; at < len(t.known) && c.Err() == nil; {
		var state recall
		var length int
		codec.Between(c, &state, unexplored, outOfDate)
		codec.Between(c, &length, 1, len(t.known)-at)
		if state != unexplored {
			m.recallCells(c, t, at, at+length, state)
		}
		at += length
	}
}

func (m *Match) recallCells(c *codec.Codec, t *team, from, to int, state recall) {
	copy(t.known[from:to], m.board.Ground[from:to])
	for i := from; i < to; i++ {
		if t.explored[i] = true; state == outOfDate {
			visitCell(c, &t.known[i])
		}
		t.knownHash += hashGround(terrain.Index(i), t.known[i])
	}
	t.exploredCells += to - from
}
