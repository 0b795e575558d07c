package stage

import "github.com/rejeu/rejeu/draft/pack"

// ground is what decides a rider's power on a stretch.
type ground uint8

const (
	onFlat ground = iota
	onHill
	onMediumClimb
	onMountain
	onCobbles
	groundCount
)

const (
	// Gradients are in tenths of a percent.
	climbingGradient   = 30
	descendingGradient = -35
	// The road is ridden by kilometres, and by ProfileMetres on climbs, on cobbles and over its last closeMetres.
	closeMetres = 30_000

	// weightNewtons is that of every rider with his bicycle: ratings already allow for build.
	weightNewtons = 765
	// Drag is in 65536ths of a millinewton per (cm/s)².
	roadDrag, timeTrialDrag = 1280, 880
)

// stretch is the road of one tick.
type stretch struct {
	from, to, gradient int
	ground             ground
	// climb and sector count from 1, and wind from 0, in the route's lists.
	climb, sector, wind int
	// force is that of gravity and rolling, in millinewtons, and headwind is in cm/s.
	force, headwind, drag int64
	// crosswind is in km/h. It is 0 unless it can make echelons.
	crosswind int
	// In the finale teams race for the win. A decisive stretch is a hard one where an attack may last.
	finale, decisive bool
	// A calm stretch is far from the finish, with no climb, cobbles or crosswind near.
	calm bool
	// cue is the decision that the road calls for just before this stretch.
	cue Decision
}

func (s *stretch) climbing() bool   { return s.gradient >= climbingGradient }
func (s *stretch) descending() bool { return s.gradient <= descendingGradient }

func (s *stretch) echelons() bool { return s.crosswind > 0 }

// selective reports whether a wheel is of little help here.
func (s *stretch) selective() bool { return s.climbing() || s.sector > 0 }

// short reports whether this is a hill or a sector, which riders take well above their limit.
func (s *stretch) short() bool { return s.ground == onHill || s.ground == onCobbles }

// airForce is what a rider in the open meets at a speed in cm/s, in millinewtons.
func (s *stretch) airForce(speed int64) int64 {
	wind := speed + s.headwind
	return wind * abs(wind) * s.drag >> 16
}

// wattsScale turns millinewtons times cm/s into watts.
const wattsScale = 100_000

// speedAt is the speed, in cm/s, that those watts give a rider who meets airPercent of the air.
func (s *stretch) speedAt(watts, airPercent int32) int64 {
	const walkingSpeed = 120
	var speed int64
	power, drag := int64(watts)*wattsScale<<16, s.drag*int64(airPercent)/100
	for bit := int64(2048); bit > 0; bit >>= 1 {
		wind := speed + bit + s.headwind
		if (s.force<<16+wind*abs(wind)*drag)*(speed+bit) <= power {
			speed += bit
		}
	}
	return max(speed, walkingSpeed)
}

// millisAt is the time that the stretch takes.
func (s *stretch) millisAt(speed int64) int32 { return int32(s.to-s.from) * 100_000 / int32(speed) }

// layRoad cuts a route into stretches.
func layRoad(route *Route) []stretch {
	road := make([]stretch, route.Metres/ProfileMetres)
	for i := range road {
		road[i] = stretch{from: i * ProfileMetres, to: (i + 1) * ProfileMetres, gradient: (route.Altitudes[i+1] - route.Altitudes[i]) * 1000 / ProfileMetres}
	}
	each := func(from, to int, set func(*stretch)) {
		for i := from / ProfileMetres; i < to/ProfileMetres; i++ {
			set(&road[i])
		}
	}
	for i, climb := range route.Climbs {
		each(climb.From, climb.To, func(s *stretch) { s.climb, s.ground = i+1, climb.ground() })
	}
	for i, sector := range route.Sectors {
		each(sector.From, sector.To, func(s *stretch) { s.sector, s.ground = i+1, onCobbles })
	}
	for i, wind := range route.Winds {
		each(wind.From, wind.To, func(s *stretch) { s.wind = i })
	}
	if route.Terrain != pack.TimeTrial {
		road = joinPlainStretches(road, route)
	}
	for i := range road {
		road[i].setForces(route)
	}
	markFinale(road, route)
	markCalm(road, route)
	markCues(road, route)
	return road
}

