package rts

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/rts/internal/fixed"
)

func (c *chaos) read(reader *CompactReader, full bool, body []byte) *View {
	c.Helper()
	view, err := reader.Read(c.m().tick, full, body)
	equal(c, "the error of reading a compact view", err, nil)
	return view
}

// sameButForLeeway compares the picture of a compact stream with that of the JSON.
func sameButForLeeway(t *testing.T, got, want *Picture, before []Entity) {
	t.Helper()
	exact := *got
	exact.Entities = slices.Clone(got.Entities)
	for i := range min(len(got.Entities), len(want.Entities)) {
		e, truth, leeway := &exact.Entities[i], want.Entities[i], int32(CompactLeeway)
		if slices.ContainsFunc(before, func(was Entity) bool { return was.ID == truth.ID && was.X == truth.X && was.Y == truth.Y }) {
			leeway = 0
		}
		if max(e.X-truth.X, truth.X-e.X, e.Y-truth.Y, truth.Y-e.Y) <= leeway && e.Cell() == truth.Cell() {
			e.X, e.Y = truth.X, truth.Y
		}
	}
	if !reflect.DeepEqual(exact.Entities, want.Entities) {
		t.Fatalf("tick %d:\n%s\nwant\n%s", want.Tick, asJSON(exact.Entities), asJSON(want.Entities))
	}
	equal(t, "the same ground", slices.Equal(got.Ground, want.Ground) && slices.Equal(got.Explored, want.Explored) && slices.Equal(got.Earthworks, want.Earthworks), true)
	sameJSON(t, "the rest", []any{got.Tick, got.Side, got.Stones, got.Standings, got.Outcome}, []any{want.Tick, want.Side, want.Stones, want.Standings, want.Outcome})
}

func TestCompactViewsAddUpToThePictureOfTheJSON(t *testing.T) {
	met := map[string]bool{}
	eachSeed(t, 2, func(t *testing.T, c *chaos) {
		c.sometimesUnexplored()
		// The readers last through changes of side, as those of sockets do.
		var (
			first, newcomer CompactReader
			want, got, late Picture
		)
		for n, viewer := range []game.Side{0, game.Everyone, 3} {
			plain, compact := c.m().Watch(viewer), c.m().newWatcher(viewer)
			for round := range 150 {
				if dam := c.m().board.Index(*at(3+44*min(n, 1), 13+44*(n/2))); round == 30 && c.m().board.Ground[dam].Raised() > 0 {
					c.m().batterGround(dam, fixed.FromInt(1000), 2)
				}
				before, view, body := slices.Clone(want.Entities), plain.Next().(*View), compact.AppendNext(nil)
				read := c.read(&first, round == 0, body)
				want.Update(view)
				got.Update(read)
				sameButForLeeway(t, &got, &want, before)
				noteFields(met, asJSON(read))
				for _, event := range read.Events {
					met[string(event.Type)] = true
				}
				view.Moves, read.Moves = nil, nil
				sameJSON(t, "the view but for its moves", read, view)
				if round%50 == 20 {
					late.Update(c.read(&newcomer, true, compact.AppendFull(nil)))
				} else if round > 20 {
					late.Update(c.read(&newcomer, false, body))
				}
				if round >= 20 {
					sameButForLeeway(t, &late, &want, before)
					equal(t, "a newcomer has the same entities", reflect.DeepEqual(late.Entities, got.Entities), true)
				}
				c.play(1 + c.dice.Below(2)*c.dice.Below(5))
			}
		}
	})
	for _, field := range []string{"ground", "earthworks", "moves", "health", "acts", "assignments", "blows", "stones", "gone", "funds", "died", "flood"} {
		equal(t, "having met "+field, met[field], true)
	}
}

func noteFields(met map[string]bool, view string) {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal([]byte(view), &fields) // A view that does not read has no fields.
	for field := range fields {
		met[field] = true
	}
}

func TestAFreeWalkIsSmootherInLegsAndEndsWithNoStepBack(t *testing.T) {
	s := newStage(t)
	for i := range 8 {
		s.put(0, Melee, 2, 9+4*i)
	}
	for i, e := range s.m().entities {
		equal(t, "the refusal", s.m().Apply(0, Order{Do: Move, To: at(25+i, 2+6*i), Units: []Handle{e.handle()}}), nil)
	}
	plain, compact, reader := s.m().Watch(0), s.m().newWatcher(0), new(CompactReader)
	// For each form, the changes of pace: how many, and the sum of their squares.
	var changes, roughness [2]int32
	var last [2]Packed
	for tick := range 130 {
		for form, view := range []*View{plain.Next().(*View), must.Get(reader.Read(0, tick == 0, compact.AppendNext(nil)))} {
			for i := 0; tick > 3 && tick < 60 && i < len(view.Moves); i++ {
				change := view.Moves[i] - last[form][i]
				changes[form], roughness[form] = changes[form]+min(change*change, 1), roughness[form]+change*change
			}
			view.Moves.eachRow(moveWidth, func(id Handle, step []int32) {
				if step[0] < -1 {
					t.Errorf("at tick %d, unit %d steps back by %d", tick, id, -step[0])
				}
			})
			last[form] = view.Moves
		}
		s.run(1)
	}
	if changes[1] > changes[0]/2 || roughness[1] >= roughness[0] || len(last[1]) > 0 {
		t.Errorf("in JSON and in legs: %v changes of pace, with a roughness of %v, and %v at the end", changes, roughness, last)
	}
}

