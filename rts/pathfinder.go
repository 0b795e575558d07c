package rts

import (
	"fmt"
	"slices"

	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// Pathfinder is the game's own search for routes, on ground of the caller's choosing, such as a
// Picture's. It is not safe for concurrent use.
type Pathfinder struct{ board *path.Board }

// NewPathfinder takes a copy of a square map, in rows.
func NewPathfinder(size int, ground []Ground, tuning Tuning) (*Pathfinder, error) {
	if size < 1 || size > MaxSize || len(ground) != size*size {
		return nil, fmt.Errorf("%d cells do not make a map of size %d, from 1 to %d", len(ground), size, MaxSize)
	}
	v, err := tuning.compile(latestEdition())
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(ground, unsound) {
		return nil, errUnsound
	}
	return &Pathfinder{path.NewBoard(terrain.NewGrid(size, slices.Clone(ground), 0), v.stepCosts(), nil)}, nil
}

// Route gives the cells that lead from one cell to another, the first left out. If there is no
// way, ok is false and they lead as near as they can.
func (p *Pathfinder) Route(from, to Cell) (cells []Cell, ok bool) {
	if !p.board.Holds(from) || !p.board.Holds(to) {
		return nil, false
	}
	found := p.board.Find(from, path.Point(terrain.Centre(to), 0), path.NoLimit)
	cells = make([]Cell, len(found.Cells))
	for n, i := range found.Cells {
		cells[n] = p.board.Cell(i)
	}
	return cells, !found.Short
}

// Costs gives what a route that Route found costs, and what the best one to its end does, in thousandths
// of a level step. It searches the whole map, so it is for measuring routes.
func (p *Pathfinder) Costs(from Cell, route []Cell) (cost, least int) {
	start := p.board.Index(from)
	steps, end := make([]terrain.Index, len(route)), start
	for n, cell := range route {
		end = p.board.Index(cell)
		steps[n] = end
	}
	return int(p.board.Cost(start, steps)), int(p.board.LeastCosts(start)[end])
}

// Change replaces the ground of one cell.
func (p *Pathfinder) Change(at Cell, g Ground) error {
	if !p.board.Holds(at) {
		return fmt.Errorf("the cell %d, %d is off the map", at.X, at.Y)
	} else if unsound(g) {
		return errUnsound
	}
	p.board.Ground[p.board.Index(at)] = g
	p.board.Study(terrain.Square(at, 1))
	return nil
}

var errUnsound = fmt.Errorf("the ground has an unknown fluid, or an altitude over %d", terrain.Highest)

func unsound(g Ground) bool { return g.Altitude > terrain.Highest || g.Fluid > Lava }

func (v *values) stepCosts() path.Costs {
	return path.Costs{
		MaxSlope: v.maps.MaxSlope, SolidCliffs: v.edition.has(solidCliffs), Guided: v.edition.has(guidedRoutes),
		Uphill: int32(v.uphill), Downhill: int32(v.downhill), Wading: int32(v.wading), Diagonal: int32(v.diagonal),
	}
}
