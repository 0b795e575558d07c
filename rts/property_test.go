package rts

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

func TestARestoredMatchKeepsTheHashesOfAnUnbrokenOne(t *testing.T) {
	eachSeed(t, 5, func(t *testing.T, c *chaos) {
		c.sometimesUnexplored()
		unbroken := c.m()
		broken := restored(t, unbroken)
		for range 1200 {
			c.give(unbroken, broken)
			if c.dice.Below(25) == 0 {
				broken = restored(t, broken)
			}
			c.run(1)
			broken.Step()
			equal(t, fmt.Sprint("the hash at tick ", unbroken.tick), broken.Hash(), unbroken.Hash())
			if c.dice.Below(25) == 0 {
				broken = restored(t, broken)
			}
		}
		equal(t, "the same snapshot", bytes.Equal(broken.Snapshot(), unbroken.Snapshot()), true)
		sameJSON(t, "the view", broken.Watch(0).Next(), unbroken.Watch(0).Next())
	})
}

func TestARefusedOrderChangesNothing(t *testing.T) {
	eachSeed(t, 3, func(t *testing.T, c *chaos) {
		refusals := map[error]bool{}
		for range 800 {
			by := game.Side(c.dice.Below(4))
			order := c.orderFor(c.m(), by)
			if c.dice.Below(4) == 0 {
				by, order = game.Side(c.dice.Between(-2, 5)), c.garble(order)
			}
			before := c.m().Hash()
			if err := c.m().Apply(by, order); err != nil {
				refusals[err] = true
				equal(t, "the hash after "+err.Error(), c.m().Hash(), before)
			}
			c.run(1)
		}
		if len(refusals) < 8 {
			t.Fatalf("only met %v", refusals)
		}
	})
}

func (c *chaos) garble(order Order) Order {
	wild := func() int { return int(int32(c.dice.Uint64())) }
	switch c.dice.Below(7) {
	case 0:
		order.Do = Verb(len(verbNames.Texts)) + Verb(c.dice.Below(200))
	case 1:
		order.To = nil
	case 2:
		order.To = at(wild(), wild())
	case 3:
		order.Kind, order.Fluid = Kind(wild()), Fluid(wild())
	case 4:
		order.Units, order.Target = append(order.Units, Handle(wild())), Handle(wild())
	case 5:
		order.Cells = []Cell{*at(wild(), 0)}
	default:
		order.Units = slices.Repeat(order.Units, c.dice.Below(600))
	}
	return order
}

func TestViewsAddUpToTheFullViewThroughJSON(t *testing.T) {
	eachSeed(t, 2, func(t *testing.T, c *chaos) {
		for _, viewer := range []game.Side{0, game.Everyone} {
			watcher, picture := c.m().Watch(viewer), new(Picture)
			for round := range 200 {
				var view View
				equal(t, "the error of reading a view", json.Unmarshal([]byte(asJSON(watcher.Next())), &view), nil)
				picture.Update(&view)
				if want := c.picture(viewer); round%5 == 0 && !reflect.DeepEqual(picture, want) {
					t.Fatalf("tick %d:\n%s\nwant\n%s", view.Tick, asJSON(picture.Entities), asJSON(want.Entities))
				}
				c.play(c.dice.Between(1, 4))
			}
		}
	})
}

func TestASlowWatcherMissesNoGround(t *testing.T) {
	s := newStage(t)
	watcher, picture := s.m().Watch(game.Everyone), new(Picture)
	picture.Update(watcher.Next().(*View))
	for n := range 3 * backlogLength {
		s.m().setGround(terrain.Index(min(n, 100)), Ground{Cover: Forest, Amount: uint16(n + 1)})
	}
	picture.Update(watcher.Next().(*View))
	equal(t, "the same ground", slices.Equal(picture.Ground, s.m().board.Ground), true)
}

