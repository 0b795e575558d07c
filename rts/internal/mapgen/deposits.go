package mapgen

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const (
	// homeland is the radius within which every start has a counted share of wood and stone.
	homeland = 40
	// The wilds, where noise alone decides, thicken over wildsFade cells from wildsFrom.
	wildsFrom, wildsFade = 40, 18
	// nearWalk is how far from a town hall's wall a patch may lie on any side, in half cells.
	nearWalk = 9
	// siteWood and siteStone count the cells of deposit beside a site.
	siteWood, siteStone = 70, 22
)

// plantPatches gives each start its own grove and quarry.
func (d *sketch) plantPatches() {
	for _, h := range d.plan.homes {
		traits := traitsByBiome[h.biome]
		d.plantPatch(h.at, terrain.Forest, d.Values.PatchWood, traits.patchCells, traits.groveWalk)
	}
	for _, h := range d.plan.homes {
		d.plantPatch(h.at, terrain.Quarry, d.Values.PatchStone, 7, traitsByBiome[h.biome].quarryWalk)
	}
}

// plantPatch plants a cross and some of its corners, as near as can be to walk half cells from
// the town hall's wall. The margin to other deposits gives way before the patch does.
func (d *sketch) plantPatch(start terrain.Cell, cover terrain.Cover, amount, cells, walk int) {
	var best terrain.Cell
	bestMiss := -1
	for _, centre := range d.Map.around(start, d.Values.PatchFarthest-1) {
		if !d.isBare(centre, 1) || chebyshev(centre, d.Map.Landmark) <= 2 {
			continue
		}
		// In half cells, from the middle of the town hall.
		dx, dy := 2*(centre.X-start.X)+1, 2*(centre.Y-start.Y)+1
		miss := abs(int(length(max(abs(dx)-4, 0), max(abs(dy)-4, 0)))-walk*pace) + d.chance.Below(pace/2)
		// The start's cell is off that middle, so some places are in range on one side only.
		if ring := max(abs(dx), abs(dy)); ring < 2*d.Values.PatchNearest+3 || ring > 2*d.Values.PatchFarthest-3 {
			miss += 5 * pace
		}
		// Workers start on the side that faces the centre. A far patch behind the town hall would
		// delay their first load.
		if walk > nearWalk && dx*(d.plan.centre.X-start.X)+dy*(d.plan.centre.Y-start.Y) < 0 {
			miss += walk * pace
		}
		for i, cell := range d.Map.around(centre, 1+max(d.Values.PatchMargin, 1)) {
			if neighbour := d.Map.Ground[i].Cover; neighbour == cover && chebyshev(cell, centre) == 2 {
				miss += 1000 * pace
			} else if neighbour != terrain.Soil {
				miss += 10 * pace
			}
		}
		// A tie goes to chance, or it would go to the north.
		miss = miss<<10 + d.chance.Below(1<<10)
		if bestMiss < 0 || miss < bestMiss {
			best, bestMiss = centre, miss
		}
	}
	if bestMiss < 0 {
		return
	}
	shape := []terrain.Cell{{}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}}
	random.Shuffle(d.chance, shape[5:])
	for _, offset := range shape[:cells] {
		d.plant(d.Map.index(best.Add(offset)), cover, amount)
	}
}

func (d *sketch) plant(index int, cover terrain.Cover, amount int) {
	d.Map.Ground[index].Cover, d.Map.Ground[index].Amount = cover, uint16(amount)
}

func (d *sketch) reserve(cover terrain.Cover) int {
	if cover == terrain.Forest {
		return d.Values.Wood
	}
	return d.Values.Stone
}

