package bot

// mix is the shares of warriors, archers and catapults in an army, by cost.
type mix [soldierRoles]int

// answers is the mix that beats each role, in percent.
var answers = [labourer]mix{
	warrior:  {45, 55, 0},
	archer:   {30, 5, 65},
	catapult: {60, 30, 10},
	tower:    {25, 10, 65},
}

// siegeArmy is the size from which an army can screen catapults, and wait for them.
const siegeArmy = 12

// leastCatapults is their share of a siege army, in percent.
const leastCatapults = 35

// largeTownRoom is the population left at which the next battle will be a large one, which catapults decide.
const largeTownRoom = 150

// siegeMix has few warriors, since those who go through marshes, streets and breaches arrive too few.
var siegeMix = mix{12, 36, 52}

// wantedMix is the profile's mix, averaged with the answer to the enemy's as that becomes known.
func (p *player) wantedMix() mix {
	wanted, in := p.profile.mix, &p.intel
	if p.profile.counters {
		// The profile's own mix weighs as much as all that has been met, and a few soldiers more.
		enemy := [labourer]int{in.met[warrior], in.met[archer], in.met[catapult], in.towers[tower] * p.rules.price[tower] / whole}
		met := enemy[warrior] + enemy[archer] + enemy[catapult] + enemy[tower]
		for i := range wanted {
			wanted[i] *= met + 400
			for foe, worth := range enemy {
				wanted[i] += answers[foe][i] * worth
			}
			wanted[i] /= 2*met + 400
		}
		switch {
		case !p.profile.siege || 4*enemy[warrior] > 3*(met+400):
		case p.mustStopMonument():
			wanted = siegeMix
		case p.census.monument != nil && p.siegePlan().recruits != mix{}:
			wanted = p.siegePlan().recruits
		case p.facesCatapults() || p.room() < largeTownRoom:
			wanted = siegeMix
		default:
			wanted = wanted.withCatapults(leastCatapults)
		}
	}
	switch {
	case p.wantsRaid():
		wanted = mix{warrior: 100}
	case p.profile.wary && len(p.threat.siegeTowers) > 0 && p.census.count[roleKinds[catapult]] < 2:
		wanted[catapult] = 1000
	case p.census.soldierCount < siegeArmy && p.profile.counters && in.met[archer] > 0:
		// A few warriors are shot down before they get at archers.
		wanted = mix{25, 75, 0}
	case p.census.soldierCount < siegeArmy && wanted[warrior] > 0:
		wanted[catapult] = 0
	}
	for i := range wanted {
		if !p.rules.allowed[roleKinds[i]] {
			wanted[i] = 0
		}
	}
	return wanted
}

// facesCatapults reports whether much of the enemy's army, by what has been met, is catapults.
func (p *player) facesCatapults() bool {
	met := p.intel.met
	return met[catapult] >= 4*p.rules.price[catapult] && 100*met[catapult] > 38*(met[warrior]+met[archer]+met[catapult])
}

// withCatapults raises the catapults' share to some percent.
func (m mix) withCatapults(percent int) mix {
	m[catapult] = max(m[catapult], (m[warrior]+m[archer])*percent/(100-percent))
	return m
}

// scarcestRoles lists the roles of a mix, from the one that the army lacks most.
func (p *player) scarcestRoles(wanted mix) (order []role) {
	// The role's worth with half a recruit more, for each point of its share.
	filled := func(r role) int { return (2*p.census.count[roleKinds[r]] + 1) * p.rules.price[r] * 100 / wanted[r] }
	for r := range soldierRoles {
		if wanted[r] > 0 {
			order = append(order, r)
			for i := len(order) - 1; i > 0 && filled(order[i]) < filled(order[i-1]); i-- {
				order[i], order[i-1] = order[i-1], order[i]
			}
		}
	}
	return order
}
