package bot

import (
	"slices"

	"github.com/rejeu/rejeu/rts"
)

const (
	// shortWalk is the walk to a deposit, in steps, past which a nearer town hall pays.
	shortWalk = 8
	// standRadius is the reach of the deposits that count for one town hall.
	standRadius = 7
)

// served is how much of a resource lies a short walk from a town hall.
func (p *player) served(r resource) int {
	total := 0
	for _, cell := range p.homeMap.deposits[r] {
		if steps, _ := p.walk(cell); steps > shortWalk {
			break
		}
		total += int(p.ground(cell).Amount)
	}
	return total
}

// wantsHall reports whether the workers are about to run out of deposits near a town hall.
func (p *player) wantsHall() bool {
	c := &p.census
	if len(c.workers) < min(p.profile.workers, 12) || c.count[rts.TownHall] > len(c.finished[rts.TownHall]) {
		return false
	}
	// The limit grows as the woods recede and with wood to spare, so that a long match does not starve.
	limit := p.profile.halls + p.standing().Gathered.Wood/10000 + p.standing().Stock.Wood/3000
	if p.served(wood) < 10*len(c.workers) {
		// With every tree far off, that wood would be too long in coming.
		limit += 3
	}
	return c.count[rts.TownHall] < limit && p.scarcest() != resources
}

// scarcest is the resource that most needs a new town hall, or resources if neither does.
func (p *player) scarcest() resource {
	stock, workers := p.standing().Stock, len(p.census.workers)
	switch {
	case p.served(wood) < 100*workers && (stock.Wood <= 2500 || p.census.count[rts.TownHall] < 2):
		return wood
	case p.served(stone) <= 600 && stock.Stone < 1500 && workers >= 20:
		return stone
	}
	return resources
}

// placeHall tries the few best stands. One that had no room is tried again later, since felling makes some.
func (p *player) placeHall() (corner rts.Cell, found bool) {
	const tries = 4
	if b := &p.base; p.now() > b.crampedAt+minute {
		b.cramped, b.crampedAt = nil, p.now()
	}
	for try := 0; try < tries && !found; try++ {
		corner, found = p.placeHallBy(min(p.scarcest(), stone))
	}
	return corner, found
}

// placeHallBy finds a place beside the richest stand that no town hall serves, the nearer the better.
func (p *player) placeHallBy(r resource) (rts.Cell, bool) {
	var best rts.Cell
	bestScore := 0
	deposits := p.homeMap.deposits[r]
	for i := 0; i < len(deposits); i += 1 + len(deposits)/64 {
		steps, _ := p.walk(deposits[i])
		if steps <= shortWalk || slices.ContainsFunc(p.base.cramped, func(c rts.Cell) bool { return within(c, deposits[i], 5) }) || p.isDangerous(deposits[i]) || p.census.enemyBuildings.anyNear(deposits[i], 24) {
			continue
		}
		cost := 12 + steps + distance(deposits[i], p.base.mainHall)/2 + 8*max(p.ahead(deposits[i])-4, 0)
		if score := min(p.unserved(deposits[i], r), 7000) / cost; score > bestScore {
			best, bestScore = deposits[i], score
		}
	}
	if bestScore == 0 {
		return rts.Cell{}, false
	}
	side := p.rules.footprint[rts.TownHall]
	bestSteps, _ := p.walk(best)
	corner, found := p.findPlot(best, side, func(corner rts.Cell) bool {
		// A plot that is near as the crow flies may be across a cliff.
		steps, _ := p.walk(corner)
		return abs(steps-bestSteps) <= 10 && within(shifted(corner, side/2, side/2), best, 10)
	})
	if !found {
		p.base.cramped = append(p.base.cramped, best)
	}
	return corner, found
}

// unserved is how much of a resource lies around a cell, on its level, and far from every town hall.
func (p *player) unserved(centre rts.Cell, r resource) int {
	total, altitude := 0, int(p.ground(centre).Altitude)
	for cell := range around(centre, standRadius) {
		if steps, reached := p.walk(cell); reached && steps > shortWalk {
			ground := p.ground(cell)
			if gives, ok := yield(ground.Cover); ok && gives == r && abs(int(ground.Altitude)-altitude) <= 1 {
				total += int(ground.Amount)
			}
		}
	}
	return total
}
