package rts

import (
	"slices"
	"testing"
)

func TestSoldiersInLineTurnOnShotsFromTheFlankOrTheRear(t *testing.T) {
	for name, raid := range map[string]struct {
		kind        Kind
		count, x, y int
	}{
		"archers behind":   {Ranged, 12, 0, 22},
		"archers on left":  {Ranged, 12, 18, 0},
		"archers on right": {Ranged, 12, 18, 44},
		"catapults":        {Catapult, 4, 2, 42},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			s.wallWithGap()
			plug, crowd := s.lasting(1, Melee, 24, 24), s.block(0, Melee, 13, 19, 80)
			var raiders []piece
			for i := range raid.count {
				raiders = append(raiders, s.put(1, raid.kind, raid.x+i%3, raid.y+i/3))
			}
			living := func(pieces []piece) []piece {
				return slices.DeleteFunc(slices.Clone(pieces), func(p piece) bool { return s.hp(p) == 0 })
			}
			s.order(Order{Do: Hold}, append(raiders, plug)...)
			s.order(Order{Do: AttackMove, To: at(40, 24)}, crowd...)
			s.until("most are in line", 600, func() bool { return s.m().inLine.count() >= 55 })
			s.order(Order{Do: AttackMove, To: at(22, 24)}, raiders...)
			sleepless := restored(t, s.m())
			s.until("the raiders are dead", 700, func() bool {
				equal(t, "the hash of a match in which nobody sleeps", sleepless.Hash(), s.m().Hash())
				if sleepless.tick%7 == 0 {
					sleepless = restored(t, sleepless)
				}
				sleepless.stepWithoutSleep()
				return len(living(raiders)) == 0
			})
			if left := len(living(crowd)); left < 55 {
				t.Errorf("only %d of 80 warriors are left", left)
			}
		})
	}
}
