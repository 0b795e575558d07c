package arena

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/moat/cheap"
)

// maxDraws bounds the strategies drawn for each idea.
const maxDraws = 1000

// Reply is the best cheap strategy that a search found against a bot.
type Reply struct {
	// Tried counts the strategies, and Searched the matches that chose among them.
	Tried    int `json:"tried"`
	Searched int `json:"searched"`
	// Ideas is, for each idea, its wins in those matches.
	Ideas []Rate `json:"ideas"`
	// Confirmed is the best strategy's wins on seeds that the search did not use.
	Confirmed Rate `json:"confirmed"`
}

// candidate is a strategy and its record in a search.
type candidate struct {
	cheap.Strategy
	matches []*Result
}

// merit is its mean result. A match also counts for the share of the bot's income that it destroyed, so that
// the search has a slope to climb before it finds a win. Its own losses do not count, or a town with nothing to lose would lead.
func (c *candidate) merit() float64 {
	total := 0.0
	for _, match := range c.matches {
		own, foe := &match.Players[0], &match.Players[1]
		income := foe.Report.Gathered
		total += min(float64(own.Report.WorthDestroyed)/float64(max(income.Wood+income.Stone+income.Energy+income.Food, 1)), 1)
		if own.Won {
			total++
		}
	}
	return total / float64(len(c.matches))
}

func (c *candidate) winRate() float64 {
	return float64(WinsOf(0, c.matches).Count) / float64(len(c.matches))
}

// BestReply searches the cheap strategies for the best against the series' one bot, then plays the
// series with it. It starts from draws strategies of each idea, on one seed each. Each later round keeps the
// best quarter, adds a variation of each, and plays twice as many seeds. The known strategies play every
// round, since a few matches would not show their worth. The search takes the seeds after the series' own.
func (s Series) BestReply(ctx context.Context, draws int, played func(*Result)) (*Reply, error) {
	if len(s.Bots) != 1 || draws < 1 || draws > maxDraws {
		return nil, fmt.Errorf("a search takes one bot, and 1 to %d strategies of each idea", maxDraws)
	}
	s.Bots = []string{s.Bots[0], s.Bots[0]}
	if err := s.Validate(); err != nil {
		return nil, err
	}
	chance := random.New(game.NumberedSeed(s.Seed), fmt.Sprint("reply/", s.Size))
	var field, known []*candidate
	for _, name := range cheap.Known {
		strategy, err := cheap.Parse(name)
		if err != nil {
			return nil, err
		}
		known = append(known, &candidate{Strategy: strategy})
	}
	for _, usual := range cheap.Ideas() {
		field = append(field, &candidate{Strategy: usual})
		for range draws - 1 {
			field = append(field, &candidate{Strategy: usual.Draw(chance)})
		}
	}
	all := slices.Concat(field, known)
	round := s
	round.Seed, round.Games = s.Seed+uint64(s.Games), 1
	for {
		if err := round.try(ctx, slices.Concat(field, known), played); err != nil {
			return nil, err
		}
		slices.SortStableFunc(field, func(a, b *candidate) int { return cmp.Compare(b.merit(), a.merit()) })
		if len(field) <= 4 {
			break
		}
		field = field[:max(len(field)/4, 2)]
		for _, parent := range field {
			child := &candidate{Strategy: parent.Vary(chance, 20)}
			field, all = append(field, child), append(all, child)
		}
		round.Seed, round.Games = round.Seed+uint64(round.Games), 2*round.Games
	}
	best := slices.MaxFunc(slices.Concat(field, known), func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(a.winRate(), b.winRate()), cmp.Compare(a.merit(), b.merit()))
	})
	s.Bots = []string{best.String(), s.Bots[1]}
	matches, err := s.Play(ctx, played)
	if err != nil {
		return nil, err
	}
	reply, ideas := &Reply{Tried: len(all), Confirmed: WinsOf(0, matches)}, tally{}
	for _, c := range all {
		for _, match := range c.matches {
			ideas.add(c.Idea(), match.Players[0].Won)
			reply.Searched++
		}
	}
	reply.Ideas = ideas.rates()
	return reply, nil
}

// try plays the series once with each candidate in its first slot.
func (s Series) try(ctx context.Context, field []*candidate, played func(*Result)) error {
	workers, running := errgroup.WithContext(ctx)
	workers.SetLimit(cmp.Or(s.Parallel, runtime.GOMAXPROCS(0)))
	for _, c := range field {
		workers.Go(func() error {
			trial := s
			trial.Bots, trial.Parallel = []string{c.String(), s.Bots[1]}, 1
			matches, err := trial.Play(running, played)
			c.matches = append(c.matches, matches...)
			return err
		})
	}
	return workers.Wait()
}
