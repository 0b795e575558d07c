package rts

import (
	"testing"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

func TestSightIsADiscWhateverTheRelief(t *testing.T) {
	for kind, radius := range map[Kind]int{
		Worker: 6, Melee: 9, Ranged: 11, TownHall: 11, Barracks: 9, Farm: 7, PowerPlant: 7, Tower: 9, Monument: 12,
	} {
		s := newStage(t)
		s.raise(26, 0, 26, 47, 30)
		eye := s.get(s.put(0, kind, 20, 20)).cell()
		for cell, i := range s.m().board.Within(terrain.Square(Cell{}, 48)) {
			equal(t, "in sight of a "+kind.String(), s.m().teams[0].sight.Has(i), cell.SquaredTo(eye) <= radius*radius)
		}
	}
}

func TestTheUnseenAndTheDeadAreRefusedAlike(t *testing.T) {
	s := newStage(t)
	soldier, runner, victim := s.put(0, Worker, 5, 5), s.put(1, Worker, 10, 5), s.put(1, Worker, 5, 10)
	s.order(Order{Do: Move, To: at(30, 5)}, runner)
	s.kill(victim)
	s.run(30)
	for _, target := range []Handle{s.handle(soldier, runner), s.handle(soldier, victim), 0, 99, -1} {
		s.refused(errUnknownTarget, Order{Do: Attack, Target: target}, soldier)
	}
}

func TestWhatWasLeftStaysAsLastSeen(t *testing.T) {
	s := newStage(t).rich()
	s.patch(36, 36, 36, 36, Patch{Cover: Forest})
	s.patch(38, 33, 38, 33, Patch{Dug: 1, Fluid: Water, Source: true})
	scout, doomed := s.put(0, Worker, 35, 33), s.put(1, Farm, 30, 30)
	s.put(1, TownHall, 42, 42)
	crew := s.block(1, Worker, 36, 38, 3)
	s.order(Order{Do: Move, To: at(2, 2)}, scout)
	s.run(100)
	left := asJSON(s.picture(0).Ground)

	s.kill(doomed)
	s.order(Order{Do: Harvest, To: at(36, 36)}, crew[0])
	s.order(Order{Do: Dig, Cells: line(37, 33, 37, 33)}, crew[1])
	s.build(Barracks, 33, 30, crew[2])
	s.run(400)
	equal(t, "the dug cell", s.ground(37, 33).Fluid, Water)
	// As after a reconnection. Only the first piece, the scout, is used again.
	s.match = restored(t, s.match)
	s.pieces = s.match.entities[:1:1]
	later := s.picture(0)
	equal(t, "the ground is as it was left", asJSON(later.Ground) == left, true)
	equal(t, "entities", len(later.Entities), 2)
	equal(t, "the farm is remembered", later.Entities[1].Kind == Farm && later.Entities[1].Remembered, true)

	s.order(Order{Do: Attack, Target: later.Entities[1].ID}, scout)
	s.untilIdle(300, scout)
	equal(t, "the farm, once its ground is seen", s.picture(0).Entity(later.Entities[1].ID), nil)
}

func TestABuildingOrderedOnAHiddenEnemyFailsOnArrivalAndIsRefunded(t *testing.T) {
	for _, hidden := range []Kind{Worker, Tower, Farm} {
		s := newStage(t)
		worker := s.dummy(0, 2, 10)
		s.put(1, hidden, 31, 11)
		failures := s.listen()
		s.build(Farm, 30, 10, worker)
		equal(t, "wood once ordered", s.stock(wood), 200)
		s.untilIdle(200, worker)
		equal(t, "wood after", s.stock(wood), 300)
		equal(t, "farms", s.count(0, Farm), 0)
		equal(t, "failures", asJSON(failures()), `["occupied"]`)
	}
}
