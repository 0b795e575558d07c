package compat

import (
	"errors"
	"go/ast"
	"go/constant"
	"go/types"
)

const (
	faultPackage = Module + "internal/base/fault"
	gameRefusal  = Module + "game.Refusal"
)

// OfRefusals lists the code and the HTTP status of every fault that the packages make, and every
// constant game.Refusal. Package fault must come before those that use it.
func OfRefusals(program []Source) (Surface, error) {
	l := refusalLister{Surface{}, map[string]constant.Value{}}
	var failure error
	for _, source := range program {
		for _, file := range source.Files {
			for _, declaration := range file.Decls {
				failure = errors.Join(failure, l.declaration(source, declaration))
			}
		}
		for _, value := range source.Info.Types {
			if value.Value != nil && value.Type.String() == gameRefusal && constant.StringVal(value.Value) != "" {
				l.Offer("game refusal " + constant.StringVal(value.Value))
			}
		}
	}
	return l.Surface, failure
}

type refusalLister struct {
	Surface
	// statuses are by the name of the function of package fault that gives them.
	statuses map[string]constant.Value
}

func (l refusalLister) declaration(source Source, declaration ast.Decl) error {
	for node := range ast.Preorder(declaration) {
		if literal, ok := node.(*ast.CompositeLit); ok && source.Path() != faultPackage && source.Info.TypeOf(literal).String() == faultPackage+".Error" && len(literal.Elts) > 0 {
			return source.errorAt(literal, "a refusal must be made by a function of package fault")
		}
		status, code := l.arguments(source, node)
		if code == nil {
			continue
		}
		function, inFunction := declaration.(*ast.FuncDecl)
		switch text := source.Info.Types[code].Value; {
		case inFunction && source.Path() == faultPackage:
			l.statuses[function.Name.Name] = status
		case text != nil && status != nil:
			l.Offer("refusal "+constant.StringVal(text), "status "+status.String())
		case !passesOnGameRefusal(source, code):
			return source.errorAt(code, "the code and the status of a refusal must be constants")
		}
	}
	return nil
}

// arguments gives the status and the code of a call that makes a fault, or a nil code for any other node.
func (l refusalLister) arguments(source Source, node ast.Node) (status constant.Value, code ast.Expr) {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return nil, nil
	}
	callee := source.callee(call)
	if callee == nil || callee.Pkg() == nil || callee.Pkg().Path() != faultPackage {
		return nil, nil
	}
	status = l.statuses[callee.Name()]
	for i := range callee.Signature().Params().Len() {
		switch callee.Signature().Params().At(i).Name() {
		case "status":
			status = source.Info.Types[call.Args[i]].Value
		case "code":
			code = call.Args[i]
		}
	}
	return status, code
}

func passesOnGameRefusal(source Source, code ast.Expr) bool {
	conversion, ok := code.(*ast.CallExpr)
	return ok && source.Info.Types[conversion.Fun].IsType() && types.TypeString(source.Info.TypeOf(conversion.Args[0]), nil) == gameRefusal
}
