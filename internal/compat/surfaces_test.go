package compat_test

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
	"strings"
	"testing"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/internal/compat"
	"github.com/rejeu/rejeu/internal/probe"
	"github.com/rejeu/rejeu/internal/protocol"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/rts"
)

const module = "github.com/rejeu/rejeu/"

var public = []string{"game", "rts", "draft", "draft/pack", "client"}

func TestTheGoAPIOnlyGrows(t *testing.T) {
	listing := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.ImportPath}} {{.Export}}")
	for _, name := range public {
		listing.Args = append(listing.Args, module+name)
		sources(name) // go test reuses a result until a file that the test has read changes
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(must(listing.Output()))) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	var packages []*types.Package
	for _, name := range public {
		packages = append(packages, must(compiled.Import(module+name)))
	}
	compat.Keep(t, "go", compat.OfGo(module, packages...))
}

func TestTheHTTPAPIOnlyGrows(t *testing.T) {
	document := servertest.Start(t).Stranger().OK(t, "GET", "/api/openapi.json", nil).Body
	compat.Keep(t, "http", must(compat.OfOpenAPI([]byte(document))))
}

func TestTheMatchProtocolOnlyGrows(t *testing.T) {
	messages := map[string]any{"request": protocol.Request{}, "moat order": rts.Order{}, "moat view": rts.View{}, "echelon view": draft.View{}}
	for _, message := range []protocol.Message{
		protocol.Welcome{}, protocol.View{}, protocol.TableMessage{}, protocol.Ack{}, protocol.Refused{}, protocol.Signal{},
		protocol.Notice{}, protocol.Playback{}, protocol.Pong{}, protocol.End{}, protocol.Bye{},
	} {
		messages[decode[probe.Message](protocol.Encode(message)).Type] = message
	}
	surface := compat.OfJSON(messages)
	for _, file := range sources("internal/protocol") {
		surface.OfferWords("word", file, func(*ast.ValueSpec) bool { return true })
	}
	for _, rules := range []string{"rts", "draft"} {
		for _, file := range sources(rules) {
			surface.OfferWords(rules+" refusal", file, func(spec *ast.ValueSpec) bool {
				return spec.Type != nil && types.ExprString(spec.Type) == "game.Refusal"
			})
		}
	}
	compat.Keep(t, "protocol", surface)
}

func sources(folder string) (files []*ast.File) {
	for _, name := range must(filepath.Glob("../../" + folder + "/*.go")) {
		if !strings.HasSuffix(name, "_test.go") {
			files = append(files, must(parser.ParseFile(token.NewFileSet(), name, nil, 0)))
		}
	}
	return files
}
