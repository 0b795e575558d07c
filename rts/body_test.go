package rts

import (
	"math"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/rts/internal/fixed"
)

// wallWithGap cuts the map in two at x = 24, but for one cell.
func (s *stage) wallWithGap() {
	s.raise(24, 0, 24, 23, 13)
	s.raise(24, 25, 24, 47, 13)
}

// lasting puts down a unit that outlives the test.
func (s *stage) lasting(owner game.Side, kind Kind, x, y int) piece {
	return s.place(Piece{Side: owner, Kind: kind, At: *at(x, y), HP: 30000 * thousand})
}

func (s *stage) apart(a, b piece) float64 { return math.Hypot(s.x(a)-s.x(b), s.y(a)-s.y(b)) }

func (s *stage) meanX(units []piece) (mean float64) {
	for _, p := range units {
		mean += s.x(p) / float64(len(units))
	}
	return mean
}

func TestOneSoldierPlugsAGapAgainstAnyCrowd(t *testing.T) {
	for _, verb := range []Verb{Move, AttackMove} {
		s := newStage(t)
		s.wallWithGap()
		plug, crowd := s.lasting(1, Melee, 24, 24), s.block(0, Melee, 12, 18, 60)
		s.order(Order{Do: Hold}, plug)
		s.order(Order{Do: verb, To: at(40, 24)}, crowd...)
		s.run(400)
		s.near(plug, 24, 24, 0.01)
		for _, p := range crowd {
			if s.x(p) > 24.5 {
				t.Fatalf("under %v, piece %d got through", verb, p)
			}
		}
		s.kill(plug)
		crowd = slices.DeleteFunc(crowd, func(p piece) bool { return s.hp(p) == 0 })
		s.untilIdle(400, crowd...)
		about(t, "the middle of the crowd", s.meanX(crowd), 40.5, 3)
	}
}

func TestALineIsWalkedRoundAndNotThrough(t *testing.T) {
	s := newStage(t)
	for y := 20; y <= 28; y++ {
		s.dummy(1, 24, y)
	}
	runner := s.put(0, Melee, 18, 24)
	s.order(Order{Do: Move, To: at(32, 24)}, runner)
	s.until("it is level with the line", 200, func() bool { return s.x(runner) >= 24.5 })
	if off := math.Abs(s.y(runner) - 24.5); off < 4.5 {
		t.Fatalf("it crossed the line %.1f cells from the middle", off)
	}
	s.untilIdle(100, runner)
	s.near(runner, 32, 24, 0.3)
}

func TestAMoveOntoAnEnemyEndsBesideIt(t *testing.T) {
	s := newStage(t)
	walker := s.put(0, Worker, 10, 10)
	s.dummy(1, 20, 10)
	s.order(Order{Do: Move, To: at(20, 10)}, walker)
	s.untilIdle(100, walker)
	s.near(walker, 20, 10, 1.2)
}

func TestAnOrderedAttackFightsThroughThePlugBeforeItsTarget(t *testing.T) {
	s := newStage(t)
	s.wallWithGap()
	soldier, plug, target := s.put(0, Melee, 20, 24), s.put(1, Worker, 24, 24), s.put(1, Worker, 28, 24)
	s.attack(target, soldier)
	s.until("the target is dead", 250, func() bool { return s.hp(target) == 0 })
	equal(t, "the plug's HP", s.hp(plug), 0)
}

func TestArmiesMeetOnAFrontAndNotInAHeap(t *testing.T) {
	s := newStage(t)
	var armies [2][]piece
	for i := range 100 {
		armies[0] = append(armies[0], s.lasting(0, Melee, 8+i%10, 19+i/10))
		armies[1] = append(armies[1], s.lasting(1, Melee, 30+i%10, 19+i/10))
	}
	s.order(Order{Do: AttackMove, To: at(40, 24)}, armies[0]...)
	s.order(Order{Do: AttackMove, To: at(7, 24)}, armies[1]...)
	for range 10 {
		s.run(30)
		for a := range piece(200) {
			for b := range a {
				if gap := s.apart(a, b); gap < 0.35 {
					t.Fatalf("tick %d: two warriors are %.2f apart", s.m().tick, gap)
				}
			}
		}
	}
}

