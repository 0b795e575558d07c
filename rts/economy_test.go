package rts

import (
	"slices"
	"testing"

	"github.com/rejeu/rejeu/game"
)

func TestALoadIsTenTimesTheRacesBonus(t *testing.T) {
	for race, want := range map[Race][2]float64{Humans: {10, 10}, Elves: {14, 10}, Dwarves: {10, 15}, Demons: {10, 10}} {
		s := newStage(t)
		s.setup.Sides[0].Race = race
		s.patch(7, 2, 7, 2, Patch{Cover: Forest})
		s.patch(7, 5, 7, 5, Patch{Cover: Quarry})
		s.put(0, TownHall, 2, 2)
		woodcutter, quarrier := s.put(0, Worker, 6, 2), s.put(0, Worker, 6, 5)
		s.order(Order{Do: Harvest, To: at(7, 2)}, woodcutter)
		s.order(Order{Do: Harvest, To: at(7, 5)}, quarrier)
		s.run(50)
		equal(t, "wood before the first delivery", s.stock(wood), 300)
		s.run(1)
		equal(t, race.String()+"' loads", [2]float64{s.stock(wood) - 300, s.stock(stone) - 200}, want)
		equal(t, "what is left", [2]uint16{s.ground(7, 2).Amount, s.ground(7, 5).Amount}, [2]uint16{110, 190})
	}
}

func TestAWorkerMovesOnWithinTwelveCellsThenSaysItIsIdle(t *testing.T) {
	s := newStage(t)
	s.patch(8, 3, 8, 3, Patch{Cover: Forest, Amount: 14})
	s.patch(9, 3, 9, 3, Patch{Cover: Quarry})
	s.patch(20, 3, 20, 3, Patch{Cover: Forest, Amount: 10})
	s.patch(33, 3, 33, 3, Patch{Cover: Forest})
	s.put(0, TownHall, 2, 2)
	worker := s.put(0, Worker, 6, 3)
	failures := s.listen()
	s.refused(errNoDeposit, Order{Do: Harvest, To: at(8, 4)}, worker)
	s.order(Order{Do: Harvest, To: at(8, 3)}, worker)
	s.untilIdle(500, worker)
	equal(t, "wood", s.stock(wood), 324)
	equal(t, "a spent forest", s.ground(8, 3).Cover, Soil)
	equal(t, "what it said", asJSON(failures()), `["noDeposit"]`)
}

func TestAWalledInJobIsPassedOver(t *testing.T) {
	s := newStage(t)
	s.ring(8, 1, 12, 5, Patch{Dug: 2})
	s.patch(10, 3, 10, 3, Patch{Cover: Forest})
	s.patch(10, 12, 10, 12, Patch{Cover: Forest, Amount: 10})
	s.put(0, TownHall, 2, 2)
	worker := s.put(0, Worker, 6, 3)
	s.order(Order{Do: Harvest, To: at(10, 3)}, worker)
	s.untilIdle(300, worker)
	equal(t, "wood", s.stock(wood), 310)
	resting := s.get(worker).pos
	s.run(50)
	equal(t, "where it rests", s.get(worker).pos, resting)
}

func TestAWorkerThatLosesItsDropOffFindsAnother(t *testing.T) {
	s := newStage(t)
	s.patch(12, 3, 12, 3, Patch{Cover: Forest})
	near := s.put(0, TownHall, 2, 2)
	s.put(0, TownHall, 30, 2)
	worker := s.put(0, Worker, 11, 3)
	s.order(Order{Do: Harvest, To: at(12, 3)}, worker)
	s.run(55)
	s.kill(near)
	s.until("it delivers", 120, func() bool { return s.stock(wood) == 310 })
	s.near(worker, 29, 3, 1)
}

func TestEightWorkersShareANarrowApproachForTenMinutes(t *testing.T) {
	s := newStage(t)
	s.raise(8, 0, 20, 2, 14)
	s.raise(8, 4, 20, 47, 14)
	s.patch(16, 3, 16, 3, Patch{Cover: Forest, Amount: 60000})
	s.put(0, TownHall, 2, 2)
	crew := s.block(0, Worker, 2, 7, 8)
	s.order(Order{Do: Harvest, To: at(16, 3)}, crew...)
	lastLoaded, lastEmpty := make([]int, len(crew)), make([]int, len(crew))
	for tick := range 6000 {
		s.run(1)
		carried := 0
		for i, worker := range crew {
			carried += int(s.get(worker).load)
			if s.get(worker).load > 0 {
				lastLoaded[i] = tick
			} else {
				lastEmpty[i] = tick
			}
			if tick-min(lastLoaded[i], lastEmpty[i]) > 250 {
				t.Fatalf("worker %d has been stuck for 25 s at tick %d", i, tick)
			}
		}
		equal(t, "gathered", 60000-int(s.ground(16, 3).Amount), int(s.stock(wood))-300+carried)
	}
}

