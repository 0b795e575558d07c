package compat_test

import (
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/checks/compat"
	"github.com/rejeu/rejeu/rts"
)

// change is an edit, and part of the breach that it must cause, or "" if it is harmless.
type change struct{ old, new, breach string }

func tryChanges(t *testing.T, source string, list func(string) compat.Surface, changes []change) {
	t.Helper()
	for _, c := range changes {
		if !strings.Contains(source, c.old) {
			t.Fatalf("there is no %s", c.old)
		}
		found := strings.Join(list(strings.Replace(source, c.old, c.new, 1)).Breaches(list(source)), "\n")
		if !strings.Contains(found, c.breach) || c.breach == "" && found != "" {
			t.Errorf("%s to %s: want %q, got %q", c.old, c.new, c.breach, found)
		}
	}
}

func TestBreachesOfAGoAPIAreSeen(t *testing.T) {
	const source = `package p
		const Water, MaxSize = 1, 512
		type Bot interface{ Think() }
		type cell struct{ X int }
		type Unit struct{ At cell }
		func (Unit) Move(to cell) {}`
	tryChanges(t, source, func(source string) compat.Surface {
		return compat.OfGo("p", check(source, nil).Package)
	}, []change{
		{"to cell", "goal cell", ""},
		{"At cell", "At cell; HP int", ""},
		{"512", "1024", ""},
		{"type Bot", "type Other interface{ Do() }; type Bot", ""},
		{"Move", "move", "p.Unit: method Move"},
		{"to cell", "to ...cell", "p.Unit: method Move"},
		{"(Unit)", "(*Unit)", "p.Unit: method Move"},
		{"X int", "X int32", "p.cell: field X int"},
		{"At cell", "At cell; path []cell", "p.Unit: comparable"},
		{"= 1,", "= 2,", "p.Water: = 1"},
		{"Think()", "Think(); Rest()", "new demand: p.Bot demands method Rest"},
	})
}

func TestBreachesOfAnHTTPAPIAreSeen(t *testing.T) {
	const source = `{"paths": {"/lobbies": {"post": {"x-access": "guest", "parameters": [{"name": "page", "in": "query"}],
		"requestBody": {"content": {"json": {"schema": {"$ref": "#/Options"}}}},
		"responses": {"200": {"content": {"json": {"schema": {"properties": {"id": {"type": "string"}}, "required": ["id"]}}}}}}}},
		"components": {"schemas": {"Options": {"required": ["sides"],
			"properties": {"sides": {"minimum": 2, "maximum": 8}, "race": {"enum": ["elves", "demons"]}}}}}}`
	tryChanges(t, source, func(source string) compat.Surface { return must.Get(compat.OfOpenAPI([]byte(source))) }, []change{
		{`"guest"`, `"public"`, ""},
		{`["sides"]`, `[]`, ""},
		{`"minimum": 2, "maximum": 8`, `"minimum": 1, "maximum": 16`, ""},
		{`"demons"`, `"demons", "dwarves"`, ""},
		{`"race"`, `"rules": {"required": ["name"]}, "race"`, ""},
		{`"post"`, `"put"`, "gone or changed: POST /lobbies"},
		{`"guest"`, `"account"`, "demands trust"},
		{`"query"`, `"query", "required": true`, "demands query.page"},
		{`["sides"]`, `["sides", "race"]`, "demands race"},
		{`"maximum": 8`, `"maximum": 4`, "demands value <= 4"},
		{`"minimum": 2`, `"minimum": 3`, "demands value >= 3"},
		{`, "demons"`, ``, "may be demons"},
		{`"string"`, `"integer"`, "id: string"},
		{`["id"]`, `[]`, "id: always"},
	})
}

func TestBreachesOfAMessageAreSeen(t *testing.T) {
	type before struct {
		Tick int32    `json:"tick"`
		Race rts.Race `json:"race"`
	}
	type grown struct {
		before
		Speed float64 `json:"speed"`
	}
	type broken struct {
		Tick int64     `json:"tick,omitempty"`
		Race rts.Fluid `json:"race"`
	}
	list := func(message any) compat.Surface { return compat.OfJSON(map[string]any{"m": message}) }
	if found := list(grown{}).Breaches(list(before{})); found != nil {
		t.Error(found)
	}
	found := strings.Join(list(broken{}).Breaches(list(before{})), "\n")
	if !strings.Contains(found, "m.tick: always") || !strings.Contains(found, "m.race: may be elves") {
		t.Error(found)
	}
}
