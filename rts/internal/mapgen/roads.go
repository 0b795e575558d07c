package mapgen

import "github.com/rejeu/rejeu/rts/internal/terrain"

const (
	// roadReach is the farthest that a road shapes the land, and siteReach a site, in cells.
	roadReach, siteReach = 12, 22
	// roadHalfWidth is the part of a road that is always walkable.
	roadHalfWidth = 2 * pace
	// siteSpacing is the least distance from a site to a start or to another site.
	siteSpacing = 36
)

// layRoads plans the ways that relief must leave open: from each start to its two neighbours and
// to a ring around the lake. Nothing shows them but the ramps and passes that they make. Sites for
// expansions lie along them, alike for every start.
func (d *sketch) layRoads() {
	p := &d.plan
	var roads []terrain.Cell
	lay := func(from, to terrain.Cell) []terrain.Cell {
		road := d.course(from, to, apart(from, to)/11, 2)
		for i := 0; i < len(road); i += 2 {
			roads = append(roads, road[i])
		}
		return road
	}
	inner := func(h home) terrain.Cell { return p.centre.Add(h.bearing.times(p.radius * 2 / 5)) }
	for i, h := range p.homes {
		next := p.homes[(i+1)%len(p.homes)]
		spoke, outer := lay(h.at, inner(h)), lay(h.at, next.at)
		lay(inner(h), inner(next))
		if apart(h.at, inner(h)) >= siteSpacing {
			p.sites = append(p.sites, spoke[len(spoke)*5/6])
		}
		if p.spacing >= 4*siteSpacing {
			p.sites = append(p.sites, outer[len(outer)*3/10], outer[len(outer)*7/10])
		}
	}
	d.toRoad = d.distances(roads, roadReach)
	d.toSite = d.distances(p.sites, siteReach)
}

// gradeRoads cuts down whatever still makes a cliff on a road.
func (d *sketch) gradeRoads() {
	ground := d.Map.Ground
	onRoad := func(i int) bool { return d.toRoad[i] <= roadHalfWidth && ground[i].Fluid == terrain.Dry }
	var pending []int
	for i := range ground {
		if onRoad(i) {
			pending = append(pending, i)
		}
	}
	for next := 0; next < len(pending); next++ {
		limit := ground[pending[next]].Altitude + 1
		for _, side := range d.Map.beside(pending[next]) {
			if ground[side].Altitude > limit && onRoad(side) {
				ground[side].Altitude, ground[side].Original = limit, limit
				pending = append(pending, side)
			}
		}
	}
}