func (c *Climb) ground() ground {
	switch length := c.To - c.From; {
	case length <= 3500:
		return onHill
	case length <= 9000:
		return onMediumClimb
	default:
		return onMountain
	}
}

func joinPlainStretches(halves []stretch, route *Route) []stretch {
	road := halves[:0]
	for i := 0; i < len(halves); i++ {
		s := halves[i]
		if s.to < route.Metres-closeMetres && s.to != route.SprintMetres {
			if next := &halves[i+1]; s.climb+s.sector+next.climb+next.sector == 0 && s.wind == next.wind {
				s.to, s.gradient = next.to, (s.gradient+next.gradient)/2
				i++
			}
		}
		road = append(road, s)
	}
	return road
}

func (s *stretch) setForces(route *Route) {
	rolling := 4
	if s.sector > 0 {
		rolling += 5 + 2*route.Sectors[s.sector-1].Stars
	}
	s.force, s.drag = int64(weightNewtons*(s.gradient+rolling)), roadDrag
	if route.Terrain == pack.TimeTrial {
		s.drag = timeTrialDrag
	}
	// Hedges and houses take most of the wind.
	wind, feltPercent := &route.Winds[s.wind], 20
	if wind.Exposed {
		feltPercent = 45
	}
	s.headwind = int64(wind.Kmh * sine(wind.Degrees+90) * feltPercent / 360)
	if wind.Echelons && !s.climbing() && !s.descending() {
		s.crosswind = max(abs(wind.Kmh*sine(wind.Degrees))/100, echelonKmh)
	}
}

// markFinale opens the finale at the foot of the first climb or sector that is near enough to the finish to matter.
func markFinale(road []stretch, route *Route) {
	reach := [pack.TerrainCount]struct{ finale, decisive int }{
		pack.Flat: {12_000, 8_000}, pack.Hilly: {45_000, 22_000}, pack.MediumMountain: {45_000, 24_000},
		pack.Mountain: {55_000, 22_000}, pack.Cobbles: {65_000, 45_000},
	}[route.Terrain]
	const lastMetres, attackMetres = 12_000, 8_000
	finale := false
	for i := range road {
		s := &road[i]
		top := s.to
		if s.climb > 0 {
			top = route.Climbs[s.climb-1].To
		}
		hard := s.climb+s.sector > 0
		finale = finale || route.Metres-s.from <= lastMetres || hard && route.Metres-top <= reach.finale
		s.finale = finale
		s.decisive = hard && route.Metres-top <= reach.decisive && top-s.from <= attackMetres
	}
}

func markCalm(road []stretch, route *Route) {
	const warningMetres = 4000
	trouble := route.Metres - savingMetres
	for i := len(road) - 1; i >= 0; i-- {
		s := &road[i]
		if s.climb+s.sector > 0 || s.echelons() {
			trouble = min(trouble, s.from)
		}
		s.calm = s.to+warningMetres <= trouble
	}
}

func markCues(road []stretch, route *Route) {
	if route.Terrain == pack.TimeTrial {
		road[len(road)/2].cue = Halfway
		return
	}
	road[0].cue = BreakForming
	for i := 1; i < len(road); i++ {
		switch s, before := &road[i], &road[i-1]; {
		case route.Metres-s.from == leadOutMetres+1000:
			s.cue = Finale
		case route.Winds[s.wind].Echelons && !route.Winds[before.wind].Echelons:
			s.cue = CrosswindAhead
		case s.finale && s.climb > 0 && (s.climb != before.climb || s.decisive && !before.decisive):
			s.cue = ClimbAhead
		case s.finale && s.sector > 0 && before.sector == 0 && route.Sectors[s.sector-1].Stars >= 3:
			s.cue = CobblesAhead
		}
	}
}
