package bot_test

import (
	"slices"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/moat/bot"
	"github.com/rejeu/rejeu/internal/moat/moattest"
	"github.com/rejeu/rejeu/rts"
)

func at(x, y int) rts.Cell { return rts.Cell{X: x, Y: y} }

// troop is some units in ranks of five.
func troop(side game.Side, kind rts.Kind, count int, corner rts.Cell) (pieces []rts.Piece) {
	for i := range count {
		pieces = append(pieces, rts.Piece{Side: side, Kind: kind, At: at(corner.X+i%5, corner.Y+i/5)})
	}
	return pieces
}

// stage has two town halls on level ground, and no resources to make anything with.
func stage(pieces ...[]rts.Piece) rts.Setup {
	s := setup("standard", 0, 96)
	halls := []rts.Piece{{Side: 0, Kind: rts.TownHall, At: at(10, 10)}, {Side: 1, Kind: rts.TownHall, At: at(88, 88)}}
	s.Scene = &rts.Scene{Victory: true, Stocks: make([]rts.Stock, 2), Pieces: append(halls, slices.Concat(pieces...)...)}
	return s
}

func pictureOf(d *moattest.Match) *rts.Picture {
	picture := new(rts.Picture)
	picture.Update(d.Watch(game.Everyone).Next().(*rts.View))
	return picture
}

func TestHardRazesAMoatedMonument(t *testing.T) {
	for name, moat := range map[string]rts.Patch{"dry": {Dug: 3}, "lava": {Dug: 3, Fluid: rts.Lava}, "poured lava": {Fluid: rts.Lava}} {
		t.Run(name, func(t *testing.T) {
			s := stage(troop(0, rts.Worker, 8, at(16, 10)), troop(0, rts.Melee, 10, at(16, 16)),
				[]rts.Piece{{Side: 1, Kind: rts.Monument, At: at(59, 59)}})
			// The moat is two cells wide, and too far out for any arrow.
			for _, bank := range [][2]rts.Cell{
				{at(51, 51), at(69, 52)}, {at(51, 68), at(69, 69)}, {at(51, 53), at(52, 67)}, {at(68, 53), at(69, 67)},
			} {
				moat.From, moat.To = bank[0], bank[1]
				s.Scene.Terrain = append(s.Scene.Terrain, moat)
			}
			if name == "lava" {
				s.Scene.Terrain = append(s.Scene.Terrain, rts.Patch{From: at(69, 69), To: at(69, 69), Fluid: rts.Lava, Source: true})
			}
			d := start(t, s, "hard").PlayUntil(6 * minute)
			if filled, razed := d.Report().Sides[0].Filled, d.Report().Sides[1].Lost[rts.Monument]; filled == 0 || razed != 1 {
				t.Errorf("it filled %d levels and razed %d Monuments", filled, razed)
			}
		})
	}
}

func TestNoBotIsKeptOutByAMoatOrARampartAroundATown(t *testing.T) {
	for _, name := range []string{"easy", "rusher"} {
		for _, north := range []rts.Patch{{Dug: 2}, {Raised: 2, Builder: 1}} {
			s, west := stage(troop(0, rts.Worker, 8, at(16, 10)), troop(0, rts.Melee, 25, at(16, 16))), north
			north.From, north.To, west.From, west.To = at(70, 70), at(95, 70), at(70, 71), at(70, 95)
			s.Scene.Terrain = []rts.Patch{north, west}
			wantWin(t, start(t, s, name).PlayUntil(16*minute), rts.ByElimination)
		}
	}
}

// canWalk reports whether a way on foot leads from one cell to another.
func canWalk(picture *rts.Picture, from, to rts.Cell) bool {
	reached := map[rts.Cell]bool{from: true}
	for queue := []rts.Cell{from}; len(queue) > 0; queue = queue[1:] {
		here, _ := picture.At(queue[0])
		for _, step := range []rts.Cell{at(1, 0), at(-1, 0), at(0, 1), at(0, -1)} {
			next := queue[0].Add(step)
			there, inside := picture.At(next)
			if rise := int(there.Altitude) - int(here.Altitude); inside && !reached[next] && max(rise, -rise) <= 1 && there.Fluid != rts.Lava {
				reached[next], queue = true, append(queue, next)
			}
		}
	}
	return reached[to]
}

