package echelonweb_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/echelon/packs/packtest"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func zipped(files ...sheet.File) []byte { return must.Get(sheet.Zip(files)) }

func TestHostileFilesAreRefusedInBoundedMemory(t *testing.T) {
	repeat, workbook := strings.Repeat, packtest.Workbook
	bomb := zipped(packtest.File("riders.csv", repeat("0", 64<<20)))
	liar := bytes.Clone(bomb)
	binary.LittleEndian.PutUint32(liar[bytes.LastIndex(liar, []byte("PK\x01\x02"))+24:], 1000)
	crowd := make([]sheet.File, 1500)
	for i := range crowd {
		crowd[i].Name = fmt.Sprint(i, "/")
	}
	header, _, _ := strings.Cut(packtest.Riders, "\n")
	long := "<si><t>" + repeat("x", 8000) + "</t></si>"

	c := servertest.Start(t).Guest(t)
	for name, bad := range map[string]struct {
		data []byte
		code string
	}{
		"a zip bomb":                       {bomb, "tooLarge"},
		"a bomb that hides its size":       {liar, "damagedZip"},
		"a bomb in a zip":                  {zipped(sheet.File{Name: "inner.csv", Data: bomb}), "notText"},
		"a zip of many entries":            {zipped(crowd...), "tooManyFiles"},
		"a zip cut short":                  {bomb[:len(bomb)/2], "damagedZip"},
		"an empty file":                    {nil, "emptyFile"},
		"a picture":                        {append([]byte("\x89PNG\r\n\x1a\n"), make([]byte, 5000)...), "notText"},
		"a line of separators":             {[]byte(repeat(",", 3<<20)), "tooManyCells"},
		"too many riders":                  {[]byte(header + repeat("\n1", 10_001)), "tooManyRows"},
		"a sheet cut short":                {workbook("<row><c><v>1", ""), "damagedWorkbook"},
		"a cell with no address":           {workbook(`<row r="1"><c r="?"><v>1</v></c></row>`, ""), "damagedWorkbook"},
		"countless strings":                {workbook("", repeat("<si/>", 1<<20)), "tooComplex"},
		"countless attributes":             {workbook("<row"+repeat(` a=""`, 1<<20)+"/>", ""), "tooComplex"},
		"countless cells in a row":         {workbook("<row>"+repeat("<c/>", 700_000)+"</row>", ""), "tooManyCells"},
		"countless runs in a cell":         {workbook("<row><c><is>"+repeat("<r><rPr/></r><c/>", 1<<18)+"</is></c></row>", ""), "noTable"},
		"a long string in one endless row": {workbook(repeat(`<row r="1"><c t="s"><v>0</v></c></row>`, 30_000), long), "tooLarge"},
		"a long string in every cell":      {workbook(repeat("<row>"+repeat(`<c t="s"><v>0</v></c>`, 100)+"</row>", 100), long), "tooLarge"},
		"cells in the last column":         {workbook(repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 5000), ""), "tooManyCells"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		reply := send(t, c, "/api/packs", "", sheet.File{Name: "riders.bin", Data: bad.data})
		runtime.ReadMemStats(&after)
		// All that was ever allocated, by the client too, bounds the peak from above.
		allocated := (after.TotalAlloc - before.TotalAlloc) >> 20
		t.Logf("%s: %d MiB allocated", name, allocated)
		if reply.Code != "packHasFaults" || !strings.Contains(reply.Body, `"code":"`+bad.code+`"`) || allocated > 100 {
			t.Errorf("%s: %d MiB allocated, %d %.300s", name, allocated, reply.Status, reply.Body)
		}
	}
	if reply := send(t, c, "/api/packs", "", packtest.File("riders.csv", repeat("x", packs.MaxUploadBytes+100_000))); reply.Status != http.StatusRequestEntityTooLarge {
		t.Errorf("an oversized upload gave %d %s", reply.Status, reply.Body)
	}
	if len(uploads(t, c)) != 0 {
		t.Error("a refused upload was stored")
	}
}
