package rts

import (
	"fmt"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// band lists the cells of a square that are within some width of its edge.
func band(corner, side, width int) []Cell {
	inside := terrain.Square(*at(corner, corner), side).Grow(-width)
	return slices.DeleteFunc(line(corner, corner, corner+side-1, corner+side-1), func(c Cell) bool {
		return 2*width < side && inside.Holds(c)
	})
}

func (s *stage) workTwice(verb Verb, cells []Cell, crew ...piece) {
	s.Helper()
	s.order(Order{Do: verb, Cells: cells}, crew...)
	s.order(Order{Do: verb, Cells: cells, Queue: true}, crew...)
}

func quickWork(t *testing.T) *stage {
	s := newStage(t).rich()
	s.setup.Tuning["ground.dig_time"] = 1500
	return s
}

func TestACrewFinishesItsEarthworkAndIsNotShutIn(t *testing.T) {
	for _, shape := range []struct{ side, width int }{{3, 1}, {5, 1}, {14, 1}, {8, 2}, {9, 3}, {6, 3}} {
		for _, workers := range []int{1, 4, 12} {
			for _, verb := range []Verb{Dig, Raise} {
				t.Run(fmt.Sprint(verb, shape, workers), func(t *testing.T) {
					s, cells, middle := quickWork(t), band(10, shape.side, shape.width), 10+shape.side/2
					var crew []piece
					for range workers {
						crew = append(crew, s.put(0, Worker, middle, middle))
					}
					s.workTwice(verb, cells, crew...)
					s.untilIdle(9000, crew...)
					for _, cell := range cells {
						g := s.ground(cell.X, cell.Y)
						equal(t, fmt.Sprint("the levels at ", cell), g.Dug()+g.Raised(), 2)
					}
					for _, worker := range crew {
						equal(t, fmt.Sprint("a way out of ", s.get(worker).cell()), s.m().board.Joined(s.get(worker).cell(), Cell{}), true)
					}
				})
			}
		}
	}
}

func TestTwoCrewsThatCloseOneRingStayOutside(t *testing.T) {
	s, cells := quickWork(t), band(10, 7, 1)
	s.ring(10, 10, 16, 16, Patch{Dug: 1})
	north, south := s.put(0, Worker, 13, 12), s.put(0, Worker, 13, 14)
	s.order(Order{Do: Dig, Cells: cells[:12]}, north)
	s.order(Order{Do: Dig, Cells: cells[12:]}, south)
	s.until("both are idle", 1000, func() bool {
		twin := restored(t, s.m())
		twin.Step()
		s.run(1)
		equal(t, "the restored hash", twin.Hash(), s.m().Hash())
		return !s.get(north).busy() && !s.get(south).busy()
	})
	s.nobodyIn(terrain.Square(*at(10, 10), 7))
}

func TestACrewThatMoatsItsBaseEndsUpWithItsHall(t *testing.T) {
	for _, side := range []int{16, 30} {
		s := quickWork(t)
		s.setup.Size = 64
		s.put(0, TownHall, 16, 16)
		crew := append(s.block(0, Worker, 15, 14, 3), s.block(0, Worker, 2, 14, 3)...)
		s.workTwice(Dig, band(10, side, 1), crew...)
		s.untilIdle(3000, crew...)
		for _, worker := range crew {
			equal(t, "it can reach the hall", s.m().board.Joined(s.get(worker).cell(), *at(15, 15)), true)
		}
	}
}
