package moatbench

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// centre is where the melees take place.
const centre = rts.DefaultSize / 2

// army is the soldiers of one side, and the cell that they attack towards.
type army struct {
	cells []rts.Cell
	goal  rts.Cell
	// kinds are dealt in turn. Without any, all are warriors.
	kinds []rts.Kind
}

// smallMelee is the melee of 200 that the larger ones are compared with.
func smallMelee() workload { return melee("melee of 200", nil, faceToFace(5, 20, 1)) }

// largeMelees are 2,000 soldiers, in the shapes that load a tick in different ways.
func largeMelees() []workload {
	mixed := faceToFace(20, 50, 1)
	for side := range mixed {
		mixed[side].kinds = slices.Concat(slices.Repeat([]rts.Kind{rts.Melee, rts.Ranged}, 3), []rts.Kind{rts.Melee, rts.Melee, rts.Catapult})
	}
	cliff := new(20)
	wall := []rts.Patch{
		{From: rts.Cell{X: centre}, To: rts.Cell{X: centre, Y: centre - 3}, Altitude: cliff},
		{From: rts.Cell{X: centre, Y: centre + 3}, To: rts.Cell{X: centre, Y: rts.DefaultSize - 1}, Altitude: cliff},
	}
	return []workload{
		melee("melee of 2,000: blocks", nil, faceToFace(20, 50, 1)),
		melee("melee of 2,000: lines", nil, faceToFace(5, 200, 1)),
		melee("melee of 2,000: columns", nil, faceToFace(50, 20, 1)),
		melee("melee of 2,000: ring", nil, encircled()),
		melee("melee of 2,000: interleaved", nil, interleaved()),
		melee("melee of 2,000: choke", wall, faceToFace(20, 50, 4)),
		melee("melee of 2,000: mixed arms", nil, mixed),
	}
}

func block(left, columns, rows int) (cells []rts.Cell) {
	for i := range columns * rows {
		cells = append(cells, rts.Cell{X: left + i%columns, Y: centre - rows/2 + i/columns})
	}
	return cells
}

// faceToFace is two blocks, each some cells from the centre, that are to march through each other.
func faceToFace(columns, rows, gap int) [2]army {
	return [2]army{
		{cells: block(centre-gap-columns, columns, rows), goal: rts.Cell{X: centre + 26, Y: centre}},
		{cells: block(centre+gap, columns, rows), goal: rts.Cell{X: centre - 26, Y: centre}},
	}
}

// encircled is a disc of 1,000, and a ring of 1,000 that closes on it.
func encircled() [2]army {
	middle, cells := rts.Cell{X: centre, Y: centre}, block(centre-30, 60, 60)
	slices.SortStableFunc(cells, func(a, b rts.Cell) int { return a.SquaredTo(middle) - b.SquaredTo(middle) })
	return [2]army{{cells: cells[:1000], goal: middle}, {cells: cells[1200:2200], goal: middle}}
}

// interleaved sets the two sides out like the squares of a chessboard, so that every soldier fights.
func interleaved() [2]army {
	armies := faceToFace(0, 0, 0)
	for _, cell := range block(centre-20, 40, 50) {
		side := &armies[(cell.X+cell.Y)%2]
		side.cells = append(side.cells, cell)
	}
	return armies
}

// melee has two armies attack, on ground that is level but for some patches. Nobody dies.
func melee(name string, terrain []rts.Patch, armies [2]army) workload {
	setup := newSetup("classic", rts.Party{Team: 0}, rts.Party{Race: rts.Elves, Team: 1})
	if armies[0].kinds != nil {
		// The classic tuning has no catapults.
		setup = newSetup("standard", setup.Sides...)
	}
	setup.Scene = &rts.Scene{Terrain: terrain}
	for side, army := range armies {
		for i, cell := range army.cells {
			piece := rts.Piece{Side: game.Side(side), Kind: rts.Melee, At: cell, HP: lastingHP}
			if army.kinds != nil {
				piece.Kind = army.kinds[i%len(army.kinds)]
			}
			setup.Scene.Pieces = append(setup.Scene.Pieces, piece)
		}
	}
	return workload{name, 2000, setup, func(match *rts.Match) func() []command {
		var orders []command
		for side, army := range armies {
			units := unitsOf(match, game.Side(side), rts.Kind.IsUnit)
			orders = append(orders, command{game.Side(side), rts.Order{Do: rts.AttackMove, Units: units, To: &army.goal}})
		}
		return func() []command {
			if match.Tick() > 0 {
				return nil
			}
			return orders
		}
	}}
}
