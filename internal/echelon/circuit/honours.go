package circuit

import (
	"maps"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
)

// recordEntries is the length of a list of records.
const recordEntries = 10

// RecordKinds lists what records are kept of, in the order of Records.
var RecordKinds = []string{"careerWins", "careerPoints", "seasonWins", "seasonPoints", "salary", "teamTitles", "teamPoints", "teamWins"}

// Honours are those of a finished season.
type Honours struct {
	Year      int    `json:"year"`
	Champion  Team   `json:"champion"`
	Rider     *Name  `json:"rider,omitempty"`
	Young     *Name  `json:"young,omitempty" doc:"The best rider under 25."`
	Promoted  []Team `json:"promoted"`
	Relegated []Team `json:"relegated"`
}

// Record is the best that has been done of one kind.
type Record struct {
	Kind    string  `json:"kind" enum:"careerWins,careerPoints,seasonWins,seasonPoints,salary,teamTitles,teamPoints,teamWins"`
	Entries []Entry `json:"entries"`
}

// Entry is a line of a record.
type Entry struct {
	Rider *Name `json:"rider,omitempty"`
	Team  Team  `json:"team" doc:"For a rider's total, his latest."`
	Year  int   `json:"year" doc:"0 for a total."`
	Value int64 `json:"value"`

	id RiderID
}

func (b *yearbook) champion() Team {
	return Team(max(slices.IndexFunc(b.teams, func(line teamLine) bool { return line.rank == 1 }), 0))
}

// Honours lists the finished seasons, newest first.
func (h *History) Honours() []Honours {
	all := []Honours{}
	for _, book := range slices.Backward(h.books) {
		if !book.over {
			continue
		}
		honours := Honours{book.year, book.champion(), h.name(book.best), h.name(book.young), []Team{}, []Team{}}
		for team, line := range book.teams {
			if line.next < line.division {
				honours.Promoted = append(honours.Promoted, Team(team))
			} else if line.next > line.division {
				honours.Relegated = append(honours.Relegated, Team(team))
			}
		}
		all = append(all, honours)
	}
	return all
}

// leaders keeps the highest entries, the earliest first in a tie.
type leaders []Entry

func (l *leaders) admit(id RiderID, team Team, year int, value int64) {
	at := len(*l)
	for at > 0 && (*l)[at-1].Value < value {
		at--
	}
	if value > 0 && at < recordEntries {
		*l = slices.Insert((*l)[:min(len(*l), recordEntries-1)], at, Entry{Team: team, Year: year, Value: value, id: id})
	}
}

// riderTotal is what a rider has done in all his seasons.
type riderTotal struct {
	team         Team
	wins, points int64
	salary       pack.Cents
	salaryTeam   Team
	salaryYear   int
}

// Records gives one for each of RecordKinds.
func (h *History) Records() []Record {
	var careerWins, careerPoints, seasonWins, seasonPoints, salary, teamTitles, teamPoints, teamWins leaders
	totals, titles := map[RiderID]riderTotal{}, make([]int64, len(h.circuit.teams))
	for _, book := range h.books {
		for _, line := range book.riders {
			seasonWins.admit(line.id, line.team, book.year, int64(line.wins))
			seasonPoints.admit(line.id, line.team, book.year, int64(line.points))
			sum := totals[line.id]
			sum.team, sum.wins, sum.points = line.team, sum.wins+int64(line.wins), sum.points+int64(line.points)
			if line.salary > sum.salary {
				sum.salary, sum.salaryTeam, sum.salaryYear = line.salary, line.team, book.year
			}
			totals[line.id] = sum
		}
		for team, line := range book.teams {
			teamPoints.admit(nobody, Team(team), book.year, int64(line.points))
			teamWins.admit(nobody, Team(team), book.year, int64(line.wins))
		}
		if book.over {
			titles[book.champion()]++
		}
	}
	for _, id := range slices.Sorted(maps.Keys(totals)) {
		sum := totals[id]
		careerWins.admit(id, sum.team, 0, sum.wins)
		careerPoints.admit(id, sum.team, 0, sum.points)
		salary.admit(id, sum.salaryTeam, sum.salaryYear, int64(sum.salary))
	}
	for team, count := range titles {
		teamTitles.admit(nobody, Team(team), 0, count)
	}
	var records []Record
	for i, entries := range []leaders{careerWins, careerPoints, seasonWins, seasonPoints, salary, teamTitles, teamPoints, teamWins} {
		for at := range entries {
			entries[at].Rider = h.name(entries[at].id)
		}
		records = append(records, Record{RecordKinds[i], append([]Entry{}, entries...)})
	}
	return records
}