func find(picture *rts.Picture, side game.Side, kind rts.Kind) (found []rts.Entity) {
	for _, entity := range picture.Entities {
		if entity.Side == side && entity.Kind == kind {
			found = append(found, entity)
		}
	}
	return found
}

func TestAKeepShutsAMonumentIn(t *testing.T) {
	script := bot.Script{Workers: 44, Farms: 28, Barracks: 10, ArmAt: 20, Research: 1, Archers: 30, Catapults: 30, Guard: 1, Keep: true}
	d := moattest.Start(t, setup("standard", 1, 288), bot.Scripted(script, game.NumberedSeed(1))).PlayUntil(20 * minute)
	wantWin(t, d, rts.ByMonument)
	picture := pictureOf(d)
	if canWalk(picture, find(picture, 0, rts.Monument)[0].Cell(), find(picture, 1, rts.TownHall)[0].Cell()) {
		t.Error("the enemy can walk up to the Monument")
	}
}

func TestATownIsLaidOutAlikeInEveryCorner(t *testing.T) {
	var first []rts.Cell
	for _, corner := range []rts.Cell{at(20, 20), at(72, 20), at(20, 72), at(72, 72)} {
		s := stage()
		s.Scene.Stocks[0] = rts.Stock{Wood: 2000, Stone: 2000}
		s.Scene.Pieces[0].At, s.Scene.Pieces[1].At = corner, at(46, 2)
		s.Scene.Pieces = append(s.Scene.Pieces, troop(0, rts.Worker, 5, at(46, 46))...)
		var town []rts.Cell
		for _, e := range pictureOf(start(t, s, "rusher").PlayUntil(30)).Entities {
			if edge := int32(s.Size * rts.Subcells); e.Side == 0 && e.Kind.IsBuilding() {
				town = append(town, at(int(min(e.X, edge-e.X)), int(min(e.Y, edge-e.Y))))
			}
		}
		if first == nil {
			first = town
		}
		if len(town) < 4 || !slices.Equal(town, first) {
			t.Errorf("from %v, the buildings are %v from the nearest edges; from the north-west, %v", corner, town, first)
		}
	}
}

func TestAnAbandonedSiteIsFinished(t *testing.T) {
	s := stage(troop(0, rts.Worker, 2, at(16, 10)))
	s.Scene.Stocks[0].Wood = 100
	d := start(t, s)
	corner, workers := at(24, 10), d.Own(rts.Worker)
	d.Order(0, rts.Order{Do: rts.Build, Kind: rts.Farm, To: &corner, Units: workers})
	d.PlayUntil(60).Order(0, rts.Order{Do: rts.Stop, Units: workers})
	d.Seat(0, named("easy"))
	if d.PlayUntil(minute).Report().Sides[0].Made[rts.Farm] != 1 {
		t.Error("the farm is still a site")
	}
}

func TestAnAllyUnderAttackGetsHelp(t *testing.T) {
	s := stage(troop(0, rts.Melee, 10, at(16, 16)), troop(1, rts.Melee, 2, at(16, 70)),
		[]rts.Piece{{Side: 2, Kind: rts.TownHall, At: at(10, 70)}})
	s.Sides = append(s.Sides, rts.Party{})
	if d := start(t, s, "normal").PlayUntil(minute); d.Report().Sides[0].Kills != 2 || !d.Playing(2) {
		t.Errorf("it killed %d of the 2 raiders", d.Report().Sides[0].Kills)
	}
}

func TestWorkersTurnOnALoneRaider(t *testing.T) {
	s := stage(troop(0, rts.Worker, 10, at(16, 10)), troop(1, rts.Melee, 1, at(24, 12)))
	if d := start(t, s, "normal").PlayUntil(minute); d.Report().Sides[0].Kills != 1 || d.Report().Sides[0].Lost[rts.Worker] > 2 {
		t.Errorf("they killed %d and lost %d", d.Report().Sides[0].Kills, d.Report().Sides[0].Lost[rts.Worker])
	}
}

