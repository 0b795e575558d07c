package bot

import (
	"maps"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// sitePatience is how long a site may go without progress before it is given up.
const sitePatience = 75 * second

// siteWatch is when a site was last seen to progress.
type siteWatch struct {
	progress int
	since    game.Tick
}

func crewFor(kind rts.Kind) int {
	switch kind {
	case rts.Monument:
		return 4
	case rts.TownHall:
		return 3
	case rts.Barracks, rts.Tower:
		return 2
	}
	return 1
}

// buildIf places a building that is wanted, or saves up for it.
func (p *player) buildIf(wanted bool, kind rts.Kind) {
	b := &p.base
	if !wanted || !p.rules.allowed[kind] || b.taken == nil || p.now() < b.noPlotUntil[kind] {
		return
	}
	if paid := p.money.claim(p.rules.cost[kind]); !paid || p.ration.Left() <= 1 {
		return
	}
	corner, found := p.placeFor(kind)
	if !found {
		b.noPlotUntil[kind] = p.now() + surveyPeriod
		return
	}
	if given := p.give(rts.Order{Do: rts.Build, Kind: kind, To: &corner}, p.pickWorkers(corner, crewFor(kind))...); given {
		side := p.rules.footprint[kind]
		p.census.add(kind)
		p.take(corner, side)
		b.tried = append(b.tried, attempt{corner, side, p.now()})
	}
}

// tendSites sees every site to its end: it replaces lost builders, and cancels a site that nobody
// can get on with. One forgotten site would else hold up every later one of its kind.
func (p *player) tendSites() {
	for _, site := range p.census.sites {
		watch, known := p.sites[site.ID]
		if !known || watch.progress != site.Progress {
			watch = siteWatch{site.Progress, p.now()}
			p.sites[site.ID] = watch
		}
		if p.now() > watch.since+sitePatience {
			if given := p.give(rts.Order{Do: rts.Cancel}, site); given {
				p.base.tried = append(p.base.tried, attempt{p.corner(site), p.rules.footprint[site.Kind], p.now()})
			}
			continue
		}
		if site.Kind != rts.TownHall && site.Kind != rts.Monument && !p.census.finished[rts.TownHall].anyNear(site.Cell(), farFromHome) {
			continue
		}
		if missing := crewFor(site.Kind) - p.atWorkOn(site); missing > 0 && p.every(3*second) && !p.isDangerous(site.Cell()) {
			p.give(rts.Order{Do: rts.Resume, Target: site.ID}, p.pickWorkers(site.Cell(), missing)...)
		}
	}
	if p.every(minute) {
		maps.DeleteFunc(p.sites, func(id rts.Handle, _ siteWatch) bool {
			return !slices.ContainsFunc(p.census.sites, func(site *rts.Entity) bool { return site.ID == id })
		})
	}
}

// atWorkOn counts the workers that are building or repairing a building.
func (p *player) atWorkOn(building *rts.Entity) int {
	return len(p.census.workers.where(func(worker *rts.Entity) bool {
		return (doing(worker) == rts.Resume || doing(worker) == rts.Repair) && worker.Tasks[0].Target == building.ID
	}))
}

// repair mends the buildings that matter, once the fight around them is over.
func (p *player) repair() {
	if !p.rules.repair || !p.profile.wary || !p.every(5*second) || p.standing().Stock.Wood < 100 || p.standing().Stock.Stone < 100 {
		return
	}
	for _, kind := range []rts.Kind{rts.Monument, rts.TownHall, rts.Tower, rts.Barracks} {
		for _, building := range p.census.finished[kind] {
			if building.HP >= building.MaxHP*3/4 || p.atWorkOn(building) > 0 {
				continue
			}
			order := rts.Order{Do: rts.Repair, Target: building.ID}
			if kind == rts.Monument {
				// Its builders are still inside the keep.
				p.give(order, p.census.workers.near(building.Cell(), keepRadius-1)...)
			} else if !p.isDangerous(building.Cell()) {
				p.give(order, p.pickWorkers(building.Cell(), crewFor(kind))...)
				return
			}
		}
	}
}
