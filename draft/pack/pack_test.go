package pack_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
)

func sample() *pack.Pack {
	ratings := pack.Ratings{70, 60, 55, 50, 65, 62, 64, 80, 78, 66, 67, 68, 61, 59, 75}
	return &pack.Pack{
		ID: "sample", Name: "Sample", Season: 2026, SalaryCap: 9_000_000 * pack.Euro,
		Rounds: [pack.DivisionCount]pack.Rounds{{Default: 1, Min: 1, Max: 2}, {Default: 1, Min: 1, Max: 2}},
		Teams: []pack.Team{
			{ID: "a", Name: "Équipe A", Code: "AAA", Country: "FR", Budget: 10_000_000 * pack.Euro, Focus: pack.FocusGC},
			{ID: "b", Name: "Team B", Code: "B2", Country: "BEL", Division: pack.Pro, Budget: 300_000_050},
		},
		Riders: []pack.Rider{
			{ID: "r1", Name: "One", Country: "FR", Born: pack.NewDate(1969, 1, 2), HeightCm: 180, WeightKg: 70, Salary: 5_000_000, Team: "a", Ratings: ratings},
			{ID: "r2", Name: "Two", Country: "DK", Born: pack.NewDate(2000, 1, 1), HeightCm: 170, WeightKg: 60, Ratings: ratings},
		},
		Races: []pack.Race{{
			ID: "x", Name: "Tour", Date: pack.NewDate(2026, 7, 4), Divisions: []pack.Division{pack.Elite, pack.Pro},
			Starters: 1, Places: 2, Stages: []pack.Terrain{pack.Flat, pack.Mountain},
		}},
	}
}

func TestAnAptitudeIsAWeightedMean(t *testing.T) {
	// 45 % of 80, 25 % of 70, 15 % of 78, 10 % of 75 and 5 % of 66.
	if ratings := sample().Riders[0].Ratings; ratings.Aptitude(pack.Flat) != 760 || ratings.BestTerrain() != pack.Flat {
		t.Errorf("aptitudes %v", ratings.Aptitudes())
	}
	rapid.Check(t, func(t *rapid.T) {
		ratings := pack.Ratings(rapid.SliceOfN(rapid.Uint8Range(1, 100), 15, 15).Draw(t, "ratings"))
		even := pack.Ratings(slices.Repeat(ratings[:1], 15))
		for terrain, aptitude := range ratings.Aptitudes() {
			if one := ratings.Aptitude(pack.Terrain(terrain)); one != aptitude {
				t.Fatalf("%v: %d alone, %d with the others", pack.Terrain(terrain), one, aptitude)
			}
			if got := even.Aptitude(pack.Terrain(terrain)); got != 10*pack.Tenths(even[0]) {
				t.Fatalf("the weights of %v do not sum to 100", pack.Terrain(terrain))
			}
		}
	})
}

func TestAgeTurnsOnTheBirthday(t *testing.T) {
	p := sample()
	if first, second := p.Riders[0].Age(p.FirstDay()), p.Riders[1].Age(p.FirstDay()); first != 56 || second != 26 {
		t.Errorf("ages %d and %d", first, second)
	}
}

func TestTheFingerprintIgnoresOrder(t *testing.T) {
	p := sample()
	slices.Reverse(p.Teams)
	slices.Reverse(p.Riders)
	slices.Reverse(p.Races[0].Divisions)
	// Saves hold fingerprints, so this value may never change.
	if got := p.Fingerprint(); got != "edef377bc732826815ad9f9e55e13acb" {
		t.Errorf("fingerprint %s", got)
	}
}

// A field added to a type but not to the stored form fails here.
func TestTheFingerprintCoversEveryField(t *testing.T) {
	p := sample()
	p.Routes = []pack.Waypoint{{Race: "x", Stage: 1, Kind: pack.Finish, At: 150_000}}
	before := p.Fingerprint()
	var change func(path string, value reflect.Value)
	change = func(path string, value reflect.Value) {
		kept := reflect.ValueOf(value.Interface())
		switch {
		case value.Kind() == reflect.Struct:
			for field, inner := range value.Fields() {
				change(path+"."+field.Name, inner)
			}
			return
		case value.Kind() == reflect.Slice || value.Kind() == reflect.Array:
			change(path+"[last]", value.Index(value.Len()-1))
			return
		case value.CanInt():
			value.SetInt(value.Int() + 1)
		case value.CanUint():
			value.SetUint(value.Uint() + 1)
		default:
			value.SetString(value.String() + "x")
		}
		if p.Fingerprint() == before {
			t.Errorf("%s is not in the fingerprint", path)
		}
		value.Set(kept)
	}
	change("pack", reflect.ValueOf(p).Elem())
}

func TestAPackTravelsInJSON(t *testing.T) {
	text := must.Get(json.Marshal(sample()))
	var read *pack.Pack
	if err := json.Unmarshal(text, &read); err != nil || !reflect.DeepEqual(read, sample()) {
		t.Errorf("read %+v, %v", read, err)
	}
}

func TestADamagedOrNewerPackIsRefused(t *testing.T) {
	stored, _ := sample().MarshalBinary()
	for length := range stored {
		if new(pack.Pack).UnmarshalBinary(stored[:length]) == nil {
			t.Fatalf("read a pack cut to %d bytes", length)
		}
	}
	stored[3] = 3
	if err := new(pack.Pack).UnmarshalBinary(stored); err == nil || !strings.Contains(err.Error(), "version 3") {
		t.Errorf("a newer pack gave %v", err)
	}
}

func TestValidationListsEveryFault(t *testing.T) {
	p := sample()
	p.Rounds[pack.Elite].Default = 3
	p.Teams[0].Code, p.Teams[1].ID, p.Teams[1].Division = "a", "fondee-b", pack.Continental
	p.Riders[1].ID, p.Riders[1].Team, p.Riders[1].Salary, p.Riders[1].Ratings[pack.AttrSprint] = "r1", "z", -1, 101
	p.Races[0].Starters, p.Races[0].Divisions, p.Races[0].Stages = 3, p.Races[0].Divisions[:1], nil
	faults, _ := errors.AsType[pack.Faults](p.Validate())
	var got []string
	for _, fault := range faults {
		got = append(got, fault.Field+" "+fault.Code)
	}
	want := []string{
		"divisions.elite.rounds outOfRange", "code badCode", "id reservedID", "division noRounds", "id duplicate",
		"salary negative", "team unknownTeam", "sprint outOfRange", "starters tooManyStarters", "stages count",
	}
	if !slices.Equal(got, want) {
		t.Errorf("faults %q", got)
	}
}

func FuzzUnmarshalBinary(f *testing.F) {
	stored, _ := sample().MarshalBinary()
	f.Add(stored)
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second pack.Pack
		if first.UnmarshalBinary(data) != nil {
			return
		}
		again, _ := first.MarshalBinary()
		if err := second.UnmarshalBinary(again); err != nil || !reflect.DeepEqual(first, second) {
			t.Fatalf("a pack changed on being stored again: %v", err)
		}
	})
}
