package rts

import (
	"testing"

	"github.com/rejeu/rejeu/game"
)

func TestWaterWeakensAUnitOnlyOffItsHomeGround(t *testing.T) {
	for name, c := range map[string]struct {
		halls []Piece
		home  bool
	}{
		"with no town hall":      {nil, false},
		"near its first":         {[]Piece{{At: *at(2, 2)}}, true},
		"far from its first":     {[]Piece{{At: *at(42, 42)}}, false},
		"near a later one":       {[]Piece{{At: *at(42, 42)}, {At: *at(2, 2)}}, false},
		"nearer to an enemy's":   {[]Piece{{At: *at(2, 22)}, {Side: 1, At: *at(2, 2)}}, false},
		"nearer than an enemy's": {[]Piece{{At: *at(2, 2)}, {Side: 1, At: *at(2, 22)}}, true},
	} {
		s := newStage(t)
		for _, hall := range c.halls {
			s.put(hall.Side, TownHall, hall.At.X, hall.At.Y)
		}
		s.patch(9, 9, 11, 13, Patch{Dug: 1, Fluid: Water})
		archer, warrior, target := s.put(0, Ranged, 10, 10), s.put(0, Melee, 10, 12), s.dummy(1, 14, 10)
		s.order(Order{Do: Hold}, warrior)
		s.attack(target, archer)
		s.run(2)
		arrow := s.value("ranged.damage")
		if !c.home {
			arrow *= s.value("combat.wader_deals")
		}
		about(t, "an arrow from the water "+name, 10000-s.hp(target), arrow, 0.01)
		equal(t, "exposed "+name, s.m().isExposed(s.get(warrior)), !c.home)
	}
}

func TestTheGroundChangesWhatAStoneDoes(t *testing.T) {
	for name, c := range map[string]struct {
		x      int
		patch  Patch
		factor string
	}{
		"thrown from water":     {10, Patch{Dug: 1, Fluid: Water}, "combat.wader_deals"},
		"thrown at a wader":     {18, Patch{Fluid: Water, Bed: true}, "combat.wader_takes"},
		"thrown over a rampart": {16, Patch{Raised: 2, Builder: 1}, "combat.rampart_cover"},
	} {
		s := newStage(t)
		s.patch(c.x, 0, c.x, 47, c.patch)
		catapult, target := s.put(0, Catapult, 10, 10), s.dummy(1, 18, 10)
		s.order(Order{Do: Bombard, To: at(18, 10)}, catapult)
		s.untilThrown()
		s.untilLanded()
		about(t, "a stone "+name, 10000-s.hp(target), s.value("catapult.damage")*s.value(c.factor), 0.01)
	}
}

func TestARampartCoversThoseWithinItsDepth(t *testing.T) {
	for x, factor := range map[int]float64{13: 0.3, 15: 0.3, 17: 1} {
		s := newStage(t)
		s.setup.Tuning["combat.cover_depth"] = 4000
		s.patch(11, 0, 11, 47, Patch{Raised: 2, Builder: 1})
		catapult, target := s.put(0, Catapult, 9, 10), s.dummy(1, x, 10)
		s.order(Order{Do: Bombard, To: at(x, 10)}, catapult)
		s.untilThrown()
		s.untilLanded()
		about(t, "a stone", 10000-s.hp(target), s.value("catapult.damage")*factor, 0.01)
	}
}

// The rampart has an open end a few cells away, so each could walk round it.
func TestDefendersDoNotGoRoundTheirOwnRampartByThemselves(t *testing.T) {
	for builder, goesRound := range []bool{false, true} {
		s := newStage(t)
		s.patch(20, 7, 20, 47, Patch{Raised: 2, Builder: game.Side(builder)})
		warrior, target := s.put(0, Melee, 18, 10), s.dummy(1, 23, 10)
		s.run(150)
		equal(t, "the warrior has struck", s.hp(target) < 10000, goesRound)
		s.attack(target, warrior)
		s.until("he strikes when told to", 150, func() bool { return s.hp(target) < 10000 })
	}
}

func TestAnArcherStepsUpToItsRampartToShootOverIt(t *testing.T) {
	s := newStage(t)
	s.patch(20, 7, 20, 47, Patch{Raised: 2})
	archer, target := s.put(0, Ranged, 16, 10), s.dummy(1, 23, 10)
	s.until("it shoots", 50, func() bool { return s.hp(target) < 10000 })
	equal(t, "it is inside", s.get(archer).cell().X < 20, true)
}

func TestStonesWearTheirTeamsRampartOnlyWhenAimedAtIt(t *testing.T) {
	for name, c := range map[string]struct {
		builder, aim int
		worn         bool
	}{"beside its own": {0, 21, false}, "at its own": {0, 20, true}, "beside an enemy's": {1, 21, true}} {
		s := newStage(t)
		s.patch(20, 0, 20, 47, Patch{Raised: 2, Builder: game.Side(c.builder)})
		s.order(Order{Do: Bombard, To: at(c.aim, 10)}, s.put(0, Catapult, 15, 10))
		s.untilThrown()
		s.untilLanded()
		equal(t, "worn by a stone "+name, s.ground(20, 10).Wear() > 0, c.worn)
	}
}

func TestAShortRampartKeepsNobodyFromAnArcher(t *testing.T) {
	for _, length := range []int{1, 3, 7} {
		s := newStage(t)
		s.patch(20, 20-length/2, 20, 20+length/2, Patch{Raised: 2})
		s.put(0, Melee, 19, 20)
		archer := s.put(1, Ranged, 23, 20)
		s.until("the archer is killed", 200, func() bool { return s.hp(archer) == 0 })
	}
}

func TestNobodyWithdrawsThroughAGate(t *testing.T) {
	s := newStage(t)
	for _, side := range [][4]int{{16, 16, 24, 16}, {16, 24, 24, 24}, {16, 16, 16, 24}, {24, 16, 24, 24}} {
		s.patch(side[0], side[1], side[2], side[3], Patch{Raised: 2})
	}
	s.put(0, Gate, 19, 23)
	warrior := s.put(0, Melee, 20, 19)
	s.order(Order{Do: Hold}, s.put(1, Ranged, 25, 19), s.put(1, Ranged, 15, 19), s.put(1, Ranged, 20, 15))
	s.run(150)
	equal(t, "he is hurt", s.hp(warrior) < s.value("melee.hp"), true)
	equal(t, "he is inside", s.get(warrior).cell().Y < 24, true)
}
