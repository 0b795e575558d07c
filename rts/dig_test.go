package rts

import "testing"

func TestDiggingAndFillingTakeThreeSecondsALevelWithinTheirLimits(t *testing.T) {
	s := newStage(t)
	worker, cell := s.put(0, Worker, 9, 10), line(10, 10, 10, 10)
	work := func(verb Verb, altitudes ...uint8) {
		for _, want := range altitudes {
			s.order(Order{Do: verb, Cells: cell}, worker)
			equal(t, "the time", s.until("it is done", 40, func() bool { return s.ground(10, 10).Altitude == want }), 30)
		}
		s.refused(errNoWorkableCell, Order{Do: verb, Cells: cell}, worker)
	}
	work(Dig, 9, 8, 7)
	work(Fill, 8, 9, 10)
	equal(t, "the stock", s.m().sides[0].stock.whole(), Stock{300, 200, 100, 200})
}

func TestCellsThatCannotBeDugAreSkipped(t *testing.T) {
	s := newStage(t)
	s.patch(10, 10, 10, 10, Patch{Cover: Forest})
	s.patch(11, 10, 11, 10, Patch{Fluid: Water, Source: true})
	s.put(0, Tower, 12, 10)
	s.put(1, Worker, 14, 10)
	s.raise(15, 10, 15, 10, 0)
	worker := s.put(0, Worker, 13, 8)
	s.refused(errNoWorkableCell, Order{Do: Dig, Cells: line(10, 10, 15, 10)}, worker)
	s.order(Order{Do: Dig, Cells: append(line(10, 10, 16, 10), *at(16, 10))}, worker)
	s.untilIdle(200, worker)
	equal(t, "levels dug", s.m().sides[0].stats.dug, 1)
	equal(t, "the last cell", s.ground(16, 10).Altitude, 9)
}

func TestACrewSharesAMoatAndNobodyEndsUpInIt(t *testing.T) {
	s := newStage(t)
	crew, bystander := s.block(0, Worker, 8, 8, 4), s.put(0, Melee, 12, 10)
	moat := line(5, 10, 24, 10)
	s.order(Order{Do: Dig, Cells: moat}, crew...)
	s.order(Order{Do: Dig, Cells: moat, Queue: true}, crew...)
	s.untilIdle(2*len(moat)*30/4+200, crew...)
	for _, cell := range moat {
		equal(t, "the depth", s.ground(cell.X, cell.Y).Altitude, 8)
	}
	all := append([]piece{bystander}, crew...)
	s.order(Order{Do: Move, To: at(30, 30)}, all...)
	s.untilIdle(300, all...)
	for _, unit := range all {
		s.near(unit, 30, 30, 2)
	}
}

func TestFedFluidRunsDownAChannelAtFiveCellsASecond(t *testing.T) {
	for _, channel := range []Patch{{Dug: 1}, {Bed: true}} {
		s := newStage(t)
		s.patch(2, 10, 40, 10, channel)
		s.patch(15, 10, 15, 10, Patch{Dug: channel.Dug * 3})
		s.patch(2, 10, 2, 10, Patch{Fluid: Water, Source: true})
		s.run(40)
		equal(t, "wet cells after 4 s", s.wet(Water), 21)
		s.run(60)
		equal(t, "wet cells at rest", s.wet(Water), 39)
		equal(t, "at rest", s.m().flow.AtRest(), true)
	}
}

func TestFluidStopsAtABuildingOrADepositUntilItGoes(t *testing.T) {
	s := newStage(t)
	s.patch(2, 10, 30, 10, Patch{Dug: 1})
	s.patch(2, 10, 2, 10, Patch{Fluid: Water, Source: true})
	s.patch(20, 10, 20, 10, Patch{Cover: Forest, Amount: 10})
	dam, worker := s.put(0, Tower, 10, 10), s.put(0, Worker, 20, 9)
	s.run(60)
	equal(t, "wet up to the building", s.wet(Water), 8)
	s.kill(dam)
	s.run(60)
	equal(t, "wet up to the forest", s.wet(Water), 18)
	s.order(Order{Do: Harvest, To: at(20, 10)}, worker)
	s.run(100)
	equal(t, "wet to the end", s.wet(Water), 29)
}

func TestPouringFetchesThenWetsTwelveCellsNoHigherThanTheTarget(t *testing.T) {
	for width, want := range map[int]int{2: 4, 6: 12} {
		s := newStage(t)
		s.patch(10, 10, 9+width, 9+width, Patch{Dug: 1})
		s.patch(8, 10, 8, 10, Patch{Fluid: Water})
		worker := s.put(0, Worker, 9, 10)
		s.refused(errNoFluid, Order{Do: Pour, To: at(10, 10), Fluid: Lava}, worker)
		s.order(Order{Do: Pour, To: at(10, 10), Fluid: Water}, worker)
		equal(t, "the time to fetch and pour", s.untilIdle(40, worker), 20)
		s.run(40)
		equal(t, "wet cells, the pond included", s.wet(Water), want+1)
		equal(t, "the bucket", s.get(worker).bucket, Dry)
	}
}

func TestWaterAndLavaMakeObsidianOnce(t *testing.T) {
	// Only a natural bed gives the whole reserve, or trenches would be an endless quarry.
	for end, reserve := range map[int]int{20: 100, 21: 100, 22: 10} {
		s := newStage(t)
		s.patch(10, 10, end, 10, Patch{Dug: 1, Bed: reserve == 100})
		s.patch(10, 10, 10, 10, Patch{Fluid: Water, Source: true})
		s.patch(end, 10, end, 10, Patch{Fluid: Lava, Source: true})
		s.put(0, TownHall, 14, 4)
		worker, meeting := s.put(0, Worker, 15, 9), (end+11)/2
		s.run(30)
		equal(t, "where they met", s.ground(meeting, 10).Cover, Obsidian)
		s.order(Order{Do: Harvest, To: at(meeting, 10)}, worker)
		s.untilIdle(800, worker)
		equal(t, "stone", s.stock(stone), float64(200+reserve))
		equal(t, "obsidian gathered", s.m().Report().(*Report).Sides[0].Obsidian, reserve)
		equal(t, "the second time", s.ground(meeting, 10).Cover, Bedrock)
		equal(t, "wet cells", s.wet(Water)+s.wet(Lava), end-10)
	}
}
