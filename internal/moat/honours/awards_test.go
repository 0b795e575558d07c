package honours_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/moat/honours"
	"github.com/rejeu/rejeu/rts"
)

func awardsOf(report *rts.Report, side game.Side, won bool) map[string]honours.Figures {
	byName := map[string]honours.Figures{}
	for _, award := range honours.AwardsOf(report, side, won) {
		byName[award.Name] = award.Figures
	}
	return byName
}

// raid has side 0 gather some kinds of deposit for a minute, then raze all that side 1 has.
func raid(t *testing.T, deposits ...rts.Cover) *rts.Report {
	t.Helper()
	scene := &rts.Scene{Victory: true, Pieces: []rts.Piece{piece(0, rts.TownHall, 4, 4), piece(1, rts.TownHall, 44, 44), piece(1, rts.Worker, 42, 42)}}
	for i, cover := range deposits {
		at := rts.Cell{X: 12, Y: 3 + 2*i}
		scene.Terrain = append(scene.Terrain, rts.Patch{From: at, To: at, Cover: cover})
		scene.Pieces = append(scene.Pieces, piece(0, rts.Worker, 10, at.Y))
	}
	for x := range 10 {
		scene.Pieces = append(scene.Pieces, piece(0, rts.Melee, 10+x, 16))
	}
	s := newStage(t, scene)
	for i, worker := range s.Own(rts.Worker) {
		s.Order(0, rts.Order{Do: rts.Harvest, Units: []rts.Handle{worker}, To: &scene.Terrain[i].From})
	}
	s.PlayUntil(minute)
	s.Order(0, rts.Order{Do: rts.AttackMove, Units: s.Own(rts.Melee), To: &rts.Cell{X: 43, Y: 43}})
	return s.PlayUntil(5 * minute).Report()
}

// comeback has side 0 lie low for six minutes, then build farms until side 1 gives up.
func comeback(t *testing.T, enemyFarms, farms int, end game.Tick) *rts.Report {
	t.Helper()
	scene := &rts.Scene{Victory: true, Stocks: []rts.Stock{{Wood: 5000}}, Pieces: []rts.Piece{
		piece(0, rts.TownHall, 2, 2), piece(0, rts.Worker, 8, 4), piece(0, rts.Worker, 9, 4), piece(1, rts.TownHall, 56, 56),
	}}
	for i := range enemyFarms {
		scene.Pieces = append(scene.Pieces, piece(1, rts.Farm, 4+5*i, 56))
	}
	s := newStage(t, scene)
	s.PlayUntil(6 * minute)
	workers := s.Own(rts.Worker)
	for i := range farms {
		s.Order(0, rts.Order{Do: rts.Build, Units: workers[i%2:][:1], Kind: rts.Farm, To: &rts.Cell{X: 4 + 5*(i%11), Y: 10 + 5*(i/11)}, Queue: true})
	}
	return concedeAt(s, end)
}

func TestEachAwardIsEarnedInOneMatchAndWithheldInAnother(t *testing.T) {
	const raiding = "firstBlood mapMaster economicMiracle lightningVictory damageDealer harvestKing headHunter"
	earned, withheld := map[string]bool{}, map[string]bool{}
	for name, c := range map[string]struct {
		report        *rts.Report
		winner, loser string
	}{
		"a raid":                  {raid(t, rts.Forest, rts.Quarry, rts.Obsidian), raiding + " triad", "mapMaster"},
		"a raid with no quarry":   {raid(t, rts.Forest, rts.Obsidian), raiding, "mapMaster"},
		"nobody moves":            {concedeAt(newStage(t, nil), 5*minute-1), "lightningVictory", ""},
		"five minutes":            {concedeAt(newStage(t, nil), 5*minute), "lightningVictory fortress", "fortress"},
		"ten minutes":             {concedeAt(newStage(t, nil), 10*minute), "fortress", "fortress"},
		"a long comeback":         {comeback(t, 5, 41, 45*minute+1), "mapMaster economicMiracle harvestKing indomitable fortress endurance builder", "mapMaster fortress endurance"},
		"just short of all three": {comeback(t, 4, 40, 45*minute), "mapMaster economicMiracle harvestKing fortress", "mapMaster fortress"},
	} {
		for side, list := range []string{c.winner, c.loser} {
			got := awardsOf(c.report, game.Side(side), side == 0)
			if want := slices.Sorted(strings.FieldsSeq(list)); !slices.Equal(slices.Sorted(maps.Keys(got)), want) {
				t.Errorf("%s: side %d earns %v, want %v", name, side, got, want)
			}
		}
		got := awardsOf(c.report, 0, true)
		for _, award := range honours.AwardNames() {
			earned[award], withheld[award] = earned[award] || got[award] != nil, withheld[award] || got[award] == nil
		}
	}
	for _, award := range honours.AwardNames() {
		if !earned[award] || !withheld[award] {
			t.Errorf("%s: earned %v, withheld %v", award, earned[award], withheld[award])
		}
	}
}

