package packfile_test

import (
	"bytes"
	"encoding/csv"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

const tightPack = "../../../../testdata/tight-pack"

// small is the top of the tight pack, with some cents and some awkward names.
func small(tb testing.TB) *pack.Pack {
	tb.Helper()
	p := must.Get(packfile.Read(tightPack, ""))
	p.Teams, p.Riders, p.Races = p.Teams[:3], p.Riders[:12], p.Races[:8]
	p.Name, p.SalaryCap = `L'été "2026" \o/`, 2_000_000_050
	p.Riders[0].Name, p.Riders[1].Name, p.Riders[2].Name = `Zoé "Œil; vif", Jr`, "=SUM(A1)", "-Dash"
	p.Riders[3].Salary, p.Riders[4].Team, p.Teams[1].Focus = 4_550_025, "", pack.FocusTimeTrial
	return p
}

func build(files ...sheet.File) (*pack.Pack, error) {
	return packfile.NewSource(files, packfile.FolderLimits).Build()
}

// dialect is one way in which a spreadsheet saves a table.
type dialect struct {
	Separator                   rune
	Encoding                    int
	LineEnd, Title, Ending      string
	Marks, DateLayout, Currency string
	Capitals, Notes, Decomposed bool
	Shuffle                     uint64
}

var encodings = []encoding.Encoding{
	unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

func drawDialect(t *rapid.T) dialect {
	oneOf := func(label string, values ...string) string { return rapid.SampledFrom(values).Draw(t, label) }
	return dialect{
		Separator: rune(oneOf("separator", ",", ";", "\t")[0]), Encoding: rapid.IntRange(0, len(encodings)-1).Draw(t, "encoding"),
		LineEnd: oneOf("line end", "\n", "\r\n", "\r"), Title: oneOf("title", "", "Our league, 2026; draft\n\n"), Ending: oneOf("ending", "", "\n", "  \n\n"),
		Marks:      oneOf("decimal and thousands marks", ".", ",", ".,", ",.", ",\u00a0", ".'"),
		DateLayout: oneOf("dates", time.DateOnly, "02/01/2006", "1/2/2006", "2.1.06", "2006/01/02", "2 Jan 2006", "January 2, 2006", time.DateTime),
		Currency:   oneOf("currency", "", " €"), Capitals: rapid.Bool().Draw(t, "capitals"), Notes: rapid.Bool().Draw(t, "notes"),
		Decomposed: rapid.Bool().Draw(t, "decomposed"), Shuffle: rapid.Uint64().Draw(t, "shuffle"),
	}
}

func (d dialect) cell(field, cell string) string {
	switch field {
	case "salary", "budget":
		whole, cents, hasCents := strings.Cut(cell, ".")
		for at := len(whole) - 3; at > 0; at -= 3 {
			whole = whole[:at] + d.Marks[1:] + whole[at:]
		}
		if hasCents {
			whole += d.Marks[:1] + cents
		}
		return whole + d.Currency
	case "born", "date":
		return must.Get(time.Parse(time.DateOnly, cell)).Format(d.DateLayout)
	case "division", "divisions", "stages", "focus":
		if d.Capitals {
			return strings.ToUpper(strings.NewReplacer(" ", ", ", "_", " ").Replace(cell))
		}
	}
	return cell
}

func (d dialect) save(clean []byte) []byte {
	records := must.Get(csv.NewReader(bytes.NewReader(clean)).ReadAll())
	fields, random := slices.Clone(records[0]), rand.New(rand.NewPCG(d.Shuffle, 0))
	order := random.Perm(len(fields))
	for i, record := range records {
		records[i] = nil
		for _, column := range order {
			switch {
			case i > 0:
				records[i] = append(records[i], d.cell(fields[column], record[column]))
			case d.Capitals:
				records[i] = append(records[i], strings.ToUpper(strings.ReplaceAll(record[column], "_", " ")))
			default:
				records[i] = append(records[i], record[column])
			}
		}
		if d.Notes {
			records[i] = append(records[i], "notes,\nand more", "")
		}
	}
	records = append(records, make([]string, len(records[0])))
	body := records[1:]
	random.Shuffle(len(body), reflect.Swapper(body))

	var out strings.Builder
	writer := csv.NewWriter(&out)
	writer.Comma = d.Separator
	_ = writer.WriteAll(records)
	text := strings.ReplaceAll(d.Title+out.String()+d.Ending, "\n", d.LineEnd)
	if d.Decomposed && encodings[d.Encoding] != charmap.Windows1252 {
		text = norm.NFD.String(text)
	}
	return must.Get(encodings[d.Encoding].NewEncoder().Bytes([]byte(text)))
}

func TestASpreadsheetsFilesReadLikeTheCleanOnes(t *testing.T) {
	want := small(t)
	rapid.Check(t, func(t *rapid.T) {
		files := must.Get(packfile.Files(want))
		for i := 1; i < len(files); i++ {
			files[i].Data = drawDialect(t).save(files[i].Data)
		}
		if got, err := build(files...); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("read another pack: %v", err)
		}
	})
}

func TestEveryDownloadReadsBack(t *testing.T) {
	want := small(t)
	for name, data := range map[string][]byte{"pack.zip": must.Get(packfile.Zip(want)), "pack.xlsx": must.Get(packfile.Workbook(want))} {
		if got, err := build(sheet.File{Name: name, Data: data}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s read as another pack: %v", name, err)
		}
	}
	if riders := string(must.Get(packfile.Files(want))[2].Data); !strings.Contains(riders, ",'=SUM(A1),") {
		t.Errorf("a formula was written bare:\n%s", riders)
	}
}

func TestAZippedFolderFromAMacReads(t *testing.T) {
	want := small(t)
	files := must.Get(packfile.Files(want))
	for i, file := range files {
		files[i].Name = "My pack/" + strings.ToUpper(file.Name)
		files = append(files, sheet.File{Name: "__MACOSX/My pack/._" + file.Name, Data: make([]byte, 100)})
	}
	files = append(files, sheet.File{Name: "My pack/notes.md"}, sheet.File{Name: "My pack/riders (old).csv", Data: files[2].Data})
	if got, err := build(sheet.File{Name: "pack.zip", Data: must.Get(sheet.Zip(files))}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("read another pack: %v", err)
	}
}

func TestAZipsTextFileIsATableOrANote(t *testing.T) {
	want := small(t)
	files := append(must.Get(packfile.Files(want)), sheet.File{Name: "README.txt", Data: []byte("\"Read me")})
	files[2].Name = "riders.txt"
	if got, err := build(sheet.File{Name: "pack.zip", Data: must.Get(sheet.Zip(files))}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("read another pack: %v", err)
	}
}

func TestCheckNamesTheSheetsThatItLeavesOut(t *testing.T) {
	files, path := must.Get(packfile.Files(small(t))), filepath.Join(t.TempDir(), "pack.zip")
	files = append(files, sheet.File{Name: "more riders.csv", Data: files[2].Data}, sheet.File{Name: "to do.csv", Data: []byte("jerseys")})
	must.Succeed(t, os.WriteFile(path, must.Get(sheet.Zip(files)), 0o600))
	if _, leftOut, err := packfile.Check(path, ""); err != nil || !slices.Equal(leftOut, []string{"more riders.csv", "to do.csv"}) {
		t.Errorf("left out %q, %v", leftOut, err)
	}
}

func TestWriteDirKeepsEditedFiles(t *testing.T) {
	dir, edited, original := t.TempDir(), small(t), must.Get(packfile.Read(tightPack, ""))
	must.Succeed(t, packfile.WriteDir(edited, dir, false))
	if err := packfile.WriteDir(original, dir, false); err == nil || !reflect.DeepEqual(must.Get(packfile.Open(dir)), edited) {
		t.Errorf("an export went over other files: %v", err)
	}
	if err := packfile.WriteDir(original, dir, true); err != nil || !reflect.DeepEqual(must.Get(packfile.Open(dir)), original) {
		t.Errorf("a forced export did not read back: %v", err)
	}
}

func BenchmarkReadTightPack(b *testing.B) {
	for b.Loop() {
		must.Get(packfile.Read(tightPack, ""))
	}
}
