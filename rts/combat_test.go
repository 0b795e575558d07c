package rts

import (
	"testing"

	"github.com/rejeu/rejeu/game"
)

func TestBlows(t *testing.T) {
	for name, c := range map[string]struct {
		kind, target   Kind
		rise           int
		damage, period float64
	}{
		"melee":                {Melee, Worker, 0, 10, 10},
		"ranged":               {Ranged, Worker, 0, 8, 12},
		"worker":               {Worker, Worker, 0, 3, 15},
		"tower":                {Tower, Worker, 0, 8, 12},
		"melee from above":     {Melee, Worker, 1, 12, 10},
		"ranged from far up":   {Ranged, Worker, 3, 9.6, 12},
		"ranged from below":    {Ranged, Worker, -3, 8, 12},
		"melee on a building":  {Melee, Farm, 0, 15, 10},
		"ranged on a building": {Ranged, Farm, 0, 4, 12},
		"worker on a building": {Worker, Farm, 0, 1.5, 15},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			s.raise(0, 0, 11, 47, 10+c.rise)
			attacker, target := s.put(0, c.kind, 10, 10), s.put(1, c.target, 12, 10)
			hurts := func() bool { return s.get(target).lastHitAt == s.m().tick && s.m().tick > 0 }
			full := s.hp(target)
			s.attack(target, attacker)
			s.until("the first blow", 20, hurts)
			about(t, "the damage", full-s.hp(target), c.damage, 0.001)
			s.run(1)
			equal(t, "the period", float64(s.until("the second blow", 20, hurts)+1), c.period)
		})
	}
}

func TestRanges(t *testing.T) {
	for _, c := range []struct {
		kind, target Kind
		x            int
		hits         bool
	}{
		{Ranged, Worker, 15, true}, {Ranged, Worker, 16, false},
		{Melee, Worker, 11, true}, {Melee, Worker, 12, false},
		{Ranged, TownHall, 15, true}, {Ranged, TownHall, 16, false},
		{Tower, Worker, 16, true}, {Tower, Worker, 17, false},
	} {
		s := newStage(t)
		attacker, target := s.put(0, c.kind, 10, 10), s.put(1, c.target, c.x, 10)
		if c.kind.IsUnit() {
			s.order(Order{Do: Hold}, attacker)
		}
		start := s.get(attacker).pos
		s.run(20)
		if hit := s.get(target).hp < s.get(target).maxHP; hit != c.hits || s.get(attacker).pos != start {
			t.Errorf("%+v: hit %v, from %v", c, hit, s.get(attacker).cell())
		}
	}
}

func TestNeitherSlotStrikesFirst(t *testing.T) {
	for _, kind := range []Kind{Worker, Melee, Ranged} {
		s := newStage(t)
		a, b := s.put(0, kind, 6, 10), s.put(1, kind, 12, 10)
		s.attack(b, a)
		s.attack(a, b)
		s.until("one falls", 400, func() bool {
			equal(t, "HP", s.hp(a), s.hp(b))
			return s.hp(a) == 0
		})
		equal(t, "entities", len(s.m().entities), 0)
	}
}

func TestMirroredArmiesWinEquallyOften(t *testing.T) {
	var wins [2]int
	for seed := range uint64(40) {
		s := newStage(t)
		s.setup.Seed = game.NumberedSeed(seed)
		var armies [2][]piece
		for owner := range game.Side(2) {
			for i := range 12 {
				x, y := 10+i%3+int(seed%5), 20+i/3+int(seed%3)
				if owner == 1 {
					x, y = 47-x, 47-y
				}
				armies[owner] = append(armies[owner], s.put(owner, Melee+Kind(i%2), x, y))
			}
		}
		s.order(Order{Do: AttackMove, To: at(40, 24)}, armies[0]...)
		s.order(Order{Do: AttackMove, To: at(7, 23)}, armies[1]...)
		s.until("an army is gone", 900, func() bool { return s.m().sides[0].population*s.m().sides[1].population == 0 })
		for owner := range wins {
			wins[owner] += min(s.m().sides[owner].population, 1)
		}
	}
	about(t, "the gap in wins", float64(wins[0]-wins[1]), 0, 14)
}

func TestOnlySoldiersAtRestAcquireWithinSevenCells(t *testing.T) {
	for _, c := range []struct {
		kind     Kind
		x        int
		acquires bool
	}{{Melee, 17, true}, {Melee, 18, false}, {Ranged, 17, true}, {Ranged, 18, false}, {Worker, 11, false}} {
		s := newStage(t)
		unit := s.put(0, c.kind, 10, 10)
		s.dummy(1, c.x, 10)
		s.run(5)
		if (s.get(unit).target != 0) != c.acquires {
			t.Errorf("%+v: its target is %d", c, s.get(unit).target)
		}
	}
}

func TestTheLeashHoldsAGuardButNotAnOrderedAttack(t *testing.T) {
	for _, ordered := range []bool{false, true} {
		s := newStage(t)
		guard, bait := s.put(0, Melee, 5, 20), s.dummy(1, 10, 20)
		if ordered {
			s.attack(bait, guard)
		}
		s.run(20)
		s.order(Order{Do: Move, To: at(45, 20)}, bait)
		farthest := 0.0
		for range 300 {
			s.run(1)
			farthest = max(farthest, s.x(guard)-5.5)
		}
		if ordered {
			s.near(guard, 45, 20, 1.25)
			continue
		}
		about(t, "the chase", farthest, 12, 0.4)
		s.near(guard, 5, 20, 0.3)
	}
}

func TestAlliesShareVisionAndCannotBeAttacked(t *testing.T) {
	s := newStage(t)
	s.setup.Sides = []Party{{Humans, 3}, {Elves, 3}, {Demons, 0}}
	soldier, friend := s.put(0, Melee, 2, 2), s.put(1, Worker, 4, 2)
	s.put(1, Worker, 40, 40)
	enemy := s.put(2, Worker, 44, 40)
	s.refused(errWrongTarget, Order{Do: Attack, Target: s.handle(soldier, friend)}, soldier)
	equal(t, "commanding an ally", s.m().Apply(0, Order{Do: Stop, Units: []Handle{s.handle(soldier, friend)}}), error(errUnknownUnit))
	s.run(30)
	s.attack(enemy, soldier)
	s.until("the enemy falls", 300, func() bool { return s.hp(enemy) == 0 })
	equal(t, "the friend's HP", s.hp(friend), 60)
}

func TestGuardsAcrossALongMoatLeaveTheSearchBudgetAlone(t *testing.T) {
	s := newStage(t)
	s.setup.Size = 200
	s.patch(100, 0, 100, 195, Patch{Dug: 2})
	s.block(0, Melee, 95, 10, 20)
	s.dummy(1, 101, 12)
	for range 60 {
		s.run(1)
		equal(t, "units waiting for a search", len(s.m().sides[0].waiting), 0)
	}
}

func TestATowerTurnsOnASoldierUnlessToldWhatToShoot(t *testing.T) {
	for _, ordered := range []bool{false, true} {
		s := newStage(t)
		tower, farm, soldier := s.put(0, Tower, 10, 10), s.put(1, Farm, 10, 14), s.put(1, Melee, 30, 10)
		if ordered {
			s.attack(farm, tower)
		}
		s.order(Order{Do: Move, To: at(13, 10)}, soldier)
		s.run(90)
		equal(t, "the soldier is unhurt", s.hp(soldier) == 100, ordered)
	}
}
