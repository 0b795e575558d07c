package path

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// Cost adds up the steps of a route.
func (b *Board) Cost(from terrain.Index, cells []terrain.Index) (cost int32) {
	for _, next := range cells {
		diagonal := b.Cell(from).SquaredTo(b.Cell(next)) / 2
		cost, from = cost+b.stepCost[diagonal].between(b.footings[from], b.footings[next]), next
	}
	return cost
}

// LeastCosts is the cost of the best route from one cell to each other, or NoLimit where there is none. It is
// Dijkstra's search with no shortcut, to measure the others by.
func (b *Board) LeastCosts(from terrain.Index) []int32 {
	b.needExits()
	least, open := slices.Repeat([]int32{NoLimit}, len(b.footings)), new(frontier)
	least[from] = 0
	open.reset()
	open.push(0, from)
	for open.size > 0 {
		here := open.pop()
		for direction, offset := range b.offsets {
			if b.exits[here]>>direction&1 == 0 {
				continue
			}
			next := here + offset
			if cost := least[here] + b.stepCost[direction>>2].between(b.footings[here], b.footings[next]); cost < least[next] {
				least[next] = cost
				open.push(cost, next)
			}
		}
	}
	return least
}
