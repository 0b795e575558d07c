package bot

import "github.com/rejeu/rejeu/rts"

// role is the part that a kind plays in a fight.
type role int

const (
	warrior role = iota
	archer
	catapult
	tower
	labourer
	roles
	// soldierRoles is the number of roles, from the first, that a barracks trains.
	soldierRoles = tower
)

var roleKinds = [roles]rts.Kind{rts.Melee, rts.Ranged, rts.Catapult, rts.Tower, rts.Worker}

// roleOf gives roles for a kind that does not fight.
func roleOf(kind rts.Kind) role {
	for r, k := range roleKinds {
		if k == kind {
			return role(r)
		}
	}
	return roles
}

// force counts fighters by role, in hundredths of one at full health.
type force [roles]int

const whole = 100

// vigour is what an entity counts for in a force. The wounded still strike as hard.
func vigour(entity *rts.Entity) int {
	return whole * int(entity.MaxHP+2*entity.HP) / int(3*max(entity.MaxHP, 1))
}

func (g group) force() (f force) {
	for _, entity := range g {
		if r := roleOf(entity.Kind); r < roles && !entity.Site {
			f[r] += vigour(entity)
		}
	}
	return f
}

func (f force) plus(other force) force {
	for r := range f {
		f[r] += other[r]
	}
	return f
}

func (f force) soldiers() int { return (f[warrior] + f[archer] + f[catapult]) / whole }

// populationOf is the room that a force's soldiers take, in hundredths.
func (r *rules) populationOf(f force) (population int) {
	for i := range soldierRoles {
		population += f[i] * r.population[roleKinds[i]]
	}
	return population
}

// overwhelming is the odds against nothing at all.
const overwhelming = 1000

// odds is the size of a force, in percent of what would just hold its own against another.
func (r *rules) odds(own, foe force) int {
	theirs := r.power(foe, own)
	if theirs == 0 {
		return overwhelming
	}
	return min(100*r.power(own, foe)/theirs, overwhelming)
}

// power follows Lanchester's square law: the root of a force's health times the damage that it does to a given foe.
func (r *rules) power(f, foe force) int {
	const (
		// Past abreast, only a share of those who fight by hand get at the enemy.
		abreast, rearPercent = 6 * whole, 45
		// Behind a full screen, this share of the arrows at warriors find one who is exposed.
		exposedPercent = 70
	)
	if foe == (force{}) {
		foe[warrior] = whole
	}
	var health, foeHealth, damage int64
	for i := range roles {
		health, foeHealth = health+int64(f[i]*r.health[i]), foeHealth+int64(foe[i]*r.health[i])
	}
	screen := min(150*(f[warrior]+f[labourer]/2)/max(f[archer], 1), 100)
	for i, count := range f {
		if roleKinds[i].Weapon() == rts.HandWeapon && count > abreast {
			count = abreast + (count-abreast)*rearPercent/100
		}
		for j := range roles {
			rate := r.damage[i][j]
			if role(i) == archer && j == warrior {
				rate += (r.exposedDamage - rate) * screen * exposedPercent / 10000
			}
			damage += int64(count) * int64(rate) / whole * int64(foe[j]*r.health[j]) / max(foeHealth, 1)
		}
	}
	return root(health / whole * damage)
}
