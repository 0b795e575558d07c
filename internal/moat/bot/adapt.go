package bot

// A bot stops waiting for an attack at siegeWave soldiers, and sooner by impatience
// for an enemy who has dug in and for one who is far.
const siegeWave, impatience = 115, 40

// adapt turns to siege against an army of catapults or one that does not come, and to guard a Monument.
func (p *player) adapt() {
	met := p.intel.met
	catapults := met[catapult] >= 4*p.rules.price[catapult] && 100*met[catapult] > 30*(met[warrior]+met[archer]+met[catapult])
	if catapults {
		p.intel.catapultsUntil = p.now() + 3*minute
	}
	carriesOn := p.profile.siege && p.mustStopMonument()
	p.profile = p.usual
	if p.usual.adapts && (p.now() < p.intel.catapultsUntil || carriesOn || p.isLeftAlone() || p.census.monument != nil || p.wantsMonument()) {
		p.profile = p.usual.forSiege()
	}
}

// isLeftAlone reports whether the player has a large army behind earthworks that nobody has attacked.
func (p *player) isLeftAlone() bool {
	enough := siegeWave
	if p.intel.dugIn {
		enough -= impatience
	}
	if p.isEnemyFar() {
		enough -= impatience
	}
	return p.isFortifying() && p.census.soldierCount >= enough && p.threat.repelled == 0 && p.threat.peak < siegeArmy && !p.isEnemyComing()
}

// mustStrikeFirst reports whether the enemy has dug in so far away that its Monument could not be stopped in time.
func (p *player) mustStrikeFirst() bool {
	return p.profile.siege && p.intel.dugIn && p.isEnemyFar()
}

func (p *player) isEnemyFar() bool { return !within(p.picture.Home, p.acrossTheMap(), longMarch) }
