package bot_test

import (
	"slices"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// withGatesShut makes the ground under a side's gates too high to climb.
func withGatesShut(picture *rts.Picture, side game.Side) *rts.Picture {
	for _, gate := range find(picture, side, rts.Gate) {
		for i := range 9 {
			cell := gate.Cell().Add(at(i%3-1, i/3-1))
			picture.Ground[cell.Y*picture.Size+cell.X].Altitude += 5
		}
	}
	return picture
}

// garrisoned is a town with an army that is nearly full, and stone for a wall.
func garrisoned(pieces ...[]rts.Piece) rts.Setup {
	s := stage(troop(0, rts.Worker, 70, at(2, 2)), troop(0, rts.Melee, 20, at(16, 14)), troop(0, rts.Ranged, 30, at(21, 14)),
		troop(0, rts.Catapult, 12, at(11, 18)), slices.Concat(pieces...))
	s.Scene.Stocks[0] = rts.Stock{Wood: 400, Stone: 2000}
	return s
}

func TestAWallUsesTheCliffsAndHasGates(t *testing.T) {
	levels := map[bool]int{}
	for _, ridge := range []bool{false, true} {
		s := garrisoned()
		if high := 14; ridge {
			s.Scene.Terrain = []rts.Patch{{From: at(30, 0), To: at(31, 30), Altitude: &high}, {From: at(10, 30), To: at(31, 31), Altitude: &high}}
		}
		d := start(t, s, "hard").PlayUntil(minute)
		picture := pictureOf(d)
		if gates := len(find(picture, 0, rts.Gate)); gates == 0 || canWalk(withGatesShut(picture, 0), at(9, 9), at(80, 80)) {
			t.Errorf("with a ridge: %v, the wall has %d gates, or is open", ridge, gates)
		}
		levels[ridge] = d.Report().Sides[0].Raised
	}
	if levels[true] > levels[false]/2 {
		t.Errorf("it raised %d levels beside a ridge, and %d on open ground", levels[true], levels[false])
	}
}

func TestHardWallsAGeneratedTownAndFlatlanderDoesNot(t *testing.T) {
	sides := start(t, setup("standard", 1, 192), "hard", "flatlander").PlayUntil(9 * minute).Report().Sides
	if sides[0].Raised < 50 || sides[0].Made[rts.Gate] == 0 || sides[1].Dug+sides[1].Raised > 0 {
		t.Errorf("hard raised %d levels and made %v; flatlander dug %d and raised %d", sides[0].Raised, sides[0].Made, sides[1].Dug, sides[1].Raised)
	}
}

func TestAGarrisonBehindItsWallBreaksALargerArmy(t *testing.T) {
	lost := map[string]int{}
	for _, name := range []string{"hard", "flatlander"} {
		s := garrisoned(troop(1, rts.Melee, 40, at(50, 50)), troop(1, rts.Ranged, 30, at(55, 50)), troop(1, rts.Catapult, 12, at(60, 50)))
		// Something to make keeps it at home.
		s.Scene.Stocks[0].Wood = 2500
		d, town := start(t, s, name).PlayUntil(minute), at(10, 10)
		d.Order(1, rts.Order{Do: rts.AttackMove, To: &town, Units: slices.Concat(enemies(d, rts.Melee), enemies(d, rts.Ranged), enemies(d, rts.Catapult))})
		sides := d.PlayUntil(5 * minute / 2).Report().Sides
		lost[name] = 100 * sides[1].WorthDestroyed / sides[0].WorthDestroyed
	}
	if lost["hard"] > lost["flatlander"]/2 {
		t.Errorf("in percent of the enemy's losses, it lost %v", lost)
	}
}

func TestAWallIsClosedThroughWaterAndFreesItsCrew(t *testing.T) {
	s := garrisoned()
	s.Scene.Terrain = []rts.Patch{{From: at(9, 24), To: at(10, 70), Dug: 1, Fluid: rts.Water}, {From: at(9, 70), To: at(9, 70), Dug: 1, Fluid: rts.Water, Source: true}}
	picture := pictureOf(start(t, s, "hard").PlayUntil(3 * minute))
	raising := slices.DeleteFunc(find(picture, 0, rts.Worker), func(worker rts.Entity) bool {
		return len(worker.Tasks) == 0 || worker.Tasks[0].Do != rts.Raise
	})
	if open := canWalk(withGatesShut(picture, 0), at(9, 9), at(80, 80)); open || len(raising) > 0 {
		t.Errorf("%d workers are still on the wall, and it is open: %v", len(raising), open)
	}
}

func TestAnArmyThatIsStuckOnItsWallIsBroughtDown(t *testing.T) {
	s := stage(troop(0, rts.Worker, 10, at(16, 10)), street(1, rts.Monument, 1, at(80, 80)))
	for y := range 20 {
		s.Scene.Pieces = append(s.Scene.Pieces, rts.Piece{Side: 0, Kind: rts.Melee, At: at(30, 4+y)})
	}
	s.Scene.Terrain = []rts.Patch{{From: at(30, 2), To: at(30, 26), Raised: 3}}
	wantWin(t, start(t, s, "hard").PlayUntil(6*minute), rts.ByElimination)
}