func TestTheFogLeaksNothing(t *testing.T) {
	eachSeed(t, 4, func(t *testing.T, c *chaos) {
		for range 12 {
			c.play(70)
			plain, altered := restored(t, c.m()), restored(t, c.m())
			c.alterHidden(altered)
			if plain.Hash() == altered.Hash() {
				t.Fatal("nothing was hidden")
			}
			for range 60 {
				order := c.orderFor(plain, 0)
				equal(t, "the reply to "+asJSON(order), altered.Apply(0, order), plain.Apply(0, order))
			}
			sameJSON(t, "the view", altered.Watch(0).Next(), plain.Watch(0).Next())
			sameJSON(t, "the compact view", altered.newWatcher(0).AppendNext(nil), plain.newWatcher(0).AppendNext(nil))
		}
	})
}

// alterHidden changes at random all that the first team cannot see.
func (c *chaos) alterHidden(m *Match) {
	t := &m.teams[0]
	for range 400 {
		cell := *at(c.dice.Below(62), c.dice.Below(62))
		i, owner := m.board.Index(cell), game.Side(c.dice.Between(1, 2))
		if t.sight.HasAny(terrain.Square(cell, 2)) || m.board.Built[i] {
			continue
		}
		switch g := m.board.Ground[i]; c.dice.Below(12) {
		case 0:
			m.add(owner, Melee, terrain.Centre(cell))
		case 1:
			m.occupyPlot(m.addBuilding(owner, Tower, cell))
		case 2, 3:
			m.setGround(i, Ground{Altitude: g.Altitude, Original: g.Original, Cover: Quarry, Amount: 5})
		default:
			m.setGround(i, Ground{Altitude: g.Original - 3, Original: g.Original, Fluid: Fluid(c.dice.Below(3))})
		}
	}
	for _, e := range m.entities {
		if !t.sees(e) {
			m.loseHP(e, e.hp-e.maxHP/2*fixed.Num(c.dice.Below(2)))
		} else if e.team != 0 && e.isUnit() {
			e.tasks = append(e.tasks, task{do: Move})
			m.wake(e)
		}
	}
	m.removeDead()
	m.sides[1].stock, m.sides[2].researched[Boots] = amounts{}, true
	m.updateVision()
}

func TestGroundAndResourcesKeepTheirLaws(t *testing.T) {
	eachSeed(t, 4, func(t *testing.T, c *chaos) {
		m := c.m()
		for range 900 {
			c.give(m)
			before, stock := slices.Clone(m.board.Ground), c.holdings()
			crew := slices.Clone(m.entities)
			c.run(1)
			for i, g := range m.board.Ground {
				if g.Original != before[i].Original || g.Raised() > 3 || g.Dug() > 3 || g.Marks&Spilt != 0 && g.Fluid == Dry ||
					g.Fluid != Dry && (g.Cover != Soil || m.board.KeepsFluidOut(terrain.Index(i))) || g.Raised() == 0 && g.Cover.IsDeposit() != (g.Amount > 0) {
					t.Fatalf("tick %d: cell %d went from %+v to %+v", m.tick, i, before[i], g)
				}
				if g.Marks&^before[i].Marks&terrain.Yielded != 0 {
					stock += int64(g.Amount) << 16
				}
			}
			for _, e := range crew {
				if e.hp <= 0 {
					stock -= int64(e.load) << 16
				}
			}
			equal(t, "wood and stone in deposits, carried and delivered", c.holdings(), stock)
		}
		if !slices.ContainsFunc(m.sides, func(s side) bool { return s.stats.dug+s.stats.raised > 0 }) {
			t.Fatal("nobody dug")
		}
	})
}

// holdings is all the wood and stone there is, before the races' bonuses.
func (c *chaos) holdings() (total int64) {
	m := c.m()
	for _, g := range m.board.Ground {
		if g.Cover.IsDeposit() {
			total += int64(g.Amount) << 16
		}
	}
	for _, e := range m.entities {
		total += int64(e.load) << 16
	}
	for i := range m.sides {
		for _, r := range []resource{wood, stone} {
			total += m.sides[i].stats.gathered[r] * thousand / int64(m.values.races[m.sides[i].race].bonus[r])
		}
	}
	return total
}
