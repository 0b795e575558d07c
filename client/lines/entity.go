package lines

import "github.com/rejeu/rejeu/rts"

// Entity is an rts.Entity whose place is in cells, and whose load has a name.
type Entity struct {
	rts.Entity
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	Cell [2]int  `json:"cell"`
	Load cover   `json:"load,omitempty"`
}

func plainEntity(e *rts.Entity) Entity {
	cell := e.Cell()
	return Entity{Entity: *e, X: inCells(e.X), Y: inCells(e.Y), Cell: [2]int{cell.X, cell.Y}, Load: cover(e.Load)}
}

func (e *Entity) native() rts.Entity {
	entity := e.Entity
	entity.X, entity.Y, entity.Load = inSubcells(e.X), inSubcells(e.Y), rts.Cover(e.Load)
	return entity
}

// Stone is an rts.Stone whose places are in cells.
type Stone struct {
	rts.Stone
	From *[2]float64 `json:"from,omitempty"`
	To   [2]float64  `json:"to"`
}

func plainStone(s *rts.Stone) Stone {
	stone := Stone{Stone: *s, To: [2]float64{inCells(s.To[0]), inCells(s.To[1])}}
	if s.From != nil {
		stone.From = &[2]float64{inCells(s.From[0]), inCells(s.From[1])}
	}
	return stone
}

func (s *Stone) native() rts.Stone {
	stone := s.Stone
	stone.To = [2]int32{inSubcells(s.To[0]), inSubcells(s.To[1])}
	if s.From != nil {
		stone.From = &[2]int32{inSubcells(s.From[0]), inSubcells(s.From[1])}
	}
	return stone
}

// rts.Subcells is a power of two, so both ways are exact.
func inCells(subcells int32) float64 { return float64(subcells) / rts.Subcells }
func inSubcells(cells float64) int32 { return int32(cells * rts.Subcells) }
