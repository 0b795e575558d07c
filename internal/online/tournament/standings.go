package tournament

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/rejeu/rejeu/internal/account"
)

const trophyPlaces = 3

// Standing is a line of the table.
type Standing struct {
	Rank    int        `json:"rank" doc:"Shared by those whom no tie-break parts. In a knockout, the place that the entrant is sure of."`
	Entrant int        `json:"entrant" doc:"An index of entrants."`
	Account account.ID `json:"account" doc:"The player, or a team's captain. Empty once deleted."`
	Points  float64    `json:"points"`
	Wins    int        `json:"wins"`
	Draws   int        `json:"draws"`
	Losses  int        `json:"losses"`
	Results string     `json:"results" doc:"A letter for each round, up to the entrant's last result: w, d or l, or - for none."`

	Buchholz        float64 `json:"buchholz" doc:"The sum of the opponents' points."`
	HeadToHead      float64 `json:"headToHead" doc:"Points taken from those on the same points."`
	SonnebornBerger float64 `json:"sonnebornBerger" doc:"The points of beaten opponents, and half of those drawn with."`
}

// meeting is a decided pairing, as one of its entrants had it.
type meeting struct {
	round, entrant, opponent int
	points                   float64
}

func (t *Tournament) meetings() iter.Seq[meeting] {
	return func(yield func(meeting) bool) {
		for _, p := range t.Pairings {
			for side, number := range p.Entrants {
				if p.Result != "" && number != nobody && !yield(meeting{p.Round, number, p.Entrants[1-side], p.Result.points()[side]}) {
					return
				}
			}
		}
	}
}

// standings needs every round's pairings.
func (t *Tournament) standings() []Standing {
	table := t.tally()
	compare := func(a, b Standing) int { return slices.Compare(t.criteria(b), t.criteria(a)) }
	slices.SortStableFunc(table, compare)
	for i := range table {
		switch line := &table[i]; {
		case t.Format == Knockout && t.Status != Open && t.Entrants[line.Entrant].State != Removed:
			// Each round that an entrant has not won doubles the number of those who may finish ahead.
			line.Rank = min(1+(1<<(t.Rounds-line.Wins))/2, len(table))
		case i > 0 && compare(table[i-1], *line) == 0:
			line.Rank = table[i-1].Rank
		default:
			line.Rank = i + 1
		}
	}
	return table
}

// tally gives each entrant's line, by number and with no rank.
func (t *Tournament) tally() []Standing {
	table := make([]Standing, len(t.Entrants))
	for number := range table {
		table[number] = Standing{Entrant: number, Account: t.Entrants[number].captain()}
	}
	for m := range t.meetings() {
		line := &table[m.entrant]
		line.Points += m.points
		line.Results += strings.Repeat("-", m.round-1-len(line.Results)) + string("ldw"[int(2*m.points)])
		switch m.points {
		case 1:
			line.Wins++
		case 0:
			line.Losses++
		default:
			line.Draws++
		}
	}
	for m := range t.meetings() {
		// A bye counts as an opponent on the entrant's own points.
		line := &table[m.entrant]
		opposed := line.Points
		if m.opponent != nobody {
			opposed = table[m.opponent].Points
		}
		line.Buchholz += opposed
		line.SonnebornBerger += m.points * opposed
		if m.opponent != nobody && opposed == line.Points {
			line.HeadToHead += m.points
		}
	}
	return table
}

// criteria rank an entrant, the first that differs deciding. More is better.
func (t *Tournament) criteria(line Standing) []float64 {
	counted := 1.0
	if t.Entrants[line.Entrant].State == Removed {
		counted = 0
	}
	switch t.Format {
	case Swiss:
		return []float64{counted, line.Points, line.Buchholz, line.SonnebornBerger, float64(line.Wins)}
	case RoundRobin:
		return []float64{counted, line.Points, line.HeadToHead, line.SonnebornBerger, float64(line.Wins)}
	default:
		return []float64{counted, line.Points, -float64(line.Losses)}
	}
}

// award gives the trophies of a finished tournament in which a match was played, and takes back any other.
func (t *Tournament) award() {
	played := slices.ContainsFunc(t.Pairings, func(p Pairing) bool { return cmp.Or(p.score()[0], p.score()[1]) > 0 })
	for _, line := range t.standings() {
		entrant := &t.Entrants[line.Entrant]
		entrant.Trophy = 0
		if t.Status == Finished && played && line.Rank <= trophyPlaces && line.Points > 0 && entrant.State != Removed {
			entrant.Trophy = line.Rank
		}
	}
}
