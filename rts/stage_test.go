package rts

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/rts/internal/fixed"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

// stage is a scene that a test lays out, then plays. The match starts at first use, and every
// tick of it is checked for illegal steps.
type stage struct {
	testing.TB
	setup Setup
	match *Match
	// pieces are kept past their death.
	pieces []*entity
}

// piece is an index in the scene's pieces.
type piece int

// newStage has Humans against Elves on 48², with the standard tuning.
func newStage(t testing.TB) *stage {
	return &stage{TB: t, setup: Setup{
		Rules: Version, Size: 48, Tuning: must.Get(ShippedTuning("standard")), Scene: new(Scene),
		Sides: []Party{{Humans, 0}, {Elves, 1}},
	}}
}

func (s *stage) classic() *stage {
	s.setup.Tuning = must.Get(ShippedTuning("classic"))
	return s
}

func (s *stage) rich() *stage {
	for range s.setup.Sides {
		s.setup.Scene.Stocks = append(s.setup.Scene.Stocks, Stock{20000, 20000, 20000, 20000})
	}
	return s
}

func (s *stage) patch(x0, y0, x1, y1 int, p Patch) {
	p.From, p.To = *at(x0, y0), *at(x1, y1)
	s.setup.Scene.Terrain = append(s.setup.Scene.Terrain, p)
}

func (s *stage) raise(x0, y0, x1, y1, altitude int) {
	s.patch(x0, y0, x1, y1, Patch{Altitude: &altitude})
}

// ring patches the outline of a rectangle.
func (s *stage) ring(x0, y0, x1, y1 int, p Patch) {
	s.patch(x0, y0, x1, y0, p)
	s.patch(x0, y1, x1, y1, p)
	s.patch(x0, y0, x0, y1, p)
	s.patch(x1, y0, x1, y1, p)
}

func (s *stage) put(owner game.Side, kind Kind, x, y int) piece {
	return s.place(Piece{Side: owner, Kind: kind, At: *at(x, y)})
}

// dummy is a worker that takes long to kill.
func (s *stage) dummy(owner game.Side, x, y int) piece {
	return s.place(Piece{Side: owner, Kind: Worker, At: *at(x, y), HP: 10000 * thousand})
}

func (s *stage) place(p Piece) piece {
	s.setup.Scene.Pieces = append(s.setup.Scene.Pieces, p)
	return piece(len(s.setup.Scene.Pieces) - 1)
}

// block puts units in rows of five.
func (s *stage) block(owner game.Side, kind Kind, x, y, count int) (units []piece) {
	for i := range count {
		units = append(units, s.put(owner, kind, x+i%5, y+i/5))
	}
	return units
}

func at(x, y int) *Cell { return &Cell{X: x, Y: y} }

func line(x0, y0, x1, y1 int) (cells []Cell) {
	for y := y0; y <= y1; y++ {
		for x := x0; x <= x1; x++ {
			cells = append(cells, *at(x, y))
		}
	}
	return cells
}

func (s *stage) m() *Match {
	if s.match == nil {
		s.match = must.Get(New(s.setup))
		s.pieces = append(s.pieces, s.match.entities...)
	}
	return s.match
}

func (s *stage) get(p piece) *entity {
	s.m()
	return s.pieces[p]
}

func (s *stage) kill(p piece) { s.m().loseHP(s.get(p), s.get(p).hp) }

// adopt makes a piece of the youngest entity.
func (s *stage) adopt() piece {
	s.pieces = append(s.pieces, s.match.entities[len(s.match.entities)-1])
	return piece(len(s.pieces) - 1)
}

// handle is the name that one piece has for another.
func (s *stage) handle(by, of piece) Handle { return s.get(of).handles[s.get(by).team] }

func (s *stage) order(order Order, crew ...piece) {
	s.Helper()
	s.refused(nil, order, crew...)
}

func (s *stage) refused(want error, order Order, crew ...piece) {
	s.Helper()
	for _, p := range crew {
		order.Units = append(order.Units, s.get(p).handle())
	}
	if err := s.m().Apply(s.get(crew[0]).side, order); !errors.Is(err, want) {
		s.Fatalf("%v at tick %d gave %v, want %v", order.Do, s.match.tick, err, want)
	}
}

func (s *stage) attack(target piece, crew ...piece) {
	s.Helper()
	s.order(Order{Do: Attack, Target: s.handle(crew[0], target)}, crew...)
}

func (s *stage) build(kind Kind, x, y int, crew ...piece) piece {
	s.Helper()
	s.order(Order{Do: Build, Kind: kind, To: at(x, y)}, crew...)
	return s.adopt()
}

func (s *stage) run(ticks int) {
	s.Helper()
	for range ticks {
		CheckStep(s, s.m(), s.m().Step)
	}
}

