package moatbench

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/rts"
)

const (
	warSoldiers, warWorkers, warDiggers, warSquad = 160, 40, 16, 40
	warBuildings                                  = 24
)

// war is a 4v4 on generated ground with 200 units a side, none of which dies. Each side gives an
// order a second: squads of 40 cross the map and fight, 24 workers harvest, and 16 dig channels
// from the nearest river.
func war() (workload, error) {
	var sides []rts.Party
	for i := range rts.MaxSides {
		sides = append(sides, rts.Party{Race: rts.Race(i % 4), Team: i / 4})
	}
	setup := newSetup("standard", sides...)
	// A hundred soldiers on one target would wear down even lastingHP.
	for _, kind := range []rts.Kind{rts.Melee, rts.Ranged} {
		setup.Tuning[kind.String()+".damage"] /= 10
	}
	land, err := rts.GenerateMap(setup)
	if err != nil {
		return workload{}, err
	}
	setup.Scene = &rts.Scene{Terrain: patchesOf(land)}
	for side, start := range land.Starts {
		setup.Scene.Pieces = append(setup.Scene.Pieces, camp(land, game.Side(side), start)...)
	}
	return workload{"4v4, 1,600 units, digging and floods", 6000, setup, func(match *rts.Match) func() []command {
		var generals []*general
		for side := range game.Side(rts.MaxSides) {
			generals = append(generals, newGeneral(match, land, side))
		}
		return func() []command {
			if second, turn := int(match.Tick()/10), int(match.Tick()%10); turn < len(generals) {
				return []command{{game.Side(turn), generals[turn].order(second)}}
			}
			return nil
		}
	}}, nil
}

// patchesOf spells out a map as a scene.
func patchesOf(land *rts.Map) (patches []rts.Patch) {
	for i, g := range land.Ground {
		at := rts.Cell{X: i % land.Size, Y: i / land.Size}
		if at.X > 0 && g == land.Ground[i-1] {
			patches[len(patches)-1].To = at
			continue
		}
		patches = append(patches, rts.Patch{
			From: at, To: at, Altitude: new(int(g.Altitude)), Bed: g.Marks&rts.Bed != 0,
			Cover: g.Cover, Amount: int(g.Amount), Fluid: g.Fluid, Source: g.Marks&rts.Source != 0,
		})
	}
	return patches
}

// byDistance lists the cells that wanted accepts, nearest to a place first.
func byDistance(land *rts.Map, to rts.Cell, wanted func(rts.Ground) bool) (cells []rts.Cell) {
	for i, g := range land.Ground {
		if wanted(g) {
			cells = append(cells, rts.Cell{X: i % land.Size, Y: i / land.Size})
		}
	}
	slices.SortStableFunc(cells, func(a, b rts.Cell) int { return a.SquaredTo(to) - b.SquaredTo(to) })
	return cells
}

// camp sets a town hall at a start, units round it, and small buildings on a lattice beyond.
func camp(land *rts.Map, side game.Side, start rts.Cell) []rts.Piece {
	pieces := []rts.Piece{{Side: side, Kind: rts.TownHall, At: start.Sub(rts.Cell{X: 2, Y: 2}), HP: lastingHP}}
	for _, cell := range byDistance(land, start, func(g rts.Ground) bool { return g.Fluid == rts.Dry }) {
		piece, units := rts.Piece{Side: side, Kind: rts.Worker, At: cell, HP: lastingHP}, len(pieces)-1
		switch distance := cell.SquaredTo(start); {
		case distance <= 8:
			continue
		case units >= warWorkers+warSoldiers+warBuildings:
			return pieces
		case units >= warWorkers+warSoldiers:
			piece.Kind = rts.PowerPlant
			if distance < 12*12 || cell.X%5 != 0 || cell.Y%5 != 0 {
				continue
			}
		case units >= warWorkers:
			piece.Kind = rts.Melee + rts.Kind(units%2)
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

// general gives one side's orders.
type general struct {
	dice              *random.Stream
	starts            []rts.Cell
	workers, soldiers []rts.Handle
	deposits, banks   []rts.Cell
}

func newGeneral(match *rts.Match, land *rts.Map, side game.Side) *general {
	return &general{
		dice: random.New(game.NumberedSeed(uint64(side)), "war"), starts: land.Starts,
		workers:  unitsOf(match, side, func(k rts.Kind) bool { return k == rts.Worker }),
		soldiers: unitsOf(match, side, rts.Kind.IsSoldier),
		deposits: byDistance(land, land.Starts[side], func(g rts.Ground) bool { return g.Cover.IsDeposit() })[:200],
		banks:    byDistance(land, land.Starts[side], func(g rts.Ground) bool { return g.Fluid != rts.Dry })[:100],
	}
}

func (g *general) order(second int) rts.Order {
	switch {
	case second%8 == 0:
		to, crew := g.banks[g.dice.Below(len(g.banks))], second/8%4*4
		order, step := rts.Order{Do: rts.Dig, Units: g.workers[crew:][:4], Queue: true}, []rts.Cell{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}[g.dice.Below(4)]
		for ; len(order.Cells) < 24 && min(to.X, to.Y) >= 0 && max(to.X, to.Y) < rts.DefaultSize; to = to.Add(step) {
			order.Cells = append(order.Cells, to)
		}
		return order
	case second%8 != 4:
		worker := g.workers[warDiggers+second%(warWorkers-warDiggers):][:1]
		return rts.Order{Do: rts.Harvest, Units: worker, To: &g.deposits[g.dice.Below(len(g.deposits))]}
	}
	to := g.starts[g.dice.Below(len(g.starts))]
	if toss := g.dice.Below(2); toss == 0 {
		to = anywhere(g.dice)
	}
	squad := g.soldiers[g.dice.Below(warSoldiers/warSquad)*warSquad:][:warSquad]
	return rts.Order{Do: []rts.Verb{rts.Move, rts.AttackMove}[g.dice.Below(2)], Units: squad, To: &to}
}
