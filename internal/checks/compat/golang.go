package compat

import (
	"fmt"
	"go/types"
	"strings"
)

// OfGo lists what packages export, and the members of every type of the module that a caller can
// reach through them, even one declared in an internal package.
func OfGo(module string, packages ...*types.Package) Surface {
	l := goLister{Surface{}, module}
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			if object := p.Scope().Lookup(name); object.Exported() {
				l.object(p.Name()+"."+name, object)
			}
		}
	}
	return l.Surface
}

type goLister struct {
	Surface
	module string
}

func (l goLister) object(name string, object types.Object) {
	switch object := object.(type) {
	case *types.Const:
		l.Offer(name, "const "+l.spell(object.Type()))
		// Versions and limits are there to rise.
		if object.Name() != "Version" && !strings.HasPrefix(object.Name(), "Max") {
			l.Offer(name, "= "+object.Val().ExactString())
		}
	case *types.TypeName:
		if spelt := l.spell(object.Type()); object.IsAlias() {
			l.Offer(name, "= "+spelt)
		}
	default:
		l.Offer(name, l.spell(object.Type()))
	}
}

// spell writes a type without its parameters' names, and lists those that it mentions.
func (l goLister) spell(of types.Type) string {
	switch of := types.Unalias(of).(type) {
	case *types.Named:
		name := types.TypeString(of, (*types.Package).Name)
		if p := of.Obj().Pkg(); p != nil && strings.HasPrefix(p.Path(), l.module) && !l.Surface[name] {
			l.members(name, of)
		}
		return name
	case *types.Pointer:
		return "*" + l.spell(of.Elem())
	case *types.Slice:
		return "[]" + l.spell(of.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", of.Len(), l.spell(of.Elem()))
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", l.spell(of.Key()), l.spell(of.Elem()))
	case *types.Signature:
		return strings.TrimSuffix(fmt.Sprintf("func(%s) (%s)", l.tuple(of.Params(), of.Variadic()), l.tuple(of.Results(), false)), " ()")
	default:
		return types.TypeString(of, (*types.Package).Name)
	}
}

func (l goLister) tuple(variables *types.Tuple, variadic bool) string {
	var spelt []string
	for variable := range variables.Variables() {
		spelt = append(spelt, l.spell(variable.Type()))
	}
	if last := len(spelt) - 1; variadic {
		spelt[last] = "..." + strings.TrimPrefix(spelt[last], "[]")
	}
	return strings.Join(spelt, ", ")
}

func (l goLister) members(name string, of *types.Named) {
	l.Offer(name)
	if types.Comparable(of) {
		l.Offer(name, "comparable")
	}
	switch shape := of.Underlying().(type) {
	case *types.Struct:
		for field := range shape.Fields() {
			if field.Exported() {
				l.Offer(name, "field "+field.Name()+" "+l.spell(field.Type()))
			}
		}
	case *types.Interface:
		for method := range shape.Methods() {
			l.Demand(name, "method "+method.Name())
		}
	default:
		l.Offer(name, "is "+l.spell(shape))
	}
	for receiver, set := range map[string]*types.MethodSet{"method ": types.NewMethodSet(of), "pointer's method ": types.NewMethodSet(types.NewPointer(of))} {
		for method := range set.Methods() {
			if method.Obj().Exported() {
				l.Offer(name, receiver+method.Obj().Name()+" "+l.spell(method.Type()))
			}
		}
	}
}
