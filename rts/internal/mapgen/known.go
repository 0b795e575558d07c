package mapgen

import (
	"fmt"
	"slices"

	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// maxPlantings bounds the search for sound deposits on one land.
const maxPlantings = 6

// drawKnown draws a map that is known before its sides are. The relief and the fluids come from Seed
// alone, in the variant's biome. Only then are the starts dealt, and given their biomes and deposits.
func (d *sketch) drawKnown() *Map {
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
	// Deposits that are unfair to these races are planted again, since another sketch would not be the land that was shown.
	bare := d.Map.Ground
	for planting := range maxPlantings {
		d.Map.Ground = slices.Clone(bare)
		// Each step has its own stream: the draws that one takes depend on the races, and must not move the woods of the next.
		for step, plant := range []func(){d.plantPatches, d.plantHomelands, d.plantExpansions, d.plantWilds} {
			d.chance = random.New(d.Seed, fmt.Sprintf("map/deposits/%d/%d", planting, step))
			plant()
		}
		if d.Map.Survey(d.Request).Fault() == nil {
			break
		}
	}
	return d.finished()
}