func TestFriendsPassEachOtherInAGapWhoeverStandsInIt(t *testing.T) {
	for seed := range 6 * uint64(*seedFactor) {
		s := newStage(t)
		s.setup.Seed = game.NumberedSeed(seed)
		dice := random.New(s.setup.Seed, "crowds")
		s.wallWithGap()
		s.raise(20, 23, 24, 23, 13)
		s.raise(20, 25, 24, 25, 13)
		var crowds [2][]piece
		for i := range 2 * dice.Between(10, 70) {
			kind := []Kind{Worker, Melee, Ranged, Catapult}[dice.Below(4)]
			crowds[i%2] = append(crowds[i%2], s.put(0, kind, 6+i%2*24+dice.Below(12), dice.Between(15, 33)))
		}
		s.order(Order{Do: []Verb{Hold, Stop}[seed%2]}, s.put(0, Melee, 24, 24))
		verb := []Verb{Move, AttackMove}[dice.Below(2)]
		s.order(Order{Do: verb, To: at(38, 24)}, crowds[0]...)
		s.order(Order{Do: verb, To: at(9, 24)}, crowds[1]...)
		s.untilIdle(1500, append(crowds[0], crowds[1]...)...)
		for side, x := range []int{38, 9} {
			for _, p := range crowds[side] {
				s.near(p, x, 24, 9)
			}
		}
	}
}

func TestWorkersKeepDeliveringThroughAGapFullOfFriends(t *testing.T) {
	gathered := func(edition int) float64 {
		s := newStage(t)
		s.setup.Rules = edition
		s.wallWithGap()
		s.patch(30, 22, 31, 26, Patch{Cover: Forest, Amount: 5000})
		s.put(0, TownHall, 14, 22)
		s.block(0, Melee, 19, 22, 20)
		s.order(Order{Do: Harvest, To: at(30, 24)}, s.block(0, Worker, 25, 22, 25)...)
		s.run(900)
		return s.stock(wood)
	}
	soft := gathered(1)
	about(t, "the wood", gathered(Version), soft, soft/10)
}

func TestAMixedGroupMarchesTogetherWithWarriorsAhead(t *testing.T) {
	for _, verb := range []Verb{Move, AttackMove} {
		s := newStage(t)
		s.setup.Size = 128
		// They start in the wrong order.
		ranks := [][]piece{s.block(0, Melee, 2, 60, 20), s.block(0, Ranged, 7, 60, 20), s.block(0, Catapult, 12, 61, 5)}
		all := append(append(ranks[0][:20:20], ranks[1]...), ranks[2]...)
		s.order(Order{Do: verb, To: at(115, 62)}, all...)
		s.run(150)
		for range 8 {
			front, middle, back := s.meanX(ranks[0]), s.meanX(ranks[1]), s.meanX(ranks[2])
			if front < middle+1.5 || middle < back+1 || front > back+14 {
				t.Fatalf("tick %d: the ranks are at %.1f, %.1f and %.1f", s.m().tick, front, middle, back)
			}
			s.run(100)
		}
		s.untilIdle(1, all...)
	}
}

func TestAGroupDoesNotWaitForAMemberFarAway(t *testing.T) {
	s := newStage(t)
	s.setup.Size = 128
	warrior, catapult := s.put(0, Melee, 80, 60), s.put(0, Catapult, 2, 60)
	s.order(Order{Do: Move, To: at(110, 60)}, warrior, catapult)
	s.untilIdle(110, warrior)
}