func TestPayouts(t *testing.T) {
	for _, c := range []struct {
		race         Race
		fluid        Fluid
		gap          int
		food, energy float64
	}{
		{Humans, Dry, 1, 5, 6}, {Humans, Water, 2, 6.25, 7.5}, {Humans, Water, 3, 5, 6}, {Humans, Lava, 1, 5, 7.5},
		{Demons, Lava, 2, 6.25, 7.5}, {Demons, Water, 1, 5, 7.5},
		{Elves, Water, 1, 5, 5}, {Dwarves, Lava, 1, 5, 5}, {Dwarves, Dry, 1, 5, 4},
	} {
		s := newStage(t)
		s.setup.Sides[0].Race = c.race
		s.patch(10-c.gap, 0, 10-c.gap, 47, Patch{Fluid: c.fluid})
		s.put(0, Farm, 10, 2)
		s.put(0, PowerPlant, 10, 8)
		s.run(49)
		equal(t, "food before 5 s", s.stock(food), 200)
		s.run(1)
		if food, energy := s.stock(food)-200, s.stock(energy)-100; food != c.food || energy != c.energy {
			t.Errorf("%+v: paid %v food and %v energy", c, food, energy)
		}
	}
}

func TestBuildingsCostTimeAndHealth(t *testing.T) {
	for kind, want := range map[Kind]struct {
		cost               Stock
		seconds, footprint int
		hp                 float64
	}{
		Farm:       {Stock{100, 0, 0, 0}, 20, 3, 400},
		PowerPlant: {Stock{120, 60, 0, 0}, 25, 2, 500},
		Barracks:   {Stock{150, 80, 0, 0}, 30, 3, 700},
		TownHall:   {Stock{250, 150, 0, 0}, 45, 4, 1200},
		Tower:      {Stock{100, 120, 0, 0}, 30, 2, 600},
		Monument:   {Stock{3000, 1000, 1000, 5000}, 600, 3, 2000},
	} {
		s := newStage(t)
		s.setup.Scene.Stocks = []Stock{want.cost}
		a, b := s.put(0, Worker, 9, 10), s.put(0, Worker, 9, 11)
		site := s.build(kind, 10, 10, a, b)
		equal(t, "the stock left", s.m().sides[0].stock, amounts{})
		about(t, "a new site's HP", s.hp(site), want.hp/10, 0.01)
		equal(t, "two workers' time", s.until("it stands", 4000, s.get(site).isFinished), want.seconds*10/2)
		equal(t, "its HP", s.hp(site), want.hp)
		equal(t, "its footprint", s.get(site).values.footprint, want.footprint)
	}
}

func TestAFarmFirstPaysFiveSecondsAfterItIsFinished(t *testing.T) {
	s := newStage(t)
	farm := s.build(Farm, 10, 10, s.put(0, Worker, 9, 10))
	s.run(100)
	about(t, "HP half way", s.hp(farm), 220, 0.01)
	equal(t, "ticks to the first payout", s.until("it pays", 200, func() bool { return s.stock(food) > 200 }), 150)
}

func TestWhereABuildingMayGo(t *testing.T) {
	s := newStage(t).rich()
	s.raise(10, 0, 10, 5, 11)
	s.raise(11, 0, 11, 5, 12)
	s.patch(20, 2, 20, 2, Patch{Cover: Quarry})
	s.patch(25, 2, 25, 2, Patch{Fluid: Water})
	s.put(0, Farm, 30, 2)
	worker := s.put(0, Worker, 2, 20)
	s.build(Farm, 8, 1, worker)
	for corner, want := range map[Cell]error{
		*at(9, 4): errTooSteep, *at(18, 0): errOccupied, *at(23, 0): errOccupied, *at(28, 0): errOccupied,
		*at(6, 1): errOccupied, *at(46, 2): errOutsideMap, *at(-1, 2): errOutsideMap,
	} {
		s.refused(want, Order{Do: Build, Kind: Farm, To: &corner}, worker)
	}
	s.m().teams[0].explored.Remove(30*48 + 30)
	s.refused(errUnexplored, Order{Do: Build, Kind: Farm, To: at(29, 29)}, worker)
}

