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
	if p.now() < s.at+wait && verb == s.verb {
		return
	}
	spread := 2 + root(len(soldiers))
	if p.census.enemyUnits.anyNear(to, 3) || p.census.enemyBuildings.anyNear(to, 3) {
		spread = 3
	}
	movers := soldiers.where(func(soldier *rts.Entity) bool {
		switch {
		case soldier.Doing == rts.Fighting && verb == rts.AttackMove:
			return false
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
