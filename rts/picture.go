package rts

import (
	"cmp"
	"slices"
	"sort"

	"github.com/rejeu/rejeu/game"
)

// Picture is all that a side knows: the sum of its views. The zero value awaits a full view.
type Picture struct {
	Opening
	Tick game.Tick
	// Ground, Explored and Earthworks are in rows: cell (x, y) is at y*Size + x.
	Ground   []Ground
	Explored []bool
	// Earthworks is set on the dug or raised cells that can carry a gate of the viewer's team.
	Earthworks []bool
	// Entities is in ascending order of ID.
	Entities  []Entity
	Stones    []Stone
	Standings []Standing
	Outcome   *game.Outcome
}

// Update adds the next view.
func (p *Picture) Update(view *View) {
	if view.Opening != nil {
		cells := view.Opening.Size * view.Opening.Size
		*p = Picture{
			Opening:    *view.Opening,
			Ground:     make([]Ground, cells),
			Explored:   make([]bool, cells),
			Earthworks: make([]bool, cells),
			Standings:  make([]Standing, len(view.Opening.Sides)),
		}
	}
	p.Tick, p.Outcome, p.Stones = view.Tick, view.Outcome, view.Stones
	for _, change := range view.Ground {
		p.Ground[change.Index], p.Explored[change.Index] = change.Ground, true
		p.Earthworks[change.Index] = false
	}
	for _, index := range view.Earthworks {
		p.Earthworks[index] = true
	}
	for _, standing := range view.Sides {
		p.Standings[standing.Side] = standing
	}
	for row := view.Funds; len(row) >= fundsWidth; row = row[fundsWidth:] {
		s := &p.Standings[row[0]]
		s.Stock, s.Gathered, s.Score = unpackStock(row[1:]), unpackStock(row[5:]), int(row[9])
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
	p.patch(view.Moves, moveWidth, func(e *Entity, step []int32) { e.X, e.Y = e.X+step[0], e.Y+step[1] })
	p.patch(view.Health, healthWidth, func(e *Entity, hp []int32) { e.HP = hp[0] })
	p.patch(view.Acts, actWidth, func(e *Entity, act []int32) {
		e.Doing, e.Load, e.Progress, e.Facing = Activity(act[0]), Cover(act[1]), int(act[2]), nil
		if e.Doing.isWork() {
			e.Facing = new(e.Cell().Add(Cell{X: int(act[3]), Y: int(act[4])}))
		}
	})
	for _, assignment := range view.Assignments {
		for _, id := range assignment.Units {
			if e := p.Entity(id); e != nil {
				e.Tasks = assignment.Tasks
			}
		}
	}
}

func (p *Picture) patch(rows Packed, width int, apply func(*Entity, []int32)) {
	rows.eachRow(width, func(id Handle, values []int32) {
		if e := p.Entity(id); e != nil {
			apply(e, values)
		}
	})
}

// Entity finds an entity, or gives nil. The pointer holds until the next Update.
func (p *Picture) Entity(id Handle) *Entity {
	if at, found := p.search(id); found {
		return &p.Entities[at]
	}
	return nil
}

func (p *Picture) search(id Handle) (at int, found bool) {
	// Searching by index spares a copy of each entity looked at.
	return sort.Find(len(p.Entities), func(i int) int { return cmp.Compare(id, p.Entities[i].ID) })
}

// At gives a cell as last seen. It reports false outside the map and on unexplored ground.
func (p *Picture) At(cell Cell) (Ground, bool) {
	if cell.X < 0 || cell.Y < 0 || cell.X >= p.Size || cell.Y >= p.Size {
		return Ground{}, false
	}
	index := cell.Y*p.Size + cell.X
	return p.Ground[index], p.Explored[index]
}
