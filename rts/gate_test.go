package rts

import (
	"fmt"
	"testing"
)

// moated has a moat of some width down the map from column 20, and a worker of side 0 to its west.
func moated(t *testing.T, width int, fluid Fluid) (s *stage, worker piece) {
	s = newStage(t).rich()
	s.patch(20, 0, 19+width, 47, Patch{Dug: 2, Fluid: fluid})
	return s, s.put(0, Worker, 14, 11)
}

func TestAGateLetsItsTeamAloneCrossUntilItIsBroken(t *testing.T) {
	for width := 1; width <= 3; width++ {
		for _, fluid := range []Fluid{Dry, Water, Lava} {
			t.Run(fmt.Sprint(width, fluid), func(t *testing.T) {
				s, worker := moated(t, width, fluid)
				s.setup.Sides = append(s.setup.Sides, Party{Dwarves, 0})
				ally, enemy := s.put(2, Worker, 5, 30), s.put(1, Worker, 30, 13)
				gate := s.build(Gate, 20-(3-width)/2, 10, worker)
				s.until("work starts", 100, func() bool { return !s.get(gate).planned })
				s.order(Order{Do: Move, To: at(40, 30)}, ally)
				s.untilIdle(300, worker)
				equal(t, "the ally is stopped by the site", s.x(ally) < 20, true)

				s.order(Order{Do: Move, To: at(40, 30)}, ally)
				s.order(Order{Do: Move, To: at(5, 11)}, enemy)
				s.untilIdle(300, ally, enemy)
				s.near(ally, 40, 30, 0.3)
				equal(t, "the ally is unhurt", s.get(ally).hp, s.get(ally).maxHP)
				equal(t, "the gate is unhurt", s.get(gate).hp, s.get(gate).maxHP)
				equal(t, "the enemy is kept out", s.x(enemy) >= float64(20+width), true)
				equal(t, "the restored hash", restored(t, s.m()).Hash(), s.m().Hash())

				s.kill(gate)
				s.run(1)
				equal(t, "the ground under it", s.ground(20, 11), Ground{Altitude: 10, Original: 10})
				s.order(Order{Do: Move, To: at(5, 11)}, enemy)
				s.untilIdle(300, enemy)
				s.near(enemy, 5, 11, 0.3)
			})
		}
	}
}

func TestAMoatFloodsUnderItsGate(t *testing.T) {
	s := newStage(t)
	s.patch(20, 0, 20, 47, Patch{Dug: 2})
	s.patch(20, 0, 20, 0, Patch{Fluid: Water, Source: true})
	s.put(0, Gate, 19, 10)
	s.run(30)
	s.match = restored(t, s.match)
	s.run(100)
	equal(t, "the wet cells", s.wet(Water), 48)
}

func TestACancelledGateLeavesTheMoat(t *testing.T) {
	s, worker := moated(t, 1, Water)
	gate := s.build(Gate, 19, 10, worker)
	s.run(60)
	s.order(Order{Do: Cancel}, gate)
	s.run(1)
	equal(t, "the moat", s.ground(20, 11), Ground{Altitude: 8, Original: 10, Fluid: Water})
}

func TestAGateStandsOnlyOnItsTeamsEarthwork(t *testing.T) {
	s := newStage(t).rich()
	s.setup.Tuning["ground.dig_time"] = 100
	s.raise(30, 0, 47, 47, 14)
	s.patch(29, 4, 29, 6, Patch{Dug: 1})
	s.patch(4, 30, 4, 40, Patch{Dug: 1})
	s.patch(5, 30, 5, 40, Patch{Fluid: Lava})
	own, enemy := s.put(0, Worker, 9, 10), s.put(1, Worker, 21, 10)
	work := func(verb Verb, worker piece, cells []Cell) {
		s.order(Order{Do: verb, Cells: cells}, worker)
		s.untilIdle(300, worker)
	}
	gate := func(want error, x, y int) {
		t.Helper()
		s.refused(want, Order{Do: Build, Kind: Gate, To: at(x, y)}, own)
	}
	gate(errNoEarthwork, 12, 20)
	gate(errTooSteep, 28, 4)
	gate(errOccupied, 3, 33)

	work(Dig, enemy, line(20, 9, 20, 11))
	s.order(Order{Do: Move, To: at(25, 25)}, enemy)
	s.run(30)
	work(Dig, own, line(20, 9, 20, 11))
	gate(errForeignEarthwork, 19, 9)
	work(Dig, own, line(19, 9, 19, 11))
	gate(errForeignEarthwork, 19, 9)

	work(Dig, own, line(10, 5, 10, 16))
	picture := s.picture(0)
	equal(t, "its own moat, as shown", picture.Earthworks[10*picture.Size+19], true)
	equal(t, "the moat that it deepened, as shown", picture.Earthworks[10*picture.Size+20], false)
	gate(errNoEarthwork, 9, 15)
	gate(nil, 9, 5)
	gate(errGateTooNear, 9, 9)
	gate(nil, 9, 10)
	s.match.teams[0] = restored(t, s.match).teams[0]
	equal(t, "the cells that it owns, once restored", len(s.match.teams[0].earthworks), 12+3+3+11)
}

