package compat

import (
	"cmp"
	"encoding"
	"encoding/json"
	"go/ast"
	"go/token"
	"math"
	"reflect"
	"strings"
)

// OfJSON lists the JSON fields of some values, by their path from the given name. No Go name
// appears, so those may change.
func OfJSON(messages map[string]any) Surface {
	s := Surface{}
	for name, message := range messages {
		s.json(name, reflect.TypeOf(message))
	}
	return s
}

func (s Surface) json(path string, of reflect.Type) {
	if of.Kind() == reflect.Pointer {
		of = of.Elem()
	}
	switch zero := reflect.New(of); zero.Interface().(type) {
	case json.Marshaler:
		s.Offer(path)
		return
	case encoding.TextMarshaler:
		s.Offer(path, "text")
		s.names(path, zero)
		return
	}
	switch of.Kind() {
	case reflect.Struct:
		s.Offer(path)
		s.fields(path, of)
	case reflect.Slice, reflect.Array:
		s.json(path+"[]", of.Elem())
	case reflect.Map:
		s.json(path+"{}", of.Elem())
	case reflect.Interface:
		s.Offer(path)
	default:
		s.Offer(path, strings.NewReplacer("uint", "int").Replace(strings.TrimRight(of.Kind().String(), "123468")))
	}
}

func (s Surface) fields(path string, of reflect.Type) {
	for field := range of.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch place := path + "." + cmp.Or(name, field.Name); {
		case field.Anonymous && name == "":
			s.json(path, field.Type)
		case field.IsExported() && name != "-":
			s.json(place, field.Type)
			if options == "" {
				s.Offer(place, "always")
			}
		}
	}
}

// names lists the texts of a small enumeration: those that read back.
func (s Surface) names(path string, pointer reflect.Value) {
	value, ok := reflect.TypeAssert[interface {
		encoding.TextMarshaler
		encoding.TextUnmarshaler
	}](pointer)
	if !ok || pointer.Elem().Kind() != reflect.Uint8 {
		return
	}
	for number := range uint64(math.MaxUint8) {
		pointer.Elem().SetUint(number)
		if text, err := value.MarshalText(); err == nil && len(text) > 0 && value.UnmarshalText(text) == nil {
			s.Offer(path, "may be "+string(text))
		}
	}
}

// OfferWords adds the strings in a source file's constants and variables, which is where codes are declared.
func (s Surface) OfferWords(subject string, file *ast.File, wanted func(*ast.ValueSpec) bool) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl, *ast.ImportSpec, *ast.TypeSpec:
			return false
		case *ast.ValueSpec:
			return wanted(node)
		case *ast.BasicLit:
			if node.Kind == token.STRING {
				s.Offer(subject, node.Value)
			}
		}
		return true
	})
}
