package game_test

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
)

// pure lists the packages whose results are replayed.
var pure = []string{"../rts/...", "../draft/...", "../internal/echelon/season/...", "../internal/echelon/stage", "../internal/echelon/circuit", "../internal/base/random", "../internal/base/codec"}

// impurities lists what could make checked code give another result on another run or processor.
func impurities(files *token.FileSet, file *ast.File, info *types.Info) (found []string) {
	report := func(at ast.Node, what string) { found = append(found, files.Position(at.Pos()).String()+": "+what) }
	sorted := map[ast.Expr]bool{}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.GoStmt, *ast.SelectStmt:
			report(node, "concurrency")
		case *ast.RangeStmt:
			if _, isMap := info.TypeOf(node.X).Underlying().(*types.Map); isMap {
				report(node, "map iteration")
			}
		case *ast.CallExpr:
			if inner, ok := firstArgument(node).(*ast.CallExpr); ok && strings.HasPrefix(types.ExprString(node.Fun), "slices.Sorted") {
				sorted[inner.Fun] = true
			}
		case *ast.SelectorExpr:
			if used := info.Uses[node.Sel]; used != nil && used.Pkg() != nil && impure(used) && !sorted[node] {
				report(node, "use of "+types.ExprString(node))
			}
		}
		if value, ok := node.(ast.Expr); ok && info.TypeOf(value) != nil {
			if basic, ok := info.TypeOf(value).Underlying().(*types.Basic); ok && basic.Info()&types.IsFloat != 0 && basic.Info()&types.IsUntyped == 0 {
				report(node, "floating point")
				return false
			}
		}
		return true
	})
	return found
}

func firstArgument(call *ast.CallExpr) ast.Expr {
	if len(call.Args) == 0 {
		return nil
	}
	return call.Args[0]
}

func impure(used types.Object) bool {
	function, isFunction := used.(*types.Func)
	switch used.Pkg().Path() {
	case "os", "net", "io/fs", "crypto/rand", "math/rand", "unsafe":
		return true
	case "math/rand/v2":
		return isFunction && function.Signature().Recv() == nil
	case "time":
		return slices.Contains([]string{"Now", "Since", "Until", "Sleep", "After", "Tick", "NewTimer", "NewTicker", "Local"}, used.Name())
	case "maps":
		return slices.Contains([]string{"All", "Keys", "Values"}, used.Name())
	}
	return false
}

func goList(t *testing.T, args ...string) (rows [][]string) {
	listing := must.Get(exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...).Output())
	for row := range strings.Lines(string(listing)) {
		rows = append(rows, strings.Split(strings.TrimSpace(row), "\t"))
	}
	return rows
}

func TestRulesArePure(t *testing.T) {
	files, exports := token.NewFileSet(), map[string]string{}
	for _, row := range goList(t, append([]string{"-deps", "-export", "-f", "{{.ImportPath}}\t{{.Export}}\t."}, pure...)...) {
		exports[row[0]] = row[1]
	}
	config := types.Config{Importer: importer.ForCompiler(files, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exports[path])
	})}
	check := func(dir string, names []string, source any) (found []string) {
		var parsed []*ast.File
		for _, name := range names {
			file := must.Get(parser.ParseFile(files, filepath.Join(dir, name), source, 0))
			parsed = append(parsed, file)
		}
		info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}
		must.Get(config.Check(dir, files, parsed, info))
		for _, file := range parsed {
			found = append(found, impurities(files, file, info)...)
		}
		return found
	}

	const guilty = `package guilty; import "time"; func f(m map[int]int) { for range m {}; go f(m); _ = 1.5; time.Now() }`
	if found := check("", []string{"guilty.go"}, guilty); len(found) != 4 {
		t.Errorf("four impurities were planted, and these found: %q", found)
	}
	// A command among them is a tool, and no rule.
	const listing = `{{if ne .Name "main"}}{{.Dir}}{{range .GoFiles}}{{"\t"}}{{.}}{{end}}{{end}}`
	for _, row := range goList(t, append([]string{"-f", listing}, pure...)...) {
		for _, impurity := range check(row[0], row[1:], nil) {
			t.Error(impurity)
		}
	}
}