func TestAnAttackTurnsBackFromAStrongerArmy(t *testing.T) {
	s := stage(troop(0, rts.Melee, 15, at(16, 16)), troop(1, rts.Melee, 25, at(76, 76)), troop(1, rts.Melee, 25, at(81, 72)))
	d := start(t, s, "normal")
	farthest := 0
	for d.Tick() < 5*minute {
		soldiers := find(pictureOf(d.PlayUntil(d.Tick()+20)), 0, rts.Melee)
		slices.SortFunc(soldiers, func(a, b rts.Entity) int { return int(a.X - b.X) })
		if len(soldiers) > 0 {
			farthest = max(farthest, soldiers[len(soldiers)/2].Cell().X)
		}
	}
	if lost := d.Report().Sides[0].Lost[rts.Melee]; farthest < 45 || lost > 6 {
		t.Errorf("the army got as far as x = %d and lost %d of 15", farthest, lost)
	}
}

// The same army, at the same moment, goes out against a few and stays at home against many.
func TestHardAttacksWhenItSeesThatItIsAhead(t *testing.T) {
	for defenders, attacks := range map[int]bool{3: true, 40: false} {
		s := stage(troop(0, rts.Melee, 20, at(16, 16)), troop(1, rts.Melee, defenders, at(88, 70)),
			troop(0, rts.Worker, 1, at(84, 92)),
			[]rts.Piece{{Side: 0, Kind: rts.Ranged, At: at(80, 73)}})
		away := 0
		for _, soldier := range find(pictureOf(start(t, s, "hard").PlayUntil(200)), 0, rts.Melee) {
			if soldier.Cell().X > 35 {
				away++
			}
		}
		if away > 10 != attacks {
			t.Errorf("against %d, %d of its 20 went out", defenders, away)
		}
	}
}

func TestHardRaidsOnlyAnUnarmedTown(t *testing.T) {
	for guards, raids := range map[int]bool{0: true, 8: false} {
		s := stage(troop(0, rts.Worker, 14, at(4, 16)), troop(0, rts.Melee, 4, at(16, 16)), troop(0, rts.Worker, 1, at(94, 84)),
			troop(1, rts.Worker, 10, at(82, 84)), troop(1, rts.Catapult, guards, at(91, 80)))
		s.Scene.Stocks[0].Food = 300
		sides := start(t, s, "hard").PlayUntil(minute - 10*bot.Period).Report().Sides
		if sides[1].Lost[rts.Worker] >= 5 != raids || !raids && sides[0].Lost[rts.Melee] > 0 {
			t.Errorf("against %d guards it lost %v, and the enemy %v", guards, sides[0].Lost, sides[1].Lost)
		}
	}
}

func TestHardCountersWhatItSees(t *testing.T) {
	made := func(foe rts.Kind) map[rts.Kind]int {
		s := stage(troop(1, foe, 30, at(70, 20)), troop(0, rts.Melee, 12, at(16, 16)), []rts.Piece{{Side: 0, Kind: rts.Ranged, At: at(66, 22)}})
		for i := range 6 {
			s.Scene.Pieces = append(s.Scene.Pieces, rts.Piece{Side: 0, Kind: rts.Barracks, At: at(2+4*i, 2)})
		}
		s.Scene.Stocks[0] = rts.Stock{Wood: 9000, Stone: 9000, Energy: 9000, Food: 9000}
		return start(t, s, "hard").PlayUntil(3 * minute / 2).Report().Sides[0].Made
	}
	warriors, archers := made(rts.Melee), made(rts.Ranged)
	if catapults := made(rts.Catapult); catapults[rts.Catapult] <= archers[rts.Catapult] {
		t.Errorf("against a mass of catapults it made %v", catapults)
	}
	if warriors[rts.Ranged] <= archers[rts.Ranged] || archers[rts.Catapult] <= warriors[rts.Catapult] {
		t.Errorf("against warriors it made %v, and against archers %v", warriors, archers)
	}
}

func TestWorkersPullDownATowerThatIsGoingUp(t *testing.T) {
	s := stage(troop(0, rts.Worker, 8, at(16, 10)), troop(1, rts.Worker, 2, at(22, 18)))
	s.Scene.Stocks[1] = rts.Stock{Wood: 100, Stone: 120}
	d, corner := start(t, s, "hard"), at(20, 16)
	d.Order(1, rts.Order{Do: rts.Build, Kind: rts.Tower, To: &corner, Units: enemies(d, rts.Worker)})
	if foe := d.PlayUntil(minute).Report().Sides[1]; foe.Made[rts.Tower] != 0 || foe.Lost[rts.Tower] != 1 {
		t.Errorf("the enemy made %v and lost %v", foe.Made, foe.Lost)
	}
}

