package mapcode_test

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/moat/mapcode"
	"github.com/rejeu/rejeu/internal/moat/moattest"
	"github.com/rejeu/rejeu/rts"
)

func draw(size int, seed uint64) mapcode.Code {
	return mapcode.Draw(size, random.New(game.NumberedSeed(seed), "test"))
}

func TestACodeIsReadAsPeopleWriteItAndASlipIsRefused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		code := draw(rapid.IntRange(rts.MinSize, rts.MaxSize).Draw(t, "size"), rapid.Uint64().Draw(t, "seed"))
		text := code.String()
		for _, typed := range []string{text, " " + strings.ToLower(text) + "\n", strings.NewReplacer("-", "", "0", "o", "1", "l").Replace(text), strings.ReplaceAll(text, "-", " – ")} {
			if read, err := mapcode.Parse(typed); err != nil || read != code {
				t.Fatalf("%q gave %v, %v", typed, read, err)
			}
		}
		slip := []byte(strings.ReplaceAll(text, "-", ""))
		at := rapid.IntRange(0, len(slip)-1).Draw(t, "at")
		slip[at] = rapid.SampledFrom([]byte("0123456789ABCDEFGHJKMNPQRSTVWXYZU!")).Filter(func(b byte) bool { return b != slip[at] }).Draw(t, "typed")
		if _, err := mapcode.Parse(string(slip)); !errors.Is(err, mapcode.ErrCode) {
			t.Fatalf("%s for %s gave %v", slip, text, err)
		}
	})
}

func TestACodeOfALaterVersionIsRefusedByName(t *testing.T) {
	var newer int
	for _, last := range "0123456789ABCDEFGHJKMNPQRSTVWXYZ" {
		switch _, err := mapcode.Parse("96-B000-000" + string(last)); {
		case errors.Is(err, mapcode.ErrNewer):
			newer++
		case !errors.Is(err, mapcode.ErrCode):
			t.Errorf("got %v", err)
		}
	}
	if newer != 1 {
		t.Errorf("%d checks passed", newer)
	}
}

func generate(code mapcode.Code, seed uint64, races ...rts.Race) *rts.Map {
	setup := rts.Setup{Rules: rts.Version, Seed: game.NumberedSeed(seed), Tuning: moattest.Tuning("standard")}
	for team, race := range races {
		setup.Sides = append(setup.Sides, rts.Party{Race: race, Team: team})
	}
	code.Apply(&setup)
	return must.Get(rts.GenerateMap(setup))
}

func TestACodeFixesTheLandAndNotWhoStartsWhere(t *testing.T) {
	code, homes := draw(96, 1), map[rts.Cell]bool{}
	races := []rts.Race{rts.Elves, rts.Elves, rts.Elves, rts.Elves}
	first := generate(code, 0, races...)
	for seed := range uint64(16) {
		other := generate(code, seed, races...)
		if !slices.Equal(other.Ground, first.Ground) {
			t.Fatalf("the seed %d changes the land", seed)
		}
		homes[other.Starts[0]] = true
	}
	if len(homes) != 4 {
		t.Errorf("the first side started at %d places", len(homes))
	}
}

// A preview is drawn before the races are known.
func TestRacesChangeNeitherTheReliefNorTheFluidsOfACode(t *testing.T) {
	for number := range uint64(4) {
		code := draw(96, number)
		preview, played := generate(code, 0, rts.Humans, rts.Humans, rts.Humans, rts.Humans), generate(code, number, rts.Dwarves, rts.Elves)
		if !slices.EqualFunc(preview.Ground, played.Ground, func(a, b rts.Ground) bool { return a.Altitude == b.Altitude && a.Fluid == b.Fluid }) {
			t.Errorf("%v is not the map of its preview", code)
		}
	}
}

// Codes are written down and shared, so what one names never changes.
func TestGoldenCode(t *testing.T) {
	var setup rts.Setup
	must.Get(mapcode.Parse("48-AVTP-YK7R")).Apply(&setup)
	generated := generate(must.Get(mapcode.Parse("48-AVTP-YK7R")), 1, rts.Humans, rts.Demons)
	got := fmt.Sprintf("%d %v %08x", setup.Tile, setup.Variant, crc32.ChecksumIEEE(fmt.Append(nil, generated)))
	if want := "2 humans 98f1d8d0"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("48-AVTP-YK7R")
	f.Add(" 48 – avtp yk7r\n")
	f.Fuzz(func(t *testing.T, text string) {
		code, err := mapcode.Parse(text)
		if err != nil {
			return
		}
		if again, err := mapcode.Parse(code.String()); err != nil || again != code {
			t.Errorf("%q gave %v, which reads as %v, %v", text, code, again, err)
		}
	})
}
