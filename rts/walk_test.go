package rts

import (
	"math"
	"testing"

	"github.com/rejeu/rejeu/game"
)

func TestSpeedByKindAndGround(t *testing.T) {
	stairs := func(step int) func(*stage) {
		return func(s *stage) {
			for i := range 5 {
				s.raise(5+i, 0, 47, 47, 10+step*(i+1))
			}
		}
	}
	for name, c := range map[string]struct {
		kind   Kind
		ground func(*stage)
		cells  float64
	}{
		"worker":                      {Worker, func(*stage) {}, 15},
		"melee":                       {Melee, func(*stage) {}, 18},
		"ranged":                      {Ranged, func(*stage) {}, 16.5},
		"five steps up cost 1.6 each": {Melee, stairs(1), 18 - 5*0.6},
		"five steps down cost 0.9":    {Melee, stairs(-1), 18 + 5*0.1},
		"three cells of water cost 9": {Melee, func(s *stage) { s.patch(5, 0, 7, 47, Patch{Fluid: Water}) }, 12},
		"forest is walkable":          {Melee, func(s *stage) { s.patch(5, 0, 10, 47, Patch{Cover: Forest}) }, 18},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			c.ground(s)
			unit := s.put(0, c.kind, 2, 10)
			s.order(Order{Do: Move, To: at(40, 10)}, unit)
			s.run(60)
			about(t, "the distance walked in 6 s", s.x(unit)-2.5, c.cells, 0.2)
		})
	}
}

func TestAUnitStopsAsNearAsItCanGet(t *testing.T) {
	for name, barrier := range map[string]Patch{
		"cliff": {Altitude: new(12)}, "moat": {Dug: 2}, "lava": {Fluid: Lava},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			s.patch(16, 0, 16, 47, barrier)
			unit := s.put(0, Melee, 2, 10)
			s.order(Order{Do: Move, To: at(40, 30)}, unit)
			s.untilIdle(200, unit)
			s.near(unit, 15, 30, 0.3)
		})
	}
}

func TestADiagonalMoatHasNoCornerToCut(t *testing.T) {
	s := newStage(t)
	for i := range 48 {
		s.patch(i, i, i, i, Patch{Dug: 2})
	}
	crew := s.block(0, Melee, 4, 20, 20)
	s.order(Order{Do: Move, To: at(24, 4)}, crew...)
	s.untilIdle(400, crew...)
	for _, unit := range crew {
		if cell := s.get(unit).cell(); cell.Y <= cell.X {
			t.Fatalf("a unit crossed to %v", cell)
		}
	}
}

func TestACrowdPassesAGapOnOneRouteAndSpreadsOut(t *testing.T) {
	s := newStage(t)
	s.raise(24, 0, 24, 22, 14)
	s.raise(24, 26, 24, 47, 14)
	crew := s.block(0, Melee, 3, 14, 100)
	s.order(Order{Do: Move, To: at(38, 24)}, crew...)
	s.untilIdle(400, crew...)
	if routes := s.m().sides[0].lastRoute; routes > 2 {
		t.Errorf("the group took %d routes", routes)
	}
	s.run(30)
	for i, unit := range crew {
		s.near(unit, 38, 24, 7)
		for _, other := range crew[:i] {
			if gap := math.Hypot(s.x(unit)-s.x(other), s.y(unit)-s.y(other)); gap < 0.7 {
				t.Fatalf("two units stand %.2f apart", gap)
			}
		}
	}
}

func TestSearchesOverBudgetWaitTheirTurn(t *testing.T) {
	s := newStage(t)
	s.setup.Tuning["movement.search_budget"] = 1000 * thousand
	s.raise(20, 0, 20, 41, 14)
	crew := s.block(0, Melee, 2, 2, 40)
	for i, unit := range crew {
		s.order(Order{Do: Move, To: at(34+i%3*4, 2+i)}, unit)
	}
	s.run(1)
	if len(s.m().sides[0].waiting) == 0 {
		t.Fatal("no search had to wait")
	}
	s.untilIdle(600, crew...)
	for i, unit := range crew {
		s.near(unit, 34+i%3*4, 2+i, 1.5)
	}
}

func TestWhoGivesWay(t *testing.T) {
	for name, c := range map[string]struct {
		passerBy  game.Side
		hold      bool
		displaced bool
	}{
		"to an ally":       {0, false, true},
		"not to an enemy":  {1, false, false},
		"to none, on hold": {0, true, false},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			stander := s.put(0, Worker, 10, 10)
			walker := s.put(c.passerBy, Worker, 5, 10)
			if c.hold {
				s.order(Order{Do: Hold}, stander)
			}
			s.order(Order{Do: Move, To: at(15, 10)}, walker)
			s.untilIdle(60, walker)
			s.near(walker, 15, 10, 0.3)
			s.near(stander, 10, 10, 1.5)
			equal(t, "displaced", s.x(stander) != 10.5 || s.y(stander) != 10.5, c.displaced)
		})
	}
}

func TestAHeapOfIdleUnitsComesApartButNotOverACliff(t *testing.T) {
	s := newStage(t)
	s.raise(11, 0, 47, 47, 12)
	var heap []piece
	for range 30 {
		heap = append(heap, s.put(0, Worker, 10, 10))
	}
	s.run(150)
	for i, unit := range heap {
		for _, other := range heap[:i] {
			if s.x(unit) >= 11 || math.Hypot(s.x(unit)-s.x(other), s.y(unit)-s.y(other)) < 0.6 {
				t.Fatalf("units at (%.2f, %.2f) and (%.2f, %.2f)", s.x(unit), s.y(unit), s.x(other), s.y(other))
			}
		}
	}
}

func TestRoutesFollowABuildingAndThenAShortcut(t *testing.T) {
	s := newStage(t).rich()
	s.patch(30, 0, 30, 42, Patch{Dug: 2})
	crew := s.block(0, Melee, 2, 4, 20)
	builder, digger := s.put(0, Worker, 14, 15), s.put(0, Worker, 29, 6)
	s.order(Order{Do: Move, To: at(40, 6)}, crew...)
	s.run(10)
	s.build(TownHall, 10, 15, builder)
	s.order(Order{Do: Fill, Cells: line(30, 6, 30, 6)}, digger)
	s.until("all have arrived", 400, func() bool {
		busy := false
		for _, unit := range crew {
			busy = busy || s.get(unit).busy()
			if s.y(unit) > 30 {
				t.Fatal("a unit kept to the long way")
			}
		}
		return !busy
	})
	for _, unit := range crew {
		s.near(unit, 40, 6, 4)
	}
}

func TestQueuedMovesAreWalkedInTurnAndStopClearsThem(t *testing.T) {
	s := newStage(t)
	unit := s.put(0, Melee, 2, 2)
	s.order(Order{Do: Move, To: at(12, 2)}, unit)
	for range maxQueuedOrders - 1 {
		s.order(Order{Do: Move, To: at(12, 30), Queue: true}, unit)
	}
	s.refused(errQueueFull, Order{Do: Move, To: at(1, 1), Queue: true}, unit)
	s.run(50)
	s.near(unit, 12, 7, 0.6)
	s.order(Order{Do: Stop}, unit)
	s.run(50)
	s.near(unit, 12, 7, 0.6)
}
