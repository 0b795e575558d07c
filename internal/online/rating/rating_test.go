package rating

import (
	"math"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func stakes(r Rating, lead Points) (win, loss Points) {
	opponent := float64(r.Points + lead)
	return r.AfterGame(opponent, Win).Points - r.Points, r.AfterGame(opponent, Loss).Points - r.Points
}

func TestStakes(t *testing.T) {
	for _, c := range []struct {
		games, idleDays int
		lead, win, loss Points
	}{
		{games: 0, win: 26, loss: -26},
		{games: 1, win: 24, loss: -24},
		{games: 3, win: 21, loss: -21},
		{games: 5, win: 18, loss: -18},
		{games: 10, win: 12, loss: -12},
		{games: 15, win: 9, loss: -9},
		{games: 20, win: 6, loss: -6},
		{games: 500, win: 6, loss: -6},
		{games: 500, lead: 200, win: 9, loss: -3},
		{games: 500, lead: -200, win: 3, loss: -9},
		{games: 500, idleDays: 6, win: 6, loss: -6},
		{games: 500, idleDays: 7, win: 7, loss: -7},
		{games: 500, idleDays: 30, win: 23, loss: -23},
		{games: 500, idleDays: 3650, win: 26, loss: -26},
	} {
		if win, loss := stakes(Settled(1200, c.games).AfterBreak(c.idleDays), c.lead); win != c.win || loss != c.loss {
			t.Errorf("%+v: got %+d and %+d", c, win, loss)
		}
	}
}

func TestTwentyWinsFromANewAccount(t *testing.T) {
	changes := []Points{26, 24, 23, 21, 19, 18, 17, 15, 14, 13, 12, 12, 11, 10, 9, 9, 8, 8, 7, 7}
	totals := []Points{
		1226, 1250, 1273, 1294, 1313, 1331, 1348, 1363, 1377, 1390,
		1402, 1414, 1425, 1435, 1444, 1453, 1461, 1469, 1476, 1483,
	}
	rows, err := Forecast{Points: StartingPoints, Wins: 20}.Rows()
	if err != nil || len(rows) != 20 {
		t.Fatalf("%d rows, %v", len(rows), err)
	}
	for i, row := range rows {
		want := Row{Won: true, Change: changes[i], Total: totals[i], League: "Silver"}
		if i+1 >= 11 {
			want.League = "Gold"
		}
		if row != want {
			t.Errorf("win %d: got %+v, want %+v", i+1, row, want)
		}
	}
}

func TestUncertaintyFallsFrom350To60(t *testing.T) {
	r := New()
	if r != (Rating{Points: 1200, Uncertainty: 350}) {
		t.Fatalf("a new account has %+v", r)
	}
	for games := range 40 {
		if r.Provisional() != (games < 20) {
			t.Errorf("after %d games, provisional is %v", games, r.Provisional())
		}
		if settled := Settled(r.Points, games); math.Abs(settled.Uncertainty-r.Uncertainty) > 1e-9 {
			t.Errorf("after %d games the calculator assumes %v, the ladder has %v", games, settled.Uncertainty, r.Uncertainty)
		}
		r = r.AfterGame(1200, Draw)
	}
	if r.Uncertainty != 60 || r.Points != 1200 {
		t.Errorf("after 40 draws against equals: %+v", r)
	}
}

func TestLeagues(t *testing.T) {
	for points, want := range map[Points]League{
		0: "Recruit", 999: "Recruit", 1000: "Bronze", 1199: "Bronze", 1200: "Silver", 1399: "Silver",
		1400: "Gold", 1599: "Gold", 1600: "Platinum", 1799: "Platinum", 1800: "Diamond", 1999: "Diamond",
		2000: "Elite", 5000: "Elite",
	} {
		if got := points.League(); got != want {
			t.Errorf("%d points: %s, want %s", points, got, want)
		}
	}
}

func TestNobodyFallsUnderZero(t *testing.T) {
	rows, _ := Forecast{Points: 10, Losses: 2}.Rows()
	if rows[0].Change != -10 || rows[0].Total != 0 || rows[1].Change != 0 || rows[1].Total != 0 {
		t.Errorf("got %+v", rows)
	}
}

func TestOnlyWholeDaysCountAsIdle(t *testing.T) {
	if days := wholeDays(7*24*time.Hour - time.Second); days != 6 {
		t.Errorf("a second short of a week is %d days", days)
	}
}

func TestForecastMixesResultsEvenly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := Forecast{Points: 1200, Wins: rapid.IntRange(0, 60).Draw(t, "wins"), Losses: rapid.IntRange(0, 60).Draw(t, "losses")}
		rows, err := f.Rows()
		if err != nil || len(rows) != f.Wins+f.Losses {
			t.Fatalf("%d rows, %v", len(rows), err)
		}
		wins := 0.0
		for i, row := range rows {
			if row.Won {
				wins++
			}
			if even := float64((i+1)*f.Wins) / float64(len(rows)); math.Abs(wins-even) > 0.5 {
				t.Fatalf("%v wins after %d games, where %v would be even", wins, i+1, even)
			}
		}
	})
}

func TestAWinNeverCostsAndALossNeverPays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := Settled(Points(rapid.IntRange(0, 4000).Draw(t, "points")), rapid.IntRange(0, 50).Draw(t, "games"))
		win, loss := stakes(r, Points(rapid.IntRange(-4000, 4000).Draw(t, "lead")))
		if win < 0 || win > 53 || loss > 0 || loss < -53 || r.Points+loss < 0 {
			t.Fatalf("%+v wins %+d, loses %+d", r, win, loss)
		}
	})
}

func TestForecastNamesTheFigureOutOfBounds(t *testing.T) {
	for name, f := range map[string]Forecast{
		"points": {Points: -1}, "games": {Games: -1}, "opponent": {Opponent: 10_001},
		"wins": {Wins: math.MaxInt}, "losses": {Losses: -3}, "idle-days": {IdleDays: -1},
	} {
		if _, err := f.Rows(); err == nil || !strings.HasPrefix(err.Error(), name+" must be between") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
