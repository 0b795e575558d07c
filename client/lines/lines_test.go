package lines

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/moat/bot"
	"github.com/rejeu/rejeu/rts"
)

func throughJSON(t *testing.T, turn *Turn, into *rts.Picture) {
	t.Helper()
	line := must.Get(turn.Line())
	if standard := string(must.Get(json.Marshal(turn))) + "\n"; string(line) != standard {
		t.Fatalf("the line is %.2000s\nand encoding/json writes %.2000s", line, standard)
	}
	must.Succeed(t, must.Get(ParseTurn(line)).AddTo(into))
}

func TestTheLinesOfAMatchAddUpToItsPictures(t *testing.T) {
	setup := rts.Setup{Rules: rts.Version, Seed: game.NumberedSeed(3), Size: 48, Tuning: must.Get(rts.ShippedTuning("standard")), Sides: []rts.Party{{Team: 0}, {Team: 1}}}
	match := must.Get(rts.New(setup))
	player, watcher := must.Get(bot.New("rusher", setup.Seed)), match.Watch(0)
	var sent, read rts.Picture
	for match.Tick() < 3000 && sent.Outcome == nil {
		view := watcher.Next().(*rts.View)
		sent.Update(view)
		turn := Describe(&sent, view.Ground)
		if view.Opening != nil {
			turn.Open(sent.Opening, 0)
		}
		throughJSON(t, turn, &read)
		// Views do not tell an empty list from none, and neither does their JSON.
		known := func(p *rts.Picture) string {
			return string(must.Get(json.Marshal(rts.View{Tick: p.Tick, Opening: &p.Opening, Entities: p.Entities, Sides: p.Standings, Outcome: p.Outcome})))
		}
		if known(&sent) != known(&read) || !slices.Equal(sent.Ground, read.Ground) || !slices.Equal(sent.Explored, read.Explored) {
			t.Fatalf("the pictures differ at tick %d", sent.Tick)
		}
		for _, order := range player.Think(view) {
			_ = match.Apply(0, order)
		}
		for range 30 {
			match.Step()
		}
	}
}

func TestNothingInALineIsPacked(t *testing.T) {
	rampart := rts.Ground{Altitude: 9, Original: 9, Biome: 2, Marks: rts.Bed | rts.Yielded}.Higher(3).Worn(70)
	lava := rts.Ground{Altitude: 4, Original: 5, Fluid: rts.Lava, Marks: rts.Source | rts.Spilt}
	view := &rts.View{
		Opening:    &rts.Opening{Size: 4},
		Ground:     rts.GroundChanges{{Index: 6, Ground: rampart}, {Index: 7, Ground: lava}},
		Earthworks: []int32{6},
		Entities:   []rts.Entity{{ID: 1, Kind: rts.Worker, X: 49, Y: 80, Load: rts.Obsidian}},
		Stones:     []rts.Stone{{By: 2, From: &[2]int32{16, 32}, To: [2]int32{8, 64}, LandsAt: 9}},
	}
	var sent, read rts.Picture
	sent.Update(view)
	turn := Describe(&sent, view.Ground)
	text := string(must.Get(json.Marshal(turn)))
	for _, want := range []string{
		`{"cell":[2,1],"altitude":10,"original":9,"cover":"soil","biome":"highland","bed":true,"yielded":true,"earthwork":true,"rampart":{"side":3,"wear":70}}`,
		`"fluid":"lava","source":true,"spilt":true}`, `"x":1.53125,"y":2.5,"cell":[1,2],"load":"obsidian"`,
		`"from":[0.5,1],"to":[0.25,2]`, `"events":[],"refused":[],"outcome":null`,
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%s lacks %s", text, want)
		}
	}
	turn.Open(sent.Opening, 0)
	turn.Refused = []Refusal{{Order: []byte("{\"do\":\r\"<\u2028\"}"), Code: game.Malformed}}
	if throughJSON(t, turn, &read); !reflect.DeepEqual(sent, read) {
		t.Errorf("sent %+v, read %+v", sent, read)
	}
}

func TestTheTableOfKindsFollowsTheTuning(t *testing.T) {
	standard, classic := kindsOf(must.Get(rts.ShippedTuning("standard"))), kindsOf(must.Get(rts.ShippedTuning("classic")))
	if len(standard) != len(rts.Kinds()) || classic["tower"] != nil || classic["farm"] == nil {
		t.Errorf("standard has %d kinds; classic's tower is %v", len(standard), classic["tower"])
	}
	farm := string(must.Get(json.Marshal(classic["farm"])))
	for _, want := range []string{`"abilities":["pays_food"]`, `"class":"building"`, `"cost":{"wood":100,`, `"footprint":3`, `"made_by":"worker"`} {
		if !strings.Contains(farm, want) {
			t.Errorf("%s lacks %s", farm, want)
		}
	}
	for _, kind := range rts.Kinds() {
		if kind.Has(^rts.Ability(1<<len(abilityNames) - 1)) {
			t.Errorf("an ability of %v has no name", kind)
		}
	}
}

func TestAnswers(t *testing.T) {
	for line, orders := range map[string]int{"{}": 0, "[]\r": 0, "\ufeff[]": 0, `{"orders":null}`: 0, `[{"do":"stop"},7]`: 2, `{"orders":[{}],"note":1,"marks":[]}`: 1} {
		if answer, err := ParseAnswer([]byte(line)); err != nil || len(answer.Orders) != orders {
			t.Errorf("%q: %d orders, %v", line, len(answer.Orders), err)
		}
	}
	for line, cause := range map[string]string{
		"": "not a JSON object", "null": "not a JSON object", "{'orders': []}": "invalid character", "[1,": "unexpected end", "{} {}": "invalid character",
		`{"order":[]}`: `unknown field "order"`, `{"orders":{}}`: "not a list", `{"note":"a","note":"b"}`: "twice", "{\"note\":\"\xff\"}": "UTF-8",
		"[" + strings.Repeat("0,", MaxOrders) + "0]": "1025 orders",
	} {
		if _, err := ParseAnswer([]byte(line)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.40q: got %v, want %q", line, err, cause)
		}
	}
}
