package fluid

import (
	"slices"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// pourSpan bounds, in bucketfuls, how much fluid already there a pour runs across.
const pourSpan = 4

// Pour wets up to cells dry cells from target outward, lowest first, none higher than target. It lists them.
func (f *Flow) Pour(target terrain.Index, fluid terrain.Fluid, cells int) (wetted []terrain.Index) {
	ground, centre := f.grid.Ground, f.grid.Cell(target)
	ceiling := ground[target].Altitude
	// found holds the cells that are done, then those that the fluid touches.
	found, limit := []terrain.Index{target}, cells*pourSpan
	for done := 0; done < min(len(found), limit) && cells > 0; done++ {
		for i := done + 1; i < len(found); i++ {
			rise := int(ground[found[i]].Altitude) - int(ground[found[done]].Altitude)
			if rise < 0 || rise == 0 && f.grid.Cell(found[i]).SquaredTo(centre) < f.grid.Cell(found[done]).SquaredTo(centre) {
				found[i], found[done] = found[done], found[i]
			}
		}
		if f.wettable(found[done]) {
			f.wetWith(found[done], fluid)
			cells, wetted = cells-1, append(wetted, found[done])
		}
		for next := range f.grid.Sides(found[done]) {
			// Poured on a deposit or a building, it runs off to the first ground that takes it.
			passes := len(wetted) == 0 || f.wettable(next) || ground[next].Fluid == fluid
			if passes && ground[next].Altitude <= ceiling && !slices.Contains(found, next) {
				found = append(found, next)
			}
		}
	}
	return wetted
}
