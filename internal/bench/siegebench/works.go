package siegebench

import (
	"errors"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

const (
	crew          = 5
	startingStone = 10_000
	// workLimit is when workers who are still at it are taken to have failed.
	workLimit = 6000
)

var errUnfinished = errors.New("the workers did not finish")

// works is an earthwork as five workers left it.
type works struct {
	land  []rts.Patch
	ticks game.Tick
	// cost is its stone, and the wood that its workers would have gathered meanwhile.
	cost int
}

func (l layout) withCrew(tuning rts.Tuning, land []rts.Patch) (*rts.Match, []rts.Handle, error) {
	pieces, workers := []rts.Piece{l.hall()}, []rts.Handle{}
	for n, post := range l.posts()[:crew] {
		pieces, workers = append(pieces, rts.Piece{Side: l.defender, Kind: rts.Worker, At: post}), append(workers, rts.Handle(n+2))
	}
	match, err := l.start(tuning, land, pieces)
	return match, workers, err
}

// build has the workers make a position, by the orders that a player would give.
func (l layout) build(tuning rts.Tuning, p position) (w works, err error) {
	w.land = l.land(p.flooded)
	match, workers, err := l.withCrew(tuning, w.land)
	for level := 0; level < p.levels && err == nil; level++ {
		err = match.Apply(l.defender, rts.Order{Do: p.verb, Units: workers, Cells: l.line(), Queue: true})
	}
	if err != nil {
		return w, err
	}
	for levels := 0; levels < p.levels*len(l.line()); {
		if match.Tick() > workLimit {
			return w, errUnfinished
		}
		step(match, 10)
		report := sideReport(match, l.defender)
		levels = report.Dug + report.Raised
	}
	w.ticks = match.Tick()
	// The fluids come to rest.
	step(match, 200)
	census := match.Census()
	for i, g := range census.Ground {
		if g.Altitude != g.Original || g.Fluid != rts.Dry || g.Marks&rts.Bed != 0 {
			w.land = append(w.land, l.patchOf(rts.Cell{X: i % fieldSize, Y: i / fieldSize}, g))
		}
	}
	forgone, err := l.gather(tuning, w.ticks)
	w.cost = forgone + startingStone - census.Stocks[l.defender][1].Whole()
	return w, err
}

func (l layout) patchOf(cell rts.Cell, g rts.Ground) rts.Patch {
	p := rts.Patch{From: cell, To: cell, Altitude: new(int(g.Original)), Dug: g.Dug(), Raised: g.Raised(), Fluid: g.Fluid, Source: g.Marks&rts.Source != 0}
	if p.Raised > 0 {
		p.Builder = l.defender
	}
	return p
}

// gather is the wood that the crew brings in some time, from a grove as near as a start's own.
func (l layout) gather(tuning rts.Tuning, ticks game.Tick) (int, error) {
	match, workers, err := l.withCrew(tuning, []rts.Patch{l.strip(4, 6, -1, 1, rts.Patch{Cover: rts.Forest, Amount: 1000})})
	if err != nil {
		return 0, err
	}
	err = match.Apply(l.defender, rts.Order{Do: rts.Harvest, Units: workers, To: new(l.cell(4, 0))})
	step(match, int(ticks))
	return sideReport(match, l.defender).Gathered.Wood, err
}

func step(match *rts.Match, ticks int) {
	for range ticks {
		match.Step()
	}
}

func sideReport(match *rts.Match, side game.Side) rts.SideReport {
	report, _ := match.Report().(*rts.Report)
	return report.Sides[side]
}
