package state

import "github.com/rejeu/rejeu/draft/pack"

// Result is a finished race. A race that no team could enter has no stages and no places.
type Result struct {
	Stages []Stage
	// General is the final order of all starters. For a one-day race it is that of its only stage.
	General []Place
	// The other classifications are those of stage races. Sprint and Climb hold the riders who scored.
	Sprint, Climb, Youth []Place
	// Teams lists every team that started, by the time of its first three riders.
	Teams []TeamPlace
}

// Stage is one day's result.
type Stage struct {
	Terrain pack.Terrain
	Places  []Place
	// Breakaway is set when the day's breakaway stayed clear.
	Breakaway bool
	// Leader heads the general classification after the stage.
	Leader Rider
}

// Place is a rider in an order. Points are ranking points, except in Sprint and Climb, which count their own.
type Place struct {
	Rider Rider
	// Seconds is the gap to the first.
	Seconds int
	Points  int
}

// TeamPlace is a team in a race, with its gap to the first and the ranking points and money that it earned there.
type TeamPlace struct {
	Team    Team
	Seconds int
	Points  int
	Prize   pack.Cents
}