func TestWarriorsCutThroughWorkersWhoScreenArchers(t *testing.T) {
	s := newStage(t)
	var ring []piece
	for _, cell := range line(22, 22, 26, 26) {
		if max(cell.X-24, 24-cell.X, cell.Y-24, 24-cell.Y) == 2 {
			ring = append(ring, s.put(1, Worker, cell.X, cell.Y))
		}
	}
	archer, squad := s.put(1, Ranged, 24, 24), s.block(0, Melee, 10, 24, 3)
	s.order(Order{Do: Hold}, append(ring, archer)...)
	s.order(Order{Do: AttackMove, To: at(24, 24)}, squad...)
	s.until("the archer is dead", 250, func() bool { return s.hp(archer) == 0 })
}

// Whole armies meet on broken ground, so that every part of a battle's state is in use.
func TestABattleGoesOnAlikeFromAnySnapshot(t *testing.T) {
	eachSeed(t, 3, func(t *testing.T, c *chaos) {
		for i := range 120 {
			c.put(game.Side(i%2), []Kind{Melee, Melee, Melee, Ranged, Ranged, Catapult, Worker}[c.dice.Below(7)], 20+i%2*16+c.dice.Below(8), c.dice.Between(24, 36))
		}
		m := c.m()
		twin := restored(t, m)
		for tick := range 400 {
			if by := game.Side(c.dice.Below(2)); tick%20 == 0 {
				order := c.orderFor(m, by)
				order.Do, order.Queue = []Verb{AttackMove, AttackMove, Attack, Move, Bombard, Stop}[c.dice.Below(6)], false
				order.To = at(c.dice.Between(24, 40), c.dice.Between(24, 40))
				for h := range Handle(len(m.teams[by].named)) {
					order.Units = append(order.Units, h)
				}
				equal(t, "the reply", twin.Apply(by, order), m.Apply(by, order))
			}
			c.run(1)
			twin.Step()
			equal(t, "the hash", twin.Hash(), m.Hash())
			if tick%5 == 0 {
				twin = restored(t, twin)
			}
		}
	})
}

func TestRearRanksWaitInLineAndGoOnOnceTheWayIsFree(t *testing.T) {
	s := newStage(t)
	s.wallWithGap()
	plug, crowd := s.lasting(1, Worker, 24, 24), s.block(0, Melee, 12, 16, 80)
	s.order(Order{Do: AttackMove, To: at(40, 24)}, crowd...)
	inLine := func() int {
		return len(slices.DeleteFunc(slices.Clone(crowd), func(p piece) bool { return !s.get(p).isInLine() }))
	}
	s.until("most are in line", 300, func() bool { return inLine() >= 60 })
	twin := restored(t, s.m())
	s.kill(plug)
	twin.loseHP(twin.entities[plug], twin.entities[plug].hp)
	s.until("the line has gone", 150, func() bool {
		equal(t, "the hash of a match in which nobody sleeps", twin.Hash(), s.m().Hash())
		twin = restored(t, twin)
		twin.Step()
		return inLine() == 0
	})
	s.untilIdle(400, crowd...)
	about(t, "the middle of the crowd", s.meanX(crowd), 40.5, 3)
}

func TestASoldierInLineFightsAnEnemyAtItsBack(t *testing.T) {
	s := newStage(t)
	s.wallWithGap()
	s.lasting(1, Worker, 24, 24)
	crowd := s.block(0, Melee, 12, 16, 80)
	s.order(Order{Do: AttackMove, To: at(40, 24)}, crowd...)
	s.run(250)
	last := s.get(slices.MinFunc(crowd, func(a, b piece) int { return int(s.get(a).pos.X - s.get(b).pos.X) }))
	equal(t, "the last is in line", last.isInLine(), true)
	raider := s.m().add(1, Worker, last.pos.Sub(fixed.Vec{X: fixed.One}))
	s.until("the raider is hit", 10, func() bool { return raider.hp < raider.maxHP })
}
