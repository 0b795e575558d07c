package siegebench

import (
	"slices"

	"github.com/rejeu/rejeu/rts"
)

// breachWidth is the cells that an attacker opens at once.
const breachWidth = 3

// prepare chooses the attacker's breach, or foresees the defender's flood.
func (s *siege) prepare() error {
	if s.site == plateau {
		rings, err := rts.FloodOf(fieldSize, s.picture.Ground, nil, s.line()[0], s.tuning)
		s.flood = map[rts.Cell]bool{}
		for _, cell := range slices.Concat(rings...) {
			s.flood[cell] = true
		}
		return err
	}
	turned, middle := s.layout, 0
	if s.attack.round && s.site == openPlain {
		turned.quarter += 1 + 2*int(s.defender)
	} else if s.attack.round {
		middle = (passHalfWidth - 2) * (1 - 2*int(s.defender))
	}
	for n := range breachWidth {
		s.breach = append(s.breach, turned.cell(ringRadius, middle+n-breachWidth/2))
	}
	s.foot = turned.cell(ringRadius+3, middle)
	return nil
}

// gap is how many levels a cell is from its original altitude.
func (s *siege) gap(cell rts.Cell) int {
	g, _ := s.picture.At(cell)
	return g.Dug() + g.Raised()
}

func isIdle(e *rts.Entity) bool { return len(e.Tasks) == 0 }

func is(kind rts.Kind) func(*rts.Entity) bool {
	return func(e *rts.Entity) bool { return e.Kind == kind }
}

// commandAttackers marches on the hall if there is a way. Until then the soldiers fight from the
// foot of the breach, the catapults throw at a rampart once they have no target, and the workers go in behind them.
func (s *siege) commandAttackers() {
	side, slope := s.attacker(), s.tuning["ground.max_slope"].Whole()
	s.commandSappers()
	if len(s.breach) == 0 || slices.ContainsFunc(s.breach, func(c rts.Cell) bool { return s.gap(c) <= slope }) {
		waiting := func(e *rts.Entity) bool { return isIdle(e) || e.Tasks[0].To == s.foot }
		s.give(rts.Order{Do: rts.AttackMove, To: new(s.cell(-1, 0))}, s.units(side, isSoldier, waiting)...)
		return
	}
	if s.match.Tick() == 0 {
		s.give(rts.Order{Do: rts.AttackMove, To: &s.foot}, s.units(side, isSoldier)...)
	}
	resting := func(e *rts.Entity) bool { return isIdle(e) && e.Doing == rts.Resting }
	if g, _ := s.picture.At(s.breach[1]); g.Raised() > 0 {
		s.give(rts.Order{Do: rts.Bombard, To: &s.breach[1]}, s.units(side, is(rts.Catapult), resting)...)
	}
	if len(s.units(s.defender, is(rts.Ranged))) == 0 {
		// Nothing answers any more, so those who can shoot across do.
		shoots := func(e *rts.Entity) bool { return e.Kind.Weapon() != rts.HandWeapon }
		s.give(rts.Order{Do: rts.AttackMove, To: new(s.cell(-1, 0))}, s.units(side, shoots, resting)...)
	}
}

// commandSappers keeps a worker on each cell of the breach, once the soldiers are there to draw the arrows.
func (s *siege) commandSappers() {
	near := func(e *rts.Entity) bool { return e.Cell().SquaredTo(s.foot) <= 7*7 }
	idle, busy := s.units(s.attacker(), isWorker, isIdle), s.units(s.attacker(), isWorker, func(e *rts.Entity) bool { return !isIdle(e) })
	if len(s.units(s.attacker(), isSoldier, near)) == 0 {
		soldiers := s.units(s.attacker(), isSoldier)
		s.give(rts.Order{Do: rts.Move, To: new(soldiers[len(soldiers)-1].Cell())}, idle...)
		return
	}
	for _, cell := range s.breach {
		taken := slices.ContainsFunc(busy, func(e *rts.Entity) bool { return e.Tasks[0].Do != rts.Move && e.Tasks[0].To == cell })
		if len(idle) == 0 || taken || s.gap(cell) == 0 {
			continue
		}
		order := rts.Order{Do: rts.Fill, Cells: []rts.Cell{cell}}
		if g, _ := s.picture.At(cell); g.Raised() > 0 {
			order.Do = rts.Dig
		}
		s.give(order, idle[0])
		idle = idle[1:]
	}
}

// commandDefenders meets the enemy where it comes. Archers shoot the sappers first, and the dam is
// broken when the first enemy comes under it.
func (s *siege) commandDefenders() {
	enemies := s.units(s.attacker())
	var nearest *rts.Entity
	below := false
	for _, e := range enemies {
		if e.Doing == rts.Digging {
			s.shoot(e)
		}
		below = below || s.flood[e.Cell()]
		if nearest == nil || e.Cell().SquaredTo(s.cell(0, 0)) < nearest.Cell().SquaredTo(s.cell(0, 0)) {
			nearest = e
		}
	}
	if below {
		s.give(rts.Order{Do: rts.Dig, Cells: s.line()}, s.units(s.defender, isWorker)...)
		s.flood = nil
	}
	resting := s.units(s.defender, isSoldier, isIdle, func(e *rts.Entity) bool { return e.Doing == rts.Resting })
	if len(s.breach) > 0 && s.attack.round && s.site == pass && s.match.Tick()%50 == 0 {
		post := s.cell(ringRadius-2, (passHalfWidth-4)*(1-2*int(s.defender)))
		if nearest.Cell().SquaredTo(s.foot) <= 12*12 {
			s.give(rts.Order{Do: rts.AttackMove, To: &post}, resting...)
		}
	}
}

// shoot turns on a sapper up to four of the archers that have it in range.
func (s *siege) shoot(sapper *rts.Entity) {
	reach := s.tuning["ranged.range"].Whole()
	archers := s.units(s.defender, is(rts.Ranged), func(e *rts.Entity) bool {
		return e.Cell().SquaredTo(sapper.Cell()) <= reach*reach && (isIdle(e) || e.Tasks[0].Do != rts.Attack)
	})
	archers = archers[:min(len(archers), 4)]
	s.give(rts.Order{Do: rts.Attack, Target: s.handle(sapper, s.defender)}, archers...)
	for _, e := range archers {
		e.Tasks = []rts.Task{{Do: rts.Attack}}
	}
}
