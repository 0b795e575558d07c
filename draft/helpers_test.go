package draft_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
)

var tightPack = sync.OnceValue(func() *pack.Pack { return must.Get(packfile.Open("../testdata/tight-pack")) })

func eachShippedPack(t *testing.T, test func(t *testing.T, p *pack.Pack)) {
	for _, p := range []*pack.Pack{generate.Default(), generate.World()} {
		t.Run(p.ID, func(t *testing.T) { test(t, p) })
	}
}

// solo is one person with a team founded in the elite.
func solo(p *pack.Pack, seed uint64) *draft.Setup {
	setup := echelonbench.Setup(p, seed)
	setup.Sides = []string{echelonbench.Found(setup, pack.Elite).ID()}
	return setup
}

// table is a match, played as a caller of the contract would.
type table struct {
	game.Match
	t     testing.TB
	setup []byte
	plan  *draft.Plan
}

func start(t testing.TB, setup *draft.Setup) *table {
	text := must.Get(json.Marshal(setup))
	return &table{Match: must.Get(draft.Rules{}.New(text)), t: t, setup: text, plan: must.Get(setup.Plan())}
}

// try sends an order by way of its JSON and its stored form.
func (d *table) try(side game.Side, format string, values ...any) error {
	order, err := draft.Rules{}.ParseOrder(fmt.Appendf(nil, format, values...))
	if err != nil {
		return err
	}
	return d.apply(side, order)
}

func (d *table) apply(side game.Side, order game.Order) error {
	if err := d.Apply(side, must.Get(draft.Rules{}.DecodeOrder(must.Get(order.AppendBinary(nil))))); err != nil {
		return err
	}
	d.Step()
	return nil
}

// give is try, for an order that must be accepted.
func (d *table) give(side game.Side, format string, values ...any) {
	d.t.Helper()
	if err := d.try(side, format, values...); err != nil {
		d.t.Fatalf("%s: %v", fmt.Sprintf(format, values...), err)
	}
}

func (d *table) do(verb string) { d.give(0, `{"do":%q}`, verb) }

func (d *table) pick(side game.Side, rider int) error {
	return d.try(side, `{"do":"pick","number":%d,"rider":%d}`, len(d.picks())+1, rider)
}

func (d *table) staffPick() {
	side, number, _ := d.awaited()
	d.give(side, `{"do":"staff_pick","number":%d}`, number)
}

func (d *table) awaited() (game.Side, int, bool) { return d.Match.(game.Turns).Awaited() }
func (d *table) picks() []draft.Pick             { return d.Report().(draft.Report).Picks }
func (d *table) view(side game.Side) draft.View  { return d.Watch(side).Next().(draft.View) }

func wantRefusal(t testing.TB, err error, want game.Refusal) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("got %v, want the refusal %s", err, want)
	}
}

// handmade has elite teams t0, t1… with these budgets in euros, and one race over every terrain.
func handmade(rounds int, budgets ...pack.Cents) *pack.Pack {
	p := &pack.Pack{ID: "handmade", Name: "Handmade", Season: 2026}
	p.Rounds[pack.Elite] = pack.Rounds{Default: rounds, Min: 1, Max: 100}
	for i, budget := range budgets {
		p.Teams = append(p.Teams, pack.Team{
			ID: fmt.Sprint("t", i), Name: fmt.Sprint("Team ", i), Code: fmt.Sprint("T", i), Country: "FR", Budget: budget * pack.Euro,
		})
	}
	p.Races = []pack.Race{{
		ID: "race", Name: "Race", Date: pack.NewDate(2026, 5, 1), Divisions: []pack.Division{pack.Elite}, Starters: 1, Places: 10,
		Stages: []pack.Terrain{pack.Flat, pack.Hilly, pack.MediumMountain, pack.Mountain, pack.Cobbles, pack.TimeTrial},
	}}
	return p
}

// addRider adds a rider with every attribute at level, and gives the rider for changes.
func addRider(p *pack.Pack, euros pack.Cents, level uint8) *pack.Rider {
	rider := pack.Rider{
		ID: fmt.Sprintf("r%03d", len(p.Riders)), Name: "Rider", Country: "FR", Born: pack.NewDate(2000, 1, 1),
		HeightCm: 180, WeightKg: 70, Salary: euros * pack.Euro,
	}
	for attribute := range rider.Ratings {
		rider.Ratings[attribute] = level
	}
	p.Riders = append(p.Riders, rider)
	return &p.Riders[len(p.Riders)-1]
}

// inOrder has the teams of a handmade pack pick in the order of their ids, with people in the first ones.
func inOrder(p *pack.Pack, people int) *draft.Setup {
	setup := echelonbench.Setup(p, 1)
	setup.Sequences, setup.Live = [][]string{nil}, people > 1
	for _, team := range p.Teams {
		setup.Sequences[0] = append(setup.Sequences[0], team.ID)
	}
	setup.Sides = setup.Sequences[0][:people]
	return setup
}
