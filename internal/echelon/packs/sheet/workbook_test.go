package sheet_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/packs/packtest"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

func smallBudget() *sheet.Budget {
	return sheet.NewBudget(sheet.Amounts{Bytes: 4 << 20, Text: 1 << 20, Cells: 20_000})
}

func readWorkbook(data []byte) ([]*sheet.Sheet, error) {
	archive, err := sheet.OpenArchive(sheet.File{Name: "book.xlsx", Data: data})
	if err != nil {
		return nil, err
	}
	return archive.Workbook(smallBudget())
}

func TestAWorkbookReadsAsAnotherProgramWroteIt(t *testing.T) {
	book := excelize.NewFile()
	_, err := book.NewSheet("Hidden")
	err = errors.Join(err, book.SetSheetVisible("Hidden", false), book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)}),
		book.SetSheetRow("Sheet1", "B3", &[]any{"R&D <é>", 1.5, nil, "two\nlines", true}),
		book.SetCellRichText("Sheet1", "A7", []excelize.RichTextRun{{Text: "Jo "}, {Text: "Doe", Font: &excelize.Font{Bold: true}}}))
	data, writeErr := book.WriteToBuffer()
	must.Succeed(t, errors.Join(err, writeErr))
	sheets, err := readWorkbook(data.Bytes())
	want := []sheet.Row{{Line: 3, Cells: []string{"", "R&D <é>", "1.5", "", "two lines", "1"}}, {Line: 7, Cells: []string{"Jo Doe"}}}
	if err != nil || len(sheets) != 1 || !sheets[0].Epoch1904 || !reflect.DeepEqual(sheets[0].Rows, want) {
		t.Fatalf("got %+v, %v", sheets, err)
	}
}

const rareForms = `<row><c t="s"><v>0</v></c><c/><c t="inlineStr"><is><t><![CDATA[<&amp;>]]></t></is></c><c><f>1+1</f><v>&#50;</v></c></row>`

func TestAWorkbookInItsRarerForms(t *testing.T) {
	sheets, err := readWorkbook(packtest.Workbook(rareForms, `<si><t>a_x000D_b_x005F_x0041_</t><rPh><t>guide</t></rPh></si>`))
	if want := []sheet.Row{{Line: 1, Cells: []string{"a b_x0041_", "", "<&amp;>", "2"}}}; err != nil || !reflect.DeepEqual(sheets[0].Rows, want) {
		t.Fatalf("got %+v, %v", sheets, err)
	}
}

func TestHostileWorkbooksAreRefusedByName(t *testing.T) {
	long := "<si><t>" + strings.Repeat("a", 100_000) + "</t></si>"
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"a sheet that stops short": {packtest.Workbook("<row><c><v>1</v></c>", ""), "damagedWorkbook"},
		"a doubled cell":           {packtest.Workbook(`<row><c r="A1"><v>1</v></c><c r="a1"><v>2</v></c></row>`, ""), "damagedWorkbook"},
		"a doubled part":           {packtest.Workbook("", "", sheet.File{Name: "XL/A.xml", Data: []byte("<a/>")}), "damagedWorkbook"},
		"no such string":           {packtest.Workbook(`<row><c t="s"><v>1</v></c></row>`, long), "damagedWorkbook"},
		"no such column":           {packtest.Workbook(`<row><c r="ZZZZZZZZZZZZZZZ1"><v>1</v></c></row>`, ""), "damagedWorkbook"},
		"far columns":              {packtest.Workbook(strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 2), ""), "tooManyCells"},
		"copies of one string":     {packtest.Workbook(strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, 11), long), "tooLarge"},
		"depth":                    {packtest.Workbook(strings.Repeat("<a>", 40), ""), "tooComplex"},
		"attributes":               {packtest.Workbook("<row"+strings.Repeat(` a=""`, 300)+"/>", ""), "tooComplex"},
	} {
		_, err := readWorkbook(c.data)
		if refusal, _ := errors.AsType[*sheet.Refusal](err); refusal == nil || refusal.Code != c.want {
			t.Errorf("%s gave %v, want %s", name, err, c.want)
		}
	}
}

func TestHostileTextIsRefusedByName(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat("a", 300_000):                                "tooLong",
		strings.Repeat("a,", 17_000):                                "tooManyCells",
		strings.Repeat("\x80", 400_000):                             "tooLarge",
		strings.Repeat("a"+strings.Repeat("\u0301", 50)+"\n", 3000): "tooLarge",
	} {
		_, err := sheet.ReadCSV("a.csv", []byte(text), smallBudget())
		if refusal, _ := errors.AsType[*sheet.Refusal](err); refusal == nil || refusal.Code != want {
			t.Errorf("%.10q gave %.200v, want %s", text, err, want)
		}
	}
}

func FuzzWorkbook(f *testing.F) {
	f.Add(rareForms, "<si><r><t>a</t></r></si>")
	f.Fuzz(func(t *testing.T, rows, shared string) {
		_, err := readWorkbook(packtest.Workbook(rows, shared))
		if _, named := errors.AsType[*sheet.Refusal](err); err != nil && !named {
			t.Errorf("got %v", err)
		}
	})
}
