package mapgen

import (
	"slices"
	"sort"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

const (
	// fullRelief is the height of the peaks over the lake, in levels.
	fullRelief = 28
	// barredTarget is the share of edges that are cliffs, in ten-thousandths.
	barredTarget = 555

	// Plateaus are tiers of tierHeight levels, one for each tierSpan of their noise above firstTier.
	tiers, tierHeight   = 3, 3
	firstTier, tierSpan = -120, 250
	// siteRadius is the level ground around a site, in cells.
	siteRadius = 8
)

// homeRadius is that of the plateau under a start.
func (d *sketch) homeRadius() int { return min(d.plan.spacing*27/100, 29) }

// reliefScale flattens the smallest maps, which have no room for cliffs.
func (d *sketch) reliefScale() int32 { return rise(int32(d.plan.spacing), 12, 56) }

// raiseRelief stacks plateaus on the bowl, then as many mountains as give the wanted share of cliffs.
func (d *sketch) raiseRelief() {
	land := d.lowlands()
	d.levelYards(land)
	ranges := d.ranges()
	crest := slices.Max(ranges)
	top := lakeAltitude + mix(12, fullRelief, rise(int32(d.Size), 32, 160))
	target := barredTarget * int(rise(int32(d.Size), 16, 192)) / unit

	altitudes := make([]uint8, len(land))
	for i, height := range land {
		altitudes[i] = uint8(height / level)
	}
	lowestFoot := crest / 3
	var uplands []int32
	for i, score := range ranges {
		if score > lowestFoot {
			uplands = append(uplands, int32(i))
		}
	}
	// profile is a mountain's share of the way to the top, from its foot to the crest: a steep
	// scarp, then shoulders that climb more gently.
	profile := make(field, crest+1)
	raise := func(foot int32) {
		for score := lowestFoot; score <= crest; score++ {
			up := rise(score, foot, crest)
			profile[score] = min(rise(score, foot, foot+90)*3/10+up*8/10, unit)
		}
		for _, i := range uplands {
			altitudes[i] = uint8(mix(land[i], top*level, profile[ranges[i]]) / level)
		}
	}
	const notch = 4
	raise(lowestFoot + notch*int32(sort.Search(int(crest-lowestFoot)/notch, func(notches int) bool {
		raise(lowestFoot + notch*int32(notches))
		return barredShare(altitudes, d.Size) <= target
	})))
	for i, altitude := range altitudes {
		d.Map.Ground[i].Altitude, d.Map.Ground[i].Original = altitude, altitude
	}
}

// barredShare is the share of side neighbours that are two levels apart or more, in ten-thousandths.
func barredShare(altitudes []uint8, size int) int {
	barred := 0
	count := func(from, to []uint8) {
		for x, altitude := range to {
			if altitude-from[x]+1 > 2 {
				barred++
			}
		}
	}
	for y := range size {
		row := altitudes[y*size:][:size]
		count(row, row[1:])
		if y > 0 {
			count(altitudes[(y-1)*size:], row)
		}
	}
	return int(int64(barred) * 10000 / int64(2*size*(size-1)))
}

// lowlands is the height of everything but the mountains: hills and plateaus, which sink to a
// flood plain one level above each fluid, so that a channel takes one dig a cell.
func (d *sketch) lowlands() field {
	plateaus := d.noise(max(d.scaled(d.character.plateauSpan), 36), 3)
	hills, ramps := d.noise(44, 2), d.noise(26, 1)
	home, reliefScale := paces(d.homeRadius()), d.reliefScale()
	plain := paces(1 + d.scaled(4))
	valley := plain + paces(4+d.scaled(valleyReach-10))

	land := make(field, len(plateaus))
	for i := range land {
		land[i] = d.floor[i] * level
		if d.Map.Ground[i].Fluid != terrain.Dry {
			continue
		}
		// Every start stands on the first tier, with lower ground around it.
		fromHome := d.toStart[i] + (d.grain[i]/2+2*hills[i]-3*ramps[i]/2)*home/(4*unit)
		homeTier := firstTier + min(max(home-fromHome, -tierSpan/2), tierSpan/2)
		tier := mix(homeTier, plateaus[i]+d.grain[i]/24, ease(rise(fromHome, home+4*pace, home*3/2+5*pace)))
		inland := ease(rise(d.toFluid[i]+d.grain[i]*plain/unit, plain, valley))
		tier = mix(firstTier-tierSpan/2, tier, inland)

		ramp := max(rise(ramps[i]+d.character.ramps, 260, 380), unit-rise(d.toRoad[i], 4*pace, 6*pace))
		lift := rise(hills[i], -unit/2, unit/2)*d.character.hills*inland/unit + terraces(tier, ramp)*tierHeight
		land[i] += level + lift*level/unit*reliefScale/unit
	}
	return land
}

// terraces counts the tiers under a value, in units. With ramp at 0 each is a sheer step.
func terraces(value, ramp int32) (count int32) {
	halfWidth := mix(1, tierSpan*2/5, ramp)
	for tier := range int32(tiers) {
		edge := firstTier + tier*tierSpan
		count += rise(value, edge-halfWidth, edge+halfWidth)
	}
	return count
}

// levelYards flattens the ground around each site, then around each start, all at one altitude.
func (d *sketch) levelYards(land field) {
	flatten := func(centre terrain.Cell, height int32, radius, fade int) {
		for i, cell := range d.Map.around(centre, radius+fade) {
			if d.Map.Ground[i].Fluid == terrain.Dry {
				away := rise(length(cell.X-centre.X, cell.Y-centre.Y), paces(radius), paces(radius+fade))
				land[i] = max(mix(height, land[i], away), (d.floor[i]+1)*level)
			}
		}
	}
	for _, site := range d.plan.sites {
		flatten(site, land[d.Map.index(site)]/level*level+level/2, siteRadius, 7)
	}
	lift := (tierHeight + d.character.hills/2) * d.reliefScale() / unit
	yard := (lakeAltitude+int32(d.Values.RiverDrop)+1+lift)*level + level/2
	for _, start := range d.Map.Starts {
		flatten(start, yard, max(d.homeRadius()*3/5, 3), max(d.homeRadius()/4, 2))
	}
}

// ranges scores each cell as a place for mountains, which keep clear of all that must stay open.
func (d *sketch) ranges() field {
	span := max(d.scaled(d.character.rangeSpan), 24)
	ridges, massifs := d.noise(span, 3), d.noise(span*5/4, 2)
	rugged := make(field, len(ridges))
	for i, ground := range d.Map.Ground {
		rugged[i] = traitsByBiome[ground.Biome].rugged
	}
	rugged = d.blur(rugged, 10)
	home := paces(d.homeRadius() + 2)
	for i, ridge := range ridges {
		chain := unit/3 - abs(ridge)*3/2 + massifs[i]*2/3
		score := unit + mix(massifs[i]+ridge/3, chain, d.character.chains) + rugged[i] + d.grain[i]/7
		room := min(d.toRoad[i]*3/2-pace, d.toFluid[i]-2*pace, d.toStart[i]-home, d.toSite[i]-paces(siteRadius+2))
		if d.Map.Ground[i].Fluid != terrain.Dry || room <= roadHalfWidth {
			score = 0
		}
		ridges[i] = score - (unit-ease(rise(room, 0, 12*pace)))/2
	}
	return ridges
}
