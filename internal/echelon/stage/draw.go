package stage

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
)

// Course is what is known of a day before its route is drawn.
type Course struct {
	Terrain pack.Terrain
	OneDay  bool
	// Opening marks the first stage of a stage race, where a time trial is a short prologue.
	Opening bool
	// With Metres, the course is a pack's own, and has exactly these climbs (Name, From, To, Gradient)
	// and sectors (Name, From, To, and Stars if known). Distances are rounded to ProfileMetres.
	Metres  int
	Climbs  []Climb
	Sectors []Sector
}

// span is a range to draw from, both ends included.
type span struct{ low, high int }

func (s span) draw(luck *random.Stream) int { return luck.Between(s.low, s.high) }

// landscape is how routes are drawn on one terrain. Lengths of climbs are in steps of ProfileMetres.
type landscape struct {
	km, oneDayKm                    span
	climbs, climbSteps, gradient    span
	summitFinishPercent             int
	lastDescentKm                   span
	exposedPercent, rollingGradient int
}

var landscapes = [pack.TerrainCount]landscape{
	pack.Flat:           {span{165, 215}, span{200, 250}, span{0, 2}, span{2, 5}, span{35, 55}, 0, span{35, 80}, 28, 14},
	pack.Hilly:          {span{160, 205}, span{195, 245}, span{7, 11}, span{2, 6}, span{55, 90}, 45, span{3, 12}, 10, 20},
	pack.MediumMountain: {span{155, 195}, span{190, 225}, span{4, 5}, span{8, 18}, span{52, 72}, 30, span{8, 20}, 0, 20},
	pack.Mountain:       {span{140, 185}, span{195, 235}, span{3, 4}, span{19, 31}, span{62, 85}, 70, span{10, 20}, 0, 14},
	pack.Cobbles:        {span{145, 175}, span{200, 255}, span{0, 3}, span{1, 3}, span{50, 85}, 0, span{12, 40}, 20, 10},
	pack.TimeTrial:      {span{22, 44}, span{35, 50}, span{0, 1}, span{2, 6}, span{35, 60}, 0, span{5, 12}, 20, 12},
}

// DrawRoute gives the route of a course. The key tells apart the days that share a seed.
func DrawRoute(seed game.Seed, key string, course Course) Route {
	luck, land := random.New(seed, "stage/v1/route/"+key), &landscapes[course.Terrain]
	route := Route{Terrain: course.Terrain}
	if course.Metres > 0 {
		route.Metres = clamp(rounded(course.Metres), MinMetres, MaxMetres)
		route.takeFeatures(course)
	} else {
		route.Metres = 1000 * course.km(land).draw(luck)
		route.drawClimbs(luck, land)
		route.drawSectors(luck)
	}
	route.nameFeatures(luck)
	route.drawAltitudes(luck, land)
	if !course.OneDay && course.Terrain != pack.TimeTrial {
		route.placeSprint(luck)
	}
	route.drawWeather(luck, land)
	return route
}

func (c *Course) km(land *landscape) span {
	switch {
	case c.OneDay:
		return land.oneDayKm
	case c.Opening && c.Terrain == pack.TimeTrial:
		return span{6, 13}
	default:
		return land.km
	}
}

func rounded(metres int) int { return (metres + ProfileMetres/2) / ProfileMetres * ProfileMetres }

// takeFeatures puts a pack's climbs and sectors in order, and trims those that rounding makes overlap.
func (r *Route) takeFeatures(course Course) {
	reached := 0
	fit := func(from, to *int) bool {
		*to = clamp(rounded(*to), ProfileMetres, r.Metres)
		*from = max(min(rounded(*from), *to-ProfileMetres), reached)
		reached = max(reached, *to)
		return *from < *to
	}
	r.Climbs, r.Sectors = []Climb{}, []Sector{}
	for _, climb := range slices.SortedStableFunc(slices.Values(course.Climbs), func(a, b Climb) int { return cmp.Compare(a.To, b.To) }) {
		if fit(&climb.From, &climb.To) && len(r.Climbs) < MaxFeatures {
			climb.Gradient = clamp(climb.Gradient, 1, MaxGradient*4/5)
			r.Climbs = append(r.Climbs, climb.rated())
		}
	}
	reached = 0
	for _, sector := range slices.SortedStableFunc(slices.Values(course.Sectors), func(a, b Sector) int { return cmp.Compare(a.To, b.To) }) {
		if fit(&sector.From, &sector.To) && len(r.Sectors) < MaxFeatures {
			sector.Stars = clamp(cmp.Or(sector.Stars, 1+(sector.To-sector.From)/700), 1, 5)
			r.Sectors = append(r.Sectors, sector)
		}
	}
}

// rated gives the climb its category, from its kilometres times the square of its percentage.
func (c Climb) rated() Climb {
	score := (c.To - c.From) / 100 * c.Gradient * c.Gradient / 1000
	c.Category = 4
	for _, least := range []int{75, 160, 330, 650} {
		if score >= least {
			c.Category--
		}
	}
	return c
}

