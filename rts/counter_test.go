package rts

import (
	"cmp"
	"slices"
	"testing"
)

func TestArrowsHurtAWarriorMoreWhileHeIsExposed(t *testing.T) {
	for name, c := range map[string]struct {
		shape   func(s *stage)
		exposed bool
	}{
		"in the open":     {func(*stage) {}, false},
		"along a wall":    {func(s *stage) { s.raise(0, 23, 47, 23, 13) }, false},
		"up a wide slope": {func(s *stage) { s.raise(24, 0, 47, 47, 11) }, false},
		"after wading":    {func(s *stage) { s.patch(24, 0, 24, 47, Patch{Dug: 1, Fluid: Water}) }, true},
		"after a gap":     {(*stage).wallWithGap, true},
		"after a ramp":    {func(s *stage) { s.raise(24, 0, 47, 47, 12); s.raise(23, 24, 23, 25, 11) }, true},
	} {
		s := newStage(t)
		c.shape(s)
		warrior := s.put(0, Melee, 20, 24)
		s.order(Order{Do: Move, To: at(27, 24)}, warrior)
		s.untilIdle(100, warrior)
		arrow := func() float64 {
			return number(s.m().damage(&s.m().values.kinds[Ranged], s.get(warrior).pos, s.get(warrior)))
		}
		plain := s.value("ranged.damage")
		equal(t, "exposed "+name, arrow() == plain*s.value("ranged.against_exposed"), c.exposed)
		s.run(50)
		equal(t, "a later arrow "+name, arrow(), plain*s.value("ranged.against_melee"))
	}
}

func TestAScreenExposesTheWarriorsThatItStrikes(t *testing.T) {
	s := newStage(t)
	enemy, archer := s.lasting(1, Melee, 15, 10), s.put(0, Ranged, 10, 10)
	s.lasting(0, Melee, 14, 10)
	s.run(10)
	s.until("an arrow is due", 20, func() bool { return s.get(archer).nextBlow == s.m().tick+1 })
	before := s.hp(enemy)
	s.run(1)
	if lost := before - s.hp(enemy); lost < s.value("ranged.damage")*s.value("ranged.against_exposed") {
		t.Errorf("the arrow did %v", lost)
	}
}

func TestManyBuildersSpeedATowerOnlyAtHomeOrUnopposed(t *testing.T) {
	for name, c := range map[string]struct {
		hall, enemy bool
		ticks       float64
	}{"unopposed": {false, false, 60}, "at home": {true, true, 60}, "in the enemy's town": {false, true, 300}} {
		s := newStage(t).rich()
		crew := s.block(0, Worker, 18, 19, 5)
		if c.hall {
			s.put(0, TownHall, 10, 20)
		}
		if c.enemy {
			s.put(1, Farm, 25, 20)
		}
		site := s.build(Tower, 20, 20, crew...)
		about(t, "the time "+name, float64(s.until("it stands", 400, s.get(site).isFinished)), c.ticks, 6)
	}
}

func TestOneWorkerKeepsATowerFromBeingFinished(t *testing.T) {
	s := newStage(t).rich()
	defender, crew := s.put(1, Worker, 25, 21), s.block(0, Worker, 18, 19, 5)
	site := s.build(Tower, 20, 20, crew...)
	s.run(100)
	s.attack(site, defender)
	s.until("the site falls", 900, func() bool { return s.hp(site) == 0 })
	equal(t, "it was finished", s.get(site).isFinished(), false)
}

func TestArchersWhoShootAndRunStillLoseToWarriors(t *testing.T) {
	s := newStage(t)
	s.setup.Size = 300
	warriors, archers := s.block(0, Melee, 20, 148, 33), s.block(1, Ranged, 40, 148, 24)
	dead := func(p piece) bool { return s.hp(p) == 0 }
	s.until("an army is gone", 1200, func() bool {
		warriors, archers = slices.DeleteFunc(warriors, dead), slices.DeleteFunc(archers, dead)
		if len(warriors) == 0 || len(archers) == 0 {
			return true
		}
		if s.m().tick%20 == 0 {
			s.order(Order{Do: AttackMove, To: at(int(s.meanX(archers))+8, 150)}, warriors...)
		}
		// Each archer is given the best order in every tick.
		for _, archer := range archers {
			nearest := slices.MinFunc(warriors, func(a, b piece) int { return cmp.Compare(s.apart(archer, a), s.apart(archer, b)) })
			switch {
			case s.apart(archer, nearest) > 4.9:
				s.order(Order{Do: Hold}, archer)
			case s.get(archer).nextBlow <= s.m().tick+1:
				s.attack(nearest, archer)
			default:
				s.order(Order{Do: Move, To: at(299, int(s.y(archer)))}, archer)
			}
		}
		return false
	})
	if len(warriors) < 15 {
		t.Errorf("%d warriors and %d archers are left", len(warriors), len(archers))
	}
}

func TestWorkersWhoGoForTheBuildersStopATowerToo(t *testing.T) {
	s := newStage(t).rich()
	defenders, crew := s.block(1, Worker, 22, 24, 4), s.block(0, Worker, 19, 19, 4)
	site := s.build(Tower, 20, 20, crew...)
	s.run(100)
	for _, builder := range crew {
		s.attack(builder, defenders...)
		s.until("the builder is dead", 200, func() bool { return s.hp(builder) == 0 })
	}
	equal(t, "it was finished", s.get(site).isFinished(), false)
}
