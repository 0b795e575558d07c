package cheap

import (
	"slices"

	"github.com/rejeu/rejeu/internal/moat/bot"
	"github.com/rejeu/rejeu/rts"
)

// party is the workers that a strategy sends to the enemy's town. They go once, and are not replaced.
type party struct {
	// It sets out with size workers once the side has start. reach is how far from the enemy's hall it acts.
	size, start, reach int
	act                func(*party, bot.Turn)

	members []rts.Handle
	// crew is the members that live, and idle those of them with no order, as of this turn.
	crew, idle []*rts.Entity
	// done counts the jobs that it has been given.
	done int
}

func (p *party) run(t bot.Turn) {
	var fresh []rts.Handle
	if len(p.members) > 0 || t.Count(rts.Worker) >= p.start && t.Count(rts.Farm) > 0 {
		fresh = t.Enlist(p.size - len(p.members))
		p.members = append(p.members, fresh...)
	}
	p.crew, p.idle = nil, nil
	for _, id := range p.members {
		if worker := t.Picture().Entity(id); worker != nil {
			p.crew = append(p.crew, worker)
			if slices.Contains(fresh, id) || len(worker.Tasks) == 0 || worker.Tasks[0].Do == rts.Harvest {
				p.idle = append(p.idle, worker)
			}
		}
	}
	if len(p.crew) > 0 {
		p.act(p, t)
	}
}

// spot is a cell on the home side of the enemy's hall.
func spot(t bot.Turn, reach, aside int) rts.Cell {
	return t.Towards(t.EnemyHall(), t.Picture().Home, reach, aside)
}

// arrive walks the idle to a cell, and reports whether some are already there.
func (p *party) arrive(t bot.Turn, cell rts.Cell) bool {
	if slices.ContainsFunc(p.idle, func(worker *rts.Entity) bool { return worker.Cell().SquaredTo(cell) <= 36 }) {
		return true
	}
	t.Give(rts.Order{Do: rts.Move, To: &cell}, p.idle...)
	return false
}

// brawl attacks the enemy's workers, and with none in sight its town hall.
func (p *party) brawl(t bot.Turn) {
	from := p.crew[0].Cell()
	target := t.NearestEnemy(rts.Worker, from)
	if target == nil || target.Cell().SquaredTo(t.EnemyHall()) > 400 {
		target = t.NearestEnemy(rts.TownHall, from)
	}
	if target == nil {
		p.arrive(t, spot(t, p.reach-6, 0))
		return
	}
	free := slices.DeleteFunc(slices.Clone(p.crew), func(worker *rts.Entity) bool {
		if len(worker.Tasks) == 0 {
			return false
		}
		current := t.Picture().Entity(worker.Tasks[0].Target)
		return current == target || current != nil && current.Kind.IsUnit() && worker.Doing == rts.Fighting
	})
	t.Give(rts.Order{Do: rts.Attack, Target: target.ID}, free...)
}

// build saves for a building, and puts it up once the crew is there.
func (p *party) build(t bot.Turn, kind rts.Kind, near rts.Cell) {
	paid := t.Save(kind)
	if !p.arrive(t, near) || !paid || slices.ContainsFunc(p.crew, isBuilding) {
		return
	}
	if corner, found := t.Plot(kind, near); !found || t.Give(rts.Order{Do: rts.Build, Kind: kind, To: &corner}, p.crew...) {
		p.done++
	}
}

func isBuilding(worker *rts.Entity) bool {
	return len(worker.Tasks) > 0 && worker.Tasks[0].Do == rts.Resume
}

// creep builds each tower under the cover of the last, up to the enemy's hall and then around it.
func (p *party) creep(t bot.Turn) {
	if p.done < 8 {
		p.build(t, rts.Tower, spot(t, max(p.reach-4*p.done, 5), p.done%3*3-3))
	}
}

// camp builds two barracks near the enemy.
func (p *party) camp(t bot.Turn) {
	if p.done < 2 {
		p.build(t, rts.Barracks, spot(t, p.reach, 5*p.done))
	}
}

// dig has the idle dig some cells, as far as they are known, until they are cliffs.
func (p *party) dig(t bot.Turn, cells []rts.Cell) {
	if len(p.idle) < len(p.crew) {
		return
	}
	var shallow, unknown []rts.Cell
	for _, cell := range cells {
		if ground, known := t.Picture().At(cell); !known {
			unknown = append(unknown, t.Towards(cell, cell, 0, 0))
		} else if ground.Dug() < 2 && ground.Wettable() {
			shallow = append(shallow, cell)
		}
	}
	switch {
	case len(unknown) > 0 && len(shallow) == 0:
		t.Give(rts.Order{Do: rts.Move, To: &unknown[0]}, p.idle...)
	case len(shallow) > 0:
		t.Give(rts.Order{Do: rts.Dig, Cells: shallow}, p.idle...)
	}
}

// ring lists the cells of a square's outline, every step cells.
func ring(centre rts.Cell, radius, step int) (cells []rts.Cell) {
	for i := -radius; i < radius; i += step {
		for _, offset := range []rts.Cell{{X: i, Y: -radius}, {X: radius, Y: i}, {X: -i, Y: radius}, {X: -radius, Y: -i}} {
			cells = append(cells, centre.Add(offset))
		}
	}
	return cells
}

// digIn rings the enemy's hall with a moat.
func (p *party) digIn(t bot.Turn) { p.dig(t, ring(t.EnemyHall(), p.reach, 1)) }

// digPits digs holes on the ways of the enemy's workers.
func (p *party) digPits(t bot.Turn) { p.dig(t, ring(t.EnemyHall(), p.reach, 2)) }

// scald pours lava on the enemy's workers, or water where the map has none in reach.
func (p *party) scald(t bot.Turn) {
	if len(p.idle) == 0 {
		return
	}
	at, fluid := spot(t, p.reach, 0), rts.Water
	if victim := t.NearestEnemy(rts.Worker, t.EnemyHall()); victim != nil {
		at = victim.Cell()
	}
	if slices.ContainsFunc(t.Picture().Ground, func(g rts.Ground) bool { return g.Fluid == rts.Lava }) {
		fluid = rts.Lava
	}
	if _, known := t.Picture().At(at); known {
		t.Give(rts.Order{Do: rts.Pour, Fluid: fluid, To: &at}, p.idle...)
		return
	}
	t.Give(rts.Order{Do: rts.Move, To: &at}, p.idle...)
}
