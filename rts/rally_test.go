package rts

import "testing"

func TestARallyPointFollowsADepositThatRecedes(t *testing.T) {
	for _, cover := range []Cover{Forest, Quarry} {
		s := newStage(t).rich()
		s.setup.Tuning["economy.harvest_time"], s.setup.Tuning["worker.time"] = 500, 5000
		// The last cell is farther from the first than a worker looks. The other deposit is nearer than any.
		for x := 10; x <= 34; x += 6 {
			s.patch(x, 5, x, 5, Patch{Cover: cover, Amount: 10})
		}
		s.patch(40, 5, 40, 5, Patch{Cover: cover, Amount: 1000})
		s.patch(10, 6, 10, 6, Patch{Cover: Forest + Quarry - cover, Amount: 50})
		hall := s.put(0, TownHall, 3, 3)
		s.order(Order{Do: Rally, To: at(10, 5)}, hall)
		for range 10 {
			s.order(Order{Do: Train, Kind: Worker}, hall)
			s.run(100)
			equal(t, "the new worker harvests", s.get(s.adopt()).does(Harvest), true)
		}
		equal(t, "the rally point", s.m().board.Cell(s.get(hall).rally), *at(40, 5))
		equal(t, "the other deposit", s.ground(10, 6).Amount, 50)
	}
}

func TestARallyPointOnBareGroundBesideAWoodIsOnlyAPlace(t *testing.T) {
	s := newStage(t)
	s.patch(13, 5, 14, 6, Patch{Cover: Forest})
	hall := s.put(0, TownHall, 3, 3)
	s.order(Order{Do: Rally, To: at(13, 5)}, hall)
	s.order(Order{Do: Rally, To: at(12, 5)}, hall)
	s.order(Order{Do: Train, Kind: Worker}, hall)
	s.run(200)
	equal(t, "the worker is busy", s.get(s.adopt()).busy(), false)
}

func TestAnOrderThatArrivesJustAfterItsTreeFellGoesOnToTheNext(t *testing.T) {
	s := newStage(t)
	s.patch(12, 5, 12, 5, Patch{Cover: Forest, Amount: 10})
	s.patch(14, 5, 14, 5, Patch{Cover: Forest})
	hall, first, late := s.put(0, TownHall, 3, 3), s.put(0, Worker, 11, 5), s.put(0, Worker, 9, 9)
	s.order(Order{Do: Harvest, To: at(12, 5)}, first)
	s.until("the tree is felled", 100, func() bool { return s.ground(12, 5).Cover == Soil })
	s.run(2)
	s.order(Order{Do: Harvest, To: at(12, 5)}, late)
	s.order(Order{Do: Rally, To: at(12, 5)}, hall)
	s.order(Order{Do: Train, Kind: Worker}, hall)
	s.run(100)
	equal(t, "both harvest", s.get(late).does(Harvest) && s.get(s.adopt()).does(Harvest), true)
	s.refused(errNoDeposit, Order{Do: Harvest, To: at(12, 5)}, late)
}
