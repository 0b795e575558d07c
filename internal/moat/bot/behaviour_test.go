package bot_test

import (
	"slices"
	"testing"

	"github.com/rejeu/rejeu/game"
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
			// Filling two cells of lava takes nearly all of the usual countdown. In a match, the site is seen minutes before it.
			s.Tuning["monument.hold_time"] = 240_000
			d := start(t, s, "hard").PlayUntil(4 * minute)
			if filled, razed := d.Report().Sides[0].Filled, d.Report().Sides[1].Lost[rts.Monument]; filled == 0 || razed != 1 {
				t.Errorf("it filled %d levels and razed %d Monuments", filled, razed)
			}
		})
	}
}

func TestHardRaidsMoreThanOnce(t *testing.T) {
	s := stage(troop(0, rts.Melee, 20, at(16, 16)), troop(1, rts.Melee, 50, at(76, 76)))
	s.Size = 192
	d, raids, away := start(t, s, "hard"), 0, false
	for d.Tick() < 14*minute {
		soldiers := 0
		for _, entity := range pictureOf(d.PlayUntil(d.Tick() + 50)).Entities {
			if entity.Side == 0 && entity.Cell().X > 40 {
				soldiers++
			}
		}
		if soldiers >= 10 && !away {
			raids++
		}
		away = soldiers >= 10
	}
	if raids < 2 {
		t.Errorf("it raided %d times", raids)
	}
}

func TestNoBotIsKeptOutByAMoatOrARampartAroundATown(t *testing.T) {
	for _, name := range []string{"easy", "rusher"} {
		for _, north := range []rts.Patch{{Dug: 2}, {Raised: 2, Builder: 1}} {
			s, west := stage(troop(0, rts.Worker, 8, at(16, 10)), troop(0, rts.Melee, 25, at(16, 16))), north
			north.From, north.To, west.From, west.To = at(70, 70), at(95, 70), at(70, 71), at(70, 95)
			s.Scene.Terrain = []rts.Patch{north, west}
			wantWin(t, start(t, s, name).PlayUntil(16*minute), 0, rts.ByElimination)
		}
	}
}

func TestRacerShutsItsMonumentInAMoat(t *testing.T) {
	d := start(t, setup("standard", 1, 288), "racer").PlayUntil(20 * minute)
	wantWin(t, d, 0, rts.ByMonument)
	picture := pictureOf(d)
	monument := picture.Entities[slices.IndexFunc(picture.Entities, func(e rts.Entity) bool { return e.Kind == rts.Monument })].Cell()
	for i := -4; i <= 4; i++ {
		for _, offset := range []rts.Cell{at(i, -4), at(i, 4), at(-4, i), at(4, i)} {
			if ground, _ := picture.At(at(monument.X+offset.X, monument.Y+offset.Y)); ground.Original-ground.Altitude < 2 {
				t.Errorf("the moat can be crossed at %v from the Monument", offset)
			}
		}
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
	d.Seat(0, named(t, "easy"))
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

func TestARaidTurnsBackFromAStrongerArmy(t *testing.T) {
	s := stage(troop(0, rts.Melee, 15, at(16, 16)), troop(1, rts.Melee, 25, at(76, 76)), troop(1, rts.Melee, 25, at(81, 72)))
	d := start(t, s, "normal")
	farthest := 0
	for d.Tick() < 9*minute {
		for _, entity := range pictureOf(d.PlayUntil(d.Tick() + 50)).Entities {
			if entity.Side == 0 {
				farthest = max(farthest, entity.Cell().X)
			}
		}
	}
	if lost := d.Report().Sides[0].Lost[rts.Melee]; farthest < 60 || lost > 4 {
		t.Errorf("the raid got as far as x = %d and lost %d of 10", farthest, lost)
	}
}

func TestTheGarrisonTakesTheHighGround(t *testing.T) {
	s := stage(troop(0, rts.Ranged, 1, at(10, 30)))
	knoll := 11
	s.Scene.Terrain = []rts.Patch{{From: at(18, 14), To: at(24, 18), Altitude: &knoll}}
	picture := pictureOf(start(t, s, "normal").PlayUntil(minute))
	archer := picture.Entities[len(picture.Entities)-1]
	if ground, _ := picture.At(archer.Cell()); archer.Kind != rts.Ranged || int(ground.Altitude) != knoll {
		t.Errorf("the %v waits at %v, at altitude %d", archer.Kind, archer.Cell(), ground.Altitude)
	}
}
