package rts

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// Two matches that differ only in what a team has not seen give it the same views until it sees a difference.
func TestWholeWalksLeakNothing(t *testing.T) {
	eachSeed(t, 6, func(t *testing.T, c *chaos) {
		leak, ticksAlike := c.findLeakInWalks()
		if leak != "" || ticksAlike < 200 {
			t.Fatalf("the matches were alike for %d ticks in all; %s", ticksAlike, leak)
		}
	})
}

// An enemy that will stop or turn is told of in the same bytes as one that will go on, until it does.
func TestALegTellsNothingOfAnEnemysGoal(t *testing.T) {
	walkTo := func(goal int) (views [][]byte, places []int32) {
		s := newStage(t)
		s.put(0, Worker, 20, 24)
		enemy := s.put(1, Worker, 15, 20)
		s.order(Order{Do: Move, To: at(goal, 20)}, enemy)
		s.order(Order{Do: Move, To: at(goal, 40), Queue: true}, enemy)
		for w := s.m().newWatcher(0); len(views) < 40; s.run(1) {
			views, places = append(views, w.AppendNext(nil)), append(places, int32(s.get(enemy).pos.Y))
		}
		return views, places
	}
	turning, places := walkTo(21)
	straight, _ := walkTo(45)
	turn := slices.IndexFunc(places, func(y int32) bool { return y != places[0] })
	// It may slow down in the tick before it turns.
	equal(t, "the same views before the turn", turn > 15 && slices.EqualFunc(turning[:turn-1], straight[:turn-1], bytes.Equal), true)
	equal(t, "the same views after it", slices.EqualFunc(turning, straight, bytes.Equal), false)
}

func TestTheWalksOfEdition1Leak(t *testing.T) {
	for seed := range uint64(2) {
		c := newChaos(t, seed)
		c.setup.Rules = 1
		c.setup.Scene.Pieces = slices.DeleteFunc(c.setup.Scene.Pieces, func(p Piece) bool { return p.Kind > Plating })
		c.setup.Scene.Terrain = slices.DeleteFunc(c.setup.Scene.Terrain, func(p Patch) bool { return p.Raised > 0 })
		if leak, _ := c.findLeakInWalks(); leak == "" {
			t.Errorf("seed %d: no leak was found", seed)
		}
	}
}

// findLeakInWalks forks a match again and again.
func (c *chaos) findLeakInWalks() (leak string, ticksAlike int) {
	c.sometimesUnexplored()
	m := c.m()
	// Those who stay neither move nor shoot, so that all that the team feels of them is in its sight.
	m.remove(func(e *entity) bool { return e.team != 0 && e.kind.IsSoldier() })
	for range 4 {
		m.add(0, Melee, m.entities[slices.IndexFunc(m.entities, (*entity).isUnit)].pos)
	}
	m.Step()
	for round := 0; round < 12 && leak == "" && m.outcome == nil; round++ {
		altered := restored(c, m)
		c.alterFarGround(altered)
		var ticks int
		leak, ticks = c.walkUntilADifference(m, restored(c, altered))
		ticksAlike += ticks
	}
	return leak, ticksAlike
}

func (c *chaos) walkUntilADifference(plain, altered *Match) (leak string, ticks int) {
	plainWatcher, alteredWatcher := plain.Watch(0), altered.Watch(0)
	sameJSON(c, "the first view", alteredWatcher.Next(), plainWatcher.Next())
	plainCompact, alteredCompact := plain.newWatcher(0), altered.newWatcher(0)
	for ; ticks < 120; ticks++ {
		if !bytes.Equal(plainCompact.AppendNext(nil), alteredCompact.AppendNext(nil)) {
			return fmt.Sprintf("at tick %d, only the compact views differ", plain.tick), ticks
		}
		order := c.orderFor(plain, 0)
		if ticks%40 == 0 {
			order.Do, order.To = Move+Verb(c.dice.Below(2))*(AttackMove-Move), at(c.dice.Below(64), c.dice.Below(64))
		}
		if want, got := plain.Apply(0, order), altered.Apply(0, order); got != want { //nolint:errorlint // Refusals are plain values.
			return fmt.Sprintf("%s gave %v and %v", asJSON(order), want, got), ticks
		}
		CheckStep(c, plain, plain.Step)
		CheckStep(c, altered, altered.Step)
		if want, got := ownUnits(plain), ownUnits(altered); got != want {
			return fmt.Sprintf("at tick %d, the team's units are\n%s\nand\n%s", plain.tick, want, got), ticks
		}
		if want, got := asJSON(plainWatcher.Next()), asJSON(alteredWatcher.Next()); got != want {
			if surroundings(plain) == surroundings(altered) {
				leak = fmt.Sprintf("with the same in sight, the views are\n%s\nand\n%s", want, got)
			}
			return leak, ticks
		}
	}
	return "", ticks
}

// ownUnits is the exact place of each unit of the first team, which follows from what it knew a tick earlier.
func ownUnits(m *Match) (text string) {
	for _, e := range m.entities {
		if e.team == 0 && e.isUnit() {
			text += fmt.Sprint(e.handle(), e.pos)
		}
	}
	return text
}

// surroundings is all that the first team knows of the ground and of others.
func surroundings(m *Match) string {
	view := m.Watch(0).Next().(*View)
	return asJSON(view.Ground) + asJSON(slices.DeleteFunc(view.Entities, func(e Entity) bool { return m.sides[e.Side].team == 0 }))
}

