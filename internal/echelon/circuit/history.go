package circuit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

// History is every season of a career, the present one included. All of it is public.
type History struct {
	circuit *Circuit
	books   []*yearbook
	// left gives those who have left the sport, with their last year.
	left map[RiderID]departure
}

type departure struct {
	identity
	year int
}

// History reads the yearbooks that Advance gave, oldest first. They may be a stranger's.
func (c *Circuit) History(yearbooks [][]byte) (*History, error) {
	if len(yearbooks) != c.earlier {
		return nil, fmt.Errorf("the career has %d yearbooks for %d past seasons", len(yearbooks), c.earlier)
	}
	h := &History{circuit: c, left: map[RiderID]departure{}}
	for i, stored := range yearbooks {
		year := c.career.Pack.Season + i
		book, err := c.decodeYearbook(stored)
		if err == nil && book.year != year {
			err = fmt.Errorf("it is that of %d", book.year)
		}
		if err != nil {
			return nil, fmt.Errorf("the yearbook of %d cannot be read: %w", year, err)
		}
		for _, who := range book.left {
			h.left[who.id] = departure{who, year}
		}
		h.books = append(h.books, book)
	}
	h.books = append(h.books, c.yearbook())
	return h, nil
}

// who has a year of 0 for a rider who is still in the sport.
func (h *History) who(id RiderID) (departure, bool) {
	if rider, active := h.circuit.find(id); active {
		r := &h.circuit.riders[rider]
		return departure{identity: identity{id, r.Name, r.Country, r.Born}}, true
	}
	who, known := h.left[id]
	return who, known
}

// name is nil for nobody.
func (h *History) name(id RiderID) *Name {
	if who, known := h.who(id); known {
		return &Name{id, who.name, who.country}
	}
	return nil
}

// RiderHistory is a rider's whole career.
type RiderHistory struct {
	Name
	Born    string        `json:"born" format:"date"`
	Retired int           `json:"retired" doc:"His last year, or 0."`
	Seasons []RiderSeason `json:"seasons" doc:"Those in which he had a team, oldest first."`
	Podiums []Podium      `json:"podiums"`
}

// RiderSeason is one of a rider's years.
type RiderSeason struct {
	Year     int         `json:"year"`
	Team     Team        `json:"team"`
	Salary   pack.Cents  `json:"salary"`
	Level    pack.Tenths `json:"level" doc:"The middle of his best public range, in tenths."`
	Rank     int         `json:"rank" doc:"0 without a point."`
	Points   int         `json:"points"`
	Wins     int         `json:"wins"`
	RaceDays int         `json:"race_days"`
}

// Podium is a place among a race's first three.
type Podium struct {
	Year  int         `json:"year"`
	Race  season.Race `json:"race"`
	Place int         `json:"place" doc:"From 1."`
}

// Rider reports false for one who never was in the sport.
func (h *History) Rider(id RiderID) (RiderHistory, bool) {
	who, known := h.who(id)
	if !known {
		return RiderHistory{}, false
	}
	history := RiderHistory{Name{id, who.name, who.country}, who.born.String(), who.year, []RiderSeason{}, []Podium{}}
	for _, book := range h.books {
		if line, raced := book.line(id); raced {
			history.Seasons = append(history.Seasons, RiderSeason{book.year, line.team, line.salary, line.level, book.rankOf(line), line.points, line.wins, line.raceDays})
		}
		for race, podium := range book.podiums {
			if place := slices.Index(podium, id); place >= 0 {
				history.Podiums = append(history.Podiums, Podium{book.year, season.Race(race), place + 1})
			}
		}
	}
	return history, true
}

// byRanking is the order of a season's ranking.
func byRanking(a, b riderLine) int {
	return cmp.Or(cmp.Compare(b.points, a.points), cmp.Compare(b.wins, a.wins), cmp.Compare(a.id, b.id))
}

func (b *yearbook) rankOf(line riderLine) (rank int) {
	for _, other := range b.riders {
		if line.points > 0 && other.points >= line.points && byRanking(other, line) <= 0 {
			rank++
		}
	}
	return rank
}

// TeamHistory is a team's whole career.
type TeamHistory struct {
	Seasons   []TeamSeason `json:"seasons" doc:"Oldest first."`
	Victories []Victory    `json:"victories" doc:"Newest first."`
}

// TeamSeason is one of a team's years.
type TeamSeason struct {
	Year         int           `json:"year"`
	Division     pack.Division `json:"division" enum:"elite,pro,continental"`
	Rank         int           `json:"rank"`
	DivisionRank int           `json:"division_rank"`
	Points       int           `json:"points"`
	Wins         int           `json:"wins"`
	Sponsor      pack.Cents    `json:"sponsor"`
	Salaries     pack.Cents    `json:"salaries"`
	Balance      pack.Cents    `json:"balance"`
	Best         *Name         `json:"best,omitempty" doc:"The rider with the most points."`
}

// Victory is a race won.
type Victory struct {
	Year  int         `json:"year"`
	Race  season.Race `json:"race"`
	Rider Name        `json:"rider"`
	Team  Team        `json:"team"`
}

// Team gives a team's history.
func (h *History) Team(team Team) TeamHistory {
	history := TeamHistory{Victories: h.victories(func(v Victory) bool { return v.Team == team })}
	for _, book := range h.books {
		line, best := book.teams[team], riderLine{id: nobody}
		year := TeamSeason{book.year, line.division, line.rank, 0, line.points, line.wins, line.sponsor, line.salaries, line.balance, nil}
		for _, other := range book.teams {
			if other.division == line.division && other.rank <= line.rank {
				year.DivisionRank++
			}
		}
		for _, rider := range book.riders {
			if rider.team == team && byRanking(rider, best) < 0 {
				best = rider
			}
		}
		year.Best = h.name(best.id)
		history.Seasons = append(history.Seasons, year)
	}
	return history
}

// Race gives a race's roll of honour, newest first.
func (h *History) Race(race season.Race) []Victory {
	return h.victories(func(v Victory) bool { return v.Race == race })
}

func (h *History) victories(keep func(Victory) bool) []Victory {
	victories := []Victory{}
	for _, book := range slices.Backward(h.books) {
		for race, podium := range slices.Backward(book.podiums) {
			if len(podium) == 0 {
				continue
			}
			line, raced := book.line(podium[0])
			who, known := h.who(podium[0])
			if victory := (Victory{book.year, season.Race(race), Name{who.id, who.name, who.country}, line.team}); raced && known && keep(victory) {
				victories = append(victories, victory)
			}
		}
	}
	return victories
}
