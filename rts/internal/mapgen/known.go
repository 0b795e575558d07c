package mapgen

import (
	"slices"

	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// drawKnown draws a map that is known before its sides are. The relief and the fluids come from Seed
// alone, in the variant's biome. Only then are the starts dealt, and given their biomes and deposits.
func (d *sketch) drawKnown() {
	d.grain = d.noise(11, 2)
	d.planStarts()
	for i := range d.plan.homes {
		d.plan.homes[i].biome = d.Variant
		d.Map.Starts = append(d.Map.Starts, d.plan.homes[i].at)
	}
	d.drawLand()

	onCircle, springs := d.Map.Starts, d.Map.Springs
	d.Map.Starts = nil
	d.settle(d.seatSides(random.New(*d.Dealing, "map/starts")))
	if len(springs) == len(onCircle) {
		d.Map.Springs = make([]terrain.Cell, len(springs))
		for i, start := range d.Map.Starts {
			d.Map.Springs[i] = springs[slices.Index(onCircle, start)]
		}
	}
	d.paintBiomes()
	d.plantPatches()
	d.plantHomelands()
	// The draws that the homelands took depend on the races, and must not move the woods beyond them.
	d.chance = random.New(d.Seed, "map/expansions")
	d.plantExpansions()
	d.chance = random.New(d.Seed, "map/wilds")
	d.plantWilds()
}
