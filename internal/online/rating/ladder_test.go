package rating

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/internal/store/storetest"
)

type ladder struct {
	*testing.T
	db  *store.DB
	now time.Time
}

func eachLadder(t *testing.T, test func(l *ladder)) {
	storetest.Each(t, func(t *testing.T, db *store.DB) { test(&ladder{t, db, time.Unix(1e9, 0)}) })
}

func (l *ladder) player(name string) account.ID { return accounttest.Account(l.T, l.db, name).ID }

func (l *ladder) rated(name string, mode Mode, points Points) account.ID {
	id := l.player(name)
	must.Succeed(l, l.db.Exec(l.Context(), `INSERT INTO ratings VALUES ($1, $2, $3, 60, 40, 20, 20, $4)`, id, mode, points, l.now))
	return id
}

// begin stakes a match of the first half of the players against the second.
func (l *ladder) begin(players ...account.ID) string {
	match, half := store.NewID(), len(players)/2
	must.Succeed(l, l.db.Tx(l.Context(), func(tx *store.Tx) error {
		return Stake(l.Context(), tx, match, Modes[half-1], [2][]account.ID{players[:half], players[half:]})
	}))
	return match
}

func (l *ladder) settle(match string, scores map[account.ID]Score) error {
	return l.db.Tx(l.Context(), func(tx *store.Tx) error { return Settle(l.Context(), tx, match, scores, l.now) })
}

func (l *ladder) want(id account.ID, mode Mode, points Points, games int) {
	l.Helper()
	standings := must.Get(Standings(l.Context(), l.db, "", id))
	if got := standings[mode.TeamSize()-1]; got.Points != points || got.Games != games {
		l.Errorf("got %+v, want %d points after %d games", got, points, games)
	}
}

func TestTeammatesMoveTogetherAgainstTheOtherTeamsMean(t *testing.T) {
	eachLadder(t, func(l *ladder) {
		weak, fresh := l.rated("Weak", "2v2", 1000), l.rated("Fresh in 2v2", "1v1", 1900)
		low, high := l.rated("Low", "2v2", 1100), l.rated("High", "2v2", 1300)
		must.Succeed(l, l.settle(l.begin(weak, fresh, low, high), map[account.ID]Score{weak: Win, fresh: Win, low: Loss, high: Loss}))
		l.want(weak, "2v2", 1009, 41)
		l.want(fresh, "2v2", 1226, 1)
		l.want(fresh, "1v1", 1900, 40)
		l.want(low, "2v2", 1094, 41)
		l.want(high, "2v2", 1291, 41)
	})
}

func TestTwoResultsTogetherAndOneTwiceEachCountOnceInOrder(t *testing.T) {
	eachLadder(t, func(l *ladder) {
		player, first, second := l.player("Player"), l.player("First"), l.player("Second")
		one, two := l.begin(player, first), l.begin(player, second)
		var deliveries errgroup.Group
		for _, match := range []string{one, two, one} {
			deliveries.Go(func() error { return l.settle(match, map[account.ID]Score{player: Win, first: Loss, second: Loss}) })
		}
		must.Succeed(l, deliveries.Wait())
		l.want(player, "1v1", 1249, 2)
		l.want(first, "1v1", 1174, 1)
		history := must.Get(History(l.Context(), l.db, player, "1v1", 10))
		if len(history) != 2 || history[0].After != 1226 || history[1].Before != 1226 || history[0].Match == history[1].Match {
			l.Errorf("history %+v", history)
		}
	})
}

func TestAfterAMonthAwayAGameIsWorth23(t *testing.T) {
	eachLadder(t, func(l *ladder) {
		winner, loser := l.rated("Winner", "1v1", 1500), l.rated("Loser", "1v1", 1500)
		l.now = l.now.AddDate(0, 0, 30)
		must.Succeed(l, l.settle(l.begin(winner, loser), map[account.ID]Score{winner: Win, loser: Loss}))
		l.want(winner, "1v1", 1523, 41)
		l.want(loser, "1v1", 1477, 41)
	})
}

func TestDeletingAnAccountDeniesNoWinAndAVoidMatchChangesNothing(t *testing.T) {
	eachLadder(t, func(l *ladder) {
		winner, quitter := l.rated("Winner", "1v1", 1500), l.rated("Quitter", "1v1", 1700)
		must.Succeed(l, l.settle(l.begin(winner, quitter), nil))
		l.want(winner, "1v1", 1500, 40)

		match := l.begin(winner, quitter)
		must.Succeed(t, l.db.Exec(l.Context(), `DELETE FROM users WHERE id = $1`, quitter))
		must.Succeed(l, l.settle(match, map[account.ID]Score{winner: Win, quitter: Loss}))
		if changes, err := Changes(l.Context(), l.db, match); len(changes) != 1 || changes[0].Delta() != 9 {
			l.Errorf("changes %+v, %v", changes, err)
		}
	})
}

func TestEqualPointsShareARankAcrossPagesAndTheBannedAreLeftOut(t *testing.T) {
	eachLadder(t, func(l *ladder) {
		for i, points := range slices.Concat([]Points{2500, 2100}, slices.Repeat([]Points{1300}, PageSize), []Points{900}) {
			l.rated(fmt.Sprint("Player ", i), "3v3", points)
		}
		l.rated("Elsewhere", "1v1", 3000)
		must.Succeed(t, l.db.Exec(l.Context(), `UPDATE users SET banned = TRUE WHERE name = 'Player 0'`))
		first := must.Get(Leaders(l.Context(), l.db, "3v3", 1))
		last := must.Get(Leaders(l.Context(), l.db, "3v3", 99))
		if top := first.Leaders[0]; top.Name != "Player 1" || top.Rank != 1 || top.League != "Elite" {
			l.Errorf("first: %+v", top)
		}
		if last.Page != 2 || len(last.Leaders) != 2 || last.Leaders[0].Rank != 2 || last.Leaders[1].Rank != PageSize+2 {
			l.Errorf("last page: %+v", last)
		}
	})
}