func TestOnlyASiteThatWasNotStartedIsRefunded(t *testing.T) {
	s := newStage(t)
	worker, bystander := s.put(0, Worker, 2, 10), s.put(0, Melee, 21, 11)
	site := s.build(Farm, 20, 10, worker)
	s.run(5)
	equal(t, "a planned site blocks or sees", s.m().board.Built[10*48+20] || s.get(site).eye != 0, false)
	s.order(Order{Do: Cancel}, site)
	s.build(Farm, 20, 10, worker)
	s.order(Order{Do: Cancel}, worker)
	equal(t, "wood", s.stock(wood), 300)

	site = s.build(Farm, 20, 10, worker)
	s.until("work starts", 100, func() bool { return !s.get(site).planned })
	equal(t, "the bystander is inside", s.get(site).footprint().Holds(s.get(bystander).cell()), false)
	s.order(Order{Do: Stop}, worker)
	s.run(20)
	left := s.get(site).workLeft
	s.order(Order{Do: Resume, Target: s.handle(worker, site)}, worker)
	s.run(20)
	equal(t, "work left", s.get(site).workLeft, left-20)
	s.order(Order{Do: Cancel}, site)
	s.run(1)
	equal(t, "farms", s.count(0, Farm), 0)
	equal(t, "wood", s.stock(wood), 200)
}

func TestAQueuedBuildingThatCannotBePaidYetIsCheckedAtItsTurn(t *testing.T) {
	s := newStage(t)
	s.setup.Scene.Stocks = []Stock{{Wood: 100}}
	a, b := s.put(0, Worker, 9, 10), s.put(0, Worker, 9, 11)
	failures := s.listen()
	s.build(Farm, 10, 10, a, b)
	s.order(Order{Do: Build, Kind: Farm, To: at(5, 10), Queue: true}, a, b)
	s.order(Order{Do: Build, Kind: Farm, To: at(5, 20), Queue: true}, a)
	s.m().bank(&s.m().sides[0], wood, 100<<16)
	s.untilIdle(230, a, b)
	equal(t, "farms", s.count(0, Farm), 2)
	equal(t, "failures", asJSON(failures()), `["cannotAfford"]`)
}

func TestUnitsCostTimeAndHealth(t *testing.T) {
	for kind, want := range map[Kind]struct {
		cost    Stock
		seconds int
		hp      float64
	}{
		Worker: {Stock{0, 0, 0, 50}, 8, 60}, Melee: {Stock{20, 0, 0, 60}, 15, 100}, Ranged: {Stock{40, 0, 20, 50}, 18, 70},
	} {
		s := newStage(t)
		s.setup.Scene.Stocks = []Stock{want.cost}
		maker, farm := s.put(0, kind.MadeBy(), 10, 10), s.put(0, Farm, 20, 20)
		s.refused(errWrongUnit, Order{Do: Train, Kind: kind}, farm)
		s.order(Order{Do: Train, Kind: kind}, maker)
		equal(t, "the stock left", s.m().sides[0].stock, amounts{})
		s.refused(errCannotAfford, Order{Do: Train, Kind: kind}, maker)
		equal(t, "its time", s.until("it is out", 200, func() bool { return s.count(0, kind) == 1 }), want.seconds*10)
		equal(t, "its HP", s.hp(s.adopt()), want.hp)
	}
}

func TestQueuesAndPopulation(t *testing.T) {
	train := Order{Do: Train, Kind: Melee}
	classic := newStage(t).classic().rich()
	only := classic.put(0, Barracks, 10, 10)
	classic.order(train, only)
	classic.refused(errQueueFull, train, only)

	s := newStage(t).rich()
	a, b := s.put(0, Barracks, 10, 2), s.put(0, Barracks, 20, 2)
	s.block(0, Worker, 40, 5, 194)
	for range 5 {
		s.order(train, a)
	}
	s.refused(errQueueFull, train, a)
	s.order(train, a, b)
	s.refused(errPopulationFull, train, b)
	s.order(Order{Do: Cancel}, b)
	s.refused(errNothingToCancel, Order{Do: Cancel}, b)
	equal(t, "food", s.stock(food), 20000-5*60)
	s.kill(a)
	s.run(1)
	equal(t, "population", s.m().sides[0].population, 194)
}

