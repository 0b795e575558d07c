package arena

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/rts"
)

func TestARoundRobinNamesTheBotThatBeatsAll(t *testing.T) {
	table := must.Get(series(2, "idle", "rusher", "easy").RoundRobin(t.Context(), func(*Result) {}))
	if want := [][]int{{0, 0, 0}, {2, 0, 2}, {2, 0, 0}}; !reflect.DeepEqual(table.Wins, want) || !slices.Equal(table.Unbeaten, []string{"rusher"}) {
		t.Errorf("%+v", table)
	}
	if _, err := series(2, "idle", "easy", "idle").RoundRobin(t.Context(), nil); err == nil || !strings.Contains(err.Error(), "each once") {
		t.Errorf("the error is %v", err)
	}
}

func TestASearchFindsAWinAndConfirmsItOnUnusedSeeds(t *testing.T) {
	s := series(3, "idle")
	s.Size, s.Minutes = 48, 6
	var lock sync.Mutex
	var seeds []uint64
	reply := must.Get(s.BestReply(t.Context(), 1, func(match *Result) {
		lock.Lock()
		defer lock.Unlock()
		seeds = append(seeds, match.Seed)
	}))
	searched, confirmed := seeds[:reply.Searched], seeds[reply.Searched:]
	if reply.Confirmed.Count != 3 || len(confirmed) != 3 || slices.Max(confirmed) >= slices.Min(searched) {
		t.Errorf("%+v, searched on %v and confirmed on %v", reply, searched, confirmed)
	}
}

func TestSpendingIsByCost(t *testing.T) {
	spent := spentOnSoldiers(map[rts.Kind]int{rts.Worker: 9, rts.Melee: 9, rts.Catapult: 1}, series(1).Tuning)
	want := []Spending{{rts.Melee, 720, 0.75}, {rts.Ranged, 0, 0}, {rts.Catapult, 240, 0.25}}
	if got := spendingOf([]*Result{{Players: []Player{{Spent: spent}}}}); !slices.Equal(got, want) {
		t.Errorf("%v", got)
	}
}
