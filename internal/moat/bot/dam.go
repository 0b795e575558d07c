package bot

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

const (
	// damWindow is the side of the square of ground on which a flood is foreseen.
	damWindow = 48
	// leastFloodOnRoad is how many cells of the way into town a flood must cover to be worth a dam.
	leastFloodOnRoad = 30
)

// dam is a raised cell of a stream, and the worker who waits there to let the flood go.
type dam struct {
	cell rts.Cell
	// flood is the ground that it will cover; nil without a dam.
	flood  map[rts.Cell]bool
	keeper rts.Handle
	// due is when to look for a place again, or to raise the dam again.
	due game.Tick
}

// buildDam dams the stream where its flood would sweep the way into town, and keeps a worker there.
func (p *player) buildDam() {
	d := &p.dam
	if p.profile.works&dams == 0 || !p.rules.floods || !p.every(4*second) || p.now() < d.due ||
		len(p.census.soldiers) < 2*siegeArmy || p.ration.Left() <= 2 {
		return
	}
	if d.flood == nil {
		d.due = p.now() + 3*minute
		if p.planDam(); d.flood == nil {
			return
		}
		d.due = 0
	}
	if p.isDangerous(d.cell) {
		return
	}
	keeper := p.picture.Entity(d.keeper)
	if keeper == nil {
		if keeper = p.pickWorkers(d.cell, 1).nearest(d.cell); keeper == nil {
			return
		}
		d.keeper, p.reserved[keeper.ID] = keeper.ID, true
	} else if doing(keeper) != 0 {
		return
	}
	if p.ground(d.cell).Raised() == 0 {
		p.give(rts.Order{Do: rts.Raise, Cells: []rts.Cell{d.cell}}, keeper)
	} else if !within(keeper.Cell(), d.cell, 2) {
		p.give(rts.Order{Do: rts.Move, To: &d.cell}, keeper)
	}
}

// planDam tries the narrow cells of the streams ahead of the town.
func (p *player) planDam() {
	b, best, tried := &p.base, leastFloodOnRoad, []rts.Cell(nil)
	for cell := range around(towards(b.mainHall, b.front, 24, 0), 20) {
		if len(tried) >= 10 || !p.isNarrowStream(cell) || !p.isWithinReach(cell) || slices.ContainsFunc(tried, func(t rts.Cell) bool { return within(t, cell, 2) }) {
			continue
		}
		tried = append(tried, cell)
		flood, onRoad := map[rts.Cell]bool{}, 0
		for _, wet := range p.foreseeFlood(cell) {
			flood[wet] = true
			ahead := p.ahead(wet)
			if ahead > p.ahead(b.front)+4 && within(wet, towards(b.mainHall, b.front, ahead, 0), 12) {
				onRoad++
			}
		}
		if onRoad > best {
			best, p.dam.cell, p.dam.flood = onRoad, cell, flood
		}
	}
}

// isWithinReach reports whether a worker can walk to a cell's side with no long way round.
func (p *player) isWithinReach(cell rts.Cell) bool {
	return slices.ContainsFunc(sides[:], func(side rts.Cell) bool {
		steps, reached := p.walk(cell.Add(side))
		return reached && steps <= distance(cell, p.base.mainHall)+8
	})
}

func (p *player) isNarrowStream(cell rts.Cell) bool {
	if ground, _ := p.picture.At(cell); ground.Marks != rts.Bed || ground.Fluid == rts.Dry {
		return false
	}
	wet := 0
	for _, side := range sides {
		if ground, _ := p.picture.At(cell.Add(side)); ground.Fluid != rts.Dry {
			wet++
		}
	}
	return wet == 2
}

// foreseeFlood gives the cells that a dam on a cell would flood, as far as the ground is known.
func (p *player) foreseeFlood(dam rts.Cell) (flood []rts.Cell) {
	corner, centre := shifted(dam, -damWindow/2, -damWindow/2), rts.Cell{X: damWindow / 2, Y: damWindow / 2}
	window := make([]rts.Ground, 0, damWindow*damWindow)
	for cell := range square(corner, damWindow) {
		ground, known := p.picture.At(cell)
		if !known {
			ground.Cover = rts.Bedrock
		} else if cell == dam && ground.Raised() == 0 {
			ground = ground.Higher(int(p.picture.Side))
		}
		window = append(window, ground)
	}
	rings, err := rts.FloodOf(damWindow, window, nil, centre, p.picture.Tuning)
	if err != nil {
		return nil
	}
	for _, cell := range slices.Concat(rings...) {
		flood = append(flood, corner.Add(cell))
	}
	return flood
}

// springDam lets the flood go when it will catch an army, and few friends.
func (p *player) springDam() {
	d, c := &p.dam, &p.census
	keeper := p.picture.Entity(d.keeper)
	if keeper == nil || doing(keeper) == rts.Dig || p.ground(d.cell).Raised() == 0 || !c.enemyUnits.anyNear(d.cell, damWindow/2) {
		return
	}
	// The flood takes some seconds to come, and the enemy walks on meanwhile.
	foes := c.enemyUnits.where(func(unit *rts.Entity) bool {
		return d.flood[towards(unit.Cell(), p.base.mainHall, 3, 0)]
	})
	friends := c.soldiers.where(func(unit *rts.Entity) bool { return d.flood[unit.Cell()] })
	if len(foes) >= max(5, p.foesNear(d.cell, damWindow).soldiers()/3)+3*len(friends) {
		p.give(rts.Order{Do: rts.Dig, Cells: []rts.Cell{d.cell}}, keeper)
		d.due = p.now() + 30*second
	}
}
