package mapgen

import (
	"slices"

	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// fullSize is the size at which features have their full dimensions. Smaller maps shrink them.
const fullSize = 288

// plan is where things go, before there is any ground.
type plan struct {
	centre terrain.Cell
	// radius is that of the circle of starts, and spacing the distance between two neighbours on it.
	radius, spacing int
	// homes is in order around the circle. The river runs between the last and the first.
	homes []home
	// sites are the places meant for further town halls.
	sites []terrain.Cell
}

// home is a start and its surroundings.
type home struct {
	at      terrain.Cell
	bearing bearing
	biome   terrain.Biome
}

// scaled shrinks a length for a map under full size.
func (d *sketch) scaled(cells int) int { return cells * min(d.Size, fullSize) / fullSize }

func (d *sketch) planStarts() {
	p := &d.plan
	p.centre = terrain.Cell{X: d.Size / 2, Y: d.Size / 2}
	step := bearing(turn / d.Starts)
	first := step/2 + step*bearing(d.chance.Below(d.Starts))
	p.radius = d.Size * 39 / 100
	if d.Starts == 4 {
		// Four starts stand towards the corners, where there is more room.
		p.radius = d.Size * 43 / 100
		twist := min(d.Size/96, 2)
		first += bearing(d.chance.Between(-twist, twist))
	}
	if toss := d.chance.Below(2); toss == 0 {
		step = -step
	}
	for i := range d.Starts {
		towards := first + step*bearing(i)
		p.homes = append(p.homes, home{at: p.centre.Add(towards.times(p.radius)), bearing: towards})
	}
	p.spacing = apart(p.homes[0].at, p.homes[1].at)
}

// seatSides gives each side its place on the circle: allies side by side, and the free places
// shared out between the teams. The order of the sides plays no part.
func (d *sketch) seatSides(dice *random.Stream) []int {
	sides := make([]int, len(d.Sides))
	for i := range sides {
		sides[i] = i
	}
	var teams []int
	for _, side := range d.Sides {
		if !slices.Contains(teams, side.Team) {
			teams = append(teams, side.Team)
		}
	}
	random.Shuffle(dice, sides)
	random.Shuffle(dice, teams)

	places := make([]int, len(sides))
	seated, free := 0, d.Starts-len(sides)
	for rank, team := range teams {
		for _, side := range sides {
			if d.Sides[side].Team == team {
				places[side] = seated + rank*free/len(teams)
				seated++
			}
		}
	}
	return places
}

// settle lists the starts and gives them their biomes: a side's own, else one of the least used.
func (d *sketch) settle(places []int) {
	var uses [biomeCount]int
	take := func(place int, biome terrain.Biome) {
		d.plan.homes[place].biome = biome
		d.Map.Starts = append(d.Map.Starts, d.plan.homes[place].at)
		uses[biome]++
	}
	for side, place := range places {
		take(place, d.Sides[side].Biome)
	}
	biomes := []terrain.Biome{terrain.Clearing, terrain.Woodland, terrain.Highland, terrain.Volcanic}
	random.Shuffle(d.chance, biomes)
	for place := range d.Starts {
		if !slices.Contains(places, place) {
			take(place, slices.MinFunc(biomes, func(a, b terrain.Biome) int { return uses[a] - uses[b] }))
		}
	}
}

// placeLandmark takes the level, dry 3×3 that is nearest to the centre.
func (d *sketch) placeLandmark() {
	best := -1
	for _, cell := range d.Map.around(d.plan.centre, 32) {
		distance := cell.SquaredTo(d.plan.centre)
		if (best < 0 || distance < best) && d.isBare(cell, 1) {
			best, d.Map.Landmark = distance, cell
		}
	}
}

// isBare reports whether a square is open, dry soil with no cliff in it, clear of every town hall.
func (d *sketch) isBare(centre terrain.Cell, reach int) bool {
	cells, middle := 0, d.Map.Ground[d.Map.index(centre)]
	for i := range d.Map.around(centre, reach) {
		ground := d.Map.Ground[i]
		if !d.open[i] || !ground.Wettable() || abs(int(ground.Altitude)-int(middle.Altitude)) > 1 {
			return false
		}
		cells++
	}
	crowds := func(start terrain.Cell) bool { return chebyshev(start, centre)-reach < d.Values.PatchNearest }
	return cells == (2*reach+1)*(2*reach+1) && !slices.ContainsFunc(d.Map.Starts, crowds)
}
