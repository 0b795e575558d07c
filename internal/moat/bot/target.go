package bot

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// chooseTarget sets the expedition's goal: a Monument, else the nearest building with town halls
// first, since they alone keep a side in the match. With none known it searches, and gives nil.
func (p *player) chooseTarget() *rts.Entity {
	e := &p.expedition
	target := p.census.enemyBuildings.where(func(building *rts.Entity) bool {
		return p.now() >= e.retryAt[building.ID]
	}).least(func(building *rts.Entity) int {
		cost := distance(building.Cell(), e.core)
		if !building.Kind.Has(rts.KeepsSideIn) {
			cost += 50
		}
		if building.ID == e.target {
			cost -= 8
		}
		return cost
	})
	if p.mustStopMonument() {
		target = p.census.enemyMonument
	}
	if target == nil {
		if e.target != 0 || e.goal == (rts.Cell{}) || within(e.core, e.goal, 8) || p.isStuck(8*second) {
			e.goal, e.activeAt = p.searchGoal(e.core), p.now()
		}
		e.target = 0
		return nil
	}
	e.goal, e.target = target.Cell(), target.ID
	if target.Kind.Has(rts.KeepsSideIn) || !p.scouting.hasTrail {
		p.scouting.trail, p.scouting.hasTrail = e.goal, true
	}
	return target
}

// shouldStrike reports whether to ignore the defenders and bring a building down.
func (p *player) shouldStrike(target *rts.Entity, odds int) bool {
	near := within(p.expedition.core, target.Cell(), 30) && len(p.expedition.breach) == 0
	if e := &p.expedition; target.Kind.Has(rts.WinsByStanding) {
		// Those who walk past a guard are killed one by one, so that is left until time is short.
		late := p.deadline() < p.now()+second*game.Tick(70+distance(e.core, target.Cell())/2)
		return (near || e.camp.left && len(e.breach) == 0) && late
	}
	diving := p.profile.dive > 0 && within(p.expedition.core, target.Cell(), p.profile.dive)
	return (diving || near && odds >= mopUpOdds) && target.Kind.Has(rts.KeepsSideIn)
}
