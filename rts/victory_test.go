package rts

import (
	"testing"

	"github.com/rejeu/rejeu/game"
)

// contest is a stage that can be won, with a town hall for each side.
func contest(t *testing.T, teams ...int) (s *stage, halls []piece) {
	s = newStage(t)
	s.setup.Scene.Victory, s.setup.Sides = true, nil
	for i, team := range teams {
		s.setup.Sides = append(s.setup.Sides, Party{Humans, team})
		halls = append(halls, s.put(game.Side(i), TownHall, 2+i%2*40, 2+i/2*40))
	}
	return s.rich(), halls
}

func (s *stage) untilOver(limit int, winners, reason string) int {
	s.Helper()
	ticks := s.until("the match ends", limit, func() bool { return s.m().outcome != nil })
	equal(s, "the outcome", asJSON(s.m().outcome.Winners)+s.m().outcome.Reason, winners+reason)
	return ticks
}

func TestTenSoldiersRazeATownHallAndWin(t *testing.T) {
	s, halls := contest(t, 0, 1)
	army := s.block(0, Melee, 35, 3, 10)
	s.attack(halls[1], army...)
	about(t, "the time", float64(s.untilOver(200, "[0]", ByElimination)), 100, 25)
	s.refused(game.MatchOver, Order{Do: Stop}, army...)
	report := s.m().Report().(*Report)
	equal(t, "razed", report.Sides[0].Razed, 1)
	equal(t, "the score", report.Sides[0].Score, 400)
	equal(t, "lost", report.Sides[1].Lost[TownHall], 1)
}

func TestAnUnfinishedTownHallSavesNobody(t *testing.T) {
	s, halls := contest(t, 0, 1)
	s.build(TownHall, 20, 20, s.put(1, Worker, 19, 20))
	s.run(20)
	s.kill(halls[1])
	s.untilOver(2, "[0]", ByElimination)
}

func TestTheLastTeamsFallingTogetherDraw(t *testing.T) {
	s, halls := contest(t, 0, 1)
	s.kill(halls[0])
	s.kill(halls[1])
	s.untilOver(2, "[]", ByElimination)
}

func TestASideThatIsOutLeavesTheFieldAndWinsWithItsTeam(t *testing.T) {
	s, halls := contest(t, 0, 0, 1, 2)
	worker := s.put(1, Worker, 20, 20)
	s.order(Order{Do: Resign}, worker)
	s.refused(errSideOut, Order{Do: Stop}, worker)
	s.kill(halls[2])
	s.run(5)
	equal(t, "its workers", s.count(1, Worker), 0)
	equal(t, "playing", [3]bool{s.m().Playing(0), s.m().Playing(1), s.m().Playing(2)}, [3]bool{true, false, false})
	s.order(Order{Do: Resign}, halls[3])
	s.untilOver(2, "[0,1]", ByElimination)
}

func TestAClassicMonumentWinsWhenFinished(t *testing.T) {
	s, _ := contest(t, 0, 1)
	crew := s.classic().builders()
	s.build(Monument, 10, 10, crew...)
	s.run(10)
	equal(t, "what the enemy sees", len(s.picture(1).Entities), 1)
	equal(t, "five builders' time", 10+s.untilOver(700, "[0]", ByMonument), 600)
}

func (s *stage) builders() (crew []piece) {
	for y := 9; y <= 13; y++ {
		crew = append(crew, s.put(0, Worker, 9, y))
	}
	return crew
}

func TestAStandardMonumentIsShownTakesFourBuildersAndMustStand(t *testing.T) {
	s, _ := contest(t, 0, 1)
	monument := s.build(Monument, 10, 10, s.builders()...)
	equal(t, "what the enemy sees before work starts", len(s.picture(1).Entities), 1)
	s.run(1)
	equal(t, "what the enemy sees after", s.picture(1).Entities[1].Kind, Monument)
	equal(t, "four builders' time", 1+s.until("it stands", 1600, s.get(monument).isFinished), 1500)
	equal(t, "the countdown", s.picture(1).Entities[1].WinsAt, 1500+5400)
	equal(t, "the wait", s.untilOver(5600, "[0]", ByMonument), 5400)
	equal(t, "credited", s.m().Report().(*Report).Sides[0].MonumentWon, true)
}

func TestTheBestScoreWinsAtTheTimeLimit(t *testing.T) {
	for farms, winners := range []string{"[]", "[1]"} {
		s, _ := contest(t, 0, 1)
		if farms > 0 {
			s.put(1, Farm, 20, 20)
		}
		for s.m().outcome == nil && s.m().tick < 40000 {
			s.m().Step()
		}
		s.untilOver(1, winners, ByTime)
		equal(t, "the limit", s.m().tick, 36000)
	}
}

func TestAMoatedMonumentCanBeReachedAndRazed(t *testing.T) {
	for _, fluid := range []Fluid{Dry, Lava} {
		s, _ := contest(t, 0, 1)
		s.ring(18, 18, 28, 28, Patch{Dug: 2, Fluid: fluid})
		if fluid == Lava {
			s.patch(28, 28, 28, 28, Patch{Fluid: Lava, Source: true})
		}
		monument := s.put(1, Monument, 22, 22)
		sapper, army := s.put(0, Worker, 14, 23), s.block(0, Melee, 8, 22, 10)
		s.attack(monument, army...)
		s.run(150)
		equal(t, "HP behind the moat", s.hp(monument), 2000)
		s.order(Order{Do: Fill, Cells: line(18, 23, 18, 23)}, sapper)
		s.order(Order{Do: Fill, Cells: line(18, 23, 18, 23), Queue: true}, sapper)
		s.until("it is razed", 1000, func() bool { return s.hp(monument) == 0 })
		s.run(1800)
		equal(t, "the outcome", s.m().outcome, nil)
	}
}
