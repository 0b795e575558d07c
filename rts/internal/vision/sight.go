// Package vision works out which cells the eyes of one team see.
package vision

import (
	"math/bits"
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
	"github.com/rejeu/rejeu/rts/internal/zone"
)

// Margin is how far Changed reaches beyond the cells that may have changed, so that it holds the
// centre of any building that they touch.
const Margin = 2

// Sight is the union of the discs of some eyes. An eye that moves only marks its zones as stale, and a
// zone is drawn when someone asks about it: mostly, no enemy is there to be seen.
type Sight struct {
	// Changed holds the zones where sight may have changed since the caller last emptied it.
	Changed zone.Set

	grid   *terrain.Grid
	across int
	eyes   []disc
	closed []Eye
	// seen is by zone, and holds unless the zone is stale.
	seen  []patch
	stale zone.Set
	// unvisited is, by zone, the cells to report once they are seen. unfinished holds the zones with any.
	unvisited  []patch
	unfinished zone.Set
	found      []terrain.Index
}

// Eye names an eye of a Sight, from 1.
type Eye int32

// shut is an eye that is too far from the map to see any of it.
var shut = disc{x: -1 << 14}

// NewSight starts with nothing in sight, and no cell visited.
func NewSight(grid *terrain.Grid) Sight {
	across := (grid.Size + zone.Side - 1) / zone.Side
	s := Sight{grid: grid, across: across, eyes: []disc{shut}, seen: make([]patch, across*across), unvisited: make([]patch, across*across)}
	for i := range s.unvisited {
		s.unvisited[i] = wholeZone
	}
	s.unfinished.AddAll(zone.Over(terrain.Square(terrain.Cell{}, grid.Size)))
	return s
}

// Open adds an eye.
func (s *Sight) Open(at terrain.Cell, radius int) Eye {
	eye := Eye(len(s.eyes))
	if last := len(s.closed) - 1; last >= 0 {
		eye, s.closed = s.closed[last], s.closed[:last]
	} else {
		s.eyes = append(s.eyes, shut)
	}
	s.eyes[eye] = disc{int16(at.X), int16(at.Y), int16(radius)}
	s.touch(s.eyes[eye].square())
	s.visit(s.eyes[eye])
	return eye
}

// Move puts an eye on another cell.
func (s *Sight) Move(eye Eye, to terrain.Cell) {
	d := &s.eyes[eye]
	from := terrain.Cell{X: int(d.x), Y: int(d.y)}
	if from == to {
		return
	}
	s.touch(terrain.Span(from, to).Grow(int(d.radius)))
	d.x, d.y = int16(to.X), int16(to.Y)
	s.visit(*d)
}

// Close removes an eye.
func (s *Sight) Close(eye Eye) {
	s.touch(s.eyes[eye].square())
	s.eyes[eye], s.closed = shut, append(s.closed, eye)
}

func (s *Sight) touch(cells terrain.Rect) {
	s.Changed.AddAll(zone.Over(cells.Grow(Margin)))
	s.stale.AddAll(zone.Over(cells))
}

// Has reports whether a cell is in sight.
func (s *Sight) Has(i terrain.Index) bool { return s.Sees(s.grid.Cell(i)) }

// Sees is Has for a Cell.
func (s *Sight) Sees(c terrain.Cell) bool {
	if s.stale.Has(c) {
		s.drawOne(c)
	}
	return s.seen[c.Y>>zone.Shift*s.across+c.X>>zone.Shift]&bitOf(c.X, c.Y) != 0
}

// HasAny reports whether any cell of a building's footprint is in sight.
func (s *Sight) HasAny(footprint terrain.Rect) bool {
	for cell := range s.grid.Within(footprint) {
		if s.Sees(cell) {
			return true
		}
	}
	return false
}

func (s *Sight) drawOne(c terrain.Cell) {
	var wanted zone.Set
	wanted.Add(c)
	s.Draw(&wanted)
}

