package stage

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
)

// Stored stages are ridden again from their setups, so these hashes may never change within an edition.
func TestGoldenStages(t *testing.T) {
	var got []string
	for terrain := range pack.TerrainCount {
		m, views := must.Get(New(varied(uint64(terrain)+1, terrain))), fnv.New64a()
		for watcher := m.Watch(0); m.Outcome() == nil; {
			if m.tick%7 == 0 {
				_ = m.Apply(0, Order{[]Rider{Rider(m.tick % teamSize)}, Task(m.tick / 7 % int(TaskCount))})
				views.Write(must.Get(json.Marshal(watcher.Next())))
			}
			m.Step()
		}
		views.Write(must.Get(json.Marshal([]any{m.route, m.result, m.result.Loads})))
		got = append(got, fmt.Sprintf("%v %v %016x", terrain, m.Hash(), views.Sum64()))
	}
	want := []string{
		"flat 55cc344ecf38b8c3 8adebe10033bf633",
		"hilly e761f471667ea43b 3d1465af232e9e5f",
		"medium_mountain a17ad28970694ee8 f27979beec29d34a",
		"mountain b7d6ac9ce4e716a8 05a27d227c9c3b68",
		"cobbles 4c2fa2d22cbfd530 9de3810b6aef9c67",
		"time_trial 28afdb5d5ba807c9 cf03b30251f6e07f",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func anyCourse(t *rapid.T) Course {
	course := Course{Terrain: pack.Terrain(rapid.IntRange(0, 5).Draw(t, "terrain")), OneDay: rapid.Bool().Draw(t, "one day"), Opening: rapid.Bool().Draw(t, "opening")}
	if rapid.Bool().Draw(t, "own") {
		course.Metres = rapid.IntRange(1, MaxMetres+1000).Draw(t, "metres")
		place := rapid.IntRange(-1000, course.Metres+1000)
		for range rapid.IntRange(0, 5).Draw(t, "features") {
			course.Climbs = append(course.Climbs, Climb{From: place.Draw(t, "from"), To: place.Draw(t, "to"), Gradient: rapid.IntRange(0, 400).Draw(t, "gradient")})
			course.Sectors = append(course.Sectors, Sector{From: place.Draw(t, "from"), To: place.Draw(t, "to")})
		}
	}
	return course
}

// anySetup goes to every limit but that of the field's size.
func anySetup(t *rapid.T) *Setup {
	setup := &Setup{Rules: Version, Seed: game.NumberedSeed(rapid.Uint64().Draw(t, "seed")), Day: rapid.IntRange(0, 20).Draw(t, "day")}
	setup.Route = DrawRoute(setup.Seed, "any", anyCourse(t))
	if rapid.Bool().Draw(t, "windy") {
		blow(setup, rapid.IntRange(0, maxWindKmh).Draw(t, "wind"), rapid.IntRange(0, 359).Draw(t, "degrees"))
	}
	for range rapid.IntRange(1, 6).Draw(t, "teams") {
		setup.Teams = append(setup.Teams, Team{Plan(rapid.Uint8Range(0, uint8(PlanCount)-1).Draw(t, "plan"))})
	}
	ratings := rapid.SliceOfN(rapid.Uint8Range(1, 100), int(pack.AttributeCount), int(pack.AttributeCount))
	for range rapid.IntRange(1, 40).Draw(t, "riders") {
		setup.Riders = append(setup.Riders, Entrant{
			Team: game.Side(rapid.IntRange(0, len(setup.Teams)-1).Draw(t, "team")), Role: Role(rapid.Uint8Range(0, uint8(RoleCount)-1).Draw(t, "role")),
			Ratings: pack.Ratings(ratings.Draw(t, "ratings")), Guessed: pack.Ratings(ratings.Draw(t, "guessed")),
			Form:    pack.Tenths(rapid.IntRange(-int(MaxForm), int(MaxForm)).Draw(t, "form")),
			Fatigue: rapid.IntRange(0, MaxFatigue).Draw(t, "fatigue"), GapSeconds: rapid.IntRange(0, maxGap).Draw(t, "gap"),
		})
	}
	return setup
}

func TestAnyStageIsLawfulAndResumesAtAnyTick(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		setup := anySetup(t)
		text := must.Get(json.Marshal(setup))
		m := must.Get(New(setup))
		var resumed game.Match = must.Get(New(setup))
		for range rapid.IntRange(0, 12).Draw(t, "orders") {
			for range rapid.IntRange(0, 60).Draw(t, "ticks") {
				m.Step()
				resumed.Step()
			}
			rider := rapid.IntRange(0, len(setup.Riders)-1).Draw(t, "rider")
			order, before := Order{[]Rider{Rider(rider)}, Task(rapid.Uint8Range(0, uint8(TaskCount)-1).Draw(t, "task"))}, m.Hash()
			refusal := m.Apply(setup.Riders[rider].Team, order)
			if refusal != nil && m.Hash() != before {
				t.Fatalf("an order was refused with %v, and changed the stage", refusal)
			}
			if other := resumed.Apply(setup.Riders[rider].Team, must.Get(Rules{}.DecodeOrder(must.Get(order.AppendBinary(nil))))); !errors.Is(other, refusal) {
				t.Fatalf("refused with %v, and with %v once resumed", refusal, other)
			}
			must.Get(json.Marshal(resumed.Watch(setup.Riders[rider].Team).Next()))
			resumed = must.Get(Rules{}.Restore(text, resumed.Snapshot()))
		}
		result := m.Finish()
		for resumed.Outcome() == nil {
			resumed.Step()
		}
		if resumed.Hash() != m.Hash() || !reflect.DeepEqual(resumed.Report(), result) {
			t.Fatal("the resumed stage ends otherwise")
		}
		if fault := unlawful(setup, result); fault != "" {
			t.Fatal(fault)
		}
	})
}

