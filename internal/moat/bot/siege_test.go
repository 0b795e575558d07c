package bot_test

import (
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// street is a row of buildings, four cells apart.
func street(side game.Side, kind rts.Kind, count int, first rts.Cell) (pieces []rts.Piece) {
	for i := range count {
		pieces = append(pieces, rts.Piece{Side: side, Kind: kind, At: at(first.X+4*i, first.Y)})
	}
	return pieces
}

func TestHardSpendsItsLastWoodOnAWarriorOnlyUnderAttack(t *testing.T) {
	for attackers, want := range map[int]int{0: 0, 8: 1} {
		s := stage(troop(0, rts.Melee, 30, at(16, 16)), street(0, rts.Barracks, 1, at(16, 2)), street(0, rts.Farm, 1, at(2, 2)),
			troop(0, rts.Worker, 4*attackers, at(24, 2)), troop(1, rts.Melee, attackers, at(2, 20)))
		s.Scene.Stocks[0] = rts.Stock{Wood: 30, Stone: 900, Energy: 900, Food: 900}
		if made := start(t, s, "hard").PlayUntil(minute / 2).Report().Sides[0].Made; made[rts.Melee] != want {
			t.Errorf("against %d attackers it made %v", attackers, made)
		}
	}
}

// A moat keeps the two armies apart, in sight of each other.
func TestHardStartsAMonumentToEndAStandoff(t *testing.T) {
	s := stage(troop(0, rts.Worker, 10, at(2, 16)), troop(0, rts.Melee, 180, at(16, 16)), street(0, rts.Farm, 1, at(2, 2)),
		street(0, rts.Tower, 1, at(30, 8)), troop(1, rts.Melee, 100, at(38, 2)))
	s.Scene.Terrain = []rts.Patch{{From: at(35, 0), To: at(36, 95), Dug: 3}}
	s.Scene.Stocks[0] = rts.Stock{Wood: 20000, Stone: 9000, Energy: 9000, Food: 4990}
	d := start(t, s, "flatlander")
	if early, late := d.PlayUntil(3*minute).Own(rts.Monument), d.PlayUntil(7*minute).Own(rts.Monument); len(early) != 0 || len(late) != 1 {
		t.Errorf("it had %d Monuments after three minutes, and %d after seven", len(early), len(late))
	}
}

func TestHardPresumesNoArmyOnceTheWoodsAreGone(t *testing.T) {
	s := stage(troop(0, rts.Worker, 4, at(4, 16)), troop(0, rts.Catapult, 4, at(16, 16)), street(0, rts.Barracks, 1, at(2, 24)),
		street(0, rts.Farm, 20, at(2, 2)), street(1, rts.Farm, 20, at(10, 92)), street(1, rts.Barracks, 1, at(80, 84)))
	s.Scene.Terrain = []rts.Patch{{From: at(8, 16), To: at(8, 16), Cover: rts.Forest, Amount: 10}}
	wantWin(t, start(t, s, "hard").PlayUntil(8*minute), rts.ByElimination)
}

func TestAnAssaultThatIsShortOfTimeWalksPastBuildings(t *testing.T) {
	s := stage(troop(0, rts.Catapult, 6, at(16, 48)), street(1, rts.Monument, 1, at(90, 49)),
		street(1, rts.TownHall, 12, at(40, 43)), street(1, rts.TownHall, 12, at(40, 54)))
	s.Tuning["monument.hold_time"] = 220 * 1000
	if lost := start(t, s, "hard").PlayUntil(3 * minute / 2).Report().Sides[1].Lost; lost[rts.Monument] != 1 {
		t.Errorf("the enemy lost %v", lost)
	}
}
