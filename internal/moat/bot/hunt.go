package bot

import (
	"slices"

	"github.com/rejeu/rejeu/rts"
)

// leadHunters spreads a few warriors around a town whose known halls have fallen. The side is still in, so it has another.
func (p *player) leadHunters() {
	s, e := &p.scouting, &p.expedition
	hunting := e.setOut > 0 && e.camp.left && s.hasTrail && !p.mustStopMonument() && len(p.census.enemyBuildings.ofKind(rts.TownHall)) == 0
	s.hunters = slices.DeleteFunc(s.hunters, func(id rts.Handle) bool {
		done := !hunting || p.picture.Entity(id) == nil
		if done {
			delete(p.reserved, id)
		}
		return done
	})
	if !hunting {
		return
	}
	warriors := p.census.soldiers.where(func(soldier *rts.Entity) bool { return soldier.Kind == rts.Melee && e.members[soldier.ID] })
	if len(s.hunters) < min(6, len(warriors)/2) {
		hunter := warriors.nearest(e.core).ID
		delete(e.members, hunter)
		s.hunters, p.reserved[hunter] = append(s.hunters, hunter), true
	}
	for _, id := range s.hunters {
		if hunter := p.picture.Entity(id); !isOnItsWay(hunter) {
			if goal, found := p.nextSector(hunter.Cell(), func(centre rts.Cell) (int, bool) {
				return 2 * distance(centre, s.trail), !within(centre, e.core, 9)
			}); found {
				p.give(rts.Order{Do: rts.Move, To: &goal}, hunter)
			}
		}
	}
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
		likeliest = p.acrossTheMap()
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
