package rts

import (
	"fmt"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// damStage has a pond of 400 cells on a plateau, behind a line of dams at x = 10, above a plain.
func damStage(t *testing.T, fluid Fluid) *stage {
	s := newStage(t)
	s.raise(0, 0, 10, 47, 13)
	s.patch(0, 4, 9, 43, Patch{Dug: 1, Fluid: fluid})
	s.patch(0, 4, 0, 4, Patch{Fluid: fluid, Source: true})
	s.patch(10, 4, 10, 43, Patch{Raised: 1})
	return s
}

func (s *stage) batter(y int, by game.Side) {
	s.m().batterGround(s.m().board.Index(*at(10, y)), fixed.FromInt(1000), by)
}

// flooded runs for some ticks, and gives the tick at which each cell was first under a flood.
func (s *stage) flooded(ticks int) map[Cell]game.Tick {
	since := map[Cell]game.Tick{}
	for range ticks {
		s.run(1)
		for i, g := range s.m().board.Ground {
			if cell := s.m().board.Cell(terrain.Index(i)); g.Marks&Spilt != 0 && since[cell] == 0 {
				since[cell] = s.m().tick
			}
		}
	}
	return since
}

// digDam has a worker burst the dam beside it, and stops just before the flood.
func (s *stage) digDam(x, y int, worker piece) {
	s.order(Order{Do: Dig, Cells: line(x, y, x, y)}, worker)
	s.run(29)
}

func TestAFloodGoesWhereItWasForeseen(t *testing.T) {
	for seed := range uint64(6) {
		s, dice := damStage(t, Water+Fluid(seed%2)), random.New(game.NumberedSeed(seed), "hills")
		s.setup.Seed = game.NumberedSeed(seed)
		for range 30 {
			x, y := dice.Between(13, 44), dice.Below(44)
			s.raise(x, y, x+dice.Below(4), y+dice.Below(4), dice.Between(8, 15))
		}
		worker := s.put(0, Worker, 10, 25)
		rings := must.Get(FloodOf(48, s.m().board.Ground, nil, *at(10, 24), s.setup.Tuning))
		s.digDam(10, 24, worker)
		since, foreseen := s.flooded(90), 0
		for n, ring := range rings {
			for _, cell := range ring {
				equal(t, fmt.Sprint("the tick at ", cell), since[cell], game.Tick(30+2*n))
				foreseen++
			}
		}
		equal(t, "the cells flooded", len(since), foreseen)
		volume := []float64{300, 75}[seed%2]
		about(t, "the flood's size", float64(foreseen), volume*1.15, volume*0.15)
	}
}

func TestAFloodIsRestoredAtAnyTick(t *testing.T) {
	s := damStage(t, Water)
	worker := s.put(0, Worker, 10, 25)
	s.block(1, Ranged, 20, 22, 10)
	s.digDam(10, 24, worker)
	twin := restored(t, s.m())
	for range 160 {
		s.run(1)
		twin = restored(t, twin)
		twin.Step()
		equal(t, "the hash", twin.Hash(), s.m().Hash())
	}
}

func TestAReservoirMustRefillBetweenFloods(t *testing.T) {
	for wait, share := range map[int]float64{200: 1.0 / 3, 600: 1} {
		s := damStage(t, Water)
		s.batter(10, 0)
		s.run(wait)
		s.batter(30, 0)
		about(t, "the second flood", float64(len(s.flooded(60))), 330*share, 40)
	}
}

func TestFloodsLeaveThePlainDry(t *testing.T) {
	s := damStage(t, Water)
	for y := 4; y < 44; y += 4 {
		s.batter(y, 1)
		s.run(100)
	}
	s.run(200)
	for _, cell := range line(12, 0, 47, 47) {
		equal(t, fmt.Sprint("the fluid at ", cell), s.ground(cell.X, cell.Y).Fluid, Dry)
	}
	equal(t, "the fluids are at rest", s.m().flow.AtRest() && len(s.m().spills) == 0, true)
}

func TestARampartBesideAMoatIsNoDam(t *testing.T) {
	s := newStage(t)
	s.patch(9, 0, 9, 47, Patch{Dug: 2, Fluid: Water})
	s.patch(10, 0, 10, 47, Patch{Raised: 3})
	s.batter(20, 1)
	equal(t, "the rampart", s.ground(10, 20).Raised(), 2)
	equal(t, "the cells flooded", len(s.flooded(20)), 0)
}

func TestTheDrownedAreTheKillsOfTheEnemyWhoBurstTheDam(t *testing.T) {
	s := damStage(t, Lava)
	worker, friend, enemy := s.put(0, Worker, 10, 25), s.put(0, Worker, 12, 21), s.put(1, Worker, 12, 27)
	s.order(Order{Do: Hold}, friend)
	s.order(Order{Do: Hold}, enemy)
	watcher := s.m().Watch(1)
	watcher.Next()
	s.digDam(10, 24, worker)
	s.run(70)
	sides := s.m().Report().(*Report).Sides
	equal(t, "floods, drowned and kills", [3]int{sides[0].Floods, sides[0].Drowned, sides[0].Kills}, [3]int{1, 1, 1})
	equal(t, "the losses", [2]int{sides[0].Lost[Worker], sides[1].Lost[Worker]}, [2]int{1, 1})
	equal(t, "the victim's kills", sides[1].Kills, 0)
	equal(t, "the victim was told", slices.Contains(watcher.Next().(*View).Events, Event{Type: Flood, At: *at(10, 24)}), true)
}

func TestAFloodIsNotToldToThoseWhoCannotSeeTheDam(t *testing.T) {
	s := damStage(t, Water)
	s.put(1, Worker, 45, 45)
	watcher := s.m().Watch(1)
	watcher.Next()
	s.batter(10, 0)
	s.run(40)
	view := watcher.Next().(*View)
	equal(t, "events and changes of ground", len(view.Events)+len(view.Ground), 0)
}

func TestARampartCoversOnlyItsTeamFromArrows(t *testing.T) {
	for name, c := range map[string]struct {
		wall Patch
		x    int
		lost float64
	}{
		"its own":            {Patch{Raised: 2}, 12, 2.4},
		"the enemy's":        {Patch{Raised: 2, Builder: 1}, 12, 8},
		"too low":            {Patch{Raised: 1}, 12, 8},
		"behind the target":  {Patch{Raised: 2}, 9, 8},
		"a natural hill top": {Patch{Altitude: new(12)}, 12, 8},
	} {
		s := newStage(t)
		s.patch(c.x, 0, c.x, 47, c.wall)
		target, archer := s.dummy(0, 10, 10), s.put(1, Ranged, 14, 10)
		s.attack(target, archer)
		s.run(2)
		about(t, "the harm with a rampart that is "+name, 10000-s.hp(target), c.lost, 0.01)
	}
}

func TestTheFirstEditionHasNoRampartsWhateverItsTuning(t *testing.T) {
	s := newStage(t)
	s.setup.Rules = 1
	s.refused(errUnavailable, Order{Do: Raise, Cells: line(5, 5, 5, 5)}, s.put(0, Worker, 4, 5))
}

func TestAWorkerBreaksADamFromAboveItsFlood(t *testing.T) {
	s := newStage(t)
	s.raise(0, 0, 10, 47, 11)
	s.patch(0, 20, 10, 20, Patch{Altitude: new(10), Bed: true, Fluid: Water})
	s.patch(10, 20, 10, 20, Patch{Raised: 1})
	worker := s.put(0, Worker, 16, 20)
	s.order(Order{Do: Dig, Cells: line(10, 20, 10, 20)}, worker)
	equal(t, "there was a flood", len(s.flooded(150)) > 50, true)
	equal(t, "the worker's HP", s.hp(worker), 60)
}
