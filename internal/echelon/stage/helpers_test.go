package stage

import (
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/base/random"
)

const teamSize = 8

// even is an opening stage for teams of riders who are all rated 70.
func even(seed uint64, terrain pack.Terrain, teams int) *Setup {
	setup := &Setup{Rules: Version, Seed: game.NumberedSeed(seed), Ahead: []pack.Terrain{pack.Mountain, pack.Flat}, Teams: make([]Team, teams)}
	setup.Route = DrawRoute(setup.Seed, "test", Course{Terrain: terrain})
	ratings := pack.Ratings(slices.Repeat([]uint8{70}, int(pack.AttributeCount)))
	for i := range teams * teamSize {
		setup.Riders = append(setup.Riders, Entrant{Team: game.Side(i / teamSize), Ratings: ratings, Guessed: ratings})
	}
	return setup
}

// varied is a field of 184 with stars and helpers, whom the staffs know roughly.
func varied(seed uint64, terrain pack.Terrain) *Setup {
	setup := even(seed, terrain, 23)
	luck := random.New(setup.Seed, "field")
	for i := range setup.Riders {
		e, level := &setup.Riders[i], luck.Between(60, 72)+8/(1+i%teamSize)
		for attribute := range e.Ratings {
			rating := level + luck.Between(-9, 9)
			e.Ratings[attribute], e.Guessed[attribute] = uint8(rating), uint8(rating+luck.Between(-5, 5))
		}
		e.Form, e.Fatigue = pack.Tenths(luck.Between(-25, 25)), luck.Below(50)
	}
	return setup
}

// blow sets one wind on the whole route.
func blow(setup *Setup, kmh, degrees int) *Setup {
	setup.Route.Winds = []Wind{{To: setup.Route.Metres, Kmh: kmh, Degrees: degrees, Exposed: true, Echelons: abs(kmh*sine(degrees))/100 >= echelonKmh}}
	return setup
}

func ride(setup *Setup) *Result { return must.Get(Run(setup)) }

// rideWith gives an order for side 0 at the start.
func rideWith(setup *Setup, task Task, riders ...Rider) *Match {
	m := must.Get(New(setup))
	if err := m.Apply(0, Order{riders, task}); err != nil {
		panic(err)
	}
	m.Finish()
	return m
}

// placeOf counts from 0. A rider who is out is last.
func placeOf(result *Result, rider Rider) int {
	if place := slices.IndexFunc(result.Places, func(p Place) bool { return p.Rider == rider }); place >= 0 {
		return place
	}
	return len(result.Loads)
}

func happened(m *Match, kind EventKind, rider Rider) bool {
	return slices.ContainsFunc(m.events, func(e Event) bool { return e.Kind == kind && slices.Contains(e.Riders, rider) })
}

func sum(runs uint64, figure func(seed uint64) int) (total int) {
	for seed := range runs {
		total += figure(seed)
	}
	return total
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
