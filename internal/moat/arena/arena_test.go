package arena

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/moat/bot"
	"github.com/rejeu/rejeu/internal/moat/honours"
	"github.com/rejeu/rejeu/rts"
)

func series(games int, bots ...string) Series {
	return Series{Bots: bots, Games: games, Seed: 1, Size: 48, TuningName: "standard", Tuning: must.Get(rts.ShippedTuning("standard"))}
}

func play(t *testing.T, s Series) []*Result {
	return must.Get(s.Play(t.Context(), func(*Result) {}))
}

func TestAWholeMatchLeavesAReplayThatVerifies(t *testing.T) {
	s := series(1, "normal", "normal")
	s.Size, s.Replays = 288, t.TempDir()
	match := play(t, s)[0]
	recording := must.Get(replay.ReadFile(*match.Replay))
	end := must.Get(replay.Verify(t.Context(), rts.Rules{}, recording))
	if end.Hash() != match.Hash || end.Tick() != match.Ticks || match.Winner == nil || match.Stalled() {
		t.Errorf("the replay ends at %d with %v; the match is %+v", end.Tick(), end.Hash(), match)
	}
}

func TestTheWinnerIsASlotWhicheverSideItPlays(t *testing.T) {
	matches := play(t, series(2, "idle", "rusher"))
	for _, match := range matches {
		if match.Winner == nil || *match.Winner != 1 || match.Reason != rts.ByElimination {
			t.Errorf("seed %d: %+v", match.Seed, match)
		}
	}
	if matches[0].Players[1].Side == matches[1].Players[1].Side {
		t.Error("the rusher played the same side twice")
	}
}

func TestABlowAfterTheLastSampleIsStillTheFirst(t *testing.T) {
	s := series(1, "rusher", "idle")
	s.Size, s.Tuning["town_hall.hp"] = 32, 1000
	if match := must.Get(s.Play(t.Context(), func(*Result) {}))[0]; match.Players[0].FirstBlow == 0 || match.Reason != rts.ByElimination {
		t.Errorf("it ended by %s at tick %d, and the first blow is at %d", match.Reason, match.Ticks, match.Players[0].FirstBlow)
	}
}

func TestAMatchDependsOnItsSeedAlone(t *testing.T) {
	all, one := series(3, "rusher", "easy", "easy", "rusher"), series(1, "rusher", "easy", "easy", "rusher")
	all.Minutes, all.Teams, all.Parallel = 4, 2, 3
	one.Minutes, one.Teams, one.Seed = 4, 2, 3
	if inSeries, alone := play(t, all)[2], play(t, one)[0]; !reflect.DeepEqual(inSeries, alone) {
		t.Errorf("its hash is %v in a series and %v alone", inSeries.Hash, alone.Hash)
	}
}

// Each personality is named after a style, so each style is earned in some matches and withheld in the others.
func TestEachPersonalityEarnsItsStyle(t *testing.T) {
	for _, bots := range [][]string{
		{"rusher", "turtle"}, {"technologist", "scout"}, {"economist", "swarm"},
		{"rusher", "normal"}, {"technologist", "idle"}, {"turtle", "idle"}, {"economist", "idle"}, {"scout", "idle"}, {"swarm", "idle"},
	} {
		s := series(1, bots...)
		s.Size, s.Minutes = 288, 17
		for _, player := range play(t, s)[0].Players {
			if slices.Contains(honours.StyleNames(), player.Bot) && player.Style != player.Bot {
				t.Errorf("among %v, %s earned %q", bots, player.Bot, player.Style)
			}
		}
	}
}

func TestATuningWithNoTimeLimitStillEnds(t *testing.T) {
	s := series(1, "idle", "idle")
	s.Tuning, _ = rts.ShippedTuning("classic")
	if match := play(t, s)[0]; match.Reason != rts.ByTime || match.Winner != nil || match.Minutes() != 60 || match.Stalled() {
		t.Errorf("%+v", match)
	}
}

func TestSeedsGoThroughEveryPairingOnEachSideAndVariant(t *testing.T) {
	s, seen, maps := series(1, "hard", "easy"), map[[4]int]int{}, map[[2]int]bool{}
	for seed := range uint64(384) {
		setup, slots := s.setup(seed + 7)
		seen[[4]int{int(setup.Sides[0].Race), int(setup.Sides[1].Race), slots[0], int(setup.Variant)}]++
		maps[[2]int{setup.Tile, int(setup.Variant)}] = true
	}
	for combination, count := range seen {
		if count != 3 {
			t.Errorf("%v came %d times", combination, count)
		}
	}
	if len(seen) != 4*4*2*4 || len(maps) < 95 {
		t.Errorf("%d combinations on %d tiles and variants", len(seen), len(maps))
	}
}