func unlawful(setup *Setup, result *Result) string {
	seen := make([]int, len(setup.Riders))
	for i, place := range result.Places {
		if seen[place.Rider]++; place.Seconds <= 0 || i > 0 && place.Seconds < result.Places[i-1].Seconds {
			return fmt.Sprintf("place %d has the time %d", i, place.Seconds)
		}
	}
	for _, out := range result.Outs {
		seen[out.Rider]++
	}
	switch {
	case len(result.Places) == 0 || slices.Min(seen) != 1 || slices.Max(seen) != 1:
		return fmt.Sprintf("riders are in the result %v times", seen)
	case slices.Min(result.Loads) <= 0 || len(result.Story) == 0 || len(result.Story) > MaxStory:
		return fmt.Sprintf("loads %v, and a story of %d events", result.Loads, len(result.Story))
	}
	return ""
}

func TestViewsAddUpToTheFullView(t *testing.T) {
	for terrain := range pack.TerrainCount {
		setup := varied(3, terrain)
		m := must.Get(New(setup))
		watcher, members, known := m.Watch(2), map[int][]Rider{}, View{}
		for done := false; !done; m.rideTo(min(m.tick+1+m.tick%5, len(m.road))) {
			view, _ := watcher.Next().(View)
			onRoad := len(m.outs)
			for i, g := range view.Groups {
				if g.Riders != nil {
					members[g.ID] = g.Riders
				}
				view.Groups[i].Riders, onRoad = members[g.ID], onRoad+len(members[g.ID])
			}
			if view.Events = append(known.Events, view.Events...); view.Virtual == nil {
				view.Virtual = known.Virtual
			}
			if known, done = view, view.Result != nil; !reflect.DeepEqual(view, watcher.Full()) {
				t.Fatalf("%v, tick %d: the views do not add up", terrain, m.tick)
			}
			if terrain != pack.TimeTrial && !done && onRoad != len(setup.Riders) || len(view.Own) != teamSize {
				t.Fatalf("%v, tick %d: %d riders are accounted for, and %d are the side's", terrain, m.tick, onRoad, len(view.Own))
			}
		}
		if !reflect.DeepEqual(m.Result(), ride(setup)) {
			t.Errorf("%v: a watched stage ends otherwise than a skipped one", terrain)
		}
		if view, _ := m.Watch(game.Everyone).Next().(View); view.Own != nil {
			t.Errorf("a spectator sees %v", view.Own)
		}
	}
}

