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
	// It spends Share percent on Soldier while it can pay for it, and the rest on warriors. It sends them out in waves of Wave.
	Soldier     rts.Kind
	Share, Wave int
	// Monument has it build one as soon as it has a soldier, in a moat if Moat is set.
	Monument, Moat bool
	// Errand, if any, runs in each turn before anything is bought.
	Errand func(Turn)
}

// Scripted makes a bot that follows a script.
func Scripted(s Script, seed game.Seed) game.Bot {
	p := profile{
		workers: s.Workers, soldiers: 200, halls: 3, farms: max(s.Farms, 1), barracks: s.Barracks, towers: s.Towers,
		armAt: s.ArmAt, wave: [2]int{s.Wave, s.Wave}, errand: s.Errand,
	}
	p.mix[warrior] = 100 - s.Share
	p.mix[roleOf(s.Soldier)] += s.Share
	if s.Soldier != rts.Melee {
		p.plants = 1 + s.Farms/2
	}
	if s.Monument {
		p.monumentArmy, p.plants, p.wave = 1, 8, [2]int{200, 200}
	}
	if s.Moat {
		p.works = keeps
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
func (t Turn) EnemyHall() rts.Cell {
	if hall := t.p.census.enemyBuildings.ofKind(rts.TownHall).nearest(t.p.acrossTheMap()); hall != nil {
		return hall.Cell()
	}
	return t.p.acrossTheMap()
}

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
