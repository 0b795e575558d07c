package bot

import (
	"math"

	"github.com/rejeu/rejeu/rts"
)

// crews is the workers at each resource, and how many are on each cell.
type crews struct {
	at    [resources]group
	crowd map[rts.Cell]int
}

// gather sends idle workers to a deposit, and now and then moves a few to where they do more good.
func (p *player) gather() {
	idle := p.census.workers.doing(0).where(p.isFree)
	review := p.every(4 * second)
	if len(idle) == 0 && !review {
		return
	}
	c := p.countCrews()
	// With few orders left, idle workers wait for the review, and so go in larger parties.
	for len(idle) > 0 && (p.ration.Left() > 2 || review && p.ration.Left() > 0) {
		// Workers that stand together go together, for one order.
		party := idle.near(idle[0].Cell(), 14)
		party = party[:min(len(party), 2+len(p.census.workers)/8)]
		r := wood
		if len(c.at[stone])+(len(party)+1)/2 <= p.quarriersWanted() {
			r = stone
		}
		sent := p.sendToGather(party, r, c) || p.sendToGather(party, 1-r, c)
		if !sent {
			return
		}
		idle = idle.where(p.isFree)
	}
	if review && !p.isBusy() {
		p.reviewCrews(c)
	}
}

func (p *player) countCrews() *crews {
	c := &crews{crowd: map[rts.Cell]int{}}
	for _, worker := range p.census.workers.doing(rts.Harvest).where(p.isFree) {
		cell := worker.Tasks[0].To
		ground, _ := p.picture.At(cell)
		r, ok := yield(ground.Cover)
		if !ok {
			r, ok = yield(worker.Load)
		}
		if ok {
			c.at[r] = append(c.at[r], worker)
			c.crowd[cell]++
		}
	}
	return c
}

// quarriersWanted shares the workers out by how far each stock is from what will soon be needed.
func (p *player) quarriersWanted() int {
	workers, stock := len(p.census.workers), p.standing().Stock
	needWood, needStone := 300+25*workers, 110+6*workers
	if p.profile.towers-p.census.count[rts.Tower] > 4 {
		needStone *= 2
	}
	if p.profile.counters {
		// Spare wood can only be spent together with stone.
		needStone += max(stock.Wood-needWood, 0) / 2
	}
	if p.wantsMonument() {
		needWood += p.rules.cost[rts.Monument].Wood
		needStone += p.rules.cost[rts.Monument].Stone
	}
	needStone += p.rules.raiseStone * p.wall.levelsLeft
	lackWood, lackStone := max(needWood-stock.Wood, 0), 2*max(needStone-stock.Stone, 0)
	if lackWood+lackStone == 0 {
		return workers / 8
	}
	return min(workers*lackStone/(lackWood+lackStone), workers*3/5)
}

// reviewCrews makes one change: it evens out the two resources, or calls in workers whose
// deposits have led them far from any town hall.
func (p *player) reviewCrews(c *crews) {
	excess, slack := len(c.at[stone])-p.quarriersWanted(), 1+len(p.census.workers)/12
	if abs(excess) > slack {
		from := wood
		if excess > 0 {
			from = stone
		}
		unladen := c.at[from].where(func(worker *rts.Entity) bool { return worker.Load == rts.Soil })
		if sent := p.sendToGather(unladen[:min(len(unladen), (abs(excess)+1)/2)], 1-from, c); sent {
			return
		}
	}
	for r, crew := range c.at {
		crew = crew.where(p.isFree)
		if len(crew) == 0 {
			continue
		}
		haul := func(worker *rts.Entity) int {
			if steps, reached := p.walk(worker.Tasks[0].To); reached {
				return steps
			}
			return math.MaxUint8
		}
		worst := crew.least(func(worker *rts.Entity) int { return -haul(worker) })
		if cell, found := p.bestDeposit(worst.Cell(), resource(r), c); found {
			steps, _ := p.walk(cell)
			far := crew.near(worst.Cell(), 14).where(func(worker *rts.Entity) bool { return haul(worker) > steps+4 })
			if sent := p.sendToGather(far[:min(len(far), 4)], resource(r), c); sent {
				return
			}
		}
	}
}

func (p *player) sendToGather(party group, r resource, c *crews) bool {
	if len(party) == 0 {
		return false
	}
	cell, found := p.bestDeposit(party[0].Cell(), r, c)
	sent := found && p.give(rts.Order{Do: rts.Harvest, To: &cell}, party...)
	if !sent {
		return false
	}
	for _, worker := range party {
		p.trips.last[worker.ID] = trip{worker.Cell(), cell, p.now()}
	}
	c.at[r] = append(c.at[r], party...)
	c.crowd[cell] += len(party)
	return true
}

// bestDeposit weighs the haul, which is walked again and again, against the walk there and the crowd.
func (p *player) bestDeposit(from rts.Cell, r resource, c *crews) (best rts.Cell, found bool) {
	const haulWeight, crowdWeight = 8, 3
	lowest := math.MaxInt
	for _, cell := range p.homeMap.deposits[r] {
		steps, _ := p.walk(cell)
		if steps*haulWeight >= lowest {
			break
		}
		cost := steps*haulWeight + distance(from, cell) + c.crowd[cell]*crowdWeight
		if cost < lowest && p.ground(cell).Cover.IsDeposit() && !p.isDangerous(cell) && !p.isShunned(cell) {
			best, lowest, found = cell, cost, true
		}
	}
	return best, found
}
