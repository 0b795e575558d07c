package rts

import (
	"testing"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// yard lays three farms that, with a 3×3 building at (x, y), close the yard that it gives.
func (s *stage) yard(x, y int) terrain.Rect {
	s.put(0, Farm, x+2, y-3)
	s.put(0, Farm, x+2, y+3)
	s.put(0, Farm, x+4, y)
	return terrain.Span(*at(x+3, y), *at(x+3, y+2))
}

func (s *stage) nobodyIn(area terrain.Rect) {
	s.Helper()
	for _, e := range s.m().entities {
		if e.isUnit() && area.Holds(e.cell()) {
			s.Fatalf("unit %d is shut in at %v", e.id, e.cell())
		}
	}
}

func TestRecruitsKeepOutOfAYardEvenWhenTheOpenSideIsFull(t *testing.T) {
	// The second yard holds the middle of the map.
	for _, x := range []int{10, 21} {
		s := newStage(t).rich()
		s.setup.Tuning["melee.time"] = 500
		s.patch(32, 0, 32, 47, Patch{Dug: 2})
		barracks, yard := s.put(0, Barracks, x, 23), s.yard(x, 23)
		for range 20 {
			s.order(Order{Do: Train, Kind: Melee}, barracks)
			s.run(6)
		}
		equal(t, "recruits", s.count(0, Melee), 20)
		s.nobodyIn(yard)
	}
}

func TestRecruitsAppearInAYardThatHoldsTheirRallyPoint(t *testing.T) {
	s := newStage(t).rich()
	barracks, yard := s.put(0, Barracks, 10, 10), s.yard(10, 10)
	s.order(Order{Do: Rally, To: &yard.Min}, barracks)
	s.order(Order{Do: Train, Kind: Melee}, barracks)
	s.run(300)
	s.near(s.adopt(), yard.Min.X, yard.Min.Y, 0.3)
}

func TestASiteShutsInNeitherItsBuildersNorBystanders(t *testing.T) {
	for _, from := range line(10, 10, 13, 12) {
		s := newStage(t).rich()
		yard, builder := s.yard(10, 10), s.put(0, Worker, from.X, from.Y)
		s.put(0, Melee, 12, 11)
		s.put(0, Ranged, 13, 10)
		farm := s.build(Farm, 10, 10, builder)
		s.untilIdle(300, builder)
		equal(t, "the farm is finished", s.get(farm).isFinished(), true)
		s.nobodyIn(yard)
	}
}

func TestASoldierOnHoldIsWalledInAsAsked(t *testing.T) {
	s := newStage(t).rich()
	s.yard(10, 10)
	builder, archer := s.put(0, Worker, 8, 11), s.put(0, Ranged, 13, 11)
	s.order(Order{Do: Hold}, archer)
	s.build(Farm, 10, 10, builder)
	s.untilIdle(300, builder)
	s.near(archer, 13, 11, 0)
}

func TestTheBuilderWhoClosesABaseStaysWithItsHall(t *testing.T) {
	s := newStage(t).rich()
	s.ring(10, 10, 24, 24, Patch{Dug: 2})
	s.raise(24, 16, 24, 18, 10)
	s.put(0, TownHall, 13, 13)
	builder := s.put(0, Worker, 23, 17)
	s.build(Farm, 23, 16, builder)
	s.untilIdle(300, builder)
	equal(t, "it is inside", s.x(builder) < 23, true)
}
