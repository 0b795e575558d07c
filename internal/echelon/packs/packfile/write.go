package packfile

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
	"github.com/xuri/excelize/v2"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// Files gives pack.toml and a CSV file for each table, in UTF-8.
func Files(p *pack.Pack) ([]sheet.File, error) {
	settings, err := settingsTOML(p)
	if err != nil {
		return nil, err
	}
	files := []sheet.File{{Name: settingsFile, Data: settings}}
	for _, table := range tablesOf(p) {
		records := [][]string{table.Fields()}
		for _, row := range rowsOf(p, table) {
			record := make([]string, len(row))
			for i, value := range row {
				record[i] = sheet.Guard(fmt.Sprint(value))
			}
			records = append(records, record)
		}
		var out bytes.Buffer
		if err := csv.NewWriter(&out).WriteAll(records); err != nil {
			return nil, err
		}
		files = append(files, sheet.File{Name: string(table) + ".csv", Data: out.Bytes()})
	}
	return files, nil
}

// Zip gives the files as one archive. Its CSV files carry the byte-order mark without which Excel garbles accents.
func Zip(p *pack.Pack) ([]byte, error) {
	files, err := Files(p)
	if err != nil {
		return nil, err
	}
	for i := 1; i < len(files); i++ {
		files[i].Data = append([]byte("\ufeff"), files[i].Data...)
	}
	return sheet.Zip(files)
}

func settingsTOML(p *pack.Pack) ([]byte, error) {
	var out bytes.Buffer
	values, section := SettingsOf(p).Values, ""
	for _, key := range SettingKeys() {
		value, set := values[key]
		if !set {
			continue
		}
		if dot := strings.LastIndex(key, "."); dot >= 0 {
			if key[:dot] != section {
				section = key[:dot]
				fmt.Fprintf(&out, "\n[%s]\n", section)
			}
			key = key[dot+1:]
		}
		if key != "id" && key != "name" && key != "invitations" {
			fmt.Fprintf(&out, "%s = %s\n", key, value)
		} else if !strings.ContainsAny(value, `"\`) {
			fmt.Fprintf(&out, "%s = \"%s\"\n", key, value)
		} else if err := toml.NewEncoder(&out).Encode(map[string]string{key: value}); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}

// rowsOf gives a table's values in the order of its Fields.
func rowsOf(p *pack.Pack, table Table) (rows [][]any) {
	switch table {
	case Teams:
		for _, t := range p.Teams {
			rows = append(rows, []any{t.ID, t.Name, t.Code, t.Country, t.Division.String(), t.Budget, t.Focus.String()})
		}
	case Riders:
		for _, r := range p.Riders {
			rows = append(rows, riderRow(r))
		}
	case Races:
		for _, r := range p.Races {
			rows = append(rows, []any{r.ID, r.Name, r.Date, spaced(r.Divisions), r.Starters, r.Places, spaced(r.Stages)})
		}
	case Routes:
		for _, w := range p.Routes {
			rows = append(rows, []any{w.Race, w.Stage, w.Kind.String(), w.Name, w.At, blankIfZero(w.Length), blankIfZero(w.Gradient)})
		}
	}
	return rows
}

func riderRow(r pack.Rider) []any {
	row := []any{r.ID, r.Name, r.Country, r.Born, r.HeightCm, r.WeightKg, r.Salary, r.Team}
	for _, rating := range r.Ratings {
		row = append(row, rating)
	}
	return row
}

func tablesOf(p *pack.Pack) []Table {
	return slices.DeleteFunc(Tables(), func(table Table) bool { return table == Routes && len(p.Routes) == 0 })
}

func blankIfZero[T ~int](value T) any {
	if value == 0 {
		return ""
	}
	return value
}

func spaced[T fmt.Stringer](values []T) string { return strings.Trim(fmt.Sprint(values), "[]") }

// Workbook gives the pack as an .xlsx file, with a sheet for each table and one for the settings.
func Workbook(p *pack.Pack) ([]byte, error) {
	book := excelize.NewFile()
	defer book.Close()
	if err := book.SetSheetName(book.GetSheetName(0), string(Riders)); err != nil {
		return nil, err
	}
	for _, table := range tablesOf(p) {
		if err := writeSheet(book, string(table), table.Fields(), rowsOf(p, table)); err != nil {
			return nil, err
		}
	}
	var settings [][]any
	values := SettingsOf(p).Values
	for _, key := range SettingKeys() {
		settings = append(settings, []any{key, values[key]})
	}
	if err := writeSheet(book, "pack", []string{"setting", "value"}, settings); err != nil {
		return nil, err
	}
	out, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

func writeSheet(book *excelize.File, name string, fields []string, rows [][]any) error {
	if _, err := book.NewSheet(name); err != nil {
		return err
	}
	bold, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	if err != nil {
		return err
	}
	day, err := book.NewStyle(&excelize.Style{CustomNumFmt: new("yyyy-mm-dd")})
	if err != nil {
		return err
	}
	writer, err := book.NewStreamWriter(name)
	if err != nil {
		return err
	}
	header := make([]any, len(fields))
	for i, field := range fields {
		header[i] = excelize.Cell{StyleID: bold, Value: field}
		width := 14.0
		if field == "name" || field == "setting" || field == "value" {
			width = 32
		}
		if err := writer.SetColWidth(i+1, i+1, width); err != nil {
			return err
		}
	}
	if err := writer.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	for index, row := range append([][]any{header}, rows...) {
		for i, value := range row {
			row[i] = workbookCell(value, day)
		}
		if err := writer.SetRow(fmt.Sprintf("A%d", index+1), row); err != nil {
			return err
		}
	}
	return writer.Flush()
}

func workbookCell(value any, dateStyle int) any {
	switch value := value.(type) {
	case string:
		return sheet.Guard(value)
	case pack.Cents:
		return float64(value) / float64(pack.Euro)
	case pack.Metres:
		return float64(value) / 1000
	case pack.Gradient:
		return float64(value) / 10
	case pack.Date:
		year, month, day := value.Civil()
		if year < 1930 { // such day numbers are too short to be told from a year
			return value.String()
		}
		return excelize.Cell{StyleID: dateStyle, Value: time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)}
	default:
		return value
	}
}
