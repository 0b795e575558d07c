package terrain

// Rect is a rectangle of cells, Min and Max included.
type Rect struct{ Min, Max Cell }

// Square is the rectangle with that lowest corner and side.
func Square(corner Cell, side int) Rect { return Rect{corner, corner.Add(Cell{side - 1, side - 1})} }

// Span is the smallest rectangle that holds two cells.
func Span(a, b Cell) Rect { return Rect{a, a}.With(b) }

// With stretches the rectangle to hold a cell.
func (r Rect) With(c Cell) Rect {
	return Rect{Cell{min(r.Min.X, c.X), min(r.Min.Y, c.Y)}, Cell{max(r.Max.X, c.X), max(r.Max.Y, c.Y)}}
}

// Grow adds a margin all round.
func (r Rect) Grow(margin int) Rect {
	return Rect{r.Min.Sub(Cell{margin, margin}), r.Max.Add(Cell{margin, margin})}
}

// Holds reports whether a cell is inside.
func (r Rect) Holds(c Cell) bool { return r.Overlaps(Rect{c, c}) }

// Overlaps reports whether two rectangles share a cell.
func (r Rect) Overlaps(o Rect) bool {
	return r.Min.X <= o.Max.X && o.Min.X <= r.Max.X && r.Min.Y <= o.Max.Y && o.Min.Y <= r.Max.Y
}

// Clamp is the cell inside that is nearest to c.
func (r Rect) Clamp(c Cell) Cell {
	return Cell{min(max(c.X, r.Min.X), r.Max.X), min(max(c.Y, r.Min.Y), r.Max.Y)}
}
