package echelonbench

import (
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

// topRiders is how many riders make the level of the best.
const topRiders = 100

// CareerSeason sums up one season of a career. Ages and salaries are those of riders under contract.
type CareerSeason struct {
	Year         int        `json:"year"`
	Champion     string     `json:"champion"`
	ChampionName string     `json:"champion_name"`
	TopRating    float64    `json:"top_rating"`
	MeanAge      float64    `json:"mean_age"`
	Salaries     pack.Cents `json:"salaries"`
	Transfers    int        `json:"transfers"`
	Riders       int        `json:"riders"`
	// ShortTeams counts the squads that are smaller than the starters of a race open to them.
	ShortTeams  int `json:"short_teams"`
	TeamsInDebt int `json:"teams_in_debt"`
}

// CareerRun is a career that the staffs have played, up to the last race of its last season.
type CareerRun struct {
	Seasons []CareerSeason `json:"seasons"`
	// SeasonMs is the mean time of a year, and WinterMs of its part between the last race and the next year.
	SeasonMs float64 `json:"season_ms"`
	WinterMs float64 `json:"winter_ms"`

	circuit   *circuit.Circuit
	yearbooks [][]byte
}

// RunCareer has the staff run every team. It calls step after each season.
func RunCareer(ctx context.Context, drafted *career.Career, seasons int, step func()) (*CareerRun, error) {
	start, winters := time.Now(), time.Duration(0)
	run, teams := &CareerRun{circuit: circuit.New(drafted)}, map[circuit.RiderID]season.Team{}
	for played := range seasons {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if played > 0 {
			lastRace := time.Now()
			yearbook, err := turnYear(run.circuit, func() error { return nil })
			if err != nil {
				return nil, err
			}
			run.yearbooks, winters = append(run.yearbooks, yearbook), winters+time.Since(lastRace)
		}
		run.circuit.Season().Finish()
		run.Seasons = append(run.Seasons, sumUp(run.circuit, teams))
		step()
	}
	run.SeasonMs, run.WinterMs = time.Since(start).Seconds()*1000/float64(seasons), winters.Seconds()*1000/float64(max(seasons-1, 1))
	return run, nil
}

// turnYear goes from the last race to the next year. It calls decide before each step.
func turnYear(c *circuit.Circuit, decide func() error) (yearbook []byte, err error) {
	for yearbook == nil && err == nil {
		if err = decide(); err == nil {
			yearbook, err = c.Advance()
		}
	}
	return yearbook, err
}

// sumUp takes each rider's team of the season before, and replaces it.
func sumUp(c *circuit.Circuit, teams map[circuit.RiderID]season.Team) CareerSeason {
	world := c.World()
	p, before := world.Pack, maps.Clone(teams)
	champion := p.Teams[c.Season().TeamRanking()[0]]
	sum := CareerSeason{Year: p.Season, Champion: champion.ID, ChampionName: champion.Name, TopRating: topRating(p)}
	clear(teams)
	for i, squad := range world.Squads {
		team := season.Team(i)
		for _, rider := range squad {
			sum.Riders++
			sum.MeanAge += float64(p.Riders[rider].Age(p.FirstDay()))
			sum.Salaries += p.Riders[rider].Salary
			if former, had := before[c.IDOf(rider)]; had && former != team {
				sum.Transfers++
			}
			teams[c.IDOf(rider)] = team
		}
		if len(squad) < p.MostStarters(p.Teams[team].Division) {
			sum.ShortTeams++
		}
		if c.Warnings(team) > 0 {
			sum.TeamsInDebt++
		}
	}
	sum.MeanAge = hundredths(sum.MeanAge / float64(sum.Riders))
	return sum
}

func topRating(p *pack.Pack) float64 {
	levels := make([]pack.Tenths, len(p.Riders))
	for i, rider := range p.Riders {
		levels[i] = rider.Ratings.Aptitude(rider.Ratings.BestTerrain())
	}
	slices.Sort(levels)
	best, sum := levels[max(len(levels)-topRiders, 0):], 0
	for _, level := range best {
		sum += int(level)
	}
	return hundredths(float64(sum) / 10 / float64(len(best)))
}

func hundredths(value float64) float64 { return math.Round(100*value) / 100 }