// drawClimbs works back from the finish, so that the finale has the terrain's character.
func (r *Route) drawClimbs(luck *random.Stream, land *landscape) {
	r.Climbs = []Climb{}
	top := r.Metres
	if luck.Below(100) >= land.summitFinishPercent {
		top -= 1000 * land.lastDescentKm.draw(luck)
	}
	for left := land.climbs.draw(luck); left > 0; left-- {
		length := ProfileMetres * land.climbSteps.draw(luck)
		if top-length < r.Metres/10 {
			break
		}
		r.Climbs = append(r.Climbs, Climb{From: top - length, To: top, Gradient: land.gradient.draw(luck)}.rated())
		// The valleys are shortest near the finish.
		room := min((top-length)/left, 8*length+4000*len(r.Climbs))
		top -= length + rounded(max(room*luck.Between(20, 45+10*len(r.Climbs))/100, length+2000))
	}
	slices.Reverse(r.Climbs)
}

func (r *Route) drawSectors(luck *random.Stream) {
	r.Sectors = []Sector{}
	if r.Terrain != pack.Cobbles {
		return
	}
	for end := r.Metres - 1000*luck.Between(4, 9); end > r.Metres*2/5; {
		steps := luck.Between(2, 6)
		r.Sectors = append(r.Sectors, Sector{From: end - steps*ProfileMetres, To: end, Stars: clamp(steps-luck.Below(3), 1, 5)})
		end -= steps*ProfileMetres + 1000*luck.Between(3, 8)
	}
	slices.Reverse(r.Sectors)
}

// drawAltitudes lets the road roll between climbs, and come down from each towards the valley.
func (r *Route) drawAltitudes(luck *random.Stream, land *landscape) {
	r.Altitudes = make([]int, r.Metres/ProfileMetres+1)
	valley := luck.Between(40, 160)
	if r.Terrain == pack.Mountain || r.Terrain == pack.MediumMountain {
		valley += luck.Between(150, 450)
	}
	r.Altitudes[0] = valley
	climbs, rolling := r.Climbs, 0
	for i := 1; i < len(r.Altitudes); i++ {
		at, above := i*ProfileMetres, r.Altitudes[i-1]-valley
		if i%4 == 1 {
			rolling = luck.Between(-land.rollingGradient, land.rollingGradient)
		}
		gradient := max(rolling-above/4, -luck.Between(50, 75))
		if len(climbs) > 0 && at > climbs[0].From {
			// Ramps and easier parts stray from the climb's mean line, and end on it.
			climb := climbs[0]
			altitude := r.Altitudes[climb.From/ProfileMetres] + (at-climb.From)*climb.Gradient/1000
			if at < climb.To {
				altitude += luck.Between(-climb.Gradient, climb.Gradient) / 16
			} else {
				climbs = climbs[1:]
			}
			gradient = (altitude - r.Altitudes[i-1]) * 1000 / ProfileMetres
		}
		r.Altitudes[i] = r.Altitudes[i-1] + clamp(gradient, -MaxGradient, MaxGradient)*ProfileMetres/1000
	}
}

// placeSprint looks for a valley road from about a third of the way.
func (r *Route) placeSprint(luck *random.Stream) {
	for at := rounded(r.Metres * luck.Between(30, 55) / 100); at < r.Metres*9/10; at += ProfileMetres {
		if !slices.ContainsFunc(r.Climbs, func(c Climb) bool { return at > c.From && at <= 2*c.To-c.From }) {
			r.SprintMetres = at
			return
		}
	}
}

// echelonKmh is the crosswind from which an open road can split a field.
const echelonKmh = 24

func (r *Route) drawWeather(luck *random.Stream, land *landscape) {
	switch sky := luck.Below(100); {
	case sky < 45:
		r.Weather, r.Celsius = Sun, luck.Between(16, 28)
	case sky < 73:
		r.Weather, r.Celsius = Cloud, luck.Between(11, 22)
	case sky < 90:
		r.Weather, r.Celsius = Rain, luck.Between(7, 17)
	default:
		r.Weather, r.Celsius = Heat, luck.Between(31, 38)
	}
	kmh, degrees := 3+min(luck.Below(46), luck.Below(46)), 15*luck.Below(24)
	for from := 0; from < r.Metres; {
		to := min(from+1000*luck.Between(8, 24), r.Metres)
		wind := Wind{From: from, To: to, Kmh: max(kmh+luck.Between(-3, 3), 0), Degrees: degrees, Exposed: luck.Below(100) < land.exposedPercent}
		wind.Echelons = wind.Exposed && r.Terrain != pack.TimeTrial && abs(wind.Kmh*sine(degrees))/100 >= echelonKmh
		r.Winds = append(r.Winds, wind)
		from, degrees = to, (degrees+360+15*luck.Between(-4, 4))%360
	}
}

// sine is in hundredths, by steps of 15°.
func sine(degrees int) int {
	value := [...]int{0, 26, 50, 71, 87, 97, 100, 97, 87, 71, 50, 26}[degrees%180/15]
	if degrees%360 >= 180 {
		return -value
	}
	return value
}
