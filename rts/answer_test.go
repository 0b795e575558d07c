package rts

import (
	"slices"
	"testing"
)

func TestASoldierAnswersForWhateverIsShotBesideItAndGoesBack(t *testing.T) {
	for _, victim := range []Kind{Worker, Ranged, Farm, TownHall} {
		s := newStage(t)
		shot := s.lasting(0, victim, 20, 10)
		width := max(s.setup.Tuning[victim.String()+".footprint"].Whole(), 1)
		guards := []piece{s.put(0, Melee, 14, 9), s.put(0, Melee, 14, 10)}
		archer := s.put(1, Ranged, 24+width, 10)
		if victim.IsUnit() {
			s.order(Order{Do: Hold}, shot)
		}
		s.attack(shot, archer)
		s.until("the archer is dead", 100, func() bool { return s.hp(archer) == 0 })
		s.run(80)
		s.near(guards[1], 14, 10, 0.5)
	}
}

func TestOrdersAndDistanceKeepASoldierFromAnswering(t *testing.T) {
	s := newStage(t)
	s.dummy(0, 20, 10)
	holding, passing, far := s.put(0, Melee, 17, 10), s.put(0, Melee, 17, 8), s.put(0, Melee, 10, 10)
	archer := s.put(1, Ranged, 25, 10)
	s.order(Order{Do: Hold}, holding)
	s.order(Order{Do: Move, To: at(17, 40)}, passing)
	s.order(Order{Do: Hold}, archer)
	s.run(150)
	s.near(holding, 17, 10, 0)
	s.near(passing, 17, 40, 0.3)
	s.near(far, 10, 10, 0)
	equal(t, "the archer's HP", s.hp(archer), 70)
}

func TestSoldiersLeaveTheRangeOfWhatTheyCannotReachAndStayOut(t *testing.T) {
	for name, shape := range map[string]func(s *stage){
		"a pit":                func(s *stage) { s.patch(24, 24, 24, 24, Patch{Dug: 2}) },
		"a cliff":              func(s *stage) { s.raise(23, 0, 47, 47, 12) },
		"a long way round":     func(s *stage) { s.patch(22, 0, 22, 45, Patch{Dug: 2}) },
		"a way past the leash": func(s *stage) { s.patch(22, 9, 22, 39, Patch{Dug: 2}) },
		"two pits": func(s *stage) {
			s.patch(24, 24, 24, 24, Patch{Dug: 2})
			s.patch(14, 24, 14, 24, Patch{Dug: 2})
			s.put(1, Ranged, 14, 24)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			shape(s)
			s.block(0, Melee, 17, 23, 15)
			s.order(Order{Do: Hold}, s.put(1, Ranged, 24, 24))
			s.run(100)
			dealt := s.m().sides[1].stats.damage
			s.run(600)
			equal(t, "the damage after the first ten seconds", s.m().sides[1].stats.damage-dealt, 0)
			if left := s.count(0, Melee); left < 14 {
				t.Errorf("%d of 15 are left", left)
			}
		})
	}
}

func TestAnOrderedAttackWaitsOutOfRangeUntilThereIsAWay(t *testing.T) {
	s := newStage(t)
	s.patch(22, 0, 22, 47, Patch{Dug: 2})
	squad, archer := s.block(0, Melee, 14, 24, 5), s.put(1, Ranged, 24, 24)
	s.order(Order{Do: Hold}, archer)
	s.attack(archer, squad...)
	s.run(400)
	equal(t, "the warriors left", s.count(0, Melee), 5)
	s.m().setGround(s.m().board.Index(*at(22, 24)), s.ground(21, 24))
	s.until("the archer is dead", 150, func() bool { return s.hp(archer) == 0 })
}

func TestASoldierOnHoldStaysUnderFire(t *testing.T) {
	s := newStage(t)
	s.patch(24, 24, 24, 24, Patch{Dug: 2})
	soldier := s.put(0, Melee, 21, 24)
	s.put(1, Ranged, 24, 24)
	s.order(Order{Do: Hold}, soldier)
	s.until("it falls", 300, func() bool { return s.hp(soldier) == 0 })
	s.near(soldier, 21, 24, 0)
}

// shelledFarm has a guard by a farm that a catapult bombards from the fog.
func shelledFarm(t *testing.T, catapultY int) (s *stage, guard, catapult piece) {
	s = newStage(t)
	s.lasting(0, Farm, 20, 20)
	guard, catapult = s.put(0, Melee, 15, 21), s.put(1, Catapult, 30, catapultY)
	s.order(Order{Do: Bombard, To: at(23, 21)}, catapult)
	return s, guard, catapult
}

func TestAGuardLooksForAnAttackerInTheFogWithoutKnowingWhereItIs(t *testing.T) {
	s, guard, catapult := shelledFarm(t, 19)
	twin, twinGuard, _ := shelledFarm(t, 23)
	inSight := func() bool {
		return slices.ContainsFunc([]*stage{s, twin}, func(s *stage) bool { return s.m().teams[0].sees(s.get(catapult)) })
	}
	for !inSight() && s.m().tick < 100 {
		equal(t, "the guard's place", s.get(guard).pos, twin.get(twinGuard).pos)
		s.run(1)
		twin.run(1)
	}
	equal(t, "it has set out", s.x(guard) > 17, true)
	s.until("the catapult is broken", 300, func() bool { return s.hp(catapult) == 0 })
}
