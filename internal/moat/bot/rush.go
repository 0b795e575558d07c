package bot

import "github.com/rejeu/rejeu/rts"

const (
	// A town is young until it has youngTown workers. An enemy's barracks is early while it has under earlyTown.
	youngTown, earlyTown = 30, 18
	// From grownTown workers, barracks answer a presumed army sooner than towers.
	grownTown = 40
	// A rushed town keeps rushGuard soldiers, and builds up to rushTowers, or nearTowers against a near enemy.
	rushGuard, rushTowers, nearTowers = 4, 3, 8
)

func (p *player) mindsRushes() bool { return p.profile.counters && p.profile.guard > 0 }

// watchForRush remembers an enemy who has armed early, or whose warriors have come.
func (p *player) watchForRush() {
	c := &p.census
	armed := len(c.enemyBuildings.ofKind(rts.Barracks)) > 0 || p.intel.met[warrior] > 0 || len(p.threat.pests) > 0
	p.rushSeen = p.rushSeen || len(p.threat.intruders.ofKind(rts.Melee)) >= 2 || len(c.workers) < earlyTown && armed
}

// isRushed reports whether a young town must expect more warriors. Those that it has killed say nothing of the next.
func (p *player) isRushed() bool {
	// Towers in the town call for catapults first, unless warriors can come in time to kill those.
	needsCatapults := len(p.threat.siegeTowers) > 0 && p.isEnemyFar()
	return p.mindsRushes() && p.rushSeen && len(p.census.workers) < youngTown && p.intel.seen[catapult] == 0 && !needsCatapults
}

// meetRush keeps the barracks at work while the guard is short, and then buys towers, which take no food. It reports whether the guard is short.
func (p *player) meetRush() (short bool) {
	c := &p.census
	if short = c.soldierCount < rushGuard; short {
		p.trainSoldiers()
		if len(c.finished[rts.Barracks]) > 0 {
			p.money.claim(p.rules.cost[rts.Melee])
		}
	}
	if len(p.threat.pests) > 0 {
		// Nobody cuts wood during a brawl, and a tower's site would not outlast it.
		p.money.claim(rts.Stock{Wood: (rushGuard - min(c.soldierCount, rushGuard)) * p.rules.cost[rts.Melee].Wood})
	}
	towers := min(rushTowers, 1+p.intel.met[warrior]/p.rules.price[warrior]/4)
	p.buildIf(p.underway(rts.Tower) == 0 && c.count[rts.Tower] < towers, rts.Tower)
	if short && len(c.finished[rts.Barracks]) == 0 {
		p.money.claim(rts.Stock{Food: p.rules.cost[rts.Melee].Food})
	}
	return short
}

// wantsGuardTower is true while a young town is outnumbered by an army with no catapult, which a tower stops for no food.
func (p *player) wantsGuardTower() bool {
	c, seen := &p.census, p.intel.seen
	if !p.profile.spies || p.profile.towers == 0 || seen[catapult] > 0 || len(p.threat.siegeTowers) > 0 {
		return false
	}
	wanted, atOnce := min((seen[warrior]/whole-len(c.soldiers)+2)/4, rushTowers), 1
	if p.mindsRushes() && !p.isEnemyFar() && len(c.soldiers) < 2*siegeArmy && len(c.workers) < grownTown && seen.soldiers() >= 3 {
		// A near enemy's army arrives before a tower can be built, so once it has shown a few, those who are presumed count too.
		wanted, atOnce = min((p.enemyArmy().soldiers()-len(c.soldiers)+2)/3, nearTowers), 2
	}
	return c.count[rts.Tower] < wanted && p.underway(rts.Tower) < atOnce
}