// plantHomelands plants each start's share, in stands that lie farther and farther from it.
func (d *sketch) plantHomelands() {
	room := int(rise(int32(d.plan.spacing), 8, 110))
	nearest := d.Values.PatchFarthest + d.Values.PatchMargin + 2
	for _, h := range d.plan.homes {
		traits := traitsByBiome[h.biome]
		// Stands take turns around the start, and leave it the side that faces the centre.
		places := []bearing{-19, -11, -4, 4, 11, 19}
		random.Shuffle(d.chance, places)
		for i, stand := range []struct {
			cover           terrain.Cover
			cells, distance int
		}{
			{terrain.Forest, traits.homeWood * 3 / 10, traits.groveDistance},
			{terrain.Quarry, traits.homeStone / 2, 18},
			{terrain.Forest, traits.homeWood * 3 / 10, traits.groveDistance + 5},
			{terrain.Forest, traits.homeWood / 5, 31},
			{terrain.Quarry, traits.homeStone / 2, 30},
			{terrain.Forest, traits.homeWood / 5, 33},
		} {
			distance := max(stand.distance*(unit+room)/(2*unit), nearest)
			d.plantStand(h.at.Add((h.bearing + places[i]).times(distance)), stand.cover, stand.cells*room/unit)
		}
	}
}

// plantExpansions puts a wood and a quarry on either side of each site.
func (d *sketch) plantExpansions() {
	for _, site := range d.plan.sites {
		towards := bearing(d.chance.Below(turn))
		d.plantStand(site.Add(towards.times(9)), terrain.Forest, siteWood)
		d.plantStand(site.Add((towards + turn*2/5).times(8)), terrain.Quarry, siteStone)
	}
}

// plantStand covers the free cells nearest to a point, within a ragged outline.
func (d *sketch) plantStand(centre terrain.Cell, cover terrain.Cover, cells int) {
	type candidate struct{ index, distance int32 }
	var candidates []candidate
	centre = terrain.Cell{X: min(max(centre.X, 0), d.Size-1), Y: min(max(centre.Y, 0), d.Size-1)}
	for i, cell := range d.Map.around(centre, 6+cells/16) {
		if d.isFertile(i, cell) {
			ragged := d.grain[i]*6*pace/unit + int32(d.chance.Below(pace*3/2))
			candidates = append(candidates, candidate{int32(i), length(cell.X-centre.X, cell.Y-centre.Y) + ragged})
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return int(cmp.Or(a.distance-b.distance, a.index-b.index)) })
	for _, c := range candidates[:min(cells, len(candidates))] {
		d.plant(int(c.index), cover, d.reserve(cover))
	}
}

// isFertile reports whether a deposit may go on a cell: one that workers can reach, and that
// leaves the yards and the banks free.
func (d *sketch) isFertile(index int, cell terrain.Cell) bool {
	if !d.open[index] || !d.Map.Ground[index].Wettable() || d.toSite[index] < 5*pace ||
		d.toFluid[index] < 3*pace || chebyshev(cell, d.Map.Landmark) <= 2 {
		return false
	}
	yard := d.Values.PatchFarthest + max(d.Values.PatchMargin, 1)
	return d.toStart[index] > paces(yard*3/2) ||
		!slices.ContainsFunc(d.Map.Starts, func(start terrain.Cell) bool { return chebyshev(start, cell) <= yard })
}

// plantWilds covers the rest of the map by its biomes.
func (d *sketch) plantWilds() {
	woods, rocks := d.noise(d.character.woodSpan, 2), d.noise(13, 1)
	for i, cell := range d.Map.around(d.plan.centre, d.Size) {
		if d.toStart[i] <= paces(wildsFrom) {
			continue
		}
		tamed := (unit-rise(d.toStart[i], paces(wildsFrom), paces(wildsFrom+wildsFade)))*2/5 +
			(unit-rise(d.toSite[i], 6*pace, 16*pace))/2 + (unit-rise(d.toRoad[i], 0, 5*pace))/4
		traits := &traitsByBiome[d.Map.Ground[i].Biome]
		wood := woods[i] + d.grain[i]/5 + traits.woods + d.character.woods - tamed - 190
		rock := rocks[i] - woods[i]/3 + traits.rocks - tamed - 560
		// A little chance frays the edges into lone trees and boulders.
		const fray = 50
		if max(wood, rock) < -fray || !d.isFertile(i, cell) {
			continue
		}
		switch luck := int32(d.chance.Between(-fray, fray)); {
		case rock > luck:
			d.plant(i, terrain.Quarry, d.Values.Stone)
		case wood > luck:
			d.plant(i, terrain.Forest, d.Values.Wood)
		}
	}
}