func TestACatapultAnswersATowerInTheTown(t *testing.T) {
	s := stage(troop(0, rts.Worker, 5, at(4, 16)), []rts.Piece{{Side: 0, Kind: rts.Barracks, At: at(4, 4)}, {Side: 1, Kind: rts.Tower, At: at(20, 18)}})
	s.Scene.Stocks[0] = rts.Stock{Wood: 400, Stone: 100, Energy: 55}
	if report := start(t, s, "hard").PlayUntil(2 * minute).Report(); report.Sides[1].Lost[rts.Tower] != 1 {
		t.Errorf("the tower stands, and it made %v", report.Sides[0].Made)
	}
}

func TestATownThatWasDugInIsOpened(t *testing.T) {
	s := stage(troop(0, rts.Worker, 5, at(14, 15)))
	s.Scene.Terrain = []rts.Patch{{From: at(22, 0), To: at(22, 22), Dug: 2}, {From: at(0, 22), To: at(21, 22), Dug: 2}}
	if !canWalk(pictureOf(start(t, s, "hard").PlayUntil(minute)), at(16, 16), at(50, 50)) {
		t.Error("the moat is still closed")
	}
}

// valley has a pond whose stream, if dammed, floods the way into the town.
func valley() rts.Setup {
	s := stage(troop(0, rts.Worker, 4, at(16, 10)), troop(0, rts.Ranged, 24, at(16, 16)), troop(1, rts.Melee, 40, at(60, 56)),
		[]rts.Piece{{Side: 0, Kind: rts.Farm, At: at(35, 27)}, {Side: 0, Kind: rts.Barracks, At: at(28, 40)}})
	plateau, bed := 13, 12
	s.Scene.Terrain = []rts.Patch{
		{From: at(22, 24), To: at(33, 34), Altitude: &plateau},
		{From: at(24, 26), To: at(32, 32), Altitude: &bed, Bed: true, Fluid: rts.Water},
		{From: at(33, 31), To: at(33, 31), Altitude: &bed, Bed: true, Fluid: rts.Water},
		{From: at(34, 31), To: at(34, 31), Bed: true, Fluid: rts.Water},
	}
	s.Scene.Stocks[0].Stone = 50
	// The flooder stays at home for as long as it has something to make.
	s.Scene.Stocks[0].Food = 1000
	return s
}

func TestADamIsBrokenOverAnArmy(t *testing.T) {
	d, ford := start(t, valley(), "flooder").PlayUntil(minute), at(38, 35)
	if own := d.Report().Sides[0]; own.Raised != 1 || own.Floods != 0 {
		t.Fatalf("with no enemy near, it raised %d levels and let %d floods go", own.Raised, own.Floods)
	}
	d.Order(1, rts.Order{Do: rts.Move, To: &ford, Units: enemies(d, rts.Melee)})
	if floods := d.PlayUntil(3 * minute / 2).Report().Sides[0].Floods; floods != 1 {
		t.Errorf("it let %d floods go", floods)
	}
}

func TestNoWorkerIsSentToADamThatItCannotReach(t *testing.T) {
	s, wall := valley(), 20
	s.Scene.Terrain = append(s.Scene.Terrain, rts.Patch{From: at(21, 0), To: at(21, 80), Altitude: &wall})
	d := start(t, s, "flooder")
	for d.Tick() < minute {
		for _, worker := range find(pictureOf(d.PlayUntil(d.Tick()+20)), 0, rts.Worker) {
			if slices.ContainsFunc(worker.Tasks, func(task rts.Task) bool { return task.Do == rts.Raise }) {
				t.Fatalf("at tick %d a worker has the tasks %v", d.Tick(), worker.Tasks)
			}
		}
	}
}

// enemies names side 1's entities as its own team does.
func enemies(d *moattest.Match, kind rts.Kind) (handles []rts.Handle) {
	for _, member := range d.Census().Entities {
		if member.Side == 1 && member.Kind == kind {
			handles = append(handles, member.Handles[1])
		}
	}
	return handles
}

