package rts_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/moat/scenario"
	"github.com/rejeu/rejeu/rts"
)

// expectation is a comment in a scenario, as docs/scenarios.md describes it.
var expectation = regexp.MustCompile(`(?m)^# expect (?:at (\d+) )?(\S+) = (.+?)(?: ± (\S+))?$`)

func TestScenarios(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.toml")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, _ := os.ReadFile(path)
			s, err := scenario.Parse(path, text)
			wants := expectation.FindAllStringSubmatch(string(text), -1)
			if err != nil || len(wants) == 0 || len(wants) != strings.Count(string(text), "# expect") {
				t.Fatalf("%d expectations can be read; error %v", len(wants), err)
			}
			run, _ := s.Start()
			for _, want := range wants {
				tick, _ := strconv.Atoi(cmp.Or(want[1], fmt.Sprint(s.Ticks)))
				for int(run.Match.Tick()) < tick && !run.Over() {
					rts.CheckStep(t, run.Match, run.Step)
				}
				got, known := facts(s, run)[want[2]]
				if !known || !agrees(got, want[3], want[4]) {
					t.Errorf("%s\ngot %s at tick %d", want[0], cmp.Or(got, "no such path"), run.Match.Tick())
				}
			}
		})
	}
}

// facts gives the JSON at each path of a run's result, and at those that tests add to it.
func facts(s *scenario.Scenario, run *scenario.Run) map[string]string {
	all, result := map[string]string{}, run.Result()
	var add func(path string, value any)
	add = func(path string, value any) {
		text, _ := json.Marshal(value)
		all[strings.TrimPrefix(path[1:], "entities.")] = string(text)
		var fields map[string]json.RawMessage
		var items []json.RawMessage
		_, _ = json.Unmarshal(text, &fields), json.Unmarshal(text, &items)
		for name, field := range fields {
			add(path+"."+name, field)
		}
		for i, item := range items {
			add(fmt.Sprint(path, ".", i), item)
		}
	}
	for name, value := range map[string]any{
		"outcome": result.Outcome, "sides": result.Sides, "entities": result.Entities, "refused": result.Refused,
		"altitude": result.Altitude,
		"water":    strings.Count(strings.Join(result.Fluid, ""), "w"), "lava": strings.Count(strings.Join(result.Fluid, ""), "l"),
	} {
		add("."+name, value)
	}
	for y, row := range result.Fluid {
		add(fmt.Sprint(".fluid.", y), strings.Split(row, ""))
	}
	var picture rts.Picture
	picture.Update(run.Match.Watch(game.Everyone).Next().(*rts.View))
	for i, name := range s.Names {
		if e, alive := result.Entities[name]; alive {
			add("."+name+".at", []rts.Decimal{e.X - 500, e.Y - 500})
			add("."+name+".idle", len(picture.Entity(rts.Handle(i+1)).Tasks) == 0)
		} else {
			add("."+name+".hp", 0)
		}
	}
	return all
}

// agrees compares two JSON values or, given a margin, the distance between two numbers or places.
func agrees(got, want, margin string) bool {
	if margin == "" {
		return got == strings.ReplaceAll(want, " ", "")
	}
	var a, b [2]float64
	read := func(text string, into *[2]float64) bool {
		return json.Unmarshal([]byte("["+strings.Trim(text, "[]")+"]"), into) == nil
	}
	within, _ := strconv.ParseFloat(margin, 64)
	return read(got, &a) && read(want, &b) && math.Hypot(a[0]-b[0], a[1]-b[1]) <= within
}