func TestACompactViewIsMadeWithoutAllocating(t *testing.T) {
	c := newChaos(t, 0)
	w, data, allocating := c.m().newWatcher(0), make([]byte, 0, 1<<16), 0
	const ticks = 300
	for range ticks {
		c.play(1)
		// AllocsPerRun makes a first call to warm up.
		warm := false
		if testing.AllocsPerRun(1, func() {
			if warm {
				w.AppendNext(data)
			}
			warm = true
		}) > 0 {
			allocating++
		}
	}
	// Its lists grow now and then.
	if allocating > ticks/5 {
		t.Errorf("%d views of %d allocated", allocating, ticks)
	}
}

// sampledView is a view in both forms. The browser's reader is tested on the same file.
type sampledView struct {
	View    *View  `json:"view"`
	Compact []byte `json:"compact"`
}

const compactSample = "testdata/compact_views_1.json.gz"

var recordViews = flag.Bool("record-views", false, "play a match for a new sample of compact views")

func readCompactSample() (sample []sampledView) {
	unpacked := must.Get(gzip.NewReader(bytes.NewReader(must.Get(os.ReadFile(compactSample)))))
	if err := json.NewDecoder(unpacked).Decode(&sample); err != nil {
		panic(err)
	}
	return sample
}

// The sample holds its own views, so only a change of the form can fail this test.
func TestVersion1OfTheCompactFormStaysAsItIs(t *testing.T) {
	if *recordViews {
		recordCompactSample(t)
	}
	var (
		stream compactStream
		reader CompactReader
	)
	for n, sampled := range readCompactSample() {
		view, err := reader.Read(sampled.View.Tick, sampled.View.Opening != nil, sampled.Compact)
		equal(t, "the error of reading", err, nil)
		sameJSON(t, fmt.Sprint("view ", n), view, sampled.View)
		equal(t, fmt.Sprint("the same bytes for view ", n), bytes.Equal(stream.appendView(nil, sampled.View), sampled.Compact), true)
	}
}

func recordCompactSample(t *testing.T) {
	c := newChaos(t, 0)
	w, sample := c.m().newWatcher(0), []sampledView{}
	var stream compactStream
	record := func(view *View) { sample = append(sample, sampledView{view, stream.appendView(nil, view)}) }
	for round := range 300 {
		record(w.Next().(*View))
		if round == 150 {
			record(w.Full().(*View))
		}
		c.play(1 + round%2*c.dice.Below(8))
	}
	// What a short match does not bring.
	record(&View{
		Tick: 800_000,
		Entities: []Entity{
			{ID: 70_000, Side: 1, Kind: Monument, X: 2000, Y: 16, HP: 7, MaxHP: 1<<31 - 1, WinsAt: 801_000, Remembered: true},
			{ID: 9, Kind: Worker, HP: 1, MaxHP: 1, Doing: Pouring, Facing: at(1, 0), Bucket: Lava, Load: Quarry},
		},
		Stones:  []Stone{{To: [2]int32{5, 6}, ThrownAt: 799_990, LandsAt: 800_005}},
		Sides:   []Standing{{Side: 2, Out: true}, {Research: []Kind{Spades, Boots}, Score: 12}},
		Events:  []Event{{Type: Flood, At: *at(3, 4)}, {Type: "éclair", Side: 3, Code: "why", Queued: true}},
		Outcome: &game.Outcome{Winners: []game.Side{0, 3}, Reason: ByMonument, Tick: 800_000},
	})
	var file bytes.Buffer
	packed := gzip.NewWriter(&file)
	must.Succeed(t, errors.Join(json.NewEncoder(packed).Encode(sample), packed.Close()))
	must.Succeed(t, os.WriteFile(compactSample, file.Bytes(), 0o644))
}

func TestACompactViewThatIsCutOrOutOfTurnIsRefused(t *testing.T) {
	sample := readCompactSample()
	var reader CompactReader
	for length := range len(sample[1].Compact) {
		must.Get(reader.Read(0, true, sample[0].Compact))
		if _, err := reader.Read(1, false, sample[1].Compact[:length]); err == nil {
			t.Errorf("%d bytes of %d were read", length, len(sample[1].Compact))
		}
	}
	_, err := reader.Read(1, false, sample[1].Compact)
	equal(t, "awaiting a full view", errors.Is(err, errNoFullView), true)
}

// Whatever reads can be added to a picture, and is written back as something that reads the same.
func FuzzCompactView(f *testing.F) {
	sample := readCompactSample()
	_, start, _ := bytes.Cut(sample[0].Compact, []byte("\n"))
	for _, next := range []int{1, len(sample) - 1} {
		f.Add(append([]byte(`{"size":64,"sides":[{},{},{},{}]}`+"\n"), start...), sample[next].Compact)
	}
	f.Fuzz(func(t *testing.T, full, next []byte) {
		var (
			reader, again CompactReader
			stream        compactStream
			picture       Picture
		)
		for n, body := range [][]byte{full, next, next} {
			view, err := reader.Read(7, n == 0, body)
			if err != nil {
				return
			}
			picture.Update(view)
			want := asJSON(view)
			same, err := again.Read(7, n == 0, stream.appendView(nil, view))
			equal(t, "the error of reading it again", err, nil)
			equal(t, "the view", asJSON(same), want)
		}
	})
}
