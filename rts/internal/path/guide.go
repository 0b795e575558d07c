package path

import (
	"slices"
	"sync"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// guide is an A* over the atlas, from a goal back to a walker. It tells the search of cells which
// districts to keep to, and what remains to pay from each.
type guide struct {
	ruler
	walker spot
	goal   terrain.Rect
	// visits is by block, in rows of across.
	visits []visit
	across int
	// marks starts with one that is never reached.
	marks []mark
	open  frontier
}

var guides = sync.Pool{New: func() any { return new(guide) }}

// visit is empty until a guide comes to its block. It then has a mark for each district.
type visit struct {
	districts *districts
	firstMark int32
}

// mark is what a guide knows of one district.
type mark struct {
	hub      spot
	district uint8
	state    markState
	// cost is from the hub to the goal, and next the mark to go on to, or 0 in a district of the goal.
	cost, next int32
	// A cell of the district is expected to cost the straight way to aim, and beyond on top of it.
	// Until it is aimed, a district of the goal keeps there a cell that meets it.
	aim    spot
	beyond int32
}

type markState uint8

const (
	unreached markState = iota
	reached
	// A settled mark has its final cost, and an aimed one its aim too.
	settled
	aimed
)

const (
	// guideWeight, in 64ths, overstates distances, as links are on the whole dearer than level ground.
	guideWeight = 67
	// guideShift makes the frontier's buckets wider, since links cost more than steps.
	guideShift = 2
)

// newGuide starts from every district that holds a cell of the goal. The caller gives it back to guides.
func (b *Board) newGuide(from terrain.Cell, goal *Goal) *guide {
	if b.atlas == nil {
		b.needExits()
		b.atlas = b.newAtlas()
	}
	g, _ := guides.Get().(*guide)
	g.ruler, g.walker, g.goal = b.costs.ruler(), b.spotAt(from), goal.Cells()
	g.visits, g.across = slices.Grow(g.visits[:0], len(b.atlas.blocks))[:len(b.atlas.blocks)], b.atlas.across
	clear(g.visits)
	g.marks = append(g.marks[:0], mark{})
	g.open.reset()
	for cell, i := range b.Within(g.goal.Grow(goal.Reach.Ceil())) {
		if b.Open(i) && b.Meets(goal, terrain.Centre(cell), 0) {
			at, toHub := b.markAround(g, cell)
			end := b.spotAt(cell)
			g.reach(at, toHub+g.tilt(g.marks[at].hub, end)+g.length(end, g.endFrom(end)), 0)
			g.marks[at].aim = end
		}
	}
	return g
}

// markAround makes the mark of an open cell's district, and also gives the cost from the cell to its hub.
func (b *Board) markAround(g *guide, c terrain.Cell) (at, toHub int32) {
	d, p := b.districtsAt(c), placeOf(c)
	return b.makeMark(g, cornerOf(c).Add(d.hub(d.of[p]).cell()), d.of[p]), int32(d.toHub[p]) * grain
}

func (b *Board) makeMark(g *guide, hub terrain.Cell, district uint8) int32 {
	v := g.visitAt(hub)
	if v.districts == nil {
		*v = visit{b.districtsAt(hub), int32(len(g.marks))}
		g.marks = append(g.marks, make([]mark, v.districts.count)...)
	}
	at := v.firstMark + int32(district)
	g.marks[at].hub, g.marks[at].district = b.spotAt(hub), district
	return at
}

func (g *guide) visitAt(c terrain.Cell) *visit {
	return &g.visits[c.Y>>blockShift*g.across+c.X>>blockShift]
}

// markAt gives the mark of an open cell's district.
func (g *guide) markAt(c terrain.Cell) *mark {
	if v := g.visitAt(c); v.districts != nil {
		return &g.marks[v.firstMark+int32(v.districts.of[placeOf(c)])]
	}
	return &g.marks[0]
}

func (g *guide) reach(at, cost, next int32) {
	if m := &g.marks[at]; m.state == unreached || cost < m.cost {
		m.state, m.cost, m.next = reached, cost, next
		g.open.push((cost+g.length(g.walker, m.hub)*guideWeight>>6+g.tilt(g.walker, m.hub))>>guideShift, terrain.Index(at))
	}
}

// settle searches until it comes to the walker's district, and gives the number that it examined.
func (b *Board) settle(g *guide) (examined int) {
	last, _ := b.markAround(g, g.walker.cell())
	for g.marks[last].state != settled && g.open.size > 0 {
		if at := int32(g.open.pop()); g.marks[at].state == reached {
			g.marks[at].state = settled
			b.followLinks(g, at)
			examined++
		}
	}
	return examined
}

func (b *Board) followLinks(g *guide, at int32) {
	m := &g.marks[at]
	hub, district, next := m.hub, m.district, g.marks[m.next].hub
	if m.next == 0 {
		next = g.endFrom(hub)
	}
	corner, soFar, onward := cornerOf(hub.cell()), m.cost, g.length(hub, next)
	for _, l := range b.linksAt(corner) {
		if l.from != district {
			continue
		}
		cell := corner.Add(terrain.Cell{X: int(l.x), Y: int(l.y)})
		v := g.visitAt(cell)
		before := v.firstMark + int32(l.to)
		if v.districts == nil || g.marks[before].state == unreached {
			before = b.makeMark(g, cell, l.to)
		} else if g.marks[before].state == settled {
			continue
		}
		// A walker need not pass through the hub. On average it saves half of the bend there.
		from := g.marks[before].hub
		bend := g.length(from, hub) + onward - g.length(from, next)
		g.reach(before, soFar+int32(l.grains)*grain+g.tilt(from, hub)-bend>>1, at)
	}
}

// endFrom is the cell of the goal's box that is nearest to a spot, taken to be level with it.
func (g *guide) endFrom(s spot) spot {
	end := g.goal.Clamp(s.cell())
	return spot{int32(end.X), int32(end.Y), s.altitude}
}
