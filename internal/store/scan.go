package store

import (
	"database/sql"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"
)

// scanTargets gives the place of each column, inside the value that pointer points to.
func scanTargets(pointer any, columns []string) ([]any, error) {
	if target := scalarTarget(pointer); target != nil {
		return []any{target}, nil
	}
	fields := map[string]any{}
	addFields(fields, "", reflect.ValueOf(pointer).Elem())
	targets := make([]any, len(columns))
	for i, column := range columns {
		for _, name := range []string{column, strings.TrimSuffix(column, "_id"), strings.TrimSuffix(column, "_at")} {
			if key := strings.ReplaceAll(name, "_", ""); targets[i] == nil {
				targets[i] = fields[key]
				delete(fields, key)
			}
		}
		if targets[i] == nil {
			return nil, fmt.Errorf("%T has no free field for the column %q", pointer, column)
		}
	}
	if len(fields) > 0 {
		return nil, fmt.Errorf("%T has no column for %v", pointer, slices.Sorted(maps.Keys(fields)))
	}
	return targets, nil
}

// scalarTarget is nil for a struct whose fields take a column each.
func scalarTarget(pointer any) any {
	switch target := pointer.(type) {
	case *time.Time:
		return (*milliseconds)(target)
	case sql.Scanner:
		return target
	}
	if reflect.TypeOf(pointer).Elem().Kind() == reflect.Struct {
		return nil
	}
	return pointer
}

func addFields(fields map[string]any, prefix string, row reflect.Value) {
	for field, value := range row.Fields() {
		name := prefix + strings.ToLower(field.Name)
		switch {
		case field.Anonymous:
			addFields(fields, prefix, value)
		case !field.IsExported():
		case scalarTarget(value.Addr().Interface()) == nil:
			addFields(fields, name, value)
		default:
			fields[name] = scalarTarget(value.Addr().Interface())
		}
	}
}
