package stage

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
)

// The limits of a route.
const (
	// ProfileMetres is the distance between two altitudes. Every distance in a route is a multiple of it.
	ProfileMetres = 500
	MinMetres     = 2_000
	MaxMetres     = 400_000
	// MaxGradient is in tenths of a percent, up or down.
	MaxGradient = 250
	// MaxFeatures bounds the climbs, the sectors and the winds of a route, each.
	MaxFeatures = 64
	maxWindKmh  = 80
	maxAltitude = 100_000
)

// Route is the road and the weather of one day.
type Route struct {
	Terrain pack.Terrain `json:"terrain"`
	Metres  int          `json:"metres"`
	// Altitudes are in metres, one every ProfileMetres from the start to the finish.
	Altitudes []int    `json:"altitudes"`
	Climbs    []Climb  `json:"climbs"`
	Sectors   []Sector `json:"sectors"`
	// SprintMetres places the intermediate sprint. It is 0 if there is none.
	SprintMetres int `json:"sprintMetres"`
	// Winds cover the route, in order.
	Winds   []Wind  `json:"winds"`
	Weather Weather `json:"weather" enum:"sun,cloud,rain,heat"`
	Celsius int     `json:"celsius"`
}

// Climb is a named climb.
type Climb struct {
	Name string `json:"name"`
	From int    `json:"from"`
	To   int    `json:"to"`
	// Gradient is the mean, in tenths of a percent.
	Gradient int `json:"gradient"`
	// Category runs from 4, the easiest, to 1, and is 0 for a climb beyond category.
	Category int `json:"category"`
}

// Sector is a run of cobbles.
type Sector struct {
	Name string `json:"name"`
	From int    `json:"from"`
	To   int    `json:"to"`
	// Stars run from 1 to 5, the roughest.
	Stars int `json:"stars"`
}

// Wind is the wind on one part of the route.
type Wind struct {
	From int `json:"from"`
	To   int `json:"to"`
	Kmh  int `json:"kmh"`
	// Degrees is where it comes from: 0 is ahead, 90 the right, 180 behind.
	Degrees int `json:"degrees"`
	// Exposed is set on open roads, where riders feel all of it.
	Exposed bool `json:"exposed"`
	// Echelons is set where the crosswind is strong enough to split a field.
	Echelons bool `json:"echelons"`
}

// Weather is the day's sky. Rain brings crashes and slows descents, and heat drains energy.
type Weather string

// The kinds of weather.
const (
	Sun   Weather = "sun"
	Cloud Weather = "cloud"
	Rain  Weather = "rain"
	Heat  Weather = "heat"
)

// Exposed reports whether the wind may split the field somewhere.
func (r *Route) Exposed() bool {
	return slices.ContainsFunc(r.Winds, func(w Wind) bool { return w.Echelons })
}

func (r *Route) check() error {
	switch {
	case r.Terrain >= pack.TerrainCount:
		return errors.New("the route's terrain is unknown")
	case r.Metres < MinMetres || r.Metres > MaxMetres || r.Metres%ProfileMetres != 0:
		return fmt.Errorf("a route is %d to %d m long, by steps of %d", MinMetres, MaxMetres, ProfileMetres)
	case len(r.Altitudes) != r.Metres/ProfileMetres+1:
		return fmt.Errorf("a route has an altitude every %d m", ProfileMetres)
	case max(len(r.Climbs), len(r.Sectors), len(r.Winds)) > MaxFeatures:
		return fmt.Errorf("a route has at most %d climbs, sectors and winds", MaxFeatures)
	case r.SprintMetres != 0 && !r.holds(r.SprintMetres, r.Metres):
		return errors.New("the intermediate sprint is off the route")
	}
	for i, altitude := range r.Altitudes {
		if altitude < -maxAltitude || altitude > maxAltitude || i > 0 && abs(altitude-r.Altitudes[i-1])*1000 > MaxGradient*ProfileMetres {
			return fmt.Errorf("the route is too high or too steep at %d m", i*ProfileMetres)
		}
	}
	for _, climb := range r.Climbs {
		if !r.holds(climb.From, climb.To) || climb.Category < 0 || climb.Category > 4 {
			return fmt.Errorf("climb %.40q is off the route or has no category", climb.Name)
		}
	}
	for _, sector := range r.Sectors {
		if !r.holds(sector.From, sector.To) || sector.Stars < 1 || sector.Stars > 5 {
			return fmt.Errorf("sector %.40q is off the route or has no stars", sector.Name)
		}
	}
	return r.checkWinds()
}

func (r *Route) checkWinds() error {
	reached := 0
	for _, wind := range r.Winds {
		if wind.From != reached || !r.holds(wind.From, wind.To) || wind.Kmh < 0 || wind.Kmh > maxWindKmh || wind.Degrees < 0 || wind.Degrees >= 360 {
			return fmt.Errorf("the wind at %d m is out of order or out of range", reached)
		}
		reached = wind.To
	}
	if reached != r.Metres {
		return errors.New("the winds do not cover the route")
	}
	return nil
}

func (r *Route) holds(from, to int) bool {
	return from >= 0 && from < to && to <= r.Metres && from%ProfileMetres == 0 && to%ProfileMetres == 0
}

func abs[T int | int32 | int64](value T) T { return max(value, -value) }

func clamp[T ~int | ~int32 | ~int64](value, low, high T) T { return min(max(value, low), high) }
