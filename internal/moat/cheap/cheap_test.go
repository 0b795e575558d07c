package cheap_test

import (
	"strings"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/moat/bot"
	"github.com/rejeu/rejeu/internal/moat/cheap"
	"github.com/rejeu/rejeu/internal/moat/moattest"
	"github.com/rejeu/rejeu/rts"
)

func TestANameGivesItsStrategyBack(t *testing.T) {
	chance := random.New(game.NumberedSeed(1), "test")
	for _, usual := range cheap.Ideas() {
		for range 20 {
			name := usual.Draw(chance).Vary(chance, 20).String()
			if read, err := cheap.Parse(name); err != nil || read.String() != name {
				t.Fatalf("%s was read as %v, %v", name, read, err)
			}
		}
	}
}

func TestABadNameIsRefusedByCause(t *testing.T) {
	for name, want := range map[string]string{
		"cheap:":                 "choose from warriors, archers",
		"cheap:towers:height=3":  `no parameter "height"`,
		"cheap:towers:crew=7":    "from 1 to 6",
		"cheap:towers:crew":      "from 1 to 6",
		"cheap:towers:crew=many": `not "many"`,
	} {
		if _, err := cheap.Parse(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: the error is %v, want %q", name, err, want)
		}
	}
}

// A search proves nothing unless each idea is really carried out.
func TestEachIdeaDoesWhatItSays(t *testing.T) {
	near := func(picture *rts.Picture, hall rts.Cell, reach int, holds func(rts.Ground) bool) (count int) {
		for i, ground := range picture.Ground {
			if holds(ground) && hall.SquaredTo(rts.Cell{X: i % picture.Size, Y: i / picture.Size}) <= reach*reach {
				count++
			}
		}
		return count
	}
	stands := func(kind rts.Kind) func(*rts.Picture, rts.Cell) bool {
		return func(picture *rts.Picture, hall rts.Cell) bool {
			for _, e := range picture.Entities {
				if e.Side == 0 && e.Kind == kind && !e.Site && hall.SquaredTo(e.Cell()) <= 28*28 {
					return true
				}
			}
			return false
		}
	}
	dug := func(cells int) func(*rts.Picture, rts.Cell) bool {
		return func(picture *rts.Picture, hall rts.Cell) bool {
			return near(picture, hall, 8, func(g rts.Ground) bool { return g.Dug() >= 2 }) >= cells
		}
	}
	for name, done := range map[string]func(*rts.Picture, rts.Cell) bool{
		"warriors":         stands(rts.Melee),
		"archers":          stands(rts.Ranged),
		"catapults:wave=1": stands(rts.Catapult),
		"towers":           stands(rts.Tower),
		"barracks":         stands(rts.Barracks),
		"moat":             dug(20),
		"pits":             dug(8),
		"workers": func(picture *rts.Picture, _ rts.Cell) bool {
			return picture.Tick < 1200 && picture.Standings[1].Population < 5
		},
		"lava": func(picture *rts.Picture, hall rts.Cell) bool {
			return near(picture, hall, 5, func(g rts.Ground) bool { return g.Fluid == rts.Lava }) > 0
		},
		"monument:guard=1": func(picture *rts.Picture, _ rts.Cell) bool {
			return picture.Outcome != nil && picture.Outcome.Reason == rts.ByMonument
		},
	} {
		setup := rts.Setup{
			Rules: rts.Version, Seed: game.NumberedSeed(1), Size: 96, Tile: 12, Variant: rts.Demons,
			Sides: []rts.Party{{}, {Team: 1}}, Tuning: moattest.Tuning("standard"),
		}
		match := moattest.Start(t, setup, must.Get(cheap.Parse(name)).Bot(setup.Seed))
		hall, watcher, picture := match.Report().Sides[1].Start, match.Watch(game.Everyone), new(rts.Picture)
		seen := false
		for !seen && match.Outcome() == nil && match.Tick() < 12000 {
			match.PlayUntil(match.Tick() + 20)
			picture.Update(watcher.Next().(*rts.View))
			seen = done(picture, hall)
		}
		if !seen {
			t.Errorf("%s did not, by tick %d", name, match.Tick())
		}
	}
}

func TestHardOutlivesTheEarliestRushes(t *testing.T) {
	for name, minutes := range map[string]game.Tick{
		"barracks:crew=2:reach=18:start=7:workers=7:farms=8:barracks=2:arm=14:wave=1:headlong=1":                 5,
		"towers:crew=2:start=8:reach=20:workers=5:farms=2:barracks=4:arm=9:wave=2:headlong=1":                    8,
		"warriors:workers=6:farms=12:barracks=5:arm=5:wave=1:headlong=1":                                         5,
		"army:workers=12:farms=14:barracks=6:arm=18:research=1:wave=9:headlong=1:archers=67:catapults=0:dive=15": 14,
	} {
		lost := 0
		for n := range 12 {
			setup := rts.Setup{
				Rules: rts.Version, Seed: game.NumberedSeed(uint64(n)), Size: 96 + n%2*32, Tile: n, Variant: rts.Race(n % 4),
				Sides: []rts.Party{{Race: rts.Race(n % 4)}, {Race: rts.Race(n / 3), Team: 1}}, Tuning: moattest.Tuning("standard"),
			}
			match := moattest.Start(t, setup, must.Get(bot.New("hard", setup.Seed)), must.Get(cheap.Parse(name)).Bot(setup.Seed))
			if match.PlayUntil(minutes * 600).Report().Sides[0].OutAt > 0 {
				lost++
			}
		}
		if lost > 2 {
			t.Errorf("%s put it out within %d minutes, in %d matches of 12", name, minutes, lost)
		}
	}
}
