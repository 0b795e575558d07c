package bot

import "github.com/rejeu/rejeu/rts"

const (
	// A town is young until it has youngTown workers. An enemy's barracks is early while it has under earlyTown.
	youngTown, earlyTown = 30, 18
	// A rushed town keeps rushGuard soldiers, and builds up to rushTowers.
	rushGuard, rushTowers = 4, 3
)

// watchForRush remembers an enemy who has armed early, or whose warriors have come.
func (p *player) watchForRush() {
	c := &p.census
	p.rushSeen = p.rushSeen || len(p.threat.intruders.ofKind(rts.Melee)) >= 2 ||
		len(c.workers) < earlyTown && len(c.enemyBuildings.ofKind(rts.Barracks)) > 0
}

// isRushed reports whether a young town must expect more warriors. Those that it has killed say nothing of the next.
func (p *player) isRushed() bool {
	return p.profile.counters && p.profile.guard > 0 && p.rushSeen && len(p.census.workers) < youngTown && p.intel.seen[catapult] == 0 && len(p.threat.siegeTowers) == 0
}

// meetRush buys towers, which take no food, and keeps food from the workers while the guard is short. It reports whether it is.
func (p *player) meetRush() (short bool) {
	c := &p.census
	towers := min(rushTowers, 1+p.intel.met[warrior]/p.rules.price[warrior]/4)
	p.buildIf(p.underway(rts.Tower) == 0 && c.count[rts.Tower] < towers, rts.Tower)
	if c.soldierCount >= rushGuard {
		return false
	}
	p.trainSoldiers()
	p.money.claim(rts.Stock{Food: p.rules.cost[rts.Melee].Food})
	return true
}
