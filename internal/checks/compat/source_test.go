package compat_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/checks/compat"
)

type ownImporter []compat.Source

func (sources ownImporter) Import(path string) (*types.Package, error) {
	return sources[slices.IndexFunc(sources, func(source compat.Source) bool { return source.Path() == path })].Package, nil
}

func check(source string, imports ownImporter) compat.Source {
	positions := token.NewFileSet()
	return must.Get(compat.Check("p", positions, []*ast.File{must.Get(parser.ParseFile(positions, "p.go", source, 0))}, imports))
}

func wantUnlistable(t *testing.T, source string, list func(string) (compat.Surface, error), changes []change) {
	t.Helper()
	for _, c := range changes {
		if _, err := list(strings.Replace(source, c.old, c.new, 1)); !strings.Contains(fmt.Sprint(err), c.breach) {
			t.Errorf("%s to %s: want %q, got %v", c.old, c.new, c.breach, err)
		}
	}
}

func TestBreachesOfJSONOutputAreSeen(t *testing.T) {
	source := strings.ReplaceAll(`package p
		type output struct{}
		func (output) print(any) {}
		type row struct { Tick int32 'json:"tick"'; Next *row 'json:"next,omitempty"' }
		func (o output) show(rows []row) { o.print(map[string]any{"rows": rows, "method": "by hand"}) }
		type list struct{ output }
		func (c *list) Run() { c.show(nil) }
		type add struct{ list }`, "'", "`")
	list := func(source string) (compat.Surface, error) {
		return compat.OfOutputs(check(source, nil), map[string]string{"x add": "add"})
	}
	tryChanges(t, source, func(source string) compat.Surface { return must.Get(list(source)) }, []change{
		{"Tick int32", "At int64", ""},
		{`"rows": rows`, `"count": 1, "rows": rows`, ""},
		{`"rows":`, `"lines":`, "x add prints $.rows"},
		{`"tick"`, `"at"`, "x add prints $.rows[].tick"},
		{`"tick"`, `"tick,omitempty"`, "$.rows[].tick: always"},
		{"int32", "float64", "$.rows[].tick: int"},
		{`"by hand"`, "3", "$.method: string"},
	})
	wantUnlistable(t, source, list, []change{
		{"c.show(nil)", "", "never reaches print"},
		{"c.show(nil)", "c.print(any(1))", "cannot be listed"},
		{"c.show(nil)", "m := map[string]any{}; c.print(m)", "cannot be listed"},
	})
}

func TestBreachesOfRefusalsAreSeen(t *testing.T) {
	imports := []compat.Source{sourceOf("game"), sourceOf("internal/base/fault")}
	const source = `package p
		import ("` + compat.Module + `game"; f "` + compat.Module + `internal/base/fault")
		const taken, late game.Refusal = "taken", "late"
		const name = "full"
		var errFull = f.Conflict(name, "it is full")
		func refuse(code game.Refusal) []error { return []error{f.New(410, "gone", ""), f.Invalid(string(code), "")} }`
	list := func(source string) (compat.Surface, error) {
		return compat.OfRefusals(append(slices.Clone(imports), check(source, imports)))
	}
	tryChanges(t, source, func(source string) compat.Surface { return must.Get(list(source)) }, []change{
		{"it is full", "no room", ""},
		{"f.Conflict(", "f.New(409, ", ""},
		{`"full"`, `"crowded"`, "refusal full"},
		{"Conflict", "Forbidden", "refusal full: status 409"},
		{"410", "404", "refusal gone: status 410"},
		{`"late"`, `"tardy"`, "game refusal late"},
	})
	wantUnlistable(t, source, list, []change{
		{"const name", "var name", "must be constants"},
		{`f.New(410, "gone", "")`, `&f.Error{Code: "gone"}`, "made by a function"},
	})
}
