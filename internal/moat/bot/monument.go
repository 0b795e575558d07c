package bot

import "github.com/rejeu/rejeu/rts"

const standoffTime = 6 * minute

// wantsMonument is true once force has been tried enough, with the army at home and strong enough to hold it.
func (p *player) wantsMonument() bool {
	c, profile := &p.census, &p.profile
	if profile.monumentArmy == 0 || c.monument != nil || c.enemyMonument != nil {
		return false
	}
	failures := p.expedition.defeats + p.threat.repelled - profile.monumentAfter
	if profile.siege && p.isFull() && p.expedition.setOut == 0 {
		// Waiting gains nothing more, and a Monument makes the enemy come. It also halves the guard, so an enemy who comes anyway is met without one.
		quiet := !p.isEnemyComing() && !p.isUnderStream() && !p.threat.sawArmySince(p.now()-90*second)
		return (p.hasBank() || !p.isFortifying()) && quiet || p.isInStandoff()
	}
	if failures < 0 || p.expedition.setOut > 0 || len(c.soldiers) < profile.monumentArmy && !p.hasStoppedGrowing() {
		return false
	}
	// The longer force gets nowhere, the smaller the lead that will do.
	return p.rules.odds(c.soldiers.force(), p.enemyArmy()) >= profile.monumentEdge-10*failures
}

// isInStandoff reports whether the army has long been full. On a small map two towns touch, and each takes the other's garrison for an attack.
func (p *player) isInStandoff() bool { return p.profile.siege && p.now() > p.lastRoom+standoffTime }

// canGuardMonument keeps a side that is being overrun from starting one.
func (p *player) canGuardMonument() bool {
	return !p.isThreatened() || p.isInStandoff() || p.rules.odds(p.census.soldiers.force(), p.threat.force) >= 200
}

// siegePlan is what a side that expects a siege does with its wood.
type siegePlan struct {
	// spareWood is saved beyond a Monument's price. Spare wood buys up to so many towers and barracks.
	spareWood, towers, barracks int
	// recruits replaces a Monument's guard, if it is not the usual mix.
	recruits mix
}

func (p *player) siegePlan() siegePlan {
	if p.isEnemyFar() {
		return siegePlan{spareWood: 1500, towers: 20, barracks: maxCampBarracks}
	}
	// A near enemy brings one army after another, with catapults that outrange towers.
	return siegePlan{spareWood: 5000, towers: 4, recruits: mix{0, 35, 65}}
}

// isReadyForSiege reports whether the wall is at its full height and a Monument would leave wood for towers and recruits,
// or waiting for that has gone on too long.
func (p *player) isReadyForSiege() bool {
	const lastLevels, patience = 8, 170 * second
	stocked := p.standing().Stock.Wood >= p.rules.cost[rts.Monument].Wood+p.siegePlan().spareWood
	walled := !p.wall.closed || p.wall.levelsLeft <= lastLevels
	return !p.profile.siege || stocked && walled || p.now() > p.lastMade+patience || p.isInStandoff()
}

// wantsSpareBarracks is true while a Monument's guard could not be replaced as fast as an army in a camp.
func (p *player) wantsSpareBarracks() bool {
	c := &p.census
	return p.profile.siege && c.count[rts.Monument] > 0 && c.count[rts.Barracks] < p.siegePlan().barracks && p.underway(rts.Barracks) < 3 &&
		p.money.Wood >= 600 && !p.isThreatened()
}
