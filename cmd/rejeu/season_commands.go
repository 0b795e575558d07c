package main

import (
	"fmt"
	"io"
	"time"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

type seasonCommands struct {
	Season struct {
		Run seasonRunCommand `cmd:"" help:"Draft, then play a season with the staff in every team."`
	} `cmd:"" help:"Play Echelon's season without a browser."`
}

type seasonRunCommand struct {
	output
	draftFlags
}

type stageWinner struct {
	Race    string       `json:"race"`
	Stage   int          `json:"stage"`
	Terrain pack.Terrain `json:"terrain"`
	Winner  string       `json:"winner"`
	Team    string       `json:"team"`
}

type raceWinner struct {
	Race     string     `json:"race"`
	Winner   string     `json:"winner"`
	Teams    []string   `json:"teams"`
	Km       float64    `json:"km"`
	Starters int        `json:"starters"`
	General  []finisher `json:"general"`
}

type finisher struct {
	Rider   string `json:"rider"`
	Seconds int    `json:"seconds"`
}

type standing struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Points int    `json:"points"`
	Wins   int    `json:"wins"`
	// Balance is a team's alone.
	Balance *pack.Cents `json:"balance,omitempty"`
}

type seasonReport struct {
	Stages   []stageWinner `json:"stages"`
	Races    []raceWinner  `json:"races"`
	Teams    []standing    `json:"teams"`
	Riders   []standing    `json:"riders"`
	SeasonMs float64       `json:"season_ms"`
}

func (c *seasonRunCommand) Run() error {
	setup, err := c.setup()
	if err != nil {
		return err
	}
	world, err := echelonbench.Drafted(setup)
	if err != nil {
		return err
	}
	start := time.Now()
	played := season.New(world)
	played.Finish()
	report := reportSeason(world.Pack, played)
	report.SeasonMs = time.Since(start).Seconds() * 1000

	return c.print(report, func(w io.Writer) {
		fmt.Fprintln(w, "date\trace\tstages\twinner\tteam")
		for i, result := range played.Results() {
			if race := world.Pack.Races[i]; len(result.General) > 0 {
				winner := result.General[0].Rider
				fmt.Fprintf(w, "%s\t%s\t%d\t%s\t%s\n", race.Date, race.Name, len(race.Stages),
					world.Pack.Riders[winner].Name, world.Pack.Teams[played.TeamOf(winner)].Name)
			}
		}
		printStandings(w, "team", report.Teams)
		printStandings(w, "rider", report.Riders)
		fmt.Fprintf(w, "\n%d race days in %.1f ms\n", len(report.Stages), report.SeasonMs)
	})
}

func printStandings(w io.Writer, heading string, standings []standing) {
	fmt.Fprintf(w, "\nrank\t%s\tpoints\twins\n", heading)
	for i, s := range standings[:min(len(standings), 10)] {
		fmt.Fprintf(w, "%d\t%s\t%d\t%d\n", i+1, s.Name, s.Points, s.Wins)
	}
}

func reportSeason(p *pack.Pack, played *season.Season) seasonReport {
	report := seasonReport{Stages: []stageWinner{}, Races: []raceWinner{}, Riders: []standing{}}
	for i, result := range played.Results() {
		if len(result.General) == 0 {
			continue
		}
		race := raceWinner{Race: p.Races[i].ID, Winner: p.Riders[result.General[0].Rider].ID, Starters: len(result.Starters)}
		for _, place := range result.General {
			race.General = append(race.General, finisher{p.Riders[place.Rider].ID, result.Seconds + place.Seconds})
		}
		for _, place := range result.Teams {
			race.Teams = append(race.Teams, p.Teams[place.Team].ID)
		}
		for number, stage := range result.Stages {
			winner := stage.Places[0].Rider
			report.Stages = append(report.Stages, stageWinner{race.Race, number + 1, stage.Terrain, p.Riders[winner].ID, p.Teams[played.TeamOf(winner)].ID})
			race.Km += float64(stage.Metres) / 1000
		}
		report.Races = append(report.Races, race)
	}
	for _, team := range played.TeamRanking() {
		record := played.TeamRecord(team)
		report.Teams = append(report.Teams, standing{p.Teams[team].ID, p.Teams[team].Name, record.Points, record.Wins, new(played.Accounts(team).Balance())})
	}
	for _, rider := range played.RiderRanking() {
		record := played.RiderRecord(rider)
		report.Riders = append(report.Riders, standing{p.Riders[rider].ID, p.Riders[rider].Name, record.Points, record.Wins, nil})
	}
	return report
}