func TestBadSeriesAreRefusedByCause(t *testing.T) {
	for want, spoil := range map[string]func(*Series){
		"2 to 8 bots":    func(s *Series) { s.Bots = s.Bots[:1] },
		`bot "brutal"`:   func(s *Series) { s.Bots[1] = "brutal" },
		"games":          func(s *Series) { s.Games = 0 },
		"need 2 races":   func(s *Series) { s.Races = []rts.Race{rts.Elves} },
		"mirror":         func(s *Series) { s.Races, s.Mirror = []rts.Race{0, 1}, true },
		"teams, not 3":   func(s *Series) { s.Teams = 3 },
		"map size 31":    func(s *Series) { s.Size = 31 },
		"minutes, not":   func(s *Series) { s.Minutes = -1 },
		"for replays":    func(s *Series) { s.Replays = "arena.go/replays" },
		"-2 matches at ": func(s *Series) { s.Parallel = -2 },
	} {
		s := series(1, "idle", "idle")
		spoil(&s)
		if _, err := s.Play(t.Context(), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

func TestCancellingStopsASeries(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := series(MaxGames, "rusher", "idle").Play(ctx, func(*Result) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}

// Under this name the arena expects play, and gets none.
func TestABotThatStopsPlayingIsFlagged(t *testing.T) {
	s := series(1, "idle", "idle")
	setup, _ := s.setup(1)
	match := must.Get(rts.New(setup))
	seats := []seat{{Player: &Player{Bot: "hard"}, bot: must.Get(bot.New(bot.Idle, setup.Seed)), watcher: match.Watch(0)}}
	for _, until := range []game.Tick{3 * minute, 4 * minute} {
		must.Succeed(t, run(t.Context(), match, seats, until))
		if flagged := seats[0].StalledAt > 0; flagged != (until > 3*minute) {
			t.Errorf("at tick %d, flagged is %v", until, flagged)
		}
	}
}

func TestEasyIsNotStalledWhileItKeepsThePeace(t *testing.T) {
	if match := play(t, series(1, "easy", "idle"))[0]; match.Stalled() || match.Minutes() < 11 {
		t.Errorf("after %.1f minutes, it had stalled at tick %d", match.Minutes(), match.Players[0].StalledAt)
	}
}

func TestHardOutlastsAnEarlyStreamOfWarriors(t *testing.T) {
	s := series(12, "hard", "cheap:warriors:workers=9:arm=5:wave=2:farms=24:headlong=1")
	s.Size, s.Minutes = 96, 7
	lost := slices.DeleteFunc(play(t, s), func(match *Result) bool { return !match.Players[1].Won })
	if len(lost) > 1 {
		t.Errorf("it lost %d matches of %d", len(lost), s.Games)
	}
}

func TestWilsonInterval(t *testing.T) {
	for _, c := range []Rate{{"", 50, 100, 0.4038, 0.5962}, {"", 0, 10, 0, 0.2775}, {"", 9, 10, 0.5958, 0.9821}} {
		if got := newRate("", c.Count, c.Of); math.Abs(got.Low-c.Low) > 1e-4 || math.Abs(got.High-c.High) > 1e-4 {
			t.Errorf("%d of %d gives %.4f to %.4f", c.Count, c.Of, got.Low, got.High)
		}
	}
}

func TestARaceIsNotMeasuredAgainstItself(t *testing.T) {
	match := func(minutes game.Tick, winner, loser rts.Race) *Result {
		return &Result{Ticks: minutes * minute, Reason: rts.ByMonument, Players: []Player{
			{Party: rts.Party{Race: winner}, Won: true}, {Party: rts.Party{Race: loser, Team: 1}, Side: 1},
		}}
	}
	s := Summarise([]*Result{match(10, rts.Elves, rts.Elves), match(20, rts.Elves, rts.Humans), match(30, rts.Elves, rts.Humans), match(50, rts.Humans, rts.Elves)})
	if want := []Rate{newRate("elves", 2, 3), newRate("humans", 1, 3)}; !reflect.DeepEqual(s.ByRace, want) {
		t.Errorf("by race: %v, want %v", s.ByRace, want)
	}
	if s.BySide[0] != newRate("side 0", 4, 4) || s.Minutes != [3]float64{17.5, 25, 35} {
		t.Errorf("by side: %v; minutes: %v", s.BySide, s.Minutes)
	}
}

func TestReportComparesTwoTunings(t *testing.T) {
	first, second := series(2, "rusher", "easy"), series(2, "rusher", "easy")
	second.TuningName, second.Tuning["melee.hp"] = "<tough>.toml", 150_000
	var page strings.Builder
	must.Succeed(t, WriteReport(&page, Run{first, play(t, first)}, Run{second, play(t, second)}))
	for _, want := range []string{
		"&lt;tough&gt;.toml", "melee.hp</th><td>100</td><td>150", "Wins by bot", "Wins by side", "Wins by race", "Wins by start",
		"Ways of ending", "Match length", "Resources gathered", "Idle workers", "Stalled sites", "2 of 2",
	} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("the report lacks %q", want)
		}
	}
	for _, broken := range []string{"NaN", "Inf", "ZgotmplZ", "<tough>"} {
		if strings.Contains(page.String(), broken) {
			t.Errorf("the report holds %q", broken)
		}
	}
}
