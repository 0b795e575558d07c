package rts

import (
	"errors"
	"math"

	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const allMarks = Bed | Source | terrain.Yielded | Spilt

func visitCell(c *codec.Codec, g *Ground) {
	codec.Between(c, &g.Original, 0, terrain.Highest)
	codec.Between(c, &g.Altitude, 0, terrain.Highest)
	codec.Between(c, &g.Cover, Soil, Bedrock)
	codec.Between(c, &g.Biome, terrain.Clearing, terrain.Volcanic)
	codec.Between(c, &g.Fluid, Dry, Lava)
	codec.Between(c, &g.Marks, 0, allMarks)
	codec.Int(c, &g.Amount)
}

// run is a stretch of equal cells, in the order of their indices.
type run struct {
	first, length int
	// previous is where the run before began.
	previous int
	// model is the place among its models of a cell that it equals, or noModel.
	model int
}

// A run without a model names its cell by rank of first appearance, and spells it out that first time only.
const noModel = 6

// models are the earlier cells that a run's cell most often equals: five of the row before, and that
// of the last run but one. Some may be off the map.
func (r run) models(size int) [noModel]int {
	above := r.first - size
	return [...]int{r.previous - 1, above, above + min(r.length+1, size-1), above - 2, above + 1, above - 1}
}

func (r run) next() run { return run{first: r.first + r.length, previous: r.first} }

func (m *Match) visitRun(c *codec.Codec, r *run) {
	left := m.setup.Size*m.setup.Size - r.first
	if !m.values.edition.has(leanSnapshots) {
		r.model = noModel
		codec.Between(c, &r.length, 1, left)
		return
	}
	const choices = noModel + 1
	packed := (r.length-1)*choices + r.model
	codec.Below(c, &packed, left*choices)
	r.length, r.model = packed/choices+1, packed%choices
}

func (m *Match) visitRank(c *codec.Codec, rank *int, highest int) {
	if m.values.edition.has(leanSnapshots) {
		codec.Below(c, rank, highest+1)
	} else {
		codec.Between(c, rank, 0, highest)
	}
}

func (m *Match) writeGround(c *codec.Codec) {
	ground, ranks := m.board.Ground, map[Ground]int{}
	// Most runs find their rank here, which is quicker than the map.
	var recent [1 << 10]struct {
		cell Ground
		rank int
	}
	for r := (run{}); r.first < len(ground); r = r.next() {
		cell := ground[r.first]
		r.length, r.model = 1, noModel
		for r.first+r.length < len(ground) && ground[r.first+r.length] == cell {
			r.length++
		}
		for model, at := range r.models(m.setup.Size) {
			if at >= 0 && ground[at] == cell {
				r.model = model
				break
			}
		}
		if m.visitRun(c, &r); r.model != noModel {
			continue
		}
		slot, known := &recent[hashGround(0, cell)%uint64(len(recent))], true
		if slot.cell != cell || slot.rank == 0 {
			slot.rank, known = ranks[cell]
			if !known {
				slot.rank = len(ranks)
				ranks[cell] = slot.rank
			}
			slot.cell = cell
		}
		m.visitRank(c, &slot.rank, len(ranks))
		if !known {
			visitCell(c, &ground[r.first])
		}
	}
}

func (m *Match) readGround(c *codec.Codec) []Ground {
	var palette []Ground
	ground := make([]Ground, m.setup.Size*m.setup.Size)
	for r := (run{}); r.first < len(ground) && c.Err() == nil; r = r.next() {
		var cell Ground
		if m.visitRun(c, &r); r.model == noModel {
			var rank int
			if m.visitRank(c, &rank, len(palette)); rank == len(palette) {
				palette = append(palette, Ground{})
				visitCell(c, &palette[rank])
			}
			cell = palette[rank]
		} else if at := r.models(m.setup.Size)[r.model]; at >= 0 {
			cell = ground[at]
		} else {
			c.Fail(errors.New("a cell is said to equal one that is off the map"))
		}
		for i := range r.length {
			ground[r.first+i] = cell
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

// visitRecall visits a run of one recall, of at most left cells.
func visitRecall(c *codec.Codec, rules edition, state *recall, length *int, left int) {
	if !rules.has(leanSnapshots) {
		codec.Between(c, state, unexplored, outOfDate)
		codec.Between(c, length, 1, left)
		return
	}
	const states = int(outOfDate) + 1
	packed := (*length-1)*states + int(*state)
	codec.Below(c, &packed, left*states)
	*length, *state = packed/states+1, recall(packed%states)
}

// visitOutdated visits a cell as it was last seen. It most often differs from the truth by a deposit or a fluid alone.
func visitOutdated(c *codec.Codec, rules edition, was *Ground, truth Ground) {
	alike := rules.has(leanSnapshots)
	var cover, fluid, marks, amount bool
	if alike {
		alike = was.Altitude == truth.Altitude && was.Original == truth.Original && was.Biome == truth.Biome
		cover, fluid, marks, amount = was.Cover != truth.Cover, was.Fluid != truth.Fluid, was.Marks != truth.Marks, was.Amount != truth.Amount
		codec.Flags(c, &alike, &cover, &fluid, &marks, &amount)
	}
	if !alike {
		visitCell(c, was)
		return
	}
	if c.Reading() {
		*was = truth
	}
	if cover {
		codec.Between(c, &was.Cover, Soil, Bedrock)
	}
	if fluid {
		codec.Between(c, &was.Fluid, Dry, Lava)
	}
	if marks {
		codec.Between(c, &was.Marks, 0, allMarks)
	}
	if amount {
		codec.Int(c, &was.Amount)
	}
}

// writeKnowledge writes runs of one recall, and spells out only the cells that are out of date.
func (k *knowledge) writeKnowledge(c *codec.Codec, rules edition) {
	for at := terrain.Index(0); int(at) < len(k.truth); {
		state, length := k.runFrom(at)
		visitRecall(c, rules, &state, &length, len(k.truth)-int(at))
		for i := at; state == outOfDate && i < at+terrain.Index(length); i++ {
			visitOutdated(c, rules, new(k.outdated[i]), k.truth[i])
		}
		at += terrain.Index(length)
	}
}

func (k *knowledge) readKnowledge(c *codec.Codec, rules edition) {
	for at := terrain.Index(0); int(at) < len(k.truth) && c.Err() == nil; {
		var state recall
		var length int
		visitRecall(c, rules, &state, &length, len(k.truth)-int(at))
		for i := at; state != unexplored && i < at+terrain.Index(length); i++ {
			k.explore(i)
			if state == outOfDate {
				var was Ground
				visitOutdated(c, rules, &was, k.truth[i])
				k.knownHash += hashGround(i, was) - hashGround(i, k.truth[i])
				k.keepLastSeen(i, was)
			}
		}
		at += terrain.Index(length)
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
