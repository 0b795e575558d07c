package scenario

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/rejeu/rejeu/internal/base/must"
)

func sample(name string) string {
	return string(must.Get(os.ReadFile(filepath.Join("testdata", name+".toml"))))
}

func play(t *testing.T, text string) *Result {
	return must.Get(must.Get(Parse("test.toml", []byte(text))).Run(t.Context()))
}

func TestResults(t *testing.T) {
	for name, wants := range map[string][]string{
		"build":           {`"refused":[{"tick":0,"code":"cannotAfford"}]`, `"farm_4":{"side":0,"kind":"farm","x":11.5,"y":11.5,"hp":400}`},
		"town-hall-falls": {`"outcome":{"winner":0,"reason":"elimination"`},
		"harvest":         {`"outcome":null`, `"wood":350,"stone":200,"energy":100,"food":200,"sees":["h0","a"]`, `"wood":370`},
		"obsidian":        {`"..wwwwwwwwwwwwww.lllllllllllll.."`},
		"fill-a-moat":     {`10,9,10`, `"refused":[]`},
	} {
		result, _ := json.Marshal(play(t, sample(name)))
		for _, want := range wants {
			if !strings.Contains(string(result), want) {
				t.Errorf("%s lacks %s: %.700s", name, want, result)
			}
		}
	}
}

func TestTheFloodOfTheREADMETurnsItsBattle(t *testing.T) {
	flood := strings.Replace(string(must.Get(os.ReadFile("../../../e2e/flood.toml"))), "ticks = 150", "ticks = 600", 1)
	for winner, text := range []string{flood, strings.Replace(flood, `tick = 0, side = 0, do = "dig"`, `tick = 599, side = 0, do = "dig"`, 1)} {
		var soldiers [2]int
		for _, entity := range play(t, text).Entities {
			if entity.Kind.IsSoldier() {
				soldiers[entity.Side]++
			}
		}
		if soldiers[winner] == 0 || soldiers[1-winner] > 0 {
			t.Errorf("side %d should win, but the soldiers left are %v", winner, soldiers)
		}
	}
}

const head = "ticks = 1\nsides = [{ race = \"humans\" }]\n"

func TestAnOrderActsTwoTicksAfterItIsGiven(t *testing.T) {
	const walk = `sides = [{ race = "humans" }]
entities = [{ name = "a", kind = "worker", at = [2, 2] }]
orders = [
  { tick = 5, do = "move", units = ["a"], to = [3, 2] },
  { tick = 5, do = "fill", units = ["a"], cells = [[4, 2]], queue = true },
]`
	for ticks, x := range map[string]string{"6": "2.5", "7": "2.75"} {
		if got := play(t, "ticks = "+ticks+"\n"+walk).Entities["a"].X.String(); got != x {
			t.Errorf("x is %s at tick %s, want %s", got, ticks, x)
		}
	}
	if refused := play(t, "ticks = 20\n"+walk).Refused; len(refused) != 1 || refused[0] != (Refusal{10, "noWorkableCell"}) {
		t.Errorf("the queued order gave %v", refused)
	}
}

func TestFaultsAreToldWithTheirLine(t *testing.T) {
	const worker = "entities = [\n{ name = \"a\", kind = \"worker\", at = [1, 1] },\n"
	for text, want := range map[string]string{
		"":                     ": ticks is missing",
		"ticks = -1":           ":1: ticks -1 is outside 0 to 360000",
		"ticks = \"ten\"":      ":1: expected a whole number, found a TOML string",
		"ticks = 1":            ": a scenario has 1 to 8 sides, not 0",
		head + "size = 31":     ":3: size 31 is outside 32 to 512",
		head + "version = 3":   ":3: this program reads scenarios of version 2, not 3",
		head + "tuning = 'x'":  `:3: unknown tuning "x"`,
		head + "victroy = 1":   `:3: unknown key "victroy"`,
		head + "\nterrain = [": ":4: ",
		"ticks = 1\nsides = [{ race = \"orcs\" }]":                                `:2: sides, item 1: unknown race "orcs" (choose from humans, elves, dwarves, demons)`,
		"ticks = 1\nsides = [{ race = \"elves\", stock = { wood = -1 } }]":        ":2: sides, item 1: wood -1 is outside 0 to 30000",
		head + "terrain = [\n{ rect = [0, 0, 1, 1] },\n{ rect = [0, 0, 32, 1] }]": ":5: terrain, item 2: the rectangle leaves the map",
		head + "[[terrain]]\nrect = [0, 0, 1, 1]\n[[terrain]]\nrect = [0, 0]":     ":5: terrain, item 2: rect must be",
		head + worker + "{ name = \"a\", kind = \"melee\", at = [2, 1] }]":        `:5: entities, item 2: the name "a" is already taken`,
		head + worker + "{ side = 1, kind = \"melee\", at = [2, 1] }]":            ":5: entities, item 2: there is no side 1",
		head + worker + "{ kind = \"farm\", at = [0, 0] }]":                       ":4: entities, item 1: the unit stands inside a building",
		head + worker + "]\norders = [{ do = \"move\", units = [\"b\"] }]":        `:6: orders, item 1: no entity is named "b"`,
		head + worker + "]\norders = [{ do = \"fly\" }]":                          `:6: orders, item 1: unknown order "fly"`,
		head + worker + "]\norders = [{ do = \"move\", units = [\"a\"] }]":        ":6: orders, item 1: move needs to",
		strings.Repeat("#", MaxBytes+1):                                           ": a scenario is at most 4 MiB",
	} {
		if _, err := Parse("f", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), "f"+want) {
			t.Errorf("%.200q gave %v, want f%s", text, err, want)
		}
	}
}

func TestAFileAsEditorsSaveItReadsTheSame(t *testing.T) {
	clean := "# Récolte\n" + sample("harvest")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	western, _ := charmap.Windows1252.NewEncoder().String(clean)
	want := play(t, clean).Hash
	for _, saved := range []string{"\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), wide, western, strings.ReplaceAll(clean, " ", "\u00a0")} {
		if got := play(t, saved).Hash; got != want {
			t.Errorf("%.20q gave %v, want %v", saved, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{"build", "harvest", "obsidian", "fill-a-moat"} {
		f.Add([]byte(sample(name)))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		s, err := Parse("f", text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "f:") {
				t.Fatalf("the file is not named in %q", err)
			}
			return
		}
		s.Ticks = min(s.Ticks, 20)
		if _, err := s.Run(t.Context()); err != nil {
			t.Fatalf("it parsed, and then: %v", err)
		}
	})
}
