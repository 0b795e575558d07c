package bot_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/moat/bot"
	"github.com/rejeu/rejeu/internal/moat/moattest"
	"github.com/rejeu/rejeu/rts"
)

const minute game.Tick = 600

func setup(tuning string, seed uint64, size int) rts.Setup {
	return rts.Setup{
		Rules: rts.Version, Seed: game.NumberedSeed(seed), Size: size, Tile: int(seed % rts.Tiles), Variant: rts.Race(seed % 4),
		Sides: []rts.Party{{Race: rts.Race(seed % 4)}, {Race: rts.Race(seed / 2 % 4), Team: 1}}, Tuning: moattest.Tuning(tuning),
	}
}

func named(name string) game.Bot {
	return must.Get(bot.New(name, game.NumberedSeed(1)))
}

func start(t testing.TB, s rts.Setup, names ...string) *moattest.Match {
	d := moattest.Start(t, s)
	for side, name := range names {
		d.Seat(game.Side(side), named(name))
	}
	return d
}

func wantWin(t *testing.T, d *moattest.Match, reason string) {
	t.Helper()
	if o := d.Outcome(); o == nil || o.Reason != reason || len(o.Winners) == 0 || o.Winners[0] != 0 {
		t.Errorf("the outcome at tick %d is %+v, want side 0 to win by %s", d.Tick(), o, reason)
	}
}

func TestUnknownNameListsTheChoices(t *testing.T) {
	if _, err := bot.New("brutal", game.Seed{}); err == nil || !strings.Contains(err.Error(), "easy, normal, hard") {
		t.Errorf("the error is %v", err)
	}
}

func TestEveryBotBeatsIdle(t *testing.T) {
	for i, name := range bot.Names()[1:] {
		d := start(t, setup([]string{"standard", "classic"}[i%2], uint64(i), 64), name).PlayUntil(40 * minute)
		if o := d.Outcome(); o == nil || len(o.Winners) != 1 || o.Winners[0] != 0 {
			t.Errorf("%s against idle: %+v", name, o)
		}
	}
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	for better, bots := range [][]string{{"hard", "normal"}, {"easy", "normal"}} {
		o := start(t, setup("standard", uint64(better+1), 288), bots...).PlayUntil(35 * minute).Outcome()
		if o == nil || !slices.Equal(o.Winners, []game.Side{game.Side(better)}) {
			t.Errorf("%v gave %+v", bots, o)
		}
	}
}

func TestHardFindsOutThatATownIsSmallAndTakesIt(t *testing.T) {
	for seed, size := range []int{96, 128, 192, 288} {
		wantWin(t, start(t, setup("standard", uint64(seed), size), "hard", []string{"easy", "normal"}[seed%2]).PlayUntil(16*minute), rts.ByElimination)
	}
}

func TestEasyLeavesTenMinutesOfPeace(t *testing.T) {
	for seed, size := range []int{32, 48, 96, 288} {
		if damage := start(t, setup("standard", uint64(seed), size), "easy").PlayUntil(10 * minute).Report().Sides[0].Damage; damage > 0 {
			t.Errorf("on %d² it did %d damage", size, damage)
		}
	}
}

func TestRacerWinsByMonumentUnderClassic(t *testing.T) {
	wantWin(t, start(t, setup("classic", 3, 96), "racer").PlayUntil(12*minute), rts.ByMonument)
}

// A stored match of the first edition resumes with bots, which have neither catapults nor ramparts there.
func TestHardWinsUnderTheFirstEdition(t *testing.T) {
	s := setup("standard", 2, 96)
	s.Rules, s.Tuning = 1, must.Get(rts.ShippedTuningAt("standard", 1))
	d := start(t, s, "hard", "easy").PlayUntil(20 * minute)
	if wantWin(t, d, rts.ByElimination); d.Refused > 20 {
		t.Errorf("%d orders were refused", d.Refused)
	}
}

func TestOrdersAreRationed(t *testing.T) {
	// With everything cheap and quick, a bot has far more to say than it may.
	s := setup("standard", 4, 96)
	for _, row := range rts.Rows() {
		if strings.Contains(row.Key, ".cost.") {
			s.Tuning[row.Key] = 0
		} else if strings.HasSuffix(row.Key, ".time") {
			s.Tuning[row.Key] = 1000
		}
	}
	ticks := start(t, s, "rusher", "rusher").PlayUntil(7 * minute).Orders[0]
	most := 0
	for first, last := 0, 0; last < len(ticks); last++ {
		for ticks[last]-ticks[first] > minute {
			first++
		}
		most = max(most, last-first+1)
	}
	if most > bot.OrdersPerMinute || most < 105 {
		t.Errorf("its busiest minute had %d orders, want 105 to %d", most, bot.OrdersPerMinute)
	}
}

// wire passes a bot its views through JSON, as a program outside the server would get them.
type wire struct {
	game.Bot
	t *testing.T
}

func (w wire) Think(view game.View) []game.Order {
	text, err := json.Marshal(view)
	received := new(rts.View)
	if err != nil || json.Unmarshal(text, received) != nil {
		w.t.Fatal("a view does not survive JSON")
	}
	return w.Bot.Think(received)
}

func TestPlayDependsOnlyOnTheSeedAndTheViews(t *testing.T) {
	direct := start(t, setup("standard", 5, 64), "hard", "rusher").PlayUntil(5 * minute)
	remote := moattest.Start(t, setup("standard", 5, 64), wire{named("hard"), t}, named("rusher")).PlayUntil(5 * minute)
	if remote.Hash() != direct.Hash() {
		t.Errorf("the hashes are %v and %v", direct.Hash(), remote.Hash())
	}
}

func TestNewBotsCarryOnFromAnyTick(t *testing.T) {
	d := start(t, setup("standard", 6, 96), "normal", "easy")
	for d.Outcome() == nil && d.Tick() < 40*minute {
		d.PlayUntil(d.Tick() + 977)
		d.Seat(0, named("normal"))
	}
	wantWin(t, d, rts.ByElimination)
}

func TestBotsPlayUnderAnyTuning(t *testing.T) {
	rows := rts.Rows()
	rapid.Check(t, func(draw *rapid.T) {
		s := setup("standard", rapid.Uint64().Draw(draw, "seed"), 32)
		for _, row := range rapid.SliceOfN(rapid.SampledFrom(rows), 10, 40).Draw(draw, "rows") {
			was := s.Tuning[row.Key]
			s.Tuning[row.Key] = rapid.SampledFrom([]rts.Decimal{row.Min, row.Max}).Draw(draw, row.Key)
			if s.Tuning.Validate() != nil {
				s.Tuning[row.Key] = was
			}
		}
		name := rapid.SampledFrom(bot.Names()[1:])
		if d := start(t, s, name.Draw(draw, "first"), name.Draw(draw, "second")).PlayUntil(2 * minute); len(d.Orders[0]) == 0 {
			draw.Fatal("the first bot gave no order")
		}
	})
}

func BenchmarkHardMatch(b *testing.B) {
	ticks := 0
	for seed := uint64(1); b.Loop(); seed++ {
		ticks += int(start(b, setup("standard", seed, 288), "hard", "hard").PlayUntil(60 * minute).Tick())
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(ticks), "µs/tick")
}
