package circuit_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"testing"

	"github.com/cespare/xxhash/v2"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/internal/base/compress"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
)

// This fixes the rules, on every processor, and the bytes of version 1.
func TestGoldenCareer(t *testing.T) {
	career, own, _ := drafted(1, pack.Pro)
	c, digest := circuit.New(career), xxhash.New()
	yearbooks := goTo(c, 4, circuit.Market, 2)
	must.Succeed(t, c.AskStaff(own, circuit.PartSignings))
	for _, stored := range append(yearbooks, c.Save().Circuit) {
		must.Get(digest.Write(must.Get(compress.Expand(stored[1:], 1<<24))))
	}
	if hash := fmt.Sprintf("%016x", digest.Sum64()); hash != "66f890c35b9a647c" {
		t.Errorf("the stored career has the hash %s", hash)
	}
}

// frozenCareer reads a career's file of version 1.
func frozenCareer(t *testing.T, path string) (*career.Career, circuit.Save) {
	var side int
	var storedPack, storedCareer, storedSeason []byte
	reader := codec.Reader(must.Get(compress.Expand(must.Get(os.ReadFile(path))[len("REJEU CAREER")+1:], 1<<24)))
	codec.Int(reader, &side)
	for _, part := range []*[]byte{&storedPack, &storedCareer, &storedSeason} {
		codec.Data(reader, part)
	}
	var p pack.Pack
	var save circuit.Save
	must.Succeed(t, errors.Join(reader.Finish(), p.UnmarshalBinary(storedPack), json.Unmarshal(storedSeason, &save)))
	return must.Get(career.Load(storedCareer, &p)), save
}

func TestCareersOfEarlierReleasesGoOnIntoASecondSeason(t *testing.T) {
	for _, release := range []string{"v1.0.0", "v1.1.0"} {
		career, unfinished := frozenCareer(t, "../../../testdata/frozen/"+release+"/career.echelon")
		c := must.Get(circuit.Load(career, unfinished))
		if c.Waiting() || c.Season().Next() != unfinished.Run {
			t.Fatalf("%s opens at race %d", release, c.Season().Next())
		}
		c.Season().Finish()
		c = must.Get(circuit.Load(career, circuit.Save{Save: c.Season().Save()}))
		for step(c) == nil {
			c = reloaded(t, career, c)
		}
		c = reloaded(t, career, c)
		c.Season().RunRace()
		if now := c.Now(); now.Year != career.Pack.Season+1 || len(c.Season().Results()[0].General) == 0 {
			t.Errorf("%s stands at %v", release, now)
		}
	}
}

func TestANewerSaveIsToldFromADamagedOne(t *testing.T) {
	career, _, _ := drafted(1, pack.Pro)
	save := circuit.New(career).Save()
	save.Circuit[0]++
	if _, err := circuit.Load(career, save); !errors.Is(err, game.ErrNewer) {
		t.Error(err)
	}
}

// A save with any bytes changed is refused, or else can be looked at and played into the next year.
func FuzzLoad(f *testing.F) {
	career, own, _ := drafted(1, pack.Pro)
	c := circuit.New(career)
	yearbooks := goTo(c, 2, circuit.Market, 2)
	must.Succeed(f, c.AskStaff(own, circuit.PartSignings))
	save := c.Save()
	changed := func(stored []byte, at uint16, with []byte) []byte {
		plain := must.Get(compress.Expand(stored[1:], 1<<24))
		copy(plain[int(at)%len(plain):], with)
		return append([]byte{stored[0]}, compress.Quick(plain)...)
	}
	for at := range uint16(60) {
		f.Add(at*at*3, []byte{byte(at % 7 * 2)})
	}
	f.Fuzz(func(t *testing.T, at uint16, with []byte) {
		if h, err := c.History([][]byte{changed(yearbooks[0], at, with)}); err == nil {
			_, _, _ = h.Team(own), h.Honours(), h.Records()
			h.Rider(0)
		}
		loaded, err := circuit.Load(career, circuit.Save{Save: save.Save, Circuit: changed(save.Circuit, at, with)})
		if err != nil {
			return
		}
		seenBy(loaded, own)
		for yearbook := []byte(nil); yearbook == nil && err == nil; {
			yearbook, err = loaded.Advance()
		}
		reloaded(t, career, loaded).Season().RunRace()
	})
}
