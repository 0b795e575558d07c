package compat_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
)

type object = map[string]any

func decode[T any](text []byte) (value T) {
	err := json.Unmarshal(text, &value)
	return must.Get(value, err)
}

// wantWithin fails unless all of the old JSON is in the new, which may have more fields.
func wantWithin(t *testing.T, what string, old, now []byte, ignored ...string) {
	t.Helper()
	found := losses(what, decode[any](old), decode[any](now), ignored)
	for _, loss := range found[:min(len(found), 10)] {
		t.Error(loss)
	}
}

func losses(path string, old, now any, ignored []string) (found []string) {
	switch old := old.(type) {
	case object:
		fields, _ := now.(object)
		for name, value := range old {
			if !slices.Contains(ignored, name) {
				found = append(found, losses(path+"."+name, value, fields[name], ignored)...)
			}
		}
	case []any:
		items, _ := now.([]any)
		if len(items) != len(old) {
			return []string{fmt.Sprintf("%s had %d items, and has %d", path, len(old), len(items))}
		}
		for i := range old {
			found = append(found, losses(fmt.Sprintf("%s[%d]", path, i), old[i], items[i], ignored)...)
		}
	default:
		if old != now {
			return []string{fmt.Sprintf("%s was %.80v, and is %.80v", path, fmt.Sprint(old), fmt.Sprint(now))}
		}
	}
	return found
}

func TestLossesAreSeen(t *testing.T) {
	old := decode[any]([]byte(`{"a": [{"b": 1}]}`))
	for now, want := range map[string]string{
		`{"a": [{"b": 1, "c": 2}]}`: "[]",
		`{"a": [{"c": 1}]}`:         "[.a[0].b was 1, and is <nil>]",
		`{"a": []}`:                 "[.a had 1 items, and has 0]",
	} {
		if got := fmt.Sprint(losses("", old, decode[any]([]byte(now)), nil)); got != want {
			t.Errorf("%s: got %s", now, got)
		}
	}
}
