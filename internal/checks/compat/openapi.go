package compat

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"
)

type (
	document struct {
		Paths      map[string]map[string]operation
		Components struct{ Schemas map[string]*schema }
	}
	operation struct {
		OperationID string
		Access      string `json:"x-access"`
		Parameters  []struct {
			Name, In string
			Required bool
			Schema   *schema
		}
		RequestBody body
		Responses   map[string]body
	}
	body struct {
		Required bool
		Content  map[string]struct{ Schema *schema }
	}
	schema struct {
		Ref        string `json:"$ref"`
		Type       any
		Format     string
		Pattern    string
		Enum       []any
		Required   []string
		Properties map[string]*schema
		Items      *schema
		// AdditionalProperties is a schema or a boolean.
		AdditionalProperties json.RawMessage

		Minimum, MinLength, MinItems, Maximum, MaxLength, MaxItems *float64
	}
)

// callers go from the least trusted to the most.
var callers = []string{"anonymous", "entrance", "public", "guest", "account", "admin"}

// OfOpenAPI lists the operations of a document. A schema is listed once for what it takes, once for what it gives.
func OfOpenAPI(text []byte) (Surface, error) {
	l := apiLister{Surface: Surface{}}
	if err := json.Unmarshal(text, &l.document); err != nil {
		return nil, err
	}
	for address, methods := range l.Paths {
		for method, op := range methods {
			l.operation(strings.ToUpper(method)+" "+address, op)
		}
	}
	return l.Surface, nil
}

type apiLister struct {
	Surface
	document
}

func (l apiLister) operation(name string, op operation) {
	l.Offer(name, "named "+op.OperationID)
	l.Bound(name, "trust", ">=", float64(slices.Index(callers, op.Access)))
	for _, parameter := range op.Parameters {
		place := parameter.In + "." + parameter.Name
		l.schema(name+" "+place, parameter.Schema, true)
		if parameter.Required {
			l.Demand(name, place)
		}
	}
	if op.RequestBody.Required {
		l.Demand(name, "a body")
	}
	for kind, content := range op.RequestBody.Content {
		l.schema(name+" takes "+kind, content.Schema, true)
	}
	for status, response := range op.Responses {
		l.Offer(name, "status "+status)
		for kind, content := range response.Content {
			l.schema(name+" gives "+status+" "+kind, content.Schema, false)
		}
	}
}

func (l apiLister) schema(subject string, s *schema, taken bool) {
	l.Offer(subject)
	if s == nil {
		return
	}
	if s.Ref != "" {
		name := map[bool]string{true: "taken ", false: "given "}[taken] + path.Base(s.Ref)
		l.Offer(subject, path.Base(s.Ref))
		if !l.Surface[name] {
			l.schema(name, l.Components.Schemas[path.Base(s.Ref)], taken)
		}
		return
	}
	if s.Type != nil {
		l.Offer(subject, strings.TrimSpace(fmt.Sprint(s.Type, " ", s.Format)))
	}
	for _, value := range s.Enum {
		l.Offer(subject, fmt.Sprint("may be ", value))
	}
	for name, property := range s.Properties {
		l.schema(subject+"."+name, property, taken)
	}
	if s.Items != nil {
		l.schema(subject+"[]", s.Items, taken)
	}
	if values := new(schema); json.Unmarshal(s.AdditionalProperties, values) == nil {
		l.schema(subject+"{}", values, taken)
	}
	if taken {
		l.constraints(subject, s)
		return
	}
	for _, name := range s.Required {
		l.Offer(subject+"."+name, "always")
	}
}

func (l apiLister) constraints(subject string, s *schema) {
	for _, name := range s.Required {
		l.Demand(subject, name)
	}
	if s.Enum != nil {
		l.Demand(subject, "a listed value")
	}
	if s.Pattern != "" {
		l.Demand(subject, "the pattern "+s.Pattern)
	}
	for measure, limits := range map[string][2]*float64{
		"value": {s.Minimum, s.Maximum}, "length": {s.MinLength, s.MaxLength}, "items": {s.MinItems, s.MaxItems},
	} {
		for i, sign := range []string{">=", "<="} {
			if limits[i] != nil {
				l.Bound(subject, measure, sign, *limits[i])
			}
		}
	}
}
