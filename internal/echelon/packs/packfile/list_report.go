package packfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/plaintext"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// ListReport says what was made of a list of riders.
type ListReport struct {
	Listed    int         `json:"listed" doc:"The riders of the list."`
	Teams     int         `json:"teams" doc:"The teams of the pack."`
	Teamless  int         `json:"teamless" doc:"The riders whose team is not in the pack, and who are free agents."`
	Invented  []Invention `json:"invented"`
	Unread    []string    `json:"unread" doc:"The headings of the columns that give no field."`
	Skipped   Lines       `json:"skipped" doc:"The rows that are taken for titles, totals or teams, and not for riders."`
	Namesakes Lines       `json:"namesakes" doc:"The riders who have the name of an earlier one."`
	// Found counts the riders whose name holds the text to find, and Riders are the first of them.
	Found  int           `json:"found"`
	Riders []ListedRider `json:"riders"`
}

// Lines counts some rows of a list, and quotes the first.
type Lines struct {
	Count int      `json:"count"`
	First []Repeat `json:"first"`
}

func (l *Lines) add(line int, text string) {
	const quoted = 10
	if l.Count++; l.Count <= quoted {
		l.First = append(l.First, Repeat{line, plaintext.Shorten(text)})
	}
}

// Invention counts the values of one field that the list did not give, and that have one origin.
type Invention struct {
	Field string          `json:"field" doc:"A field of the list's riders, or else riders, teams, budget or races."`
	From  generate.Origin `json:"from"`
	Count int             `json:"count"`
}

// ListedRider is a rider of the list as the pack has him.
type ListedRider struct {
	ID     string            `json:"id"`
	Name   string            `json:"name"`
	Values map[string]string `json:"values"`
	// Origins has the fields that the list did not give.
	Origins map[string]generate.Origin `json:"origins"`
}

func (s *Source) reportOn(part *Part, p *pack.Pack, riders []pack.Rider, origins []generate.Origins, find string) *ListReport {
	const shown = 20
	report := &ListReport{Listed: len(riders), Teams: len(p.Teams), Invented: []Invention{}, Unread: part.unreadHeadings(), Riders: []ListedRider{}}
	report.noteRows(part, riders)
	fields, counts, clubs, wanted := Riders.Fields(), map[Invention]int{}, map[string]bool{}, sheet.Fold(find)
	for i, rider := range riders {
		from := originsByField(&origins[i])
		for column, origin := range from {
			if origin != "" {
				counts[Invention{Field: fields[column], From: origin}]++
			}
		}
		clubs[rider.Team] = true
		if rider.Team != "" && p.Riders[i].Team == "" {
			report.Teamless++
		}
		if strings.Contains(sheet.Fold(rider.Name), wanted) {
			report.Found++
			if len(report.Riders) < shown {
				report.Riders = append(report.Riders, listedRider(rider, from))
			}
		}
	}
	for _, kind := range slices.SortedFunc(maps.Keys(counts), func(a, b Invention) int {
		return cmp.Or(slices.Index(fields, a.Field)-slices.Index(fields, b.Field), cmp.Compare(a.From, b.From))
	}) {
		report.add(kind.Field, kind.From, counts[kind])
	}
	if s.Base == nil {
		report.add("riders", generate.FromSeed, len(p.Riders)-len(riders))
		report.add("teams", generate.FromSeed, len(slices.DeleteFunc(slices.Clone(p.Teams), func(team pack.Team) bool { return clubs[team.Name] })))
		report.add("budget", generate.FromSalary, len(p.Teams))
		report.add("races", generate.FromSeed, len(p.Races))
	}
	return report
}

// noteRows shows where a guess may have lost a rider, or made two of one.
func (r *ListReport) noteRows(part *Part, riders []pack.Rider) {
	r.Skipped.First, r.Namesakes.First = []Repeat{}, []Repeat{}
	body, seen := part.listBody(), map[string]bool{}
	for _, row := range body.skipped {
		r.Skipped.add(row.Line, firstFilled(row))
	}
	for i, rider := range riders {
		name := sheet.Fold(rider.Name)
		if seen[name] {
			r.Namesakes.add(body.riders[i].Line, rider.Name)
		}
		seen[name] = true
	}
}

func (r *ListReport) add(field string, from generate.Origin, count int) {
	if count > 0 {
		r.Invented = append(r.Invented, Invention{field, from, count})
	}
}

// originsByField is in the order of the riders' Fields.
func originsByField(o *generate.Origins) []generate.Origin {
	return append([]generate.Origin{o.ID, "", o.Country, o.Born, o.Height, o.Weight, o.Salary, ""}, o.Ratings[:]...)
}

func listedRider(rider pack.Rider, origins []generate.Origin) ListedRider {
	listed := ListedRider{ID: rider.ID, Name: plaintext.Shorten(rider.Name), Values: map[string]string{}, Origins: map[string]generate.Origin{}}
	values, changeable := riderRow(rider), ChangeableFields()
	for column, field := range Riders.Fields() {
		if slices.Contains(changeable, field) {
			listed.Values[field] = fmt.Sprint(values[column])
			if origins[column] != "" {
				listed.Origins[field] = origins[column]
			}
		}
	}
	return listed
}

// unreadHeadings gives a column that has no heading by its number.
func (p *Part) unreadHeadings() []string {
	const most = 40
	unread, read, filled := []string{}, slices.Collect(maps.Values(p.mapping)), map[int]bool{}
	for _, row := range p.Body() {
		for column, cell := range row.Cells {
			filled[column] = filled[column] || cell != ""
		}
	}
	for column, heading := range p.Header().Cells {
		if len(unread) < most && !slices.Contains(read, column) && (heading != "" || filled[column]) {
			unread = append(unread, cmp.Or(plaintext.Shorten(heading), strconv.Itoa(column+1)))
		}
	}
	return unread
}
