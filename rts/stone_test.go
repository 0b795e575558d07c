package rts

import (
	"testing"

	"github.com/rejeu/rejeu/game"
)

func (s *stage) untilThrown() {
	s.Helper()
	s.until("a stone is in flight", 200, func() bool { return len(s.m().stones) > 0 })
}

func (s *stage) untilLanded() {
	s.Helper()
	s.until("it lands", 30, func() bool { return len(s.m().stones) == 0 })
}

func (s *stage) value(key string) float64 { return float64(s.setup.Tuning[key]) / thousand }

func TestAStoneHurtsTheEnemiesWhoStayWhereItFalls(t *testing.T) {
	s := newStage(t)
	catapult, friend := s.put(0, Catapult, 10, 10), s.put(0, Worker, 17, 10)
	centre, beside, beyond, dodger := s.dummy(1, 18, 10), s.dummy(1, 18, 11), s.dummy(1, 20, 10), s.dummy(1, 18, 9)
	warrior := s.put(1, Melee, 19, 10)
	s.order(Order{Do: Hold}, warrior)
	s.order(Order{Do: Bombard, To: at(18, 10)}, catapult)
	s.untilThrown()
	s.order(Order{Do: Move, To: at(18, 2)}, dodger)
	s.kill(catapult)
	s.run(1)
	equal(t, "the restored hash", restored(t, s.m()).Hash(), s.m().Hash())
	s.untilLanded()
	full := s.value("catapult.damage")
	oneAway := full * (1 - 0.5/s.value("catapult.splash"))
	for p, want := range map[piece]float64{
		centre: full, beside: oneAway, warrior: oneAway * s.value("catapult.against_melee"), beyond: 0, dodger: 0, friend: 0,
	} {
		about(t, "the damage", number(s.get(p).maxHP)-s.hp(p), want, 0.01)
	}
}

func TestACatapultBacksAwayFromATargetThatIsTooNear(t *testing.T) {
	for _, order := range []Verb{Attack, Bombard, Hold} {
		s := newStage(t)
		catapult, farm := s.put(0, Catapult, 19, 11), s.put(1, Farm, 20, 10)
		s.order(Order{Do: order, To: at(20, 11), Target: s.handle(catapult, farm)}, catapult)
		s.run(60)
		equal(t, "the farm is hurt under "+order.String(), s.hp(farm) < 400, order != Hold)
		equal(t, "it has backed away", s.x(catapult) < 18.5 || s.y(catapult) != 11.5, order != Hold)
	}
}

func TestACatapultOutrangesATower(t *testing.T) {
	s := newStage(t)
	catapult, tower := s.put(0, Catapult, 2, 3), s.put(1, Tower, 30, 20)
	s.order(Order{Do: AttackMove, To: at(31, 23)}, catapult)
	s.until("the tower falls", 500, func() bool { return s.hp(tower) == 0 })
	equal(t, "its HP", s.hp(catapult), s.value("catapult.hp"))
}

func TestBombardingARampartEndsWhenItIsLevel(t *testing.T) {
	s := newStage(t)
	s.patch(24, 0, 24, 47, Patch{Raised: 3, Builder: 1})
	catapult := s.put(0, Catapult, 5, 10)
	s.order(Order{Do: Bombard, To: at(24, 10)}, catapult)
	s.order(Order{Do: Move, To: at(30, 10), Queue: true}, catapult)
	s.untilIdle(1400, catapult)
	s.near(catapult, 30, 10, 0.3)
	equal(t, "the rampart further on", s.ground(24, 14).Altitude, sceneAltitude+3)
}

func TestBombardIsRefusedOrFails(t *testing.T) {
	s := newStage(t)
	s.raise(20, 0, 47, 47, 13)
	catapult, archer := s.put(0, Catapult, 15, 10), s.put(0, Ranged, 10, 10)
	failures := s.listen()
	s.refused(errWrongUnit, Order{Do: Bombard, To: at(12, 10)}, archer)
	s.refused(game.Malformed, Order{Do: Bombard}, catapult)
	s.order(Order{Do: Bombard, To: at(45, 10)}, catapult)
	s.untilIdle(100, catapult)
	equal(t, "the failures", asJSON(failures()), `["unreachable"]`)

	old := newStage(t)
	old.setup.Rules = 1
	old.refused(errUnavailable, Order{Do: Bombard, To: at(12, 10)}, old.put(0, Ranged, 10, 10))
}

func TestAStoneFromTheFogShowsWhereItWillLandAndNoMore(t *testing.T) {
	s := newStage(t)
	s.setup.Sides = append(s.setup.Sides, Party{Demons, 2})
	catapult, victim := s.put(0, Catapult, 10, 10), s.dummy(1, 17, 10)
	s.put(2, Worker, 7, 10)
	watcher := s.m().Watch(1)
	watcher.Next()
	s.attack(victim, catapult)
	s.untilThrown()
	const flight = `"to":[560,336],"thrown_at":`
	for viewer, want := range map[game.Side]string{0: `[{"by":1,"from":[336,336],` + flight, 1: `[{` + flight, 2: "null"} {
		if got := asJSON(s.picture(viewer).Stones); len(got) < len(want) || got[:len(want)] != want {
			t.Errorf("side %d is shown %s, want %s…", viewer, got, want)
		}
	}
	s.untilLanded()
	view := watcher.Next().(*View)
	equal(t, "the blows", asJSON([]int32(view.Blows)), "[0,1]")
	equal(t, "the stones", len(view.Stones), 0)
}
