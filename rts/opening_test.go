package rts

import (
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// With -v, this prints each race's mean income.
func TestThreeWoodcuttersAndTwoQuarriersDeliverWithinTwelveSeconds(t *testing.T) {
	const maps = 2
	for race := range raceCount {
		var income Stock
		var slowest game.Tick
		for seed := range maps * *seedFactor {
			s := newStage(t).classic()
			s.setup.Scene, s.setup.Size, s.setup.Sides[0].Race = nil, DefaultSize, race
			s.setup.Seed, s.setup.Tile, s.setup.Variant = game.NumberedSeed(uint64(seed)), seed*7%Tiles, Race(seed%4)
			m := s.m()
			for m.Step(); m.tick < 3000; m.Step() {
				s.sendIdleWorkers()
				if gathered := m.sides[0].stats.gatheredStock(); gathered.Wood == 0 || gathered.Stone == 0 {
					slowest = max(slowest, m.tick+1)
				}
			}
			gathered := m.sides[0].stats.gatheredStock()
			income.Wood, income.Stone = income.Wood+gathered.Wood, income.Stone+gathered.Stone
		}
		t.Logf("%v: %d wood and %d stone in five minutes; both first delivered by tick %d",
			race, income.Wood/maps / *seedFactor, income.Stone/maps / *seedFactor, slowest)
		if slowest > 120 {
			t.Errorf("%v waited until tick %d for a first load", race, slowest)
		}
	}
}

// sendIdleWorkers clicks as a player would, on the nearest forest or quarry known.
func (s *stage) sendIdleWorkers() {
	m := s.m()
	for i, cover := range []Cover{Forest, Forest, Forest, Quarry, Quarry} {
		if worker := piece(1 + i); !s.get(worker).busy() {
			nearest := m.board.Nearest(m.sides[0].home, s.get(worker).cell(), m.board.Anywhere(), func(i terrain.Index) bool {
				return m.teams[0].known(i).Cover == cover
			})
			if nearest != terrain.Nowhere {
				s.order(Order{Do: Harvest, To: new(m.board.Cell(nearest))}, worker)
			}
		}
	}
}

func TestTheSeedChoosesBetweenTwoDoorsAsNear(t *testing.T) {
	doors := map[Cell]bool{}
	for seed := range uint64(16) {
		s := newStage(t)
		s.setup.Seed = game.NumberedSeed(seed)
		// The corner that faces the middle of the map is taken, and the cells beside it tie.
		barracks := s.put(0, Barracks, 2, 2)
		s.put(0, Worker, 5, 5)
		doors[s.m().board.Cell(s.m().exitOf(s.get(barracks)))] = true
	}
	if len(doors) != 2 || !doors[*at(4, 5)] || !doors[*at(5, 4)] {
		t.Errorf("the doors were %v", doors)
	}
}
