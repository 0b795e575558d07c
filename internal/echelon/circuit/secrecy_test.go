package circuit_test

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
)

// Two careers whose riders have the same ranges and other true ratings must show, ask and decide the same.
func TestNothingTellsMoreThanTheRanges(t *testing.T) {
	career, own, _ := drafted(2, pack.Pro)
	start := circuit.New(career)
	yearbooks := goTo(start, 4, circuit.Racing, 0)
	rapid.Check(t, func(t *rapid.T) {
		plain, redrawn := reloaded(t, career, start), reloaded(t, career, start)
		if redrawn.RedrawSecrets(random.New(game.NumberedSeed(rapid.Uint64().Draw(t, "seed")), "secrets")) == 0 {
			t.Fatal("no rating changed")
		}
		looked := rapid.IntRange(0, 5).Draw(t, "step looked at")
		for steps := 0; ; steps++ {
			for range rapid.IntRange(0, 2).Draw(t, "decisions") {
				decide := decision(t, plain, own)
				if a, b := decide(plain), decide(redrawn); !errors.Is(a, b) {
					t.Fatalf("refused with %v and with %v", a, b)
				}
			}
			if steps == looked && !reflect.DeepEqual(seenBy(plain, own), seenBy(redrawn, own)) {
				t.Fatalf("the views differ at %v", plain.Now())
			}
			if plain.Now().Phase == circuit.Winter {
				break
			}
			step(plain, own)
			step(redrawn, own)
		}
		rider := plain.Squad(own, own)[0].ID
		a, _ := must.Get(plain.History(yearbooks)).Rider(rider)
		b, _ := must.Get(redrawn.History(yearbooks)).Rider(rider)
		if transfers := plain.Transfers(); len(transfers) == 0 || !reflect.DeepEqual(transfers, redrawn.Transfers()) || !reflect.DeepEqual(a, b) {
			t.Fatal("the markets or the histories differ")
		}
	})
}

// Whoever notes every range of a rider, scouted or not and in any season, is left with six ratings as likely as each other.
func TestRangesHoldTheRatingAnywhereInThem(t *testing.T) {
	var places [6]int
	moves, readings := 0, 0
	for i := range 200 {
		rider, seed := &generate.Default().Riders[i], game.NumberedSeed(uint64(i))
		first := career.Sight{Scouted: true}.Read(seed, rider)
		for _, sight := range []career.Sight{{}, {Season: 1, RaceDays: 17}, {Season: 7, RaceDays: 300}} {
			public := sight.Read(seed, rider)
			sight.Scouted = true
			for attribute, narrow := range sight.Read(seed, rider).Attributes {
				rating, wide := int(rider.Ratings[attribute]), public.Attributes[attribute]
				if narrow.High-narrow.Low != 5 || rating < narrow.Low || rating > narrow.High || narrow.Low < wide.Low || narrow.High > wide.High {
					t.Fatalf("%d is shown as %v, and scouted as %v", rating, wide, narrow)
				}
				places[rating-narrow.Low]++
				readings++
				if narrow != first.Attributes[attribute] {
					moves++
				}
			}
		}
	}
	if slices.Min(places[:]) < readings/7 {
		t.Errorf("ratings take the places of their ranges %v times", places)
	}
	// If ranges moved only with the rating, the draft's exact ratings would give every later one.
	if moves < readings/4 {
		t.Errorf("%d of %d ranges moved from the first season's", moves, readings)
	}
}

func TestOffersAreSealed(t *testing.T) {
	career, own, friend := drafted(1, pack.Elite)
	c := circuit.New(career)
	goTo(c, 2, circuit.Market, 1, own, friend)
	before := seenBy(c, friend)
	must.Succeed(t, c.AskStaff(own, circuit.PartScouting))
	must.Succeed(t, c.AskStaff(own, circuit.PartSignings))
	if len(c.Office(own).Offers) == 0 || !reflect.DeepEqual(seenBy(c, friend), before) {
		t.Error("a friend sees something of the offers or the reports")
	}
}
