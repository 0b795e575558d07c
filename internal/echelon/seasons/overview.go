package seasons

import (
	"context"
	"slices"
	"time"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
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
	Stage    int           `json:"stage" doc:"How many stages of that race have been ridden."`
	Live     bool          `json:"live" doc:"Whether the next stage is being ridden live."`
	Match    string        `json:"match,omitempty" doc:"The live stage's match, if you have a seat in it."`
	Invited  []season.Team `json:"invited"`
	Races    []Race        `json:"races"`
	Teams    []Team        `json:"teams"`
	Ranking  []RankedRider `json:"ranking"`
	Squad    []SquadRider  `json:"squad"`
	Chosen   bool          `json:"chosen" doc:"Whether the starters are your choice, and not the staff's."`
	People   []Person      `json:"people"`
	MayHurry bool          `json:"may_hurry"`
	Accounts Accounts      `json:"accounts" doc:"The racing's part of the ledger."`
	// Ledger is the team's whole money, and Now the part of the year.
	Ledger circuit.Accounts `json:"ledger"`
	Now    circuit.Moment   `json:"now"`
}

// Rider names a rider.
type Rider struct {
	Rider   season.Rider    `json:"rider" doc:"His number in this season."`
	ID      circuit.RiderID `json:"id" doc:"His number for life."`
	Name    string          `json:"name"`
	Country string          `json:"country"`
	Team    season.Team     `json:"team"`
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
	Place     int        `json:"place" doc:"0 if none of your riders finished."`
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

// SquadRider is one of the person's riders, on the day of the next stage.
type SquadRider struct {
	Rider
	Aptitudes    map[string]career.Range `json:"aptitudes"`
	Form         pack.Tenths             `json:"form" doc:"Added to every aptitude, in tenths of a point."`
	Fatigue      int                     `json:"fatigue" doc:"From 0 to 100."`
	Busy         bool                    `json:"busy"`
	InjuredUntil string                  `json:"injured_until,omitempty" format:"date"`
	Out          bool                    `json:"out,omitempty" doc:"Has left the race under way."`
	Starter      bool                    `json:"starter"`
	Points       int                     `json:"points"`
	Wins         int                     `json:"wins"`
	RaceDays     int                     `json:"race_days"`
	Salary       pack.Cents              `json:"salary"`
}

// Person is someone who manages a team.
type Person struct {
	Name    string      `json:"name"`
	Team    season.Team `json:"team"`
	Pace    Pace        `json:"pace" enum:"hold,live,stage,race,skip,end"`
	Awaited bool        `json:"awaited"`
	Away    bool        `json:"away,omitempty" doc:"The others went on without this person, whose staff runs the team until their next pace."`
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
	return s.overviewOf(s.open(ctx, user, id))
}

func (s *Service) overviewOf(o *openSeason, err error) (Overview, error) {
	if err != nil {
		return Overview{}, err
	}
	return o.overview(s.clock.Now()), nil
}

func (o *openSeason) overview(now time.Time) Overview {
	accounts := o.season().Accounts(o.team())
	view := Overview{
		Revision: o.revision, Year: o.pack().Season, Team: o.team(), Next: o.season().Next(),
		Invited: append([]season.Team{}, o.season().Invited()...), Races: o.races(), Teams: o.teams(), Ranking: o.ranking(),
		Stage: o.season().NextStage(), Live: o.match != "", Match: o.ownMatch(), MayHurry: o.mayHurry(now),
		Ledger: o.circuit.Office(o.team()).Accounts, Now: o.circuit.Now(),
		Accounts: Accounts{accounts.Sponsor, accounts.Prizes, accounts.Salaries, accounts.Running, accounts.Travel, accounts.Balance()},
	}
	view.Squad, view.Chosen = o.squad()
	for _, member := range o.Members {
		person := o.person(member.Side)
		view.People = append(view.People, Person{member.Name, person.Team, o.paceOf(member.Side), o.match == "" && o.season().Awaits(person), person.Away})
	}
	return view
}

func (o *openSeason) rider(rider season.Rider) Rider {
	return Rider{rider, o.circuit.IDOf(rider), o.pack().Riders[rider].Name, o.pack().Riders[rider].Country, o.season().TeamOf(rider)}
}

func (o *openSeason) races() []Race {
	races := make([]Race, len(o.pack().Races))
	for i, race := range o.pack().Races {
		races[i] = Race{
			Name: race.Name, Date: race.Date.String(), Division: slices.Min(race.Divisions).String(), Podium: []Rider{},
			Open: race.OpenTo(o.pack().Teams[o.team()].Division), Starters: race.Starters, Worth: o.season().Worth(season.Race(i)),
			Stages: each(race.Stages, pack.Terrain.String),
		}
	}
	for i, result := range o.season().Results() {
		for _, place := range result.General[:min(len(result.General), 3)] {
			races[i].Podium = append(races[i].Podium, o.rider(place.Rider))
		}
		races[i].Own = o.outing(result)
	}
	return races
}

func (o *openSeason) outing(result state.Result) *Outing {
	ours := func(place state.Place) bool { return o.season().TeamOf(place.Rider) == o.team() }
	first := slices.IndexFunc(result.Starters, func(starter state.Starter) bool { return o.season().TeamOf(starter.Rider) == o.team() })
	if first < 0 {
		return nil
	}
	team := result.Teams[slices.IndexFunc(result.Teams, func(p state.TeamPlace) bool { return p.Team == o.team() })]
	outing := &Outing{Best: o.rider(result.Starters[first].Rider), Points: team.Points, Prize: team.Prize}
	if best := slices.IndexFunc(result.General, ours); best >= 0 {
		outing.Best, outing.Place = o.rider(result.General[best].Rider), best+1
	}
	for _, stage := range result.Stages {
		if len(result.Stages) > 1 && ours(stage.Places[0]) {
			outing.StageWins++
		}
	}
	return outing
}

func (o *openSeason) teams() []Team {
	teams := make([]Team, len(o.Teams))
	for rank, index := range o.season().TeamRanking() {
		team, record := o.pack().Teams[index], o.season().TeamRecord(index)
		teams[index] = Team{
			Name: team.Name, Code: team.Code, Division: team.Division.String(),
			Rank: rank + 1, Points: record.Points, Wins: record.Wins, Starts: record.Starts,
		}
		if founding := o.Teams[index].Founding; founding != nil {
			teams[index].Colours = founding.Colours[:]
		}
	}
	return teams
}

func (o *openSeason) ranking() []RankedRider {
	ranking := []RankedRider{}
	for rank, rider := range o.season().RiderRanking() {
		if record := o.season().RiderRecord(rider); rank < rankedRidersShown || o.season().TeamOf(rider) == o.team() {
			ranking = append(ranking, RankedRider{o.rider(rider), rank + 1, record.Points, record.Wins, record.RaceDays})
		}
	}
	return ranking
}

// shownFatigue keeps to the scale of 0 to 100, which only the ill and the injured pass.
func shownFatigue(fatigue int) int { return min(fatigue, 100) }

// squad keeps the order of the signings, which says nothing new about ratings.
func (o *openSeason) squad() (squad []SquadRider, chosen bool) {
	var starters []season.Rider
	if slices.Contains(o.season().Invited(), o.team()) {
		starters, chosen = o.season().Starters(o.team())
	}
	for _, rider := range o.ownSquad() {
		condition, record := o.season().Condition(rider), o.season().RiderRecord(rider)
		aptitudes := map[string]career.Range{}
		for terrain, scouted := range o.circuit.Ranges(o.team(), rider).Aptitudes {
			aptitudes[pack.Terrain(terrain).String()] = scouted
		}
		injuredUntil := ""
		if condition.InjuredUntil != 0 {
			injuredUntil = condition.InjuredUntil.String()
		}
		squad = append(squad, SquadRider{
			Rider: o.rider(rider), Aptitudes: aptitudes, Starter: slices.Contains(starters, rider),
			Form: condition.Form, Fatigue: shownFatigue(condition.Fatigue), Busy: condition.Busy, InjuredUntil: injuredUntil, Out: o.season().Out(rider),
			Points: record.Points, Wins: record.Wins, RaceDays: record.RaceDays, Salary: o.pack().Riders[rider].Salary,
		})
	}
	return squad, chosen
}
