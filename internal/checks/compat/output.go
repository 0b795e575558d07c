package compat

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

// OfOutputs lists the JSON that commands print. It takes the name of each command's Go type, and
// reads what its Run method can hand to the package's print method. Nothing is run, so the list also
// has the fields of slow commands and of rare cases.
func OfOutputs(source Source, commands map[string]string) (Surface, error) {
	l := outputLister{Surface{}, source, map[types.Object]*ast.FuncDecl{}}
	for _, file := range source.Files {
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok {
				l.functions[source.Info.Defs[function.Name]] = function
			}
		}
	}
	var failure error
	for command, typeName := range commands {
		var results []ast.Expr
		if named := source.Scope().Lookup(typeName); named != nil {
			run, _, _ := types.LookupFieldOrMethod(named.Type(), true, source.Package, "Run")
			results = l.printed(run, map[types.Object]bool{})
		}
		if len(results) == 0 {
			failure = errors.Join(failure, fmt.Errorf("%s has --json, but its Run method never reaches print", command))
		}
		for _, result := range results {
			failure = errors.Join(failure, l.expression(command+" prints $", result))
		}
	}
	return l.Surface, failure
}

type outputLister struct {
	Surface
	source    Source
	functions map[types.Object]*ast.FuncDecl
}

// printed finds the results that a function prints, itself or through the others of its package.
func (l outputLister) printed(function types.Object, seen map[types.Object]bool) (results []ast.Expr) {
	declaration := l.functions[function]
	if declaration == nil || seen[function] {
		return nil
	}
	seen[function] = true
	for node := range ast.Preorder(declaration.Body) {
		switch node := node.(type) {
		case *ast.Ident:
			results = append(results, l.printed(l.source.Info.Uses[node], seen)...)
		case *ast.CallExpr:
			if callee := l.source.callee(node); callee != nil && callee.Name() == "print" && callee.Pkg() == l.source.Package {
				results = append(results, node.Args[0])
			}
		}
	}
	return results
}

// expression lists a result. The keys of a map that is written in place count as fields.
func (l outputLister) expression(path string, result ast.Expr) error {
	of := l.source.Info.TypeOf(result)
	asMap, isMap := of.Underlying().(*types.Map)
	literal, isLiteral := result.(*ast.CompositeLit)
	if !isMap || !isLiteral {
		if types.IsInterface(of) || isMap && types.IsInterface(asMap.Elem()) {
			return l.source.errorAt(result, "the fields of this result cannot be listed: print a struct, or a map written in place")
		}
		l.value(path, of, nil)
		return nil
	}
	l.Offer(path)
	for _, element := range literal.Elts {
		pair := element.(*ast.KeyValueExpr)
		key := l.source.Info.Types[pair.Key].Value
		if key == nil || key.Kind() != constant.String {
			return l.source.errorAt(pair, "the name of a printed field must be a constant string")
		}
		place := path + "." + constant.StringVal(key)
		l.Offer(place, "always")
		if err := l.expression(place, pair.Value); err != nil {
			return err
		}
	}
	return nil
}

// value lists a type in the words of OfJSON. Within holds the structs around it, as one may contain itself.
func (l outputLister) value(path string, of types.Type, within []types.Type) {
	if pointer, ok := of.Underlying().(*types.Pointer); ok {
		of = pointer.Elem()
	}
	l.Offer(path)
	switch methods := types.NewMethodSet(types.NewPointer(of)); {
	case methods.Lookup(nil, "MarshalJSON") != nil:
		return
	case methods.Lookup(nil, "MarshalText") != nil:
		l.Offer(path, "string")
		return
	}
	switch shape := of.Underlying().(type) {
	case *types.Struct:
		if !slices.Contains(within, of) {
			l.structFields(path, shape, append(within, of))
		}
	case *types.Slice:
		if types.Identical(shape.Elem().Underlying(), types.Typ[types.Byte]) {
			l.Offer(path, "string")
		} else {
			l.value(path+"[]", shape.Elem(), within)
		}
	case *types.Array:
		l.value(path+"[]", shape.Elem(), within)
	case *types.Map:
		l.value(path+"{}", shape.Elem(), within)
	case *types.Basic:
		for kind, word := range basicWords {
			if shape.Info()&kind != 0 {
				l.Offer(path, word)
			}
		}
	}
}

var basicWords = map[types.BasicInfo]string{types.IsBoolean: "bool", types.IsInteger: "int", types.IsFloat: "float", types.IsString: "string"}

func (l outputLister) structFields(path string, shape *types.Struct, within []types.Type) {
	for i := range shape.NumFields() {
		field := shape.Field(i)
		name, options, _ := strings.Cut(reflect.StructTag(shape.Tag(i)).Get("json"), ",")
		place := path + "." + cmp.Or(name, field.Name())
		switch {
		case field.Embedded() && name == "":
			l.value(path, field.Type(), within)
		case field.Exported() && name != "-":
			l.value(place, field.Type(), within)
			if options == "" {
				l.Offer(place, "always")
			}
		}
	}
}
