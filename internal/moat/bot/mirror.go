package bot

import (
	"slices"

	"github.com/rejeu/rejeu/rts"
)

// mirror shows a player the map flipped so that its home is in the north-west, and flips its orders
// back. Every scan order, rounding and tie-break then treats all starts alike.
type mirror struct {
	// seen is the sum of the views. Its ground is flipped as it comes, its entities at each turn.
	seen         rts.Picture
	size         int
	flipX, flipY bool

	ground   rts.GroundChanges
	entities []rts.Entity
	tasks    []rts.Task
}

func (m *mirror) update(view *rts.View) {
	if opening := view.Opening; opening != nil {
		m.size = opening.Size
		m.flipX, m.flipY = opening.Home.X > m.size/2, opening.Home.Y > m.size/2
	}
	m.ground = append(m.ground[:0], view.Ground...)
	for i, change := range m.ground {
		cell := m.flip(rts.Cell{X: int(change.Index) % m.size, Y: int(change.Index) / m.size}, 1)
		m.ground[i].Index = int32(cell.Y*m.size + cell.X)
	}
	flipped := *view
	flipped.Ground = m.ground
	m.seen.Update(&flipped)
}

// flip gives the lowest corner of a square's image. A cell has a side of 1, and a point of 0.
func (m *mirror) flip(corner rts.Cell, side int) rts.Cell {
	if m.flipX {
		corner.X = m.size - side - corner.X
	}
	if m.flipY {
		corner.Y = m.size - side - corner.Y
	}
	return corner
}

// picture is what the player reasons on. It holds until the next call, and leaves out the places
// that no behaviour reads.
func (m *mirror) picture() rts.Picture {
	m.entities, m.tasks = append(m.entities[:0], m.seen.Entities...), m.tasks[:0]
	for i := range m.entities {
		entity, edge := &m.entities[i], int32(m.size*rts.Subcells)
		if entity.Kind.IsUnit() {
			// A unit's position is rounded down, and must stay in the image of its cell.
			edge--
		}
		if m.flipX {
			entity.X = edge - entity.X
		}
		if m.flipY {
			entity.Y = edge - entity.Y
		}
		first := len(m.tasks)
		for _, task := range entity.Tasks {
			m.tasks = append(m.tasks, rts.Task{Do: task.Do, To: m.flip(task.To, 1), Target: task.Target})
		}
		entity.Tasks, entity.Facing, entity.Rally = m.tasks[first:], nil, nil
	}
	picture := m.seen
	picture.Home, picture.Entities, picture.LandmarkAt = m.flip(picture.Home, 0), m.entities, nil
	return picture
}

// unflip gives an order in the match's own coordinates. footprint is that of a building to be placed.
func (m *mirror) unflip(order rts.Order, footprint int) rts.Order {
	if order.To != nil {
		order.To = new(m.flip(*order.To, max(footprint, 1)))
	}
	order.Cells = slices.Clone(order.Cells)
	for i, cell := range order.Cells {
		order.Cells[i] = m.flip(cell, 1)
	}
	return order
}
