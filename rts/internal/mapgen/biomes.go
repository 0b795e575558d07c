package mapgen

import "github.com/rejeu/rejeu/rts/internal/terrain"

const biomeCount = 4

// biomeTraits is what a biome does to the land. The races' bonuses are not worth the same: everything
// costs wood, little costs stone, and a rush needs no energy. The distances to wood and stone even them out.
type biomeTraits struct {
	// rugged shifts the share of mountains; woods and rocks, that of forest and quarry in the wilds.
	rugged, woods, rocks int32
	// The distances from the town hall's wall to the middle of its grove and its quarry, in half cells.
	groveWalk, quarryWalk int
	// patchCells is the size of that grove.
	patchCells int
	// groveDistance is how far from the start its first wood lies.
	groveDistance int
	// homeWood and homeStone count the cells of deposit in a start's homeland.
	homeWood, homeStone int
}

var traitsByBiome = [biomeCount]biomeTraits{
	terrain.Clearing: {rugged: -50, woods: -40, rocks: -30, groveWalk: 7, quarryWalk: 7, patchCells: 9, groveDistance: 16, homeWood: 280, homeStone: 44},
	terrain.Woodland: {rugged: -20, woods: 150, rocks: -30, groveWalk: 13, quarryWalk: 11, patchCells: 5, groveDistance: 24, homeWood: 370, homeStone: 44},
	terrain.Highland: {rugged: 60, woods: -70, rocks: 90, groveWalk: 7, quarryWalk: 11, patchCells: 9, groveDistance: 18, homeWood: 270, homeStone: 80},
	terrain.Volcanic: {rugged: 20, woods: -90, rocks: 30, groveWalk: 7, quarryWalk: 7, patchCells: 9, groveDistance: 16, homeWood: 270, homeStone: 56},
}

// paintBiomes gives each cell the biome of the nearest start, along wandering borders. The land
// around the lake has that of the variant.
func (d *sketch) paintBiomes() {
	span := max(d.scaled(40), 8)
	driftX, driftY := d.noise(span, 1), d.noise(span, 1)
	drift, fray := int32(min(d.plan.radius, d.plan.spacing)*3/10), int32(min(d.plan.spacing/8, 12))
	heart := d.plan.radius * d.plan.radius / 10
	for i, cell := range d.Map.around(d.plan.centre, d.Size) {
		cell.X += int((driftX[i]*drift + d.grain[i]*fray) / unit)
		cell.Y += int((driftY[i]*drift - d.grain[i]*fray) / unit)
		biome := d.Variant
		if cell.SquaredTo(d.plan.centre) > heart {
			nearest := 4 * d.Size * d.Size
			for _, home := range d.plan.homes {
				if distance := cell.SquaredTo(home.at); distance < nearest {
					nearest, biome = distance, home.biome
				}
			}
		}
		d.Map.Ground[i].Biome = biome
	}
}
