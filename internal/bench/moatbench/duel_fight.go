package moatbench

import (
	"context"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

const (
	// lookTicks is how often the players look at the fight, and reactionTicks how long workers take to react.
	lookTicks, reactionTicks = 10, 50
	// A fight is over after calmTicks without a blow, or after longestFight.
	calmTicks, longestFight = 400, 6000
)

// fight is one duel in progress. Its players give nothing but plain orders to whole armies.
type fight struct {
	match   *rts.Match
	tuning  rts.Tuning
	matchup matchup
	layout  layout
	// costs is by slot. sites is the towers that a rush is to build.
	costs [2]int
	sites []rts.Piece
}

// newFight sets out two armies, each worth about a number of warriors.
func newFight(tuning rts.Tuning, duel matchup, size int, seed game.Seed) (*fight, error) {
	l := drawLayout(seed, duel)
	f := &fight{tuning: tuning, matchup: duel, layout: l}
	// The army with the dearer pieces is bought first, so that the other can match its cost closely.
	forces, budget := [2]force{duel.favourite, duel.underdog}, size*worth(tuning, rts.Melee)
	dearest := func(i int) int { return worth(tuning, forces[i][len(forces[i])-1].kind) }
	order := []int{0, 1}
	slices.SortStableFunc(order, func(a, b int) int { return dearest(b) - dearest(a) })
	var rosters [2][]rts.Kind
	for _, i := range order {
		rosters[i], budget = forces[i].roster(tuning, budget)
		f.costs[int(l.favourite)^i] = budget
	}
	footprint := tuning["tower.footprint"].Whole()
	scene := &rts.Scene{Terrain: l.terrain(duel.field, len(rosters[0])), Pieces: l.block(l.favourite, rosters[0], footprint, 0, -1)}
	front, rush := float64(l.apart), duel.isRush()
	if rush {
		front = 6
		most := tuning["economy.stock_cap"].Whole()
		scene.Stocks = slices.Repeat([]rts.Stock{{Wood: most, Stone: most, Energy: most, Food: most}}, 2)
	}
	for _, piece := range l.block(1-l.favourite, rosters[1], footprint, front, 1) {
		if rush && piece.Kind.IsBuilding() {
			f.sites = append(f.sites, piece)
		} else {
			scene.Pieces = append(scene.Pieces, piece)
		}
	}
	setup := rts.Setup{Rules: rts.Version, Seed: seed, Size: fieldSize, Sides: []rts.Party{{Team: 0}, {Team: 1}}, Tuning: tuning, Scene: scene}
	var err error
	f.match, err = rts.New(setup)
	return f, err
}

// play fights to the end, and gives the share of its cost that the favourite has left, less the underdog's.
func (f *fight) play(ctx context.Context) (margin float64, err error) {
	watcher, picture := f.match.Watch(game.Everyone), new(rts.Picture)
	var left [2]int
	for lastBlow := game.Tick(0); ; {
		view, _ := watcher.Next().(*rts.View)
		picture.Update(view)
		if len(view.Blows) > 0 {
			lastBlow = view.Tick
		}
		left = [2]int{}
		for i := range picture.Entities {
			left[picture.Entities[i].Side] += worth(f.tuning, picture.Entities[i].Kind)
		}
		if left[0] == 0 || left[1] == 0 || view.Tick > lastBlow+calmTicks || view.Tick > longestFight || ctx.Err() != nil {
			break
		}
		f.command(picture, f.layout.favourite)
		f.command(picture, 1-f.layout.favourite)
		for range lookTicks {
			f.match.Step()
		}
	}
	own, other := f.layout.favourite, 1-f.layout.favourite
	return float64(left[own])/float64(f.costs[own]) - float64(left[other])/float64(f.costs[other]), ctx.Err()
}
