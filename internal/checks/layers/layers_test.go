// Package layers_test checks that imports point one way, by the folders' paths alone.
package layers_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module, repository = "github.com/rejeu/rejeu/", "../../.."

// levels lists every area from the bottom. An area imports from itself and from lower levels.
var levels = [][]string{
	{"game", "web"},
	{"internal/base"},
	{"internal/store"},
	{"internal/account"},
	{"internal/httpd"},
	{"internal/match"},
	{"internal/online"},
	{"rts", "draft"},
	{"client"},
	{"internal/moat", "internal/echelon"},
	{"internal/ops"},
	{"internal/server", "examples"},
	{"internal/bench", "internal/checks"},
	{"cmd", "deploy"},
}

// games says which game an area belongs to.
var games = map[string]string{"rts": "moat", "internal/moat": "moat", "client": "moat", "draft": "echelon", "internal/echelon": "echelon"}

func areaOf(folder string) string {
	parts := strings.Split(folder, "/")
	if parts[0] == "internal" && len(parts) > 1 {
		return path.Join(parts[:2]...)
	}
	return parts[0]
}

func levelOf(area string) int {
	return slices.IndexFunc(levels, func(areas []string) bool { return slices.Contains(areas, area) })
}

// holdsRoutes is true of an area's one package that may know HTTP.
func holdsRoutes(folder string) bool { return folder != "web" && strings.HasSuffix(folder, "web") }

// objection says what is wrong with an import, if anything.
func objection(importer, imported string) string {
	from, to := areaOf(importer), areaOf(imported)
	switch {
	case levelOf(from) < 0 || levelOf(to) < 0:
		return "a package must be in one of the areas"
	case imported == "internal/moat/program/process" && from != "cmd":
		return "only the command line starts a program"
	case strings.HasSuffix(importer, "test"):
		return ""
	case strings.HasSuffix(imported, "test"):
		return "only tests import the helpers of tests"
	case holdsRoutes(imported) && from != "internal/server" && from != "cmd":
		return "only the server mounts routes"
	case from == to, to == "internal/httpd" && holdsRoutes(importer):
		return ""
	case to == "internal/httpd" && from != "internal/server":
		return "rules and storage know no HTTP"
	case (from == "rts" || from == "draft") && to != "game" && to != "internal/base":
		return "a game's rules know only the contract"
	case games[from] != "" && games[to] != "" && games[from] != games[to]:
		return "the games do not know each other"
	case levelOf(to) >= levelOf(from):
		return "imports must point down"
	}
	return ""
}

func TestImportsPointOneWay(t *testing.T) {
	checked := 0
	err := fs.WalkDir(os.DirFS(repository), ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", ".cache", "node_modules", "testdata"}, entry.Name()) {
			return fs.SkipDir
		}
		if err != nil || path.Ext(file) != ".go" {
			return err
		}
		folder := path.Dir(file)
		if levelOf(areaOf(folder)) < 0 {
			t.Errorf("%s is in no area", file)
		}
		if strings.HasSuffix(file, "_test.go") {
			return nil
		}
		syntax, err := parser.ParseFile(token.NewFileSet(), path.Join(repository, file), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range syntax.Imports {
			name, _ := strconv.Unquote(spec.Path.Value)
			if imported, ours := strings.CutPrefix(name, module); ours {
				checked++
				if reason := objection(folder, imported); reason != "" {
					t.Errorf("%s imports %s: %s", file, imported, reason)
				}
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}

func TestWrongImportsAreSeen(t *testing.T) {
	for _, wrong := range [][2]string{
		{"rts/internal/path", "internal/store"}, {"internal/match/node", "rts"}, {"internal/online/queue", "draft"},
		{"draft/pack", "rts"}, {"internal/echelon", "rts"}, {"internal/moat/world", "internal/echelon/packs"},
		{"internal/online/lobby", "internal/httpd"}, {"internal/store", "internal/account"}, {"internal/match/hub", "internal/online"},
		{"internal/moat/moatweb", "internal/match/matchweb"}, {"internal/new", "internal/base/clock"}, {"internal/server", "internal/store/storetest"},
		{"internal/moat/arena", "internal/moat/program/process"}, {"internal/server", "internal/moat/program/process"},
	} {
		if objection(wrong[0], wrong[1]) == "" {
			t.Errorf("%s may import %s", wrong[0], wrong[1])
		}
	}
}
