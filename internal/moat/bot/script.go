package bot

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// Script is a fixed way to play, to test the bots against. It has their economy and their pace, so it
// stands or falls by its idea. It neither scouts nor retreats.
type Script struct {
	// The most that it keeps of each kind.
	Workers, Farms, Barracks, Towers int
	// ArmAt is the number of workers at which it builds a barracks.
	ArmAt int
	// Research is how many it takes, the most useful first.
	Research int
	// Of 100 parts or more, it spends these on archers and catapults while it can pay for them, and the rest on warriors.
	Archers, Catapults int
	// Wave is the army that it sends out. From Dive cells away, that goes for the town hall and ignores the defenders.
	Wave, Dive int
	// Headlong puts soldiers before growth once it has its workers, and sends each straight at the town hall.
	Headlong bool
	// Guard, unless it is 0, keeps the army at home. With that many soldiers it saves for a Monument.
	Guard int
	// Keep puts the Monument in a ring, and Marsh puts the town behind a marsh.
	Keep, Marsh bool
	// Errand, if any, runs in each turn before anything is bought.
	Errand func(Turn)
}

// Scripted makes a bot that follows a script.
func Scripted(s Script, seed game.Seed) game.Bot {
	p := profile{
		workers: s.Workers, soldiers: 200, halls: 3, farms: max(s.Farms, 1), barracks: s.Barracks, towers: s.Towers,
		research: fullResearch[:s.Research], armAt: s.ArmAt, mix: mix{max(100-s.Archers-s.Catapults, 0), s.Archers, s.Catapults},
		wave: [2]int{s.Wave, s.Wave}, dive: s.Dive, headlong: s.Headlong, monumentArmy: s.Guard, errand: s.Errand,
	}
	if s.Archers+s.Catapults+s.Guard > 0 {
		p.plants = 1 + s.Farms/2
	} else if s.Research > 0 {
		p.plants = 1
	}
	if s.Keep {
		p.works |= keeps
	}
	if s.Marsh {
		p.works |= marshes
	}
	if p.errand == nil {
		p.errand = func(Turn) {}
	}
	return &player{profile: p, seed: seed}
}

// Turn is what an errand can see and do. Cells are those of a map flipped so that home is in the north-west.
type Turn struct{ p *player }

// Picture is what the side knows.
func (t Turn) Picture() *rts.Picture { return &t.p.picture }

// Count is how many of a kind the side has or is making.
func (t Turn) Count(kind rts.Kind) int { return t.p.census.count[kind] }

// EnemyHall is the centre of the enemy's first town hall, or where it should be.
func (t Turn) EnemyHall() rts.Cell { return t.p.enemyHall() }

// NearestEnemy is the enemy of a kind that is nearest to a cell, or nil.
func (t Turn) NearestEnemy(kind rts.Kind, cell rts.Cell) *rts.Entity {
	if kind.IsUnit() {
		return t.p.census.enemyUnits.ofKind(kind).nearest(cell)
	}
	return t.p.census.enemyBuildings.ofKind(kind).nearest(cell)
}

// Enlist takes some workers off the economy for good.
func (t Turn) Enlist(count int) (crew []rts.Handle) {
	for _, worker := range t.p.pickWorkers(t.p.base.front, count) {
		crew, t.p.reserved[worker.ID] = append(crew, worker.ID), true
	}
	return crew
}

// Save keeps the cost of a kind from the economy for this turn, and reports whether it is all there.
func (t Turn) Save(kind rts.Kind) bool { return t.p.money.claim(t.p.rules.cost[kind]) }

// Plot gives the corner of the nearest ground to a cell on which a kind can be built.
func (t Turn) Plot(kind rts.Kind, near rts.Cell) (corner rts.Cell, found bool) {
	if t.p.base.taken == nil {
		return corner, false
	}
	return t.p.findGround(near, t.p.rules.footprint[kind])
}

// Give gives an order, and reports whether the pace allowed it.
func (t Turn) Give(order rts.Order, to ...*rts.Entity) bool { return t.p.give(order, to...) }

// Towards goes some cells ahead from one cell in the direction of another, then some aside.
func (t Turn) Towards(from, to rts.Cell, ahead, aside int) rts.Cell {
	return t.p.clamped(towards(from, to, ahead, aside))
}
