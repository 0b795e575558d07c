package bot_test

import (
	"slices"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// harvestCounter counts a bot's orders to gather.
type harvestCounter struct {
	game.Bot
	count int
}

func (c *harvestCounter) Think(view game.View) []game.Order {
	orders := c.Bot.Think(view)
	for _, order := range orders {
		if order.(rts.Order).Do == rts.Harvest {
			c.count++
		}
	}
	return orders
}

func TestAWorkerWithNoWayToTheWoodsIsNotOrderedEverySecond(t *testing.T) {
	s, high := stage(troop(0, rts.Worker, 1, at(20, 20))), 14
	s.Scene.Terrain = []rts.Patch{{From: at(20, 20), To: at(20, 20), Altitude: &high}, {From: at(4, 4), To: at(6, 6), Cover: rts.Forest}}
	d, player := start(t, s), &harvestCounter{Bot: named("hard")}
	d.Seat(0, player)
	if d.PlayUntil(3 * minute); player.count == 0 || player.count > 4 {
		t.Errorf("it gave %d orders to gather in three minutes", player.count)
	}
}

func TestWorkersDigTheirWayOutOfTheirOwnRampart(t *testing.T) {
	s := garrisoned(troop(0, rts.Worker, 10, at(42, 5)))
	s.Scene.Terrain = []rts.Patch{{From: at(0, 18), To: at(6, 22), Cover: rts.Forest}}
	for _, side := range [][2]rts.Cell{{at(41, 4), at(47, 4)}, {at(41, 7), at(47, 7)}, {at(41, 5), at(41, 6)}, {at(47, 5), at(47, 6)}} {
		s.Scene.Terrain = append(s.Scene.Terrain, rts.Patch{From: side[0], To: side[1], Raised: 2})
	}
	shutIn := slices.DeleteFunc(find(pictureOf(start(t, s, "hard").PlayUntil(2*minute)), 0, rts.Worker), func(worker rts.Entity) bool {
		cell := worker.Cell()
		return cell.X <= 41 || cell.X >= 47 || cell.Y <= 4 || cell.Y >= 7
	})
	if len(shutIn) > 0 {
		t.Errorf("%d workers are still shut in", len(shutIn))
	}
}

func TestWorkersGiveUpAWoodOnTheWayToWhichTheyDie(t *testing.T) {
	// A lane between two ridges leads to the only wood, past towers that nobody can get at.
	pieces := []rts.Piece{{Side: 1, Kind: rts.Tower, At: at(38, 13), HP: 9_000_000}, {Side: 1, Kind: rts.Tower, At: at(41, 13), HP: 9_000_000}}
	for x := 18; x < 48; x += 4 {
		// Farms along the ridge show it the way.
		pieces = append(pieces, rts.Piece{Side: 0, Kind: rts.Farm, At: at(x+8, 7), HP: 9_000_000})
	}
	s, high := stage(troop(0, rts.Worker, 10, at(14, 10)), pieces), 14
	s.Scene.Stocks[0].Food = 5000
	s.Scene.Terrain = []rts.Patch{
		{From: at(25, 0), To: at(50, 9), Altitude: &high}, {From: at(25, 12), To: at(50, 60), Altitude: &high},
		{From: at(55, 10), To: at(58, 12), Cover: rts.Forest},
	}
	side := start(t, s, "flatlander").PlayUntil(6 * minute).Report().Sides[0]
	if lost, made := side.Lost[rts.Worker], side.Made[rts.Worker]; lost == 0 || lost > made*2/3 {
		t.Errorf("it lost %d of %d workers", lost, made)
	}
}

func TestAMonumentsOwnerTradesSpareWorkersForSoldiers(t *testing.T) {
	pieces := []rts.Piece{{Side: 0, Kind: rts.Monument, At: at(3, 24)}}
	for i := range 4 {
		pieces = append(pieces, rts.Piece{Side: 0, Kind: rts.Barracks, At: at(16+5*i, 3)}, rts.Piece{Side: 1, Kind: rts.Tower, At: at(76+3*i, 82-3*i)})
	}
	s := stage(troop(0, rts.Worker, 54, at(2, 2)), troop(0, rts.Melee, 56, at(16, 14)), pieces)
	s.Scene.Terrain = []rts.Patch{{From: at(0, 17), To: at(6, 20), Cover: rts.Forest}}
	s.Scene.Stocks[0] = rts.Stock{Wood: 9000, Food: 9000}
	d := start(t, s, "flatlander").PlayUntil(5 * minute)
	if workers, warriors := len(d.Own(rts.Worker)), len(d.Own(rts.Melee))+len(d.Own(rts.Ranged)); workers > 25 || warriors < 80 {
		t.Errorf("it has %d workers and %d soldiers", workers, warriors)
	}
}