// alterFarGround draws ditches, lakes, levelled ground and enemy buildings where the first team will not see them at once.
func (c *chaos) alterFarGround(m *Match) {
	t := &m.teams[0]
	hidden := func(cell Cell) bool {
		for _, i := range m.board.Within(terrain.Square(cell, 1).Grow(7)) {
			if t.sight.Has(i) {
				return false
			}
		}
		return true
	}
	m.remove(func(e *entity) bool {
		return e.team != 0 && !e.has(KeepsSideIn) && hidden(e.cell()) && c.dice.Below(2) == 0
	})
	for range 14 {
		from, sort := *at(c.dice.Below(61), c.dice.Below(61)), c.dice.Below(5)
		stroke := terrain.Span(from, from.Add([]Cell{{X: 30, Y: 1}, {X: 1, Y: 30}}[c.dice.Below(2)]))
		for cell, i := range m.board.Within(stroke) {
			if g := m.board.Ground[i]; hidden(cell) && !m.board.Built[i] {
				if !t.explored.Has(i) {
					g.Original = uint8(10 + sort)
				}
				depth, fluid := []uint8{0, 2, 3, 0, 0}[sort], []Fluid{Dry, Dry, Dry, Water, Dry}[sort]
				m.setGround(i, Ground{Altitude: g.Original - min(depth, g.Original), Original: g.Original, Fluid: fluid})
			}
		}
		kind := []Kind{Farm, min(Gate, m.values.edition.lastKind)}[c.dice.Below(2)]
		if plot := terrain.Square(from, 3); kind.IsBuilding() && hidden(from) && isEmpty(m, plot) {
			m.occupyPlot(m.addBuilding(1, kind, from))
		}
	}
	m.updateVision()
	m.reviseRoutes()
}

func isEmpty(m *Match, plot terrain.Rect) bool {
	for _, i := range m.board.Within(plot) {
		if m.board.Built[i] {
			return false
		}
	}
	return !m.enemyStandsOn(MaxSides, plot)
}

func TestAWalkerPlansAgainWhenItSeesAMoatThatItDidNotKnow(t *testing.T) {
	s := newStage(t)
	walker := s.put(0, Melee, 2, 20)
	for _, i := range s.m().board.Within(terrain.Span(*at(35, 0), *at(35, 40))) {
		s.m().setGround(i, Ground{Altitude: 8, Original: 10})
	}
	s.order(Order{Do: Move, To: at(45, 20)}, walker)
	s.until("the moat is in sight", 200, func() bool { return s.x(walker) >= 26 })
	equal(t, "its row until then", s.y(walker), 20.5)
	s.untilIdle(400, walker)
	s.near(walker, 45, 20, 0.3)
}

func TestAWalkerGoesRoundALakeThatItFinds(t *testing.T) {
	s := newStage(t)
	walker := s.put(0, Ranged, 2, 20)
	for _, i := range s.m().board.Within(terrain.Span(*at(25, 19), *at(36, 21))) {
		s.m().setGround(i, Ground{Altitude: 10, Original: 10, Fluid: Water})
	}
	s.order(Order{Do: Move, To: at(45, 20)}, walker)
	s.until("it is there", 300, func() bool {
		equal(t, "it wades", s.m().board.Wet(s.m().board.Under(s.get(walker).pos)), false)
		return !s.get(walker).busy()
	})
}

func TestAWayThatOpenedUnderTheFogIsTakenOnceSeen(t *testing.T) {
	s := newStage(t)
	s.patch(30, 0, 30, 47, Patch{Dug: 2})
	walker := s.put(0, Melee, 2, 5)
	s.m().setGround(s.m().board.Index(*at(30, 40)), Ground{Altitude: 10, Original: 10})
	s.order(Order{Do: Move, To: at(40, 5)}, walker)
	s.untilIdle(200, walker)
	s.near(walker, 29, 5, 0.3)
	s.order(Order{Do: Move, To: at(26, 38)}, walker)
	s.order(Order{Do: Move, To: at(40, 5), Queue: true}, walker)
	s.untilIdle(400, walker)
	s.near(walker, 40, 5, 0.3)
}

func TestARouteThatFallsShortIsDroppedOnlyByABreachThatLeadsNearer(t *testing.T) {
	s := newStage(t)
	s.patch(30, 0, 30, 47, Patch{Dug: 2})
	s.patch(0, 40, 29, 40, Patch{Dug: 2})
	for y := 2; y < 48; y += 6 {
		s.put(0, Worker, 28, y)
	}
	walker := s.put(0, Melee, 2, 5)
	s.order(Order{Do: Move, To: at(40, 5)}, walker)
	s.run(5)
	route := s.get(walker).walk.route
	s.m().setGround(s.m().board.Index(*at(27, 40)), Ground{Altitude: 10, Original: 10})
	s.run(2)
	equal(t, "it keeps its route", route != 0 && s.get(walker).walk.route == route, true)
	s.m().setGround(s.m().board.Index(*at(30, 33)), Ground{Altitude: 10, Original: 10})
	s.run(2)
	equal(t, "it keeps its route", s.get(walker).walk.route == route, false)
	s.untilIdle(600, walker)
	s.near(walker, 40, 5, 0.3)
}
