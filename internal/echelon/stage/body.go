package stage

import "github.com/rejeu/rejeu/draft/pack"

// full is all of a rider's energy, or all of his reserve.
const (
	fullBits = 20
	full     = 1 << fullBits
)

func percent(share int32) int32 { return share * (full / 100) }

const (
	// A fresh rider rated usualRating can hold usualWatts for as long as his energy lasts.
	usualRating = 750
	usualWatts  = 435
	// energySeconds is how long he can ride at that power. The cost of a power grows with its square.
	energySeconds = 11_000
	reserveJoules = 21_000
	// legsSpread is the most that a good or a bad day adds to every rating, in tenths.
	legsSpread = 35
)

// body is what a rider can truly do today. No staff reads it.
type body struct {
	// watts is what he can hold when fresh, and drain what a power costs him, on each ground.
	watts, drain [groundCount]int32
	// joules is the size of his reserve. burn and refill turn watts times milliseconds into reserve.
	joules, burn, refill int32
	// These are ratings in tenths, with the day's shape.
	kick, acceleration, descending, breakaway, positioning int32
}

// tenths reads ratings with something added to each.
type tenths struct {
	ratings *pack.Ratings
	shape   int32
}

func (t tenths) of(attribute pack.Attribute) int32 { return 10*int32(t.ratings[attribute]) + t.shape }

// mix is mostly the first attribute.
func (t tenths) mix(main, other pack.Attribute) int32 { return (4*t.of(main) + t.of(other)) / 5 }

func (t tenths) kick() int32 {
	return (13*t.of(pack.AttrSprint) + 4*t.of(pack.AttrAcceleration) + 3*t.of(pack.AttrFlat)) / 20
}

// grounds gives the rating that counts on each ground.
func (t tenths) grounds(route *Route) [groundCount]int32 {
	ratings := [groundCount]int32{
		onFlat:        t.of(pack.AttrFlat),
		onHill:        t.of(pack.AttrHills),
		onMediumClimb: t.mix(pack.AttrMediumMountain, pack.AttrMountain),
		onMountain:    t.mix(pack.AttrMountain, pack.AttrMediumMountain),
		onCobbles:     t.mix(pack.AttrCobbles, pack.AttrFlat),
	}
	if route.Terrain == pack.TimeTrial {
		// The prologue rating counts for nine tenths up to 6 km, and for a tenth from 22.
		short := int32(clamp(120-route.Metres/200, 10, 90))
		alone := (short*t.of(pack.AttrPrologue) + (100-short)*t.of(pack.AttrTimeTrial)) / 100
		for ground := range ratings {
			ratings[ground] = (ratings[ground] + alone) / 2
		}
		ratings[onFlat] = (7*alone + t.of(pack.AttrFlat)) / 8
	}
	return ratings
}

// wattsPerPoint is in tenths of a watt.
var wattsPerPoint = [groundCount]int32{onFlat: 30, onHill: 44, onMediumClimb: 38, onMountain: 35, onCobbles: 68}

func newBody(e *Entrant, route *Route, legs int32) body {
	t := tenths{&e.Ratings, int32(Shape(e.Form, e.Fatigue, e.Ratings[pack.AttrRecovery])) + legs}
	b := body{
		joules: max(reserveJoules+(t.of(pack.AttrResistance)-usualRating)*30, reserveJoules/5),
		kick:   t.kick(), acceleration: t.of(pack.AttrAcceleration), descending: t.of(pack.AttrDescending),
		breakaway: t.of(pack.AttrBreakaway), positioning: t.of(pack.AttrPositioning),
	}
	b.burn = int32(full << 16 / (1000 * int64(b.joules)))
	b.refill = b.burn * max(350+(t.of(pack.AttrRecovery)-usualRating)/2, 100) / 1000
	seconds := int64(max(energySeconds+(t.of(pack.AttrStamina)-usualRating)*13, energySeconds/3))
	if route.Weather == Heat {
		seconds -= seconds / 10
	}
	for ground, rating := range t.grounds(route) {
		slope := wattsPerPoint[ground]
		if route.Terrain == pack.TimeTrial {
			slope = slope * 3 / 2
		}
		watts := int64(max(usualWatts+(rating-usualRating)*slope/100, usualWatts/3))
		b.watts[ground], b.drain[ground] = int32(watts), int32(full<<32/(watts*watts*1000*seconds))
	}
	return b
}

// limitOn is the power that the rider can hold now. It falls with his energy, steeply at the end.
func (r *rider) limitOn(ground ground) int32 {
	energy := r.energy >> (fullBits - 10)
	share := 800 + energy*224>>10 - max(128-energy, 0)
	if r.reserve < full/10 {
		share -= 24
	}
	return r.body.watts[ground] * share >> 10
}

// wattsFrom is the power above his limit that spends a part of the reserve in that time.
func (r *rider) wattsFrom(reserve, millis int32) int32 {
	return int32(int64(max(reserve, 0))*int64(r.body.joules)>>fullBits) * 1000 / max(millis, 1000)
}

// spend rides at a power for a time.
func (r *rider) spend(watts, millis int32, ground ground) {
	work := int64(watts) * int64(millis)
	r.energy = int32(max(int64(r.energy)-work*int64(watts)>>8*int64(r.body.drain[ground])>>24, 0))
	rate := r.body.refill
	if watts > r.limit {
		rate = r.body.burn
	}
	r.reserve = int32(clamp(int64(r.reserve)+(int64(r.limit)*int64(millis)-work)*int64(rate)>>16, 0, full))
}

// descentSpeed is the most that a rider of that rating dares downhill, in cm/s.
func (m *Match) descentSpeed(descending int32) int64 {
	speed := int64(1650 + (descending-usualRating)*6/10)
	if m.route.Weather == Rain {
		speed -= speed / 12
	}
	return speed
}