// until runs up to a condition, and gives the ticks that took.
func (s *stage) until(what string, limit int, done func() bool) int {
	s.Helper()
	for ticks := range limit {
		if done() {
			return ticks
		}
		s.run(1)
	}
	s.Fatalf("after %d ticks, still waiting until %s", limit, what)
	return 0
}

func (s *stage) untilIdle(limit int, crew ...piece) int {
	s.Helper()
	return s.until("all are idle", limit, func() bool {
		return !slices.ContainsFunc(crew, func(p piece) bool { return s.get(p).busy() })
	})
}

// CheckStep makes a step, and checks that no unit has crossed a cliff or entered lava or a building
// other than its own gate.
func CheckStep(t testing.TB, m *Match, advance func()) {
	t.Helper()
	type before struct {
		unit   *entity
		from   terrain.Index
		inLava bool
	}
	var units []before
	for _, e := range m.entities {
		if e.isUnit() {
			from := m.board.Under(e.pos)
			units = append(units, before{e, from, m.inLava(e)})
		}
	}
	hash := m.groundHash
	advance()
	for _, u := range units {
		to := m.board.Under(u.unit.pos)
		if m.board.Built[to] && u.unit.hp > 0 && !onOwnGate(m, u.unit) {
			t.Fatalf("tick %d: unit %d is inside a building at %v", m.tick, u.unit.id, u.unit.cell())
		}
		// Changes of ground, and sites that start, move units by other rules.
		if to == u.from || hash != m.groundHash || u.unit.pos == terrain.Centre(u.unit.cell()) {
			continue
		}
		// A unit may step and be pushed in one tick, so a rise of two levels can be legal over a corner.
		step := m.board.Cell(to).Sub(m.board.Cell(u.from))
		rise := m.board.Altitude(to) - m.board.Altitude(u.from)
		if max(rise, -rise) > max(step.X, -step.X)+max(step.Y, -step.Y) || !u.inLava && m.inLava(u.unit) {
			t.Fatalf("tick %d: unit %d stepped from %v to %v", m.tick, u.unit.id, m.board.Cell(u.from), u.unit.cell())
		}
	}
}

func onOwnGate(m *Match, unit *entity) bool {
	return slices.ContainsFunc(m.entities, func(gate *entity) bool {
		return gate.has(Spans) && gate.isFinished() && gate.team == unit.team && gate.footprint().Holds(unit.cell())
	})
}

func number(n fixed.Num) float64 { return float64(n) / float64(fixed.One) }

func (s *stage) x(p piece) float64  { return number(s.get(p).pos.X) }
func (s *stage) y(p piece) float64  { return number(s.get(p).pos.Y) }
func (s *stage) hp(p piece) float64 { return number(s.get(p).hp) }

func (s *stage) stock(r resource) float64 {
	return number(s.m().sides[0].stock[r])
}

func (s *stage) ground(x, y int) Ground { return s.m().board.Ground[y*s.setup.Size+x] }

func (s *stage) count(owner game.Side, kind Kind) (count int) {
	for _, e := range s.m().entities {
		if e.side == owner && e.kind == kind {
			count++
		}
	}
	return count
}

func (s *stage) wet(fluid Fluid) (cells int) {
	for _, g := range s.m().board.Ground {
		if g.Fluid == fluid {
			cells++
		}
	}
	return cells
}

func (s *stage) near(p piece, x, y int, within float64) {
	s.Helper()
	if math.Hypot(s.x(p)-float64(x)-0.5, s.y(p)-float64(y)-0.5) > within {
		s.Fatalf("piece %d is at (%.2f, %.2f), want within %v of cell (%d, %d)", p, s.x(p), s.y(p), within, x, y)
	}
}

// listen gives a function that lists the failures told to side 0 since its last call.
func (s *stage) listen() func() []game.Refusal {
	w := s.m().Watch(0)
	w.Next()
	return func() (codes []game.Refusal) {
		for _, event := range w.Next().(*View).Events {
			if event.Type == Failed {
				codes = append(codes, event.Code)
			}
		}
		return codes
	}
}

func (s *stage) picture(viewer game.Side) *Picture {
	picture := new(Picture)
	picture.Update(s.m().Watch(viewer).Next().(*View))
	return picture
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func about(t testing.TB, what string, got, want, within float64) {
	t.Helper()
	if math.Abs(got-want) > within {
		t.Fatalf("%s is %v, want %v ± %v", what, got, want, within)
	}
}

func asJSON(value any) string { return string(must.Get(json.Marshal(value))) }

// sameJSON fails at the place where two values first differ.
func sameJSON(t testing.TB, what string, got, want any) {
	t.Helper()
	a, b := asJSON(got), asJSON(want)
	for i := range max(len(a), len(b)) {
		if i >= min(len(a), len(b)) || a[i] != b[i] {
			t.Fatalf("%s has …%.300s\nwant …%.300s", what, a[max(i-150, 0):], b[max(i-150, 0):])
		}
	}
}
