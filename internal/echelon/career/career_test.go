package career_test

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
)

// drafted leaves free agents: the pro teams take only 12 riders.
func drafted(t testing.TB) *career.Career {
	t.Helper()
	setup := echelonbench.Setup(generate.Default(), 1)
	setup.Rounds[pack.Pro] = 12
	setup.Sides = []string{echelonbench.Found(setup, pack.Elite).ID()}
	_, picks, _ := draft.Run(setup)
	return must.Get(career.New(*setup, picks))
}

func TestDraftedRidersSignForTwoSeasons(t *testing.T) {
	original := generate.Default().Fingerprint()
	c := drafted(t)
	for _, pick := range c.Picks {
		rider := c.Pack.Riders[pick.Rider]
		want := career.Contract{Team: pick.Team, Salary: rider.Salary, First: pack.NewDate(2026, 1, 1), Last: pack.NewDate(2027, 12, 31)}
		if got, _ := c.Contract(pick.Rider); got != want || rider.Team != c.Teams[pick.Team].ID || !slices.Contains(c.Teams[pick.Team].Squad, pick.Rider) {
			t.Fatalf("%s: contract = %+v, want %+v", rider.ID, got, want)
		}
	}
	free := 0
	for i, rider := range c.Pack.Riders {
		if _, signed := c.Contract(i); !signed && rider.Team == "" {
			free++
		}
	}
	if free != 612-19*18-18*12 || c.Teams[c.Sides[0]].Founding == nil || generate.Default().Fingerprint() != original {
		t.Errorf("%d free agents; our team is %+v", free, c.Teams[c.Sides[0]])
	}
}

func TestSave(t *testing.T) {
	c := drafted(t)
	saved, _ := c.Save()
	if loaded, err := career.Load(saved, generate.Default()); err != nil || !reflect.DeepEqual(loaded, c) {
		t.Fatalf("the career did not come back as saved: %v", err)
	}
	budget, firstRider := fmt.Sprintf(`"budget":%d`, c.Teams[36].Budget), fmt.Sprintf(`"rider":%d}`, c.Picks[0].Rider)
	for want, change := range map[string][2]string{
		"saved in version 2":   {`"version":1`, `"version":2`},
		"version 2 of Echelon": {`"rules":1`, `"rules":2`},
		"drafted from pack":    {`"fingerprint":"`, `"fingerprint":"0`},
		"budgetInvalid":        {budget, budget + "0"},
		"riderTaken":           {firstRider, fmt.Sprintf(`"rider":%d}`, c.Picks[1].Rider)},
		"damaged":              {`]}`, `]`},
	} {
		_, err := career.Load(bytes.Replace(saved, []byte(change[0]), []byte(change[1]), 1), generate.Default())
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want one that says %q", err, want)
		}
	}
}

func TestRangesHoldTheRatingAndOnlyNarrow(t *testing.T) {
	c := drafted(t)
	c.Pack.Riders[0].Ratings[0], c.Pack.Riders[0].Ratings[1] = 1, 100
	offsets := map[int]int{}
	for i, rider := range c.Pack.Riders {
		before := c.Scout(i, 0)
		for days := 0; days <= 48; days += 4 {
			now := c.Scout(i, days)
			check := func(r, wider career.Range, exact pack.Tenths) {
				if r.High-r.Low < 10 || r.Low < max(wider.Low, 1) || r.High > min(wider.High, 100) || int(exact) < 10*r.Low || int(exact) > 10*r.High {
					t.Fatalf("%s after %d days: %v, after %v, for %d tenths", rider.ID, days, r, wider, exact)
				}
			}
			for attribute, r := range now.Attributes {
				check(r, before.Attributes[attribute], 10*pack.Tenths(rider.Ratings[attribute]))
			}
			for terrain := range pack.TerrainCount {
				check(now.Aptitudes[terrain], before.Aptitudes[terrain], rider.Ratings.Aptitude(terrain))
			}
			before = now
		}
		offsets[int(rider.Ratings[2])-before.Attributes[2].Low]++
	}
	for offset := range 12 {
		if count := offsets[offset]; count < 25 || count > 80 {
			t.Errorf("%d riders of 612 are %d above the low end, want about a twelfth", count, offset)
		}
	}
}

func TestTheReviewReadsOnlyRanges(t *testing.T) {
	c := drafted(t)
	scouted := c.ScoutAll(nil)
	bargains, strength := c.Bargains(scouted), c.Teams[0].Strength(scouted)
	if best := bargains[0]; best.Worth <= c.Pack.Riders[best.Rider].Salary || strength[pack.Flat] < 600 {
		t.Errorf("best bargain %+v, strength %v", best, strength)
	}
	for i := range c.Pack.Riders {
		c.Pack.Riders[i].Ratings = pack.Ratings{}
	}
	if !slices.Equal(c.Bargains(scouted), bargains) || c.Teams[0].Strength(scouted) != strength {
		t.Error("exact ratings reach the review")
	}
}

func FuzzLoad(f *testing.F) {
	saved, _ := drafted(f).Save()
	f.Add(saved)
	f.Fuzz(func(_ *testing.T, data []byte) {
		if c, err := career.Load(data, generate.Default()); err == nil {
			c.Bargains(c.ScoutAll(nil))
		}
	})
}