func TestAwardsCarryTheirNumbers(t *testing.T) {
	// A hall and two workers are worth 500; a hall and five farms, 900.
	got := awardsOf(comeback(t, 5, 0, 7*minute), 0, true)
	for award, want := range map[string]honours.Figures{
		"indomitable":      {"own": 500, "enemy": 900, "share": 56, "seconds": 320},
		"lightningVictory": {"seconds": 420},
		"mapMaster":        {"explored": 100},
	} {
		if !maps.Equal(got[award], want) {
			t.Errorf("%s has %v, want %v", award, got[award], want)
		}
	}
}

func TestOneWhoLeftHasNoAwardOfVictory(t *testing.T) {
	got := awardsOf(comeback(t, 5, 0, 7*minute), 0, false)
	if got["indomitable"] != nil || got["lightningVictory"] != nil || got["fortress"] == nil {
		t.Errorf("earned %v", got)
	}
}

func TestAwardsAtTheirEdges(t *testing.T) {
	type sides = []rts.SideReport
	wood := func(amount int) rts.SideReport { return rts.SideReport{Gathered: rts.Stock{Wood: amount}} }
	worth := func(team int, tick game.Tick, amount int) rts.SideReport {
		return rts.SideReport{Party: rts.Party{Team: team}, Samples: []rts.Sample{{Tick: tick, ArmyWorth: amount}}}
	}
	const late = 5*minute + 1
	for name, c := range map[string]struct {
		award string
		sides sides
		want  []game.Side
	}{
		"a tie rewards both":              {"headHunter", sides{{Kills: 3}, {Kills: 2}, {Kills: 3}}, []game.Side{0, 2}},
		"the most of nothing":             {"damageDealer", sides{{}, {}}, nil},
		"two kills on one tick":           {"firstBlood", sides{{FirstKill: 9}, {}, {FirstKill: 9}, {FirstKill: 10}}, []game.Side{0, 2}},
		"70 % is not more than 70 %":      {"mapMaster", sides{{Explored: 700}, {Explored: 701}}, []game.Side{1}},
		"1.5 times the runner-up":         {"harvestKing", sides{wood(150), wood(100), wood(10)}, []game.Side{0}},
		"just under 1.5 times":            {"harvestKing", sides{wood(149), wood(10), wood(100)}, nil},
		"income is over the time in play": {"economicMiracle", sides{wood(900), {Gathered: rts.Stock{Wood: 500}, OutAt: 5 * minute}}, []game.Side{1}},
		"a lost farm, a lost worker":      {"fortress", sides{{Lost: map[rts.Kind]int{rts.Farm: 1}}, {Lost: map[rts.Kind]int{rts.Worker: 1}}}, []game.Side{1}},
		"leaving early is no fortress":    {"fortress", sides{{OutAt: minute}, {}}, []game.Side{1}},
		"exactly 60 %, as a team":         {"indomitable", sides{worth(0, late, 20), worth(0, late, 40), worth(1, late, 100)}, []game.Side{0, 1}},
		"61 %, as a team":                 {"indomitable", sides{worth(0, late, 20), worth(0, late, 41), worth(1, late, 100)}, nil},
		"behind at minute 5 only":         {"indomitable", sides{worth(0, 5*minute, 1), worth(1, 5*minute, 100)}, nil},
		"enemies do not add up":           {"indomitable", sides{worth(0, late, 100), worth(1, late, 100), worth(2, late, 100)}, nil},
	} {
		var got []game.Side
		for side := range game.Side(len(c.sides)) {
			if awardsOf(&rts.Report{Ticks: 10 * minute, Sides: c.sides}, side, true)[c.award] != nil {
				got = append(got, side)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: %s goes to %v, want %v", name, c.award, got, c.want)
		}
	}
}