func TestClassicHasNoGate(t *testing.T) {
	s, worker := moated(t, 1, Dry)
	s.classic().refused(errUnavailable, Order{Do: Build, Kind: Gate, To: at(19, 10)}, worker)
}

func TestAnArmyBreaksTheGatesThatBarItsWayAndNoOther(t *testing.T) {
	for _, verb := range []Verb{Attack, AttackMove} {
		s := newStage(t)
		s.ring(16, 8, 44, 40, Patch{Dug: 2})
		s.ring(24, 16, 37, 31, Patch{Dug: 2})
		s.patch(6, 0, 6, 12, Patch{Dug: 2})
		farm, outer, inner, aside := s.put(1, Farm, 29, 22), s.put(1, Gate, 38, 39), s.put(1, Gate, 29, 15), s.put(1, Gate, 5, 4)
		army := s.block(0, Melee, 4, 22, 10)
		eyes := []piece{s.put(0, Worker, 27, 23), s.put(0, Worker, 39, 44), s.put(0, Worker, 30, 12), s.put(0, Worker, 3, 5)}
		s.run(1)
		for _, eye := range eyes {
			s.kill(eye)
		}
		s.run(1)
		s.order(Order{Do: verb, To: at(30, 26), Target: s.handle(army[0], farm)}, army...)
		s.until("the farm has fallen", 1500, func() bool { return s.hp(farm) == 0 })
		equal(t, "the HP of the two gates", s.hp(outer)+s.hp(inner), 0)
		equal(t, "the HP of a gate that bars nothing", s.get(aside).hp, s.get(aside).maxHP)
	}
}

func TestAGateLeadsThroughARampartAndFallsWithIt(t *testing.T) {
	s := quickWork(t)
	s.setup.Size = 32
	crew, enemy := s.block(0, Worker, 14, 11, 3), s.put(1, Worker, 30, 13)
	s.workTwice(Raise, line(20, 0, 20, 31), crew...)
	s.untilIdle(2000, crew...)
	s.order(Order{Do: Move, To: at(22, 20)}, enemy)
	s.untilIdle(200, enemy)
	s.refused(errForeignEarthwork, Order{Do: Build, Kind: Gate, To: at(19, 19)}, enemy)
	gate := s.build(Gate, 19, 10, crew...)
	s.untilIdle(500, crew...)
	for _, x := range []int{28, 5} {
		s.order(Order{Do: Move, To: at(x, 3)}, crew...)
		s.order(Order{Do: Move, To: at(5, 20)}, enemy)
		s.untilIdle(300, crew...)
		s.near(crew[0], x, 3, 2)
	}
	equal(t, "the enemy is kept out", s.x(enemy) > 20, true)
	s.kill(gate)
	s.run(1)
	equal(t, "the ground under it", s.ground(20, 11), Ground{Altitude: 10, Original: 10})
}

func TestAGateInADamHoldsTheWaterUntilItIsBroken(t *testing.T) {
	s := newStage(t)
	s.raise(0, 0, 21, 47, 12)
	s.patch(10, 10, 18, 12, Patch{Altitude: new(12), Fluid: Water})
	s.patch(19, 5, 19, 20, Patch{Raised: 2})
	s.raise(22, 0, 22, 47, 11)
	gate := s.put(0, Gate, 19, 10)
	s.run(20)
	equal(t, "the wet cells behind the gate", s.wet(Water), 27)
	s.kill(gate)
	s.run(30)
	equal(t, "the ground below", s.ground(25, 11).Fluid, Water)
}

func TestAnArmyMarchesToAFarGateInSightWithoutSearchingAgainAndAgain(t *testing.T) {
	for _, kind := range []Kind{Melee, Ranged, Catapult} {
		s := newStage(t)
		s.setup.Size = 96
		s.patch(20, 0, 22, 95, Patch{Dug: 2, Fluid: Water})
		gate, army := s.put(1, Gate, 20, 80), s.block(0, kind, 10, 5, 10)
		s.put(0, Farm, 14, 83)
		s.order(Order{Do: AttackMove, To: at(40, 5)}, army...)
		s.until("the gate is hit", 700, func() bool { return s.get(gate).hp < s.get(gate).maxHP })
		if routes := s.m().sides[0].lastRoute; routes > 3 {
			t.Errorf("%v searched for %d routes", kind, routes)
		}
		s.untilIdle(2000, army...)
		s.near(army[0], 40, 5, 5)
	}
}
