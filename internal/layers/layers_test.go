// Package layers_test checks that the project's imports point one way.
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

const module = "github.com/rejeu/rejeu/"

// A package may import from its own layer and from those before it.
type layer int

const (
	helpers layer = iota
	contract
	rules
	platform
	services
	delivery
	wiring
	commands
)

// folders gives the layer of a folder and of all under it. Any other package is a service.
var folders = map[string]layer{
	"internal/clock": helpers, "internal/codec": helpers, "internal/enum": helpers, "internal/fault": helpers,
	"internal/bounded": helpers, "internal/compress": helpers, "internal/plaintext": helpers, "internal/spare": helpers, "internal/version": helpers,

	"game": contract, "internal/random": contract,

	"rts": rules, "draft": rules,

	"internal/bus": platform, "internal/hosted": platform, "internal/journal": platform, "internal/link": platform,
	"internal/node": platform, "internal/protocol": platform, "internal/replay": platform, "internal/store": platform,
	"internal/table": platform,

	"internal/httpd": delivery, "web": delivery,
	"internal/server": wiring,
	"cmd":             commands,
}

func layerOf(folder string) layer {
	for ; folder != "."; folder = path.Dir(folder) {
		if found, listed := folders[folder]; listed {
			return found
		}
	}
	return services
}

// objection says what is wrong with an import, if anything.
func objection(importer, imported string) string {
	from, to := layerOf(importer), layerOf(imported)
	top := func(folder string) string { return strings.Split(folder, "/")[0] }
	switch {
	case to > from:
		return "imports must point down"
	case to == rules && (from == platform || importer == "internal/hub"):
		return "what hosts matches knows the contract, and no game"
	case to == rules && from == rules && top(importer) != top(imported):
		return "the games do not know each other"
	}
	return ""
}

func TestImportsPointOneWay(t *testing.T) {
	tree, checked := os.DirFS("../.."), 0
	err := fs.WalkDir(tree, ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", ".cache", "node_modules", "testdata"}, entry.Name()) {
			return fs.SkipDir
		}
		if err != nil || path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") {
			return err
		}
		syntax, err := parser.ParseFile(token.NewFileSet(), "../../"+file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range syntax.Imports {
			name, _ := strconv.Unquote(spec.Path.Value)
			if imported, ours := strings.CutPrefix(name, module); ours {
				checked++
				if reason := objection(path.Dir(file), imported); reason != "" {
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
		{"rts/internal/path", "internal/store"}, {"internal/node", "rts"}, {"internal/hub", "draft"},
		{"draft/pack", "rts"}, {"internal/lobby", "internal/httpd"}, {"internal/store", "internal/account"},
	} {
		if objection(wrong[0], wrong[1]) == "" {
			t.Errorf("%s may import %s", wrong[0], wrong[1])
		}
	}
}