func TestTheGarrisonTakesTheHighGround(t *testing.T) {
	s := stage(troop(0, rts.Ranged, 1, at(10, 30)))
	knoll := 11
	s.Scene.Terrain = []rts.Patch{{From: at(16, 16), To: at(20, 18), Altitude: &knoll}}
	picture := pictureOf(start(t, s, "normal").PlayUntil(minute / 2))
	archer := picture.Entities[len(picture.Entities)-1]
	if ground, _ := picture.At(archer.Cell()); archer.Kind != rts.Ranged || int(ground.Altitude) != knoll {
		t.Errorf("the %v waits at %v, at altitude %d", archer.Kind, archer.Cell(), ground.Altitude)
	}
}

func TestAGarrisonBehindAMarshBreaksAnArmyAndDoesNotChaseIt(t *testing.T) {
	s := stage(troop(0, rts.Worker, 16, at(4, 16)), troop(0, rts.Melee, 25, at(14, 14)), troop(0, rts.Ranged, 25, at(19, 14)),
		troop(1, rts.Melee, 50, at(66, 66)), troop(1, rts.Ranged, 20, at(72, 66)),
		[]rts.Piece{{Side: 0, Kind: rts.Farm, At: at(33, 33)}})
	bed := 9
	s.Scene.Terrain = []rts.Patch{{From: at(12, 21), To: at(13, 22), Altitude: &bed, Bed: true, Fluid: rts.Water}}
	// Something to make keeps the flooder at home.
	s.Scene.Stocks[0] = rts.Stock{Wood: 5000, Food: 1000}
	d, town, reserve := start(t, s, "flooder").PlayUntil(3*minute), at(10, 10), at(43, 43)
	d.Order(1, rts.Order{Do: rts.AttackMove, To: &town, Units: enemies(d, rts.Melee)})
	d.Order(1, rts.Order{Do: rts.Move, To: &reserve, Units: enemies(d, rts.Ranged)})
	sides := d.PlayUntil(3*minute + 500).Report().Sides
	if sides[0].Dug < 30 || sides[1].Lost[rts.Melee] < 45 || sides[1].Kills > 15 || sides[1].Lost[rts.Ranged] > 0 {
		t.Errorf("it dug %d levels and lost %v, and the enemy %v", sides[0].Dug, sides[0].Lost, sides[1].Lost)
	}
}

// The guard would win a fight, but not before the Monument has fallen.
func TestCatapultsInReachOfAMonumentIgnoreItsGuard(t *testing.T) {
	s := stage(troop(0, rts.Catapult, 15, at(48, 50)), troop(1, rts.Melee, 40, at(53, 57)), []rts.Piece{{Side: 1, Kind: rts.Monument, At: at(58, 50)}})
	if lost := start(t, s, "hard").PlayUntil(200).Report().Sides[1].Lost; lost[rts.Monument] != 1 {
		t.Errorf("the enemy lost %v", lost)
	}
}

func TestAnArmyFarFromAnOverrunTownFoundsANewOne(t *testing.T) {
	s := stage(troop(0, rts.Melee, 20, at(60, 60)), troop(0, rts.Worker, 8, at(55, 55)), troop(1, rts.Melee, 30, at(2, 34)),
		[]rts.Piece{{Side: 1, Kind: rts.Monument, At: at(90, 60)}, {Side: 0, Kind: rts.TownHall, At: at(10, 26)}})
	s.Scene.Stocks[0] = rts.Stock{Wood: 3000, Stone: 3000}
	s.Scene.Pieces = append(s.Scene.Pieces, rts.Piece{Side: 0, Kind: rts.TownHall, At: at(36, 2)})
	d := start(t, s, "hard")
	for _, hall := range []rts.Cell{at(10, 26), at(10, 10), at(36, 2)} {
		d.Order(1, rts.Order{Do: rts.AttackMove, To: &hall, Units: enemies(d, rts.Melee), Queue: true})
	}
	if own := d.PlayUntil(minute).Report().Sides[0]; own.Lost[rts.TownHall] != 3 || !d.Playing(0) {
		t.Errorf("it made %v and lost %v", own.Made, own.Lost)
	}
}
