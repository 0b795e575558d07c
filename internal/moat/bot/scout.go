package bot

import (
	"math"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// sectorSide is the side of the squares that the map is searched by, about what a soldier sees across.
const sectorSide = 14

// scouting is a player's search of the map.
type scouting struct {
	// sentAt is, for each sector, when someone was last sent there; 0 is never.
	sentAt  []game.Tick
	sectors int
	// explorer is the worker that looks for deposits and for the enemy, early on.
	explorer rts.Handle
	// explorerDue is when another may be sent.
	explorerDue game.Tick
	scouts      []rts.Handle
	recruitDue  game.Tick
	// trail is the last enemy building that the army went for.
	trail    rts.Cell
	hasTrail bool
}

func newScouting(size int) scouting {
	sectors := (size + sectorSide - 1) / sectorSide
	return scouting{sectors: sectors, sentAt: make([]game.Tick, sectors*sectors), explorerDue: 50 * second}
}

func (p *player) scout() {
	if p.ration.spare() > 1 {
		p.leadExplorer()
		p.leadScouts()
	}
}

// leadExplorer walks one worker around the town, then to the enemy's, then back to work. Another
// goes out if the known deposits run low.
func (p *player) leadExplorer() {
	s := &p.scouting
	lacking := len(p.homeMap.deposits[wood]) < 20 || len(p.homeMap.deposits[stone]) == 0
	worker := p.picture.Entity(s.explorer)
	if worker == nil {
		s.explorer = 0
		if p.now() < s.explorerDue || len(p.census.workers) < 4 || p.now() > 3*minute && !lacking {
			return
		}
		picked := p.pickWorkers(p.base.mainHall, 1)
		if len(picked) == 0 {
			return
		}
		worker, s.explorer, s.explorerDue = picked[0], picked[0].ID, p.now()+3*minute
	} else if doing(worker) == rts.Move && !within(worker.Cell(), worker.Tasks[0].To, 4) {
		return
	}
	reach := 30
	if lacking {
		reach = 2 * homeRange
	}
	goal, found := p.nextSector(worker.Cell(), func(centre rts.Cell) (int, bool) {
		from := distance(centre, p.base.mainHall)
		return from / 2, from <= reach && !p.picture.Explored[p.index(centre)]
	})
	if !found && p.profile.peace == 0 && p.profile.scouts == 0 && len(p.census.enemyBuildings) == 0 {
		goal, found = p.nextStart()
	}
	if found {
		p.give(rts.Order{Do: rts.Move, To: &goal}, worker)
	} else {
		s.explorer = 0
		p.sendToGather(group{worker}, wood, p.countCrews())
	}
}

// leadScouts keeps the profile's scouts on the move, to wherever is unknown and not held by the enemy.
func (p *player) leadScouts() {
	s := &p.scouting
	s.scouts = slices.DeleteFunc(s.scouts, func(id rts.Handle) bool { return p.picture.Entity(id) == nil })
	// A lone scout is there to find the enemy and its town halls, not to map the world.
	if p.profile.scouts == 1 && p.now() > 12*minute && len(p.census.enemyBuildings) > 0 {
		s.scouts = nil
		return
	}
	if len(s.scouts) < p.profile.scouts && p.now() >= s.recruitDue && !p.isThreatened() {
		farSighted := func(soldier *rts.Entity) int { return -soldier.Sight }
		if recruit := p.atHome().least(farSighted); recruit != nil {
			s.scouts, s.recruitDue = append(s.scouts, recruit.ID), p.now()+minute/game.Tick(p.profile.scouts)
		}
	}
	for i, id := range s.scouts {
		scout := p.picture.Entity(id)
		if doing(scout) == rts.Move && !within(scout.Cell(), scout.Tasks[0].To, 4) {
			continue
		}
		goal, found := rts.Cell{}, false
		if i == 0 && len(p.census.enemyBuildings) == 0 {
			goal, found = p.nextStart()
		}
		if !found {
			goal, found = p.nextSector(scout.Cell(), func(centre rts.Cell) (int, bool) {
				return 0, !p.picture.Explored[p.index(centre)] && !p.census.enemyBuildings.anyNear(centre, 24)
			})
		}
		if !found {
			p.profile.scouts, s.scouts = 0, nil
			return
		}
		p.give(rts.Order{Do: rts.Move, To: &goal}, scout)
	}
}

// nextStart gives an unexplored place where an enemy may have started. Starts lie on a circle, as
// any player soon learns, and a lone enemy is across it.
func (p *player) nextStart() (rts.Cell, bool) {
	const diagonal = 707
	radius := distance(p.picture.Home, p.centre())
	for _, turn := range [][2]int{
		{-1000, 0}, {0, 1000}, {0, -1000},
		{-diagonal, diagonal}, {-diagonal, -diagonal}, {diagonal, diagonal}, {diagonal, -diagonal},
	} {
		start := p.clamped(towards(p.centre(), p.picture.Home, radius*turn[0]/1000, radius*turn[1]/1000))
		sentAt := &p.scouting.sentAt[start.Y/sectorSide*p.scouting.sectors+start.X/sectorSide]
		if !p.picture.Explored[p.index(start)] && (*sentAt == 0 || p.now() > *sentAt+2*minute) {
			*sentAt = p.now() + 1
			return start, true
		}
	}
	return rts.Cell{}, false
}

// nextSector books the sector that costs least: its distance, plus what weigh adds. One that
// someone was sent to lately is left out, so that a place that cannot be reached holds nobody up.
func (p *player) nextSector(from rts.Cell, weigh func(centre rts.Cell) (cost int, wanted bool)) (goal rts.Cell, found bool) {
	s := &p.scouting
	best, lowest := 0, math.MaxInt
	for i, sentAt := range s.sentAt {
		centre := p.clamped(rts.Cell{X: i%s.sectors*sectorSide + sectorSide/2, Y: i/s.sectors*sectorSide + sectorSide/2})
		if sentAt > 0 && p.now() < sentAt+6*minute || distance(from, centre) >= lowest {
			continue
		}
		if cost, wanted := weigh(centre); wanted && cost+distance(from, centre) < lowest {
			best, lowest, goal, found = i, cost+distance(from, centre), centre, true
		}
	}
	if found {
		s.sentAt[best] = p.now() + 1
	}
	return goal, found
}

// searchGoal is where an army that knows of no enemy building looks next: at workers in sight,
// around the last town that it razed, at the other starts, then everywhere.
func (p *player) searchGoal(from rts.Cell) rts.Cell {
	s := &p.scouting
	if unit := p.census.enemyUnits.nearest(from); unit != nil && !within(unit.Cell(), from, 8) {
		return unit.Cell()
	}
	if s.hasTrail {
		if goal, found := p.nextSector(from, func(centre rts.Cell) (int, bool) {
			return distance(centre, s.trail), within(centre, s.trail, 45) && !p.picture.Explored[p.index(centre)]
		}); found && len(p.picture.Sides) == 2 {
			return goal
		}
	}
	if goal, found := p.nextStart(); found {
		return goal
	}
	likeliest := s.trail
	if !s.hasTrail {
		likeliest = rts.Cell{X: p.picture.Size - p.picture.Home.X, Y: p.picture.Size - p.picture.Home.Y}
	}
	goal, found := p.nextSector(from, func(centre rts.Cell) (cost int, wanted bool) {
		cost = distance(centre, likeliest) * 3 / 2
		if p.picture.Explored[p.index(centre)] {
			cost += 40
		}
		return cost, !within(centre, from, 9)
	})
	if !found {
		clear(s.sentAt)
		return p.centre()
	}
	return goal
}
