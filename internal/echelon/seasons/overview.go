package seasons

import (
	"context"
	"slices"
	"time"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

// rankedRidersShown is how far down the riders' ranking an overview goes, but for the person's own riders.
const rankedRidersShown = 100

// Overview is a season as one person sees it. It holds ranges, and never a rating.
type Overview struct {
	Revision int         `json:"revision"`
	Year     int         `json:"year"`
	Team     season.Team `json:"team"`
	// Next indexes Races, and is their number once the season is over.
	Next     season.Race   `json:"next"`
	Invited  []season.Team `json:"invited"`
	Races    []Race        `json:"races"`
	Teams    []Team        `json:"teams"`
	Ranking  []RankedRider `json:"ranking"`
	Squad    []SquadRider  `json:"squad"`
	Chosen   bool          `json:"chosen" doc:"Whether the starters are your choice, and not the staff's."`
	People   []Person      `json:"people"`
	MayHurry bool          `json:"may_hurry"`
	Accounts Accounts      `json:"accounts"`
}

// Rider names a rider.
type Rider struct {
	Rider   season.Rider `json:"rider"`
	Name    string       `json:"name"`
	Country string       `json:"country"`
	Team    season.Team  `json:"team"`
}

// Race is a line of the calendar.
type Race struct {
	Name     string   `json:"name"`
	Date     string   `json:"date" format:"date"`
	Stages   []string `json:"stages"`
	Division string   `json:"division" doc:"The highest that may enter."`
	Open     bool     `json:"open" doc:"Whether your division may enter."`
	Starters int      `json:"starters"`
	Worth    int      `json:"worth" doc:"The winner's points."`
	// Podium is empty until the race is run, and Own is nil unless the person's team started.
	Podium []Rider `json:"podium"`
	Own    *Outing `json:"own,omitempty"`
}

// Outing is how the person's team did in a race.
type Outing struct {
	Best      Rider      `json:"best"`
	Place     int        `json:"place"`
	StageWins int        `json:"stage_wins"`
	Points    int        `json:"points"`
	Prize     pack.Cents `json:"prize"`
}

// Team is a team with its standing.
type Team struct {
	Name     string   `json:"name"`
	Code     string   `json:"code"`
	Division string   `json:"division"`
	Colours  []string `json:"colours,omitempty"`
	Rank     int      `json:"rank"`
	Points   int      `json:"points"`
	Wins     int      `json:"wins"`
	Starts   int      `json:"starts"`
}

// RankedRider is a line of the riders' ranking.
type RankedRider struct {
	Rider
	Rank     int `json:"rank"`
	Points   int `json:"points"`
	Wins     int `json:"wins"`
	RaceDays int `json:"race_days"`
}

// SquadRider is one of the person's riders, on the first day of the next race.
type SquadRider struct {
	Rider
	Aptitudes map[string]career.Range `json:"aptitudes"`
	Form      pack.Tenths             `json:"form" doc:"Added to every aptitude, in tenths of a point."`
	Fatigue   int                     `json:"fatigue" doc:"From 0 to 100."`
	Busy      bool                    `json:"busy"`
	Starter   bool                    `json:"starter"`
	Points    int                     `json:"points"`
	Wins      int                     `json:"wins"`
	RaceDays  int                     `json:"race_days"`
	Salary    pack.Cents              `json:"salary"`
}

// Person is someone who manages a team.
type Person struct {
	Name    string      `json:"name"`
	Team    season.Team `json:"team"`
	Pace    Pace        `json:"pace" enum:"hold,race,skip,end"`
	Awaited bool        `json:"awaited"`
}

// Accounts are those of the person's team, in cents.
type Accounts struct {
	Sponsor  pack.Cents `json:"sponsor"`
	Prizes   pack.Cents `json:"prizes"`
	Salaries pack.Cents `json:"salaries"`
	Running  pack.Cents `json:"running"`
	Travel   pack.Cents `json:"travel"`
	Balance  pack.Cents `json:"balance"`
}

// Overview gives the season of a career.
func (s *Service) Overview(ctx context.Context, user account.ID, id string) (Overview, error) {
	st, err := s.visit(ctx, user, id)
	if err != nil {
		return Overview{}, err
	}
	return st.overview(s.clock.Now()), nil
}

func (st *state) overview(now time.Time) Overview {
	accounts := st.season.Accounts(st.team())
	view := Overview{
		Revision: st.revision, Year: st.Pack.Season, Team: st.team(), Next: st.season.Next(),
		Invited: append([]season.Team{}, st.season.Invited()...), Races: st.races(), Teams: st.teams(), Ranking: st.ranking(),
		MayHurry: st.mayHurry(now),
		Accounts: Accounts{accounts.Sponsor, accounts.Prizes, accounts.Salaries, accounts.Running, accounts.Travel, accounts.Balance()},
	}
	view.Squad, view.Chosen = st.squad()
	for _, member := range st.Members {
		person := st.person(member.Side)
		view.People = append(view.People, Person{member.Name, person.Team, st.paceOf(member.Side), st.season.Awaits(person)})
	}
	return view
}

func (st *state) rider(rider season.Rider) Rider {
	return Rider{rider, st.Pack.Riders[rider].Name, st.Pack.Riders[rider].Country, st.season.TeamOf(rider)}
}

func (st *state) races() []Race {
	races := make([]Race, len(st.Pack.Races))
	for i, race := range st.Pack.Races {
		races[i] = Race{
			Name: race.Name, Date: race.Date.String(), Division: slices.Min(race.Divisions).String(), Podium: []Rider{},
			Open: race.OpenTo(st.Teams[st.team()].Division), Starters: race.Starters, Worth: season.WinnerPoints(race),
		}
		for _, terrain := range race.Stages {
			races[i].Stages = append(races[i].Stages, terrain.String())
		}
	}
	for i, result := range st.season.Results() {
		for _, place := range result.General[:min(len(result.General), 3)] {
			races[i].Podium = append(races[i].Podium, st.rider(place.Rider))
		}
		races[i].Own = st.outing(result)
	}
	return races
}

func (st *state) outing(result season.Result) *Outing {
	ours := func(place season.Place) bool { return st.season.TeamOf(place.Rider) == st.team() }
	best := slices.IndexFunc(result.General, ours)
	if best < 0 {
		return nil
	}
	points := result.Teams[slices.IndexFunc(result.Teams, func(p season.TeamPlace) bool { return p.Team == st.team() })].Points
	outing := &Outing{Best: st.rider(result.General[best].Rider), Place: best + 1, Points: points, Prize: season.Prize(points)}
	for _, stage := range result.Stages {
		if len(result.Stages) > 1 && ours(stage.Places[0]) {
			outing.StageWins++
		}
	}
	return outing
}

func (st *state) teams() []Team {
	teams := make([]Team, len(st.Teams))
	for rank, index := range st.season.TeamRanking() {
		team, record := st.Teams[index], st.season.TeamRecord(index)
		teams[index] = Team{
			Name: team.Name, Code: team.Code, Division: team.Division.String(),
			Rank: rank + 1, Points: record.Points, Wins: record.Wins, Starts: record.Starts,
		}
		if team.Founding != nil {
			teams[index].Colours = team.Founding.Colours[:]
		}
	}
	return teams
}

func (st *state) ranking() []RankedRider {
	ranking := []RankedRider{}
	for rank, rider := range st.season.RiderRanking() {
		if record := st.season.RiderRecord(rider); rank < rankedRidersShown || st.season.TeamOf(rider) == st.team() {
			ranking = append(ranking, RankedRider{st.rider(rider), rank + 1, record.Points, record.Wins, record.RaceDays})
		}
	}
	return ranking
}

// squad keeps the order of the draft, which says nothing new about ratings.
func (st *state) squad() (squad []SquadRider, chosen bool) {
	var starters []season.Rider
	if slices.Contains(st.season.Invited(), st.team()) {
		starters, chosen = st.season.Starters(st.team())
	}
	for _, index := range st.Teams[st.team()].Squad {
		rider := season.Rider(index)
		condition, record := st.season.Condition(rider), st.season.RiderRecord(rider)
		aptitudes := map[string]career.Range{}
		for terrain, scouted := range st.Scout(index, record.RaceDays).Aptitudes {
			aptitudes[pack.Terrain(terrain).String()] = scouted
		}
		squad = append(squad, SquadRider{
			Rider: st.rider(rider), Aptitudes: aptitudes, Starter: slices.Contains(starters, rider),
			Form: condition.Form, Fatigue: condition.Fatigue, Busy: condition.Busy,
			Points: record.Points, Wins: record.Wins, RaceDays: record.RaceDays, Salary: st.Pack.Riders[rider].Salary,
		})
	}
	return squad, chosen
}