// Draw brings some zones up to date, in one pass over the eyes where asking about each would take one
// each. It uses up the set.
func (s *Sight) Draw(wanted *zone.Set) {
	top, bottom, columns := zone.Across, 0, uint64(0)
	clear(wanted[s.across:])
	for y := range s.across {
		wanted[y] &= s.stale[y] & (1<<s.across - 1)
		for row := wanted[y]; row != 0; row &= row - 1 {
			s.seen[y*s.across+bits.TrailingZeros64(row)] = 0
			top, bottom, columns = min(top, y), y, columns|row
		}
		s.stale[y] &^= wanted[y]
	}
	if columns == 0 {
		return
	}
	left, right := int16(bits.TrailingZeros64(columns)*zone.Side), int16(bits.Len64(columns)*zone.Side-1)
	north, south := int16(top*zone.Side), int16((bottom+1)*zone.Side-1)
	for _, d := range s.eyes {
		if max(left-d.x, d.x-right, north-d.y, d.y-south) <= d.radius {
			s.drawDisc(d, wanted)
		}
	}
}

// drawDisc drops from wanted the zones that are then wholly in sight, which spares most eyes of an army.
func (s *Sight) drawDisc(d disc, wanted *zone.Set) {
	span := d.span()
	for zones := wanted.Within(span); zones != 0; zones &= zones - 1 {
		x, y := span.First(zones)
		seen := &s.seen[y*s.across+x]
		*seen |= d.in(x, y)
		if *seen == wholeZone {
			wanted[y] &^= 1 << x
		}
	}
}

// visit lists the unvisited cells of a disc.
func (s *Sight) visit(d disc) {
	span := d.span()
	for zones := s.unfinished.Within(span); zones != 0; zones &= zones - 1 {
		x, y := span.First(zones)
		unvisited := &s.unvisited[y*s.across+x]
		cells := *unvisited & d.in(x, y)
		if cells == 0 {
			continue
		}
		*unvisited &^= cells
		if *unvisited == 0 {
			s.unfinished[y] &^= 1 << x
		}
		s.report(cells, x, y)
	}
}

func (s *Sight) report(cells patch, column, row int) {
	for ; cells != 0; cells &= cells - 1 {
		bit := bits.TrailingZeros64(uint64(cells))
		if cell := (terrain.Cell{X: column*zone.Side + bit%zone.Side, Y: row*zone.Side + bit/zone.Side}); s.grid.Holds(cell) {
			s.found = append(s.found, s.grid.Index(cell))
		}
	}
}

// Skip counts as visited the cells of a set, and those beyond the edge of the map.
func (s *Sight) Skip(known Cells) {
	size := s.grid.Size
	for at := range s.unvisited {
		x, y := at%s.across*zone.Side, at/s.across*zone.Side
		var unknown patch
		for row := range min(zone.Side, size-y) {
			unknown |= patch(^known.from((y+row)*size+x)&(1<<min(zone.Side, size-x)-1)) << (row * zone.Side)
		}
		s.unvisited[at] &= unknown
		if s.unvisited[at] == 0 {
			s.unfinished[at/s.across] &^= 1 << (at % s.across)
		}
	}
}

// Unvisit has a cell reported again, when an eye next opens or moves in sight of it.
func (s *Sight) Unvisit(i terrain.Index) {
	c := s.grid.Cell(i)
	s.unvisited[c.Y>>zone.Shift*s.across+c.X>>zone.Shift] |= bitOf(c.X, c.Y)
	s.unfinished.Add(c)
}

// Visited lists in order the cells visited since the last call, but for those of a set. The list holds until
// an eye next opens or moves.
func (s *Sight) Visited(except Cells) []terrain.Index {
	found := slices.DeleteFunc(s.found, except.Has)
	slices.Sort(found)
	s.found = found[:0]
	return found
}
