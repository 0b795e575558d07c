// Package packtest makes packs' files and uploads for tests.
package packtest

import (
	"bytes"
	"mime/multipart"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// Riders is a list of two fictional riders as a person might type it: no ids, no teams.
const Riders = `Name,Nationality,Born,Height,Weight,Salary,flat,hills,medium_mountain,mountain,cobbles,time_trial,prologue,sprint,acceleration,stamina,resistance,recovery,descending,breakaway,positioning
Zoé Quenaton,FR,1999-03-14,170,58,250000,60,72,78,84,50,66,62,55,70,75,74,77,71,69,64
Bo Larkmere,GB,2001-11-30,184,77,180000.50,76,62,55,48,70,64,71,83,80,68,66,63,67,58,78
`

// File is a text file.
func File(name, text string) sheet.File { return sheet.File{Name: name, Data: []byte(text)} }

// Workbook is the least that an .xlsx file holds: one sheet of these rows, and these shared strings, both in XML.
func Workbook(rows, shared string, more ...sheet.File) []byte {
	return must.Get(sheet.Zip(append([]sheet.File{
		File("[Content_Types].xml", "<Types/>"),
		File("xl/workbook.xml", `<workbook><sheets><sheet name="a" r:id="1"/></sheets></workbook>`),
		File("xl/_rels/workbook.xml.rels", `<Relationships><Relationship Id="1" Target="/xl/a.xml"/></Relationships>`),
		File("xl/a.xml", "<x:worksheet><x:sheetData>"+rows+"</x:sheetData></x:worksheet>"),
		File("xl/sharedStrings.xml", "<sst>"+shared+"</sst>"),
	}, more...)))
}

// Form gives the body and the content type of an upload. Choices is JSON, or empty.
func Form(tb testing.TB, choices string, files ...sheet.File) (body []byte, contentType string) {
	tb.Helper()
	var out bytes.Buffer
	form := multipart.NewWriter(&out)
	if choices != "" {
		must.Succeed(tb, form.WriteField("choices", choices))
	}
	for _, file := range files {
		part := must.Get(form.CreateFormFile("files", file.Name))
		must.Get(part.Write(file.Data))
	}
	must.Succeed(tb, form.Close())
	return out.Bytes(), form.FormDataContentType()
}
