package moatbench

import (
	"cmp"
	"context"
	"slices"

	"github.com/rejeu/rejeu/internal/moat/arena"
	"github.com/rejeu/rejeu/rts"
)

// Plans are the bots of the round robin: rush, boom, siege, flood and Monument.
var Plans = []string{"rusher", "economist", "besieger", "flooder", "racer"}

// BotsPlan says which figures of the bots to make.
type BotsPlan struct {
	Parts []string
	Sizes []int
	// Percent scales the number of matches of every part.
	Percent, Parallel int
	// Seed is that of each series' first match.
	Seed   uint64
	Tuning rts.Tuning
}

// BotFigures is how the bots fare on maps of one size. A part that was not asked for is absent.
type BotFigures struct {
	Size       int               `json:"size"`
	Levels     []Pairing         `json:"levels,omitempty"`
	Earthworks *Pairing          `json:"earthworks,omitempty"`
	Reply      *arena.Reply      `json:"reply,omitempty"`
	Plans      *arena.RoundRobin `json:"plans,omitempty"`
	// Even is hard against hard.
	Even *arena.Summary `json:"even,omitempty"`
}

// Pairing is a bot's wins against another.
type Pairing struct {
	Wins    arena.Rate `json:"wins"`
	Against string     `json:"against"`
	// FirstBlow is the earliest minute by which the bot had done damage, in any match; 0 is never.
	FirstBlow float64 `json:"first_blow"`
	Minutes   float64 `json:"minutes"`
}

// Matches of each part, at 100 %. Fairness is measured on the default map, so that has many more even matches.
const (
	levelGames, earthworksGames, replyGames, planGames = 10, 100, 60, 6
	evenGames, fairnessGames                           = 100, 1000
	replyDraws                                         = 8
)

// Bots plays the series of docs/bots.md. It calls measured with each part of each size, alone, as soon as that is done.
func Bots(ctx context.Context, plan BotsPlan, played func(*arena.Result), measured func(BotFigures)) ([]BotFigures, error) {
	var all []BotFigures
	for _, size := range plan.Sizes {
		run, figures := botsRun{plan, size, played}, BotFigures{Size: size}
		for _, name := range slices.Compact(slices.Sorted(slices.Values(plan.Parts))) {
			part, err := run.part(ctx, name)
			if err != nil {
				return nil, err
			}
			measured(part)
			figures.add(part)
		}
		all = append(all, figures)
	}
	return all, nil
}

func (f *BotFigures) add(part BotFigures) {
	f.Levels = append(f.Levels, part.Levels...)
	f.Earthworks, f.Reply = cmp.Or(f.Earthworks, part.Earthworks), cmp.Or(f.Reply, part.Reply)
	f.Plans, f.Even = cmp.Or(f.Plans, part.Plans), cmp.Or(f.Even, part.Even)
}

type botsRun struct {
	BotsPlan
	size   int
	played func(*arena.Result)
}

func (r botsRun) series(games int, bots ...string) arena.Series {
	return arena.Series{Bots: bots, Games: max(games*r.Percent/100, 1), Seed: r.Seed, Size: r.size, Tuning: r.Tuning, Parallel: r.Parallel}
}

func (r botsRun) part(ctx context.Context, name string) (f BotFigures, err error) {
	f.Size = r.size
	switch name {
	case "levels":
		f.Levels, err = r.levels(ctx)
	case "earthworks":
		f.Earthworks, err = r.pairing(ctx, earthworksGames, "hard", "flatlander")
	case "reply":
		f.Reply, err = r.series(replyGames, "hard").BestReply(ctx, replyDraws, r.played)
	case "plans":
		f.Plans, err = r.series(planGames, Plans...).RoundRobin(ctx, r.played)
	case "even":
		f.Even, err = r.even(ctx)
	}
	return f, err
}

func (r botsRun) levels(ctx context.Context) (rows []Pairing, err error) {
	for _, bots := range [][2]string{{"easy", "idle"}, {"normal", "easy"}, {"hard", "normal"}, {"flatlander", "normal"}} {
		row, err := r.pairing(ctx, levelGames, bots[0], bots[1])
		if err != nil {
			return nil, err
		}
		rows = append(rows, *row)
	}
	return rows, nil
}

func (r botsRun) pairing(ctx context.Context, games int, first, second string) (*Pairing, error) {
	matches, err := r.series(games, first, second).Play(ctx, r.played)
	if err != nil {
		return nil, err
	}
	row := &Pairing{Wins: arena.WinsOf(0, matches), Against: second, Minutes: arena.Summarise(matches).Minutes[1]}
	for _, match := range matches {
		if blow := (&arena.Result{Ticks: match.Players[0].FirstBlow}).Minutes(); blow > 0 && (row.FirstBlow == 0 || blow < row.FirstBlow) {
			row.FirstBlow = blow
		}
	}
	return row, nil
}

func (r botsRun) even(ctx context.Context) (*arena.Summary, error) {
	games := evenGames
	if r.size == rts.DefaultSize {
		games = fairnessGames
	}
	matches, err := r.series(games, "hard", "hard").Play(ctx, r.played)
	if err != nil {
		return nil, err
	}
	return new(arena.Summarise(matches)), nil
}