func TestCatapultsAndMonumentsTakeMorePopulation(t *testing.T) {
	s := newStage(t).rich()
	barracks := s.put(0, Barracks, 10, 2)
	workers := s.block(0, Worker, 40, 5, 195)
	population := func() int { return s.picture(0).Standings[0].Population }
	s.order(Order{Do: Train, Kind: Catapult}, barracks)
	s.refused(errPopulationFull, Order{Do: Train, Kind: Catapult}, barracks)
	s.order(Order{Do: Train, Kind: Melee}, barracks)
	monument := s.build(Monument, 20, 20, workers[0])
	equal(t, "with a Monument's site", population(), 289)
	equal(t, "after a restore", restored(t, s.m()).sides[0].population, 289)
	s.refused(errPopulationFull, Order{Do: Train, Kind: Melee}, barracks)
	s.order(Order{Do: Cancel}, monument)
	s.order(Order{Do: Cancel, Kind: Catapult}, barracks)
	equal(t, "with both cancelled", population(), 196)
}

func TestANewUnitWaitsForRoomThenGoesToTheRallyPoint(t *testing.T) {
	s := newStage(t).rich()
	s.ring(9, 9, 14, 14, Patch{Altitude: new(12)})
	s.raise(14, 11, 14, 11, 11)
	s.patch(20, 11, 20, 11, Patch{Cover: Forest})
	hall, doorman := s.put(0, TownHall, 10, 10), s.put(0, Melee, 14, 11)
	s.order(Order{Do: Rally, To: at(20, 11)}, hall)
	s.order(Order{Do: Train, Kind: Worker}, hall)
	s.run(150)
	equal(t, "workers", s.count(0, Worker), 0)
	s.order(Order{Do: Move, To: at(18, 20)}, doorman)
	s.until("it harvests", 100, func() bool { return s.ground(20, 11).Amount < 120 })
}

func TestResearch(t *testing.T) {
	s := newStage(t)
	s.setup.Scene.Stocks = []Stock{{Energy: 120 + 150 + 200 + 250 + 300}}
	s.patch(7, 2, 7, 2, Patch{Cover: Forest})
	hall, plant := s.put(0, TownHall, 2, 2), s.put(0, PowerPlant, 20, 20)
	carrier, digger, runner := s.put(0, Worker, 6, 2), s.put(0, Worker, 9, 10), s.put(0, Melee, 2, 30)
	all := []Kind{Spades, Carts, Masonry, Boots, Plating}
	for _, kind := range all {
		s.order(Order{Do: Research, Kind: kind}, plant)
		s.refused(errAlreadyKnown, Order{Do: Research, Kind: kind}, plant)
	}
	equal(t, "energy", s.stock(energy), 0)
	s.run(5*400 - 1)
	equal(t, "the last is known early", s.m().sides[0].researched[Plating], false)
	s.run(1)
	equal(t, "all is shown", slices.Equal(s.picture(0).Standings[0].Research, all), true)
	equal(t, "a hall's HP", s.hp(hall), 1500)
	equal(t, "a soldier's HP", s.hp(runner), 115)

	s.order(Order{Do: Harvest, To: at(7, 2)}, carrier)
	s.order(Order{Do: Move, To: at(40, 30)}, runner)
	s.order(Order{Do: Dig, Cells: line(10, 10, 10, 10)}, digger)
	equal(t, "the time to dig", s.until("it is dug", 40, func() bool { return s.ground(10, 10).Altitude == 9 }), 20)
	s.run(40)
	equal(t, "a load", s.stock(wood), 15)
	about(t, "a run of 6 s", s.x(runner)-2.5, 19.8, 0.05)
}

func TestTheStart(t *testing.T) {
	for sides := 2; sides <= MaxSides; sides++ {
		s := newStage(t)
		s.setup.Scene, s.setup.Sides, s.setup.Size = nil, nil, 96
		for i := range sides {
			s.setup.Sides = append(s.setup.Sides, Party{Race(i % 4), i})
		}
		for owner := range game.Side(sides) {
			picture := s.picture(owner)
			equal(t, "the stock", picture.Standings[owner].Stock, Stock{300, 200, 100, 200})
			equal(t, "workers and halls", [2]int{s.count(owner, Worker), s.count(owner, TownHall)}, [2]int{5, 1})
			for cell, i := range s.m().board.Within(s.get(0).footprint().Grow(96)) {
				equal(t, "explored within 18 cells", picture.Explored[i], cell.SquaredTo(picture.Home) <= 18*18)
			}
		}
	}
}
