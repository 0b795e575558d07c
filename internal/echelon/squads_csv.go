package echelon

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// WriteSquads writes one row a pick, with ranges as two columns: a spreadsheet would read 1-12 as a date.
func (r *Report) WriteSquads(w io.Writer) error {
	// The mark tells a spreadsheet that the file is UTF-8.
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	header := []string{"team", "code", "division", "round", "pick", "rider", "country", "age", "salary", "contract_until"}
	for terrain := range pack.TerrainCount {
		header = append(header, terrain.String()+"_low", terrain.String()+"_high")
	}
	squads := make([][][]string, len(r.Teams))
	for i, pick := range r.Picks {
		team, rider := &r.Teams[pick.Team], &r.Riders[pick.Rider]
		row := []string{
			sheet.Guard(team.Name), sheet.Guard(team.Code), team.Division.String(), strconv.Itoa(len(squads[pick.Team]) + 1), strconv.Itoa(i + 1),
			sheet.Guard(rider.Name), rider.Country, strconv.Itoa(rider.Age), rider.Salary.String(), rider.Until,
		}
		for _, ends := range rider.Aptitudes {
			row = append(row, strconv.Itoa(ends[0]), strconv.Itoa(ends[1]))
		}
		squads[pick.Team] = append(squads[pick.Team], row)
	}
	file := csv.NewWriter(w)
	file.UseCRLF = true
	return file.WriteAll(append([][]string{header}, slices.Concat(squads...)...))
}
