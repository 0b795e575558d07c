package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

type packImportCommand struct {
	output
	File   string            `arg:"" help:"A list of riders, as CSV, text, an .xlsx workbook or a zip. Only their names are needed."`
	Dir    string            `arg:"" help:"The folder to write."`
	Seed   uint32            `default:"1" help:"Draws all that the list lacks."`
	Name   string            `help:"The pack's name. By default, the file's."`
	Season int               `help:"The year of the first season. By default, one that fits the riders' ages."`
	Teams  int               `help:"How many teams there are. By default, as many as fit the list."`
	Rounds map[string]string `placeholder:"DIVISION=N" mapsep:"," help:"Rounds by division, as in elite=20,pro=14. By default, those that fit the list."`
	Sheet  string            `help:"The list's sheet, in a workbook or a zip."`
	Column map[string]string `placeholder:"FIELD=HEADING" help:"Read a field from the column of that heading or number, as in salary=Pay. With no heading, leave it unread."`
	Fill   map[string]string `placeholder:"FIELD=VALUE" help:"One value for all the riders who lack theirs, as in country=FR."`
	Dates  string            `enum:",dmy,mdy" default:"" help:"How to read 03/04/2026 when its column does not tell: dmy or mdy."`
	Force  bool              `help:"Overwrite the files of a pack already in the folder."`
}

func (c *packImportCommand) Run() error {
	file, err := packfile.ReadFile(c.File)
	if err != nil {
		return err
	}
	if packfile.WouldReplace(c.Dir, c.File) {
		return fmt.Errorf("the pack would replace the list itself, %s: choose another folder", c.File)
	}
	settings, err := c.settings()
	if err != nil {
		return err
	}
	imported, err := packs.Import{
		File: file, Sheet: c.Sheet, Columns: c.Column, Dates: sheet.DateOrder(c.Dates), Settings: settings,
		ListChoices: packfile.ListChoices{Seed: c.Seed, Teams: c.Teams, Fill: c.Fill},
	}.Build()
	for _, name := range imported.LeftOut {
		fmt.Fprintf(os.Stderr, "left out: %s is not taken for the list; --sheet chooses it\n", name)
	}
	if err != nil {
		return err
	}
	p, report := imported.Pack, imported.Report
	for division := range pack.DivisionCount {
		if _, asked := c.Rounds[division.String()]; asked && p.Rounds[division].Default == 0 {
			return fmt.Errorf("--rounds: %d teams make no %s division: ask for more with --teams", len(p.Teams), division)
		}
	}
	if err := packfile.WriteDir(p, c.Dir, c.Force); err != nil {
		return err
	}
	invented := map[string]int{}
	for _, invention := range report.Invented {
		invented[invention.Field] += invention.Count
	}
	result := struct {
		Riders      int            `json:"riders"`
		Invented    map[string]int `json:"invented"`
		Listed      int            `json:"listed"`
		Teams       int            `json:"teams"`
		Races       int            `json:"races"`
		Unread      []string       `json:"unread"`
		Skipped     packfile.Lines `json:"skipped"`
		Namesakes   packfile.Lines `json:"namesakes"`
		Fingerprint string         `json:"fingerprint"`
	}{len(p.Riders), invented, report.Listed, len(p.Teams), len(p.Races), report.Unread, report.Skipped, report.Namesakes, p.Fingerprint()}
	return c.print(result, func(w io.Writer) {
		fmt.Fprintf(w, "pack\t%s (%s), season %d\nriders\t%d, of which %d from the list\nteams\t%d\nraces\t%d\n",
			p.ID, p.Name, p.Season, result.Riders, result.Listed, result.Teams, result.Races)
		if report.Teamless > 0 {
			fmt.Fprintf(w, "free agents\t%d riders, whose teams are not among those kept\n", report.Teamless)
		}
		if len(report.Unread) > 0 {
			fmt.Fprintf(w, "columns not read\t%s\n", strings.Join(report.Unread, ", "))
		}
		printLines(w, "not riders", report.Skipped)
		printLines(w, "same name again", report.Namesakes)
		printInvented(w, report.Invented)
	})
}

func printLines(w io.Writer, label string, lines packfile.Lines) {
	var quotes []string
	for _, row := range lines.First {
		quotes = append(quotes, fmt.Sprintf("line %d %q", row.Line, row.Value))
	}
	if more := lines.Count - len(quotes); more > 0 {
		quotes = append(quotes, fmt.Sprintf("and %d more", more))
	}
	if lines.Count > 0 {
		fmt.Fprintf(w, "%s\t%s\n", label, strings.Join(quotes, ", "))
	}
}

// printInvented puts the fields that have the same count and origin on one line.
func printInvented(w io.Writer, invented []packfile.Invention) {
	var lines []packfile.Invention
	for _, invention := range invented {
		same := slices.IndexFunc(lines, func(line packfile.Invention) bool {
			return line.Count == invention.Count && line.From == invention.From
		})
		if same < 0 {
			lines = append(lines, invention)
		} else {
			lines[same].Field += ", " + invention.Field
		}
	}
	fmt.Fprintln(w, "\ninvented\tfrom\twhat")
	for _, line := range lines {
		fmt.Fprintf(w, "%d\t%s\t%s\n", line.Count, line.From, line.Field)
	}
}

func (c *packImportCommand) settings() (map[string]string, error) {
	settings := map[string]string{}
	if c.Name != "" {
		settings["name"] = c.Name
	}
	if c.Season != 0 {
		settings["season"] = strconv.Itoa(c.Season)
	}
	for name, rounds := range c.Rounds {
		var division pack.Division
		if err := division.UnmarshalText([]byte(name)); err != nil {
			return nil, fmt.Errorf("--rounds: %w", err)
		}
		settings["divisions."+division.String()+".rounds"] = rounds
	}
	return settings, nil
}
