package rts

import (
	"encoding/binary"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cespare/xxhash/v2"

	"github.com/rejeu/rejeu/game"
)

func TestAFaultyTuningIsRefusedWithItsRowAndReason(t *testing.T) {
	for _, c := range []struct{ key, value, row, reason string }{
		{"melee.hp", "0", "melee.hp", "0 is outside 1 to 15000"},
		{"melee.reload", "1.25", "melee.reload", "1.25 is not a multiple of 0.1"},
		{"melee.mana", "1", "melee.mana", "no such row"},
		{"tower.range", "7", "tower.range", "7 must be less than combat.acquisition_range, which is 7"},
		{"ranged.sight", "7", "combat.acquisition_range", "7 must be less than ranged.sight, which is 7"},
	} {
		fault, _ := errors.AsType[*RowError](Tuning{c.key: exact(c.value)}.Validate())
		if fault == nil || *fault != (RowError{c.row, c.reason}) {
			t.Errorf("%s = %s gave %v", c.key, c.value, fault)
		}
	}
}

func TestAnyTuningWithinBoundsCanBePlayed(t *testing.T) {
	eachSeed(t, 8, func(t *testing.T, c *chaos) {
		for _, row := range Rows() {
			old := c.setup.Tuning[row.Key]
			c.setup.Tuning[row.Key] = []Decimal{row.Min, row.Max, old}[c.dice.Below(3)]
			// The scene itself needs deep digging, dams and large stocks.
			if c.setup.Validate() != nil || row.Key == "ground.dig_depth" || row.Key == "ground.raise_height" || row.Key == "economy.stock_cap" {
				c.setup.Tuning[row.Key] = old
			}
		}
		for range 300 {
			c.give(c.m())
			c.m().Step()
		}
		equal(t, "the hash once restored", restored(t, c.m()).Hash(), c.m().Hash())
	})
}

func TestAFaultySetupIsRefusedByName(t *testing.T) {
	const sides = `"sides":[{"team":0},{"team":1}]`
	for setup, want := range map[string]string{
		`{"rules":99,"size":"large"}`:                  "needs version 99 of Moat's rules",
		`{"size":32,` + sides + `}`:                    "names no version",
		`{"rules":1,"size":31,` + sides + `}`:          "map size 31 is outside 32 to 512",
		`{"rules":1,"size":32,"tile":25}`:              "tile 25 is outside 0 to 24",
		`{"rules":1,"size":32,"starts":6}`:             "4 or 8 starts",
		`{"rules":1,"size":32,"sides":[{},{}]}`:        "two teams",
		`{"rules":1,"size":32,"sides":[{"race":"x"}]}`: `unknown race "x"`,
	} {
		if _, err := (Rules{}).New([]byte(setup)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", setup, err, want)
		}
	}
}

func TestADamagedSnapshotIsRefused(t *testing.T) {
	c := newChaos(t, 1)
	c.play(50)
	snapshot := c.m().Snapshot()
	for _, damaged := range [][]byte{nil, snapshot[:5], snapshot[:len(snapshot)-1], append([]byte{0}, snapshot[1:]...)} {
		if _, err := restore(c.setup, damaged); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%d bytes gave %v", len(damaged), err)
		}
	}
	newer := sealed(append([]byte{4}, snapshot[1:len(snapshot)-checksumBytes]...))
	if _, err := restore(c.setup, newer); err == nil || !strings.Contains(err.Error(), "version 2") {
		t.Errorf("a newer snapshot gave %v", err)
	}
}

func sealed(body []byte) []byte {
	return binary.LittleEndian.AppendUint64(slices.Clip(body), xxhash.Sum64(body))
}

func FuzzOrder(f *testing.F) {
	c := newChaos(f, 1)
	for range 40 {
		f.Add([]byte(asJSON(c.orderFor(c.m(), 0))))
	}
	snapshot := c.m().Snapshot()
	f.Fuzz(func(t *testing.T, data []byte) {
		order, err := Rules{}.ParseOrder(data)
		if err != nil {
			equal(t, "the refusal", err, error(game.Malformed))
			order, err = (Rules{}).DecodeOrder(data)
			if err != nil {
				return
			}
		}
		stored, _ := order.AppendBinary(nil)
		if again, err := (Rules{}).DecodeOrder(stored); err != nil || asJSON(again) != asJSON(order) {
			t.Fatalf("%+v came back as %+v, %v", order, again, err)
		}
		m, _ := restore(c.setup, snapshot)
		if before := m.Hash(); m.Apply(0, order) != nil {
			equal(t, "the hash after a refusal", m.Hash(), before)
		}
		for range 5 {
			CheckStep(t, m, m.Step)
		}
	})
}

// The fuzzer damages a real snapshot at one place, and the checksum is made right again.
func FuzzSnapshot(f *testing.F) {
	c := newChaos(f, 2)
	c.play(300)
	body := c.m().Snapshot()
	body = body[:len(body)-checksumBytes]
	f.Add(uint16(0), []byte{})
	f.Add(uint16(900), []byte{7, 200})
	f.Fuzz(func(t *testing.T, fromEnd uint16, patch []byte) {
		damaged := append([]byte(nil), body...)
		copy(damaged[len(body)-1-int(fromEnd)%len(body):], patch)
		m, err := restore(c.setup, sealed(damaged))
		if err != nil {
			return
		}
		equal(t, "the hash once restored again", restored(t, m).Hash(), m.Hash())
		for range 20 {
			m.Step()
		}
		m.Watch(game.Everyone).Next()
	})
}

func FuzzSetup(f *testing.F) {
	f.Add([]byte(`{"rules":1,"size":32,"tile":3,"sides":[{"race":"elves"},{"team":1}],"tuning":{"melee.hp":1.5}}`))
	f.Add([]byte(`{"rules":1,"size":32,"sides":[{}],"scene":{"stocks":[{"wood":1}],` +
		`"terrain":[{"from":[1,1],"to":[2,2],"dug":1,"fluid":"lava"}],"pieces":[{"kind":"farm","at":[5,5],"hp":3}]}}`))
	f.Fuzz(func(t *testing.T, setup []byte) {
		m, err := Rules{}.New(setup)
		if err != nil {
			return
		}
		m.Step()
		twin, err := Rules{}.Restore(setup, m.Snapshot())
		if err != nil || !reflect.DeepEqual(twin.Watch(0).Next(), m.Watch(0).Next()) {
			t.Fatalf("it does not restore: %v", err)
		}
	})
}

func TestPackedNumbersAreBase64VLQ(t *testing.T) {
	numbers, text := Packed{0, 1, -1, 15, 16, -123, 1<<31 - 1, -1 << 31}, `"ACDegB3H+/////DhgggggE"`
	equal(t, "the text", asJSON(numbers), text)
	var read Packed
	if err := read.UnmarshalText([]byte(strings.Trim(text, `"`))); err != nil || !reflect.DeepEqual(read, numbers) {
		t.Fatalf("read %v, %v", read, err)
	}
	for _, bad := range []string{"g", "A!", "gggggggggggA"} {
		equal(t, "reading "+bad, read.UnmarshalText([]byte(bad)), errBadPacked)
	}
}
