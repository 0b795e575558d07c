package arena

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/rejeu/rejeu/internal/moat/honours"
	"github.com/rejeu/rejeu/rts"
)

// Summary is the figures of a series.
type Summary struct {
	Games int `json:"games"`
	// Win rates. A match counts for a value only if that value was also absent from some team, so
	// a race is not measured against itself.
	ByBot   []Rate `json:"by_bot"`
	BySide  []Rate `json:"by_side"`
	ByStart []Rate `json:"by_start"`
	ByRace  []Rate `json:"by_race"`
	// ByStartUnlike is ByStart for the matches between more than one race.
	ByStartUnlike []Rate `json:"by_start_unlike"`
	// Spending is by kind of soldier.
	Spending []Spending `json:"spending"`
	// Endings is the share of matches by reason.
	Endings []Rate `json:"endings"`
	// Earthworks is, by bot, the share of its matches in which it dug, filled or raised.
	Earthworks []Rate `json:"earthworks"`
	// Styles is, for each personality, the share of its matches in which it earned its own style.
	Styles []Rate `json:"styles"`
	// Minutes is the lower quartile, the median and the upper quartile of match length.
	Minutes [3]float64 `json:"minutes"`
	// Stalled lists the seeds of the matches in which a bot stalled.
	Stalled []uint64 `json:"stalled"`
}

// Rate is a count out of a total, with the 95 % confidence interval of its share.
type Rate struct {
	Name  string  `json:"name"`
	Count int     `json:"count"`
	Of    int     `json:"of"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// newRate uses Wilson's interval, which holds for small samples and near 0 and 1.
func newRate(name string, count, of int) Rate {
	const z = 1.96
	n, share := float64(of), float64(count)/float64(of)
	centre, half := share+z*z/(2*n), z*math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
	bound := func(value float64) float64 { return math.Abs(math.Round(1e4*value/(1+z*z/n))) / 1e4 }
	return Rate{name, count, of, bound(centre - half), bound(centre + half)}
}

// Share is from 0 to 1.
func (r Rate) Share() float64 { return float64(r.Count) / float64(r.Of) }

func (r Rate) String() string {
	return fmt.Sprintf("%.1f %% (%d of %d; %.0f to %.0f %%)", 100*r.Share(), r.Count, r.Of, 100*r.Low, 100*r.High)
}

// Summarise works out the figures of some matches, of which there must be at least one.
func Summarise(matches []*Result) Summary {
	s := Summary{
		Games:         len(matches),
		ByBot:         winRates(matches, func(p Player) string { return p.Bot }),
		BySide:        winRates(matches, func(p Player) string { return fmt.Sprint("side ", p.Side) }),
		ByStart:       winRates(matches, func(p Player) string { return p.Start }),
		ByStartUnlike: winRates(slices.DeleteFunc(slices.Clone(matches), isMirror), func(p Player) string { return p.Start }),
		Spending:      spendingOf(matches),
		ByRace:        winRates(matches, func(p Player) string { return p.Race.String() }),
		Stalled:       []uint64{},
	}
	endings, earthworks, styles := map[string]int{}, tally{}, tally{}
	var minutes []float64
	for _, match := range matches {
		endings[match.Reason]++
		minutes = append(minutes, match.Minutes())
		for _, player := range match.Players {
			earthworks.add(player.Bot, player.Earthworks > 0)
			if slices.Contains(honours.StyleNames(), player.Bot) {
				styles.add(player.Bot, player.Style == player.Bot)
			}
		}
		if match.Stalled() {
			s.Stalled = append(s.Stalled, match.Seed)
		}
	}
	for _, reason := range []string{rts.ByElimination, rts.ByMonument, rts.ByTime} {
		s.Endings = append(s.Endings, newRate(reason, endings[reason], len(matches)))
	}
	s.Earthworks, s.Styles = earthworks.rates(), styles.rates()
	slices.Sort(minutes)
	for i := range s.Minutes {
		rank := float64((len(minutes)-1)*(i+1)) / 4
		below, above := minutes[int(rank)], minutes[int(math.Ceil(rank))]
		s.Minutes[i] = below + (above-below)*(rank-math.Floor(rank))
	}
	return s
}

func isMirror(match *Result) bool {
	return !slices.ContainsFunc(match.Players, func(p Player) bool { return p.Race != match.Players[0].Race })
}

// Minutes is the length of the match.
func (m *Result) Minutes() float64 { return float64(m.Ticks) / float64(minute) }

// Stalled reports whether any bot stalled.
func (m *Result) Stalled() bool {
	return slices.ContainsFunc(m.Players, func(p Player) bool { return p.StalledAt > 0 })
}

// winRates counts a match once for each value in it, so that the trials of an interval are independent.
func winRates(matches []*Result, valueOf func(Player) string) []Rate {
	wins := tally{}
	for _, match := range matches {
		teams, won, all := map[string]map[int]bool{}, map[string]bool{}, map[int]bool{}
		for _, player := range match.Players {
			value := valueOf(player)
			if teams[value] == nil {
				teams[value] = map[int]bool{}
			}
			teams[value][player.Team], all[player.Team] = true, true
			won[value] = won[value] || player.Won
		}
		for value := range teams {
			if len(teams[value]) < len(all) {
				wins.add(value, won[value])
			}
		}
	}
	return wins.rates()
}

// tally counts successes and trials by name.
type tally map[string]struct{ count, of int }

func (t tally) add(name string, success bool) {
	entry := t[name]
	entry.of++
	if success {
		entry.count++
	}
	t[name] = entry
}

func (t tally) rates() []Rate {
	rates := []Rate{}
	for _, name := range slices.Sorted(maps.Keys(t)) {
		rates = append(rates, newRate(name, t[name].count, t[name].of))
	}
	return rates
}
