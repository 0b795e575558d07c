package rating

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/internal/store/storetest"
)

func (l *ladder) annul(match string) error {
	return l.db.Tx(l.Context(), func(tx *store.Tx) error { return Annul(l.Context(), tx, match) })
}

func TestAnAnnulmentMovesItsOwnPlayersAloneAndOnlyOnce(t *testing.T) {
	eachLadder(t, func(l *ladder) {
		ann, bob, cat := l.player("Ann"), l.player("Bob"), l.player("Cat")
		thrown := l.begin(ann, bob)
		must.Succeed(l, l.settle(thrown, map[account.ID]Score{ann: Win, bob: Loss}))
		must.Succeed(l, l.settle(l.begin(ann, cat), map[account.ID]Score{ann: Win, cat: Loss}))
		l.want(ann, "1v1", 1249, 2)

		must.Succeed(l, l.annul(thrown))
		if err := l.annul(thrown); !errors.Is(err, ErrNotRated) {
			l.Errorf("a second annulment gave %v", err)
		}
		l.want(ann, "1v1", 1226, 1)
		l.want(bob, "1v1", 1200, 0)
		l.want(cat, "1v1", 1176, 1)
		if board := must.Get(Leaders(l.Context(), l.db, "1v1", 1)); board.Total != 2 {
			l.Errorf("the ladder is %+v", board)
		}
	})
}

func TestAnAnnulledMatchLeavesTheRecordOfOneNeverPlayed(t *testing.T) {
	db, ctx := storetest.SQLite(t), t.Context()
	l := &ladder{T: t, db: db}
	subject, twin := l.player("Subject"), l.player("Twin")
	undone := errors.New("each case starts from nothing")
	rapid.Check(t, func(t *rapid.T) {
		games := rapid.IntRange(1, 6).Draw(t, "games")
		annulled := rapid.SliceOfNDistinct(rapid.IntRange(0, games-1), 1, games, rapid.ID).Draw(t, "annulled")
		_ = db.Tx(ctx, func(tx *store.Tx) error {
			now := time.Unix(1e9, 0)
			for game := range games {
				now = now.Add(time.Duration(rapid.IntRange(0, 600).Draw(t, "hours")) * time.Hour)
				opponent, score := float64(rapid.IntRange(0, 2400).Draw(t, "opponent")), Score(rapid.IntRange(0, 2).Draw(t, "score"))/2
				must.Succeed(t, stake{subject, "1v1", opponent}.apply(ctx, tx, fmt.Sprint(game), score, now))
				if !slices.Contains(annulled, game) {
					must.Succeed(t, stake{twin, "1v1", opponent}.apply(ctx, tx, fmt.Sprint("twin", game), score, now))
				}
			}
			for _, game := range annulled {
				must.Succeed(t, Annul(ctx, tx, fmt.Sprint(game)))
			}
			kept := func(id account.ID) any {
				history := must.Get(History(ctx, tx, id, "1v1", games))
				for i := range history {
					history[i].Account, history[i].Match = "", ""
				}
				return []any{must.Get(load(ctx, tx, id, "1v1", now)), history}
			}
			if got, want := kept(subject), kept(twin); !reflect.DeepEqual(got, want) {
				t.Fatalf("got %+v, want %+v", got, want)
			}
			return undone
		})
	})
}
