package bot

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// squad remembers a body of soldiers' last order, so as not to repeat it for nothing.
type squad struct {
	verb rts.Verb
	to   rts.Cell
	at   game.Tick
}

// march orders to a cell those soldiers that are not already there, on their way or in a fight.
func (p *player) march(s *squad, soldiers group, verb rts.Verb, to rts.Cell) {
	wait := 2 * second
	if verb == s.verb && within(to, s.to, 5) {
		wait = 4 * second
	}
	if p.ration.Left() <= 3 {
		// A long fight must leave some orders for the barracks.
		wait *= 2
	}
	if len(soldiers) == 0 || p.now() < s.at+wait && verb == s.verb {
		return
	}
	spread := 2 + root(len(soldiers))
	if p.census.enemyUnits.anyNear(to, 3) || p.census.enemyBuildings.anyNear(to, 3) {
		spread = 3
	}
	movers := soldiers.where(func(soldier *rts.Entity) bool {
		switch {
		case (soldier.Doing == rts.Fighting || doing(soldier) == rts.Bombard) && verb == rts.AttackMove:
			return false
		case doing(soldier) == rts.Hold:
			return true
		case doing(soldier) == 0:
			return !within(soldier.Cell(), to, spread)
		}
		// The farther off the goal, the less it matters that it has shifted.
		return doing(soldier) != verb || !within(soldier.Tasks[0].To, to, max(spread, 6)+distance(soldier.Cell(), to)/5)
	})
	if given := p.give(rts.Order{Do: verb, To: &to}, movers...); given {
		*s = squad{verb, to, p.now()}
	}
}

// advance is a march out of any fight. If some need the order all get it, since only those who share an order keep formation.
func (p *player) advance(body group, to rts.Cell) {
	s := &p.expedition.squad
	astray := body.where(func(soldier *rts.Entity) bool {
		if doing(soldier) == 0 {
			return !within(soldier.Cell(), to, 2+root(len(body)))
		}
		return doing(soldier) != rts.AttackMove || !within(soldier.Tasks[0].To, to, 6+root(len(body)))
	})
	if len(astray) == 0 || p.now() < s.at+4*second && len(astray) < len(body)/2 || p.now() < s.at+2*second {
		return
	}
	free := body.where(func(soldier *rts.Entity) bool { return soldier.Doing != rts.Fighting && doing(soldier) != rts.Bombard })
	if given := p.give(rts.Order{Do: rts.AttackMove, To: &to}, free...); given {
		*s = squad{rts.AttackMove, to, p.now()}
	}
}

// strike has soldiers attack one building, and nothing else.
func (p *player) strike(s *squad, soldiers group, target *rts.Entity) {
	if s.verb == rts.Attack && p.now() < s.at+3*second {
		return
	}
	others := soldiers.where(func(soldier *rts.Entity) bool {
		return doing(soldier) != rts.Attack || soldier.Tasks[0].Target != target.ID
	})
	if given := p.give(rts.Order{Do: rts.Attack, Target: target.ID}, others...); given {
		*s = squad{rts.Attack, target.Cell(), p.now()}
	}
}
