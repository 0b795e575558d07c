package live

import (
	"math"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// maxOrders is how many orders a side may give its riders in one stage. The season keeps them all.
const maxOrders = 500

// TooManyOrders refuses an order past maxOrders.
const TooManyOrders game.Refusal = "tooManyOrders" //nolint:errname // Named after its code.

// Report is all that a season needs of a live stage, whether or not it reached the finish.
type Report struct {
	Orders []state.Order `json:"orders"`
}

// View is a side's view of the stage, with the clock that all pages share.
type View struct {
	// Tick is the stage's. That of the match counts its orders.
	Tick   game.Tick `json:"tick"`
	Paused bool      `json:"paused"`
	Speed  int       `json:"speed"`
	Stage  game.View `json:"stage"`
}

type match struct {
	race  *stage.Match
	sides []game.Side

	tick   game.Tick
	paused bool
	speed  int
	left   []bool
	orders []state.Order
}

func (m *match) Apply(side game.Side, given game.Order) error {
	o, known := given.(order)
	switch {
	case !known || side < 0 || int(side) >= len(m.sides):
		return game.Malformed
	case m.race.Outcome() != nil:
		return game.MatchOver
	}
	switch o.verb {
	case instruct:
		return m.instruct(m.sides[side], o.stage)
	case advance:
		// A page's next step may cross a friend's pause.
		if !m.paused || o.decision || o.to >= Finish {
			m.paused = m.rideTo(o.to, o.decision) || m.paused
		}
	case pause, resume:
		m.paused = o.verb == pause
	case setSpeed:
		m.speed = o.speed
	case leave:
		m.left[side] = true
	}
	return nil
}

func (m *match) instruct(side game.Side, o stage.Order) error {
	given := 0
	for _, earlier := range m.orders {
		if earlier.Side == side {
			given++
		}
	}
	if given >= maxOrders {
		return TooManyOrders
	}
	if err := m.race.Apply(side, o); err != nil {
		return err
	}
	m.orders = append(m.orders, state.Order{Tick: m.race.Tick(), Side: side, Order: o})
	return nil
}

// rideTo reports whether it stopped at a decision for one of those who ride.
func (m *match) rideTo(tick game.Tick, untilDecision bool) bool {
	for m.race.Tick() < tick && m.race.Outcome() == nil {
		m.race.Step()
		for i, side := range m.sides {
			if untilDecision && !m.left[i] && m.race.Decision(side) {
				return true
			}
		}
	}
	return false
}

func (m *match) Step()                  { m.tick++ }
func (m *match) Tick() game.Tick        { return m.tick }
func (m *match) Sides() int             { return len(m.sides) }
func (m *match) Playing(game.Side) bool { return true }
func (m *match) Report() any            { return Report{Orders: slices.Clone(m.orders)} }
func (m *match) Hash() game.Hash        { return game.Hash(xxhash.Sum64(m.Snapshot())) }

func (m *match) Outcome() *game.Outcome {
	if m.race.Outcome() == nil {
		return nil
	}
	return &game.Outcome{Winners: []game.Side{}, Reason: "finished", Tick: m.tick}
}

func (m *match) Snapshot() []byte {
	c := codec.Writer(nil)
	m.visit(c)
	return c.Bytes()
}

// visit describes a snapshot, which has the stage's tick and hash in place of its state.
func (m *match) visit(c *codec.Codec) (reached game.Tick, hash game.Hash) {
	version := Version
	reached, hash = m.race.Tick(), m.race.Hash()
	codec.Between(c, &version, Version, Version)
	codec.Between(c, &m.tick, 0, math.MaxInt32)
	codec.Between(c, &reached, 0, Finish)
	codec.Hash(c, &hash)
	codec.Flags(c, &m.paused)
	codec.Between(c, &m.speed, 1, maxSpeed)
	for i := range m.left {
		codec.Flags(c, &m.left[i])
	}
	var last game.Tick
	codec.Slice(c, &m.orders, maxOrders*len(m.sides), func(o *state.Order) {
		codec.DeltaBetween(c, &o.Tick, &last, last, reached)
		codec.Between(c, &o.Side, 0, slices.Max(m.sides))
		visitInstruction(c, &o.Order)
	})
	return reached, hash
}

func (m *match) Watch(side game.Side) game.Watcher {
	if side != game.Everyone {
		side = m.sides[side]
	}
	return watcher{m, m.race.Watch(side)}
}

type watcher struct {
	match *match
	stage game.Watcher
}

func (w watcher) Next() game.View { return w.view(w.stage.Next()) }
func (w watcher) Full() game.View { return w.view(w.stage.Full()) }

func (w watcher) view(stage game.View) View {
	return View{Tick: w.match.race.Tick(), Paused: w.match.paused, Speed: w.match.speed, Stage: stage}
}
