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
	// explorer is the worker that looks for deposits, and explorerDue when another may be sent.
	explorer    rts.Handle
	explorerDue game.Tick
	// surveyed is set once it has been round the ground that a wall could stand on.
	surveyed bool
	// spy is the unit that is on its way into the enemy's town, and spyDue when another may be sent.
	spy    rts.Handle
	spyDue game.Tick
	// flank is how far to one side of the enemy's town the last spy was sent.
	flank int
	// leftBy is the spy's last cell in the town, until it is well on its way.
	leftBy *rts.Cell
	scouts []rts.Handle
	mapped bool
	// hunters are warriors who look for a beaten enemy's last town halls.
	hunters []rts.Handle
	// trail is the last town hall that the army went for.
	trail    rts.Cell
	hasTrail bool
}

func newScouting(size int) scouting {
	sectors := (size + sectorSide - 1) / sectorSide
	return scouting{sectors: sectors, sentAt: make([]game.Tick, sectors*sectors)}
}

func (p *player) scout() {
	if p.ration.Left() > 1 {
		p.leadSpy()
		p.leadExplorer()
		p.leadScouts()
		p.leadHunters()
	}
}

// isOnItsWay reports whether a unit is walking, and not about to arrive.
func isOnItsWay(unit *rts.Entity) bool {
	return doing(unit) == rts.Move && !within(unit.Cell(), unit.Tasks[0].To, 4)
}

// acrossTheMap is where a lone enemy starts.
func (p *player) acrossTheMap() rts.Cell {
	return p.clamped(rts.Cell{X: p.picture.Size - p.picture.Home.X, Y: p.picture.Size - p.picture.Home.Y})
}

// lacksDeposits reports whether the known deposits are nearly gone, or run low with no place for a town hall beside them.
func (p *player) lacksDeposits() bool {
	home, noPlotUntil := &p.homeMap, p.base.noPlotUntil[rts.TownHall]
	cramped := noPlotUntil > 0 && p.now() < noPlotUntil+30*second
	return len(home.deposits[wood]) < 40 || len(home.deposits[stone]) == 0 || cramped && home.woodLeft < woodInReach*len(p.census.workers)
}

// leadExplorer walks one worker around the town, then back to work. Another goes out if the known deposits run low.
func (p *player) leadExplorer() {
	s := &p.scouting
	lacking := p.lacksDeposits()
	surveys := p.profile.works&ramparts != 0 && !s.surveyed && len(p.census.workers) >= p.profile.workers*2/3
	worker := p.picture.Entity(s.explorer)
	if worker == nil {
		s.explorer = 0
		first := s.explorerDue == 0
		if p.now() < s.explorerDue || len(p.census.workers) < min(p.profile.workers, 10) || !first && !lacking && !surveys {
			return
		}
		picked := p.pickWorkers(p.base.mainHall, 1)
		if len(picked) == 0 {
			return
		}
		worker, s.explorer, s.explorerDue = picked[0], picked[0].ID, p.now()+2*minute
		p.reserved[s.explorer] = true
	} else if isOnItsWay(worker) {
		return
	}
	reach := 30
	if lacking {
		reach = 2 * homeRange
	} else if surveys {
		reach = max(reach, p.wallReach())
	}
	goal, found := p.nextSector(worker.Cell(), func(centre rts.Cell) (int, bool) {
		from := distance(centre, p.base.mainHall)
		return from, from <= reach && !p.picture.Explored[p.index(centre)] && !within(centre, p.acrossTheMap(), 30)
	})
	if found {
		p.give(rts.Order{Do: rts.Move, To: &goal}, worker)
	} else {
		delete(p.reserved, s.explorer)
		s.explorer, s.surveyed = 0, s.surveyed || surveys
		p.sendToGather(group{worker}, wood, p.countCrews())
	}
}

// leadScouts keeps the profile's scouts on the move, to wherever is unknown and not held by the enemy.
func (p *player) leadScouts() {
	s := &p.scouting
	s.scouts = slices.DeleteFunc(s.scouts, func(id rts.Handle) bool { return p.picture.Entity(id) == nil })
	if len(s.scouts) < p.profile.scouts && !s.mapped && !p.isThreatened() {
		farSighted := func(soldier *rts.Entity) int { return -soldier.Sight }
		if recruit := p.atHome().where(isQuick).least(farSighted); recruit != nil {
			s.scouts, p.reserved[recruit.ID] = append(s.scouts, recruit.ID), true
		}
	}
	for _, id := range s.scouts {
		scout := p.picture.Entity(id)
		if isOnItsWay(scout) {
			continue
		}
		goal, found := p.nextSector(scout.Cell(), func(centre rts.Cell) (int, bool) {
			return 0, !p.picture.Explored[p.index(centre)] && !p.census.enemyBuildings.anyNear(centre, 24)
		})
		if !found {
			for _, id := range s.scouts {
				delete(p.reserved, id)
			}
			s.scouts, s.mapped = nil, true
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
