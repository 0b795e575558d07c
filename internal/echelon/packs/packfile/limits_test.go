package packfile_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

func TestHostileFilesGetAShortRefusal(t *testing.T) {
	zipOf := func(files ...sheet.File) sheet.File {
		return sheet.File{Name: "a.zip", Data: must.Get(sheet.Zip(files))}
	}
	stages := "id,name,date,divisions,starters,places,stages\na,b,2026-01-01,elite,1,1," + strings.Repeat("tt ", 200)
	for want, file := range map[string]sheet.File{
		"over 256 keys":       {Name: "pack.toml", Data: []byte(strings.Repeat("a.", 30_000) + "a = 1")},
		"more than 100 files": zipOf(slices.Repeat([]sheet.File{{Name: "notes.txt", Data: []byte("a")}}, 101)...),
		"n/teams.csv":         zipOf(sheet.File{Name: strings.Repeat("n", 60_000) + "/teams.csv", Data: []byte("id\n1")}),
		"there are 200":       {Name: "races.csv", Data: []byte(stages)},
	} {
		_, err := packfile.NewSource([]sheet.File{file}, packfile.FolderLimits).Build()
		if err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 4000 {
			t.Errorf("got %.500v, want %q", err, want)
		}
	}
}
