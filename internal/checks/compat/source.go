package compat

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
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
)

// Module starts the import path of each of the project's packages.
const Module = "github.com/rejeu/rejeu/"

// Source is a package without its tests, with the type of every expression.
type Source struct {
	*types.Package
	Files     []*ast.File
	Info      *types.Info
	Positions *token.FileSet
}

// Check finds the types of a package's files.
func Check(path string, positions *token.FileSet, files []*ast.File, imports types.Importer) (Source, error) {
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	checked, err := (&types.Config{Importer: imports}).Check(path, positions, files, info)
	return Source{checked, files, info, positions}, err
}

// Program gives the packages of the SDK and of the rejeu command, each after its imports. The command comes last.
func Program(ctx context.Context) ([]Source, error) {
	var complaint strings.Builder
	list := exec.CommandContext(ctx, "go", "list", "-deps", "-export", "-json=ImportPath,Export,Dir,GoFiles", Module+"client", Module+"cmd/rejeu")
	list.Stderr = &complaint
	output, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w: %s", err, &complaint)
	}
	positions, exports := token.NewFileSet(), map[string]string{}
	imports := importer.ForCompiler(positions, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	var program []Source
	for listing := json.NewDecoder(bytes.NewReader(output)); listing.More(); {
		var listed listedPackage
		if err := listing.Decode(&listed); err != nil {
			return nil, err
		}
		exports[listed.ImportPath] = listed.Export
		if !strings.HasPrefix(listed.ImportPath, Module) {
			continue
		}
		source, err := listed.read(positions, imports)
		if err != nil {
			return nil, err
		}
		program = append(program, source)
	}
	return program, nil
}

type listedPackage struct {
	ImportPath, Export, Dir string
	GoFiles                 []string
}

func (p listedPackage) read(positions *token.FileSet, imports types.Importer) (Source, error) {
	// go test reuses a result until a file or a folder that the test has read changes.
	if _, err := os.ReadDir(p.Dir); err != nil {
		return Source{}, err
	}
	var files []*ast.File
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(positions, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return Source{}, err
		}
		files = append(files, file)
	}
	return Check(p.ImportPath, positions, files, imports)
}

// callee gives the function or method that a call names, or nil.
func (s Source) callee(call *ast.CallExpr) *types.Func {
	name, _ := call.Fun.(*ast.Ident)
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		name = selector.Sel
	}
	function, _ := s.Info.Uses[name].(*types.Func)
	return function
}

func (s Source) errorAt(node ast.Node, problem string) error {
	return fmt.Errorf("%s: %s", s.Positions.Position(node.Pos()), problem)
}
