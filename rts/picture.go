package rts

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/game"
)

// Picture is all that a side knows: the sum of its views. The zero value awaits a full view.
type Picture struct {
	Opening
	Tick game.Tick
	// Ground and Explored are in rows: cell (x, y) is at y*Size + x.
	Ground   []Ground
	Explored []bool
	// Entities is in ascending order of ID.
	Entities  []Entity
	Standings []Standing
	Outcome   *game.Outcome
}

// Update adds the next view.
func (p *Picture) Update(view *View) {
	if view.Opening != nil {
		cells := view.Opening.Size * view.Opening.Size
		*p = Picture{
			Opening:   *view.Opening,
			Ground:    make([]Ground, cells),
			Explored:  make([]bool, cells),
			Standings: make([]Standing, len(view.Opening.Sides)),
		}
	}
	p.Tick, p.Outcome = view.Tick, view.Outcome
	for _, change := range view.Ground {
		p.Ground[change.Index], p.Explored[change.Index] = change.Ground, true
	}
	for _, standing := range view.Sides {
		p.Standings[standing.Side] = standing
	}
	p.updateEntities(view)
}

func (p *Picture) updateEntities(view *View) {
	for _, id := range view.Gone {
		if at, found := p.search(id); found {
			p.Entities = slices.Delete(p.Entities, at, at+1)
		}
	}
	for _, entity := range view.Entities {
		if at, found := p.search(entity.ID); found {
			p.Entities[at] = entity
		} else {
			p.Entities = slices.Insert(p.Entities, at, entity)
		}
	}
	for move := range slices.Chunk(view.Moves, 3) {
		entity := p.Entity(Handle(move[0]))
		entity.X += move[1]
		entity.Y += move[2]
	}
	for health := range slices.Chunk(view.Health, 2) {
		p.Entity(Handle(health[0])).HP = health[1]
	}
}

// Entity finds an entity, or gives nil. The pointer holds until the next Update.
func (p *Picture) Entity(id Handle) *Entity {
	if at, found := p.search(id); found {
		return &p.Entities[at]
	}
	return nil
}

func (p *Picture) search(id Handle) (at int, found bool) {
	return slices.BinarySearchFunc(p.Entities, id, func(e Entity, id Handle) int { return cmp.Compare(e.ID, id) })
}

// At gives a cell as last seen. It reports false outside the map and on unexplored ground.
func (p *Picture) At(cell Cell) (Ground, bool) {
	if cell.X < 0 || cell.Y < 0 || cell.X >= p.Size || cell.Y >= p.Size {
		return Ground{}, false
	}
	index := cell.Y*p.Size + cell.X
	return p.Ground[index], p.Explored[index]
}