func TestRefusals(t *testing.T) {
	road := blow(varied(1, pack.Flat), 5, 0)
	road.Teams[0].Plan, road.Riders[0].Role = Defend, Leader
	for _, c := range []struct {
		setup   *Setup
		prepare func(*Match)
		order   Order
		want    error
	}{
		{road, func(*Match) {}, Order{[]Rider{1, teamSize}, Chase}, NotYourRider},
		{road, func(*Match) {}, Order{[]Rider{-1}, Chase}, NotYourRider},
		{road, func(*Match) {}, Order{[]Rider{1}, TaskCount}, game.Malformed},
		{road, func(*Match) {}, Order{[]Rider{1}, Split}, NoCrosswind},
		{road, func(*Match) {}, Order{[]Rider{1, 0}, Protect}, NobodyToProtect},
		{road, func(m *Match) { m.rideTo(100) }, Order{[]Rider{0}, Break}, BreakGone},
		{road, func(m *Match) { m.riders[1].reserve = percent(20) }, Order{[]Rider{1}, Attack}, TooTired},
		{road, func(m *Match) { m.abandon(&m.riders[1], ByCrash) }, Order{[]Rider{1}, Follow}, RiderOut},
		{road, func(m *Match) { m.Finish() }, Order{[]Rider{1}, Follow}, game.MatchOver},
		{varied(1, pack.TimeTrial), func(*Match) {}, Order{[]Rider{1}, Chase}, NotInTimeTrial},
		{road, func(*Match) {}, Order{}, nil},
	} {
		m := must.Get(New(c.setup))
		c.prepare(m)
		before := m.Hash()
		if got := m.Apply(0, c.order); !errors.Is(got, c.want) || m.Hash() != before {
			t.Errorf("%v gave %v, want %v and no change", c.order, got, c.want)
		}
	}
	for _, text := range []string{``, `{}`, `{"riders":[1]}`, `{"riders":[],"task":"chase"}`, `{"riders":[1],"task":"fly"}`, `{"riders":[1e12],"task":"save"}`} {
		if _, err := (Rules{}).ParseOrder([]byte(text)); !errors.Is(err, game.Malformed) {
			t.Errorf("%s gave %v", text, err)
		}
	}
}

func TestANewerOrDamagedStageIsRefused(t *testing.T) {
	setup := even(1, pack.TimeTrial, 1)
	m := rideWith(setup, Attack, 1, 2)
	snapshot := m.Snapshot()
	for i := range snapshot {
		damaged := slices.Clone(snapshot)
		damaged[i] ^= 2
		if _, err := Restore(setup, damaged); err == nil {
			t.Errorf("restored with byte %d changed", i)
		}
	}
	if _, err := Restore(setup, []byte{2 * (snapshotVersion + 1)}); !errors.Is(err, game.ErrNewer) {
		t.Errorf("a newer snapshot gave %v", err)
	}
	for _, text := range []string{`{"rules":2}`, `{"rules":2,"riders":"other"}`} {
		if _, err := (Rules{}).New([]byte(text)); !errors.Is(err, game.ErrNewer) {
			t.Errorf("%s gave %v", text, err)
		}
	}
}

func FuzzStage(f *testing.F) {
	setup := even(1, pack.Cobbles, 1)
	setup.Route = DrawRoute(setup.Seed, "fuzz", Course{Metres: 9000, Climbs: []Climb{{From: 1000, To: 3000, Gradient: 80}}, Sectors: []Sector{{From: 5000, To: 6000}}})
	f.Add(must.Get(json.Marshal(setup)), must.Get(New(setup)).Snapshot(), []byte(`{"riders":[1,2],"task":"attack"}`))
	f.Fuzz(func(t *testing.T, setup, snapshot, text []byte) {
		_, _ = Rules{}.Restore(setup, snapshot)
		_, _ = Rules{}.DecodeOrder(text)
		started, err := Rules{}.New(setup)
		if err != nil {
			return
		}
		if order, err := (Rules{}).ParseOrder(text); err == nil {
			_ = started.Apply(0, order)
		}
		m, _ := started.(*Match)
		if fault := unlawful(m.setup, m.Finish()); fault != "" {
			t.Fatal(fault)
		}
		m.Watch(0).Next()
	})
}

func BenchmarkStage(b *testing.B) {
	for terrain := range pack.TerrainCount {
		b.Run(terrain.String(), func(b *testing.B) {
			setup := varied(1, terrain)
			for b.Loop() {
				ride(setup)
			}
		})
	}
}
