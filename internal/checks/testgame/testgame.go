// Package testgame is the smallest game that exercises the whole contract, for the tests of the code
// that hosts games: each side adds numbers to its score, and the first to reach the goal wins.
package testgame

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/rejeu/rejeu/game"
)

// The game in its two forms.
var (
	RealTime  = Rules{name: "tally", interval: 100 * time.Millisecond}
	TurnBased = Rules{name: "tallyTurns"}
)

// Refusals of this game.
//
//nolint:errname // Named after their codes.
const (
	Negative    game.Refusal = "negative"
	NotYourTurn game.Refusal = "notYourTurn"
)

// Setup is how a match starts.
type Setup struct {
	Sides int `json:"sides"`
	Goal  int `json:"goal"`
	// CrashAt makes the step to that tick panic.
	CrashAt game.Tick `json:"crashAt,omitempty"`
	// Ballast is repeated in every full view, to make it large.
	Ballast string `json:"ballast,omitempty"`
}

// JSON gives the setup as the rules read it.
func (s Setup) JSON() []byte {
	text, _ := json.Marshal(s) // It holds only numbers and a string.
	return text
}

// Order adds to the side's score, or gives up.
type Order struct {
	Add  int  `json:"add,omitempty"`
	Quit bool `json:"quit,omitempty"`
}

// AppendBinary implements game.Order.
func (o Order) AppendBinary(to []byte) ([]byte, error) {
	text, err := json.Marshal(o)
	return append(to, text...), err
}

// Rules implements game.Rules.
type Rules struct {
	name     string
	interval time.Duration
}

// Name implements game.Rules.
func (r Rules) Name() string { return r.name }

// Interval implements game.Rules.
func (r Rules) Interval() time.Duration { return r.interval }

// Forfeit implements game.Rules.
func (Rules) Forfeit() game.Order { return Order{Quit: true} }

// New implements game.Rules.
func (r Rules) New(setup []byte) (game.Match, error) { return r.Restore(setup, []byte("{}")) }

// Restore implements game.Rules.
func (r Rules) Restore(setup, snapshot []byte) (game.Match, error) {
	m := &match{turns: r.interval == 0}
	if err := json.Unmarshal(setup, &m.setup); err != nil {
		return nil, err
	}
	if m.setup.Sides < 1 || m.setup.Sides > 32 {
		return nil, fmt.Errorf("%d sides cannot play", m.setup.Sides)
	}
	m.Scores, m.Out = make([]int, m.setup.Sides), make([]bool, m.setup.Sides)
	return m, json.Unmarshal(snapshot, &m.state)
}

// ParseOrder implements game.Rules.
func (Rules) ParseOrder(text []byte) (game.Order, error) {
	var order Order
	if json.Unmarshal(text, &order) != nil {
		return nil, game.Malformed
	}
	return order, nil
}

// DecodeOrder implements game.Rules.
func (r Rules) DecodeOrder(stored []byte) (game.Order, error) { return r.ParseOrder(stored) }

type state struct {
	Now    game.Tick
	Scores []int
	Out    []bool
	// Trace depends on every order and on its tick.
	Trace  uint64
	Result *game.Outcome
}

type match struct {
	state
	setup Setup
	turns bool
}

func (m *match) Tick() game.Tick             { return m.Now }
func (m *match) Sides() int                  { return m.setup.Sides }
func (m *match) Playing(side game.Side) bool { return !m.Out[side] }
func (m *match) Hash() game.Hash             { return game.Hash(xxhash.Sum64(m.Snapshot())) }
func (m *match) Outcome() *game.Outcome      { return m.Result }
func (m *match) Report() any                 { return Report{Scores: slices.Clone(m.Scores)} }
func (m *match) Expire() game.Order          { return Order{Add: 1} }

// Report is the match's statistics.
type Report struct {
	Scores []int `json:"scores"`
}

func (m *match) Snapshot() []byte {
	text, _ := json.Marshal(m.state) // It holds only numbers and a string.
	return text
}

func (m *match) Awaited() (side game.Side, turn int, ok bool) {
	side = game.Side(int(m.Now) % m.Sides())
	for range m.Sides() {
		if m.Out[side] {
			side = (side + 1) % game.Side(m.Sides())
		}
	}
	return side, int(m.Now), m.turns && m.Result == nil
}

func (m *match) Apply(side game.Side, given game.Order) error {
	order, ok := given.(Order)
	awaited, _, turns := m.Awaited()
	switch {
	case !ok:
		return game.Malformed
	case m.Result != nil:
		return game.MatchOver
	case order.Add < 0:
		return Negative
	case turns && side != awaited && !order.Quit:
		return NotYourTurn
	}
	m.Scores[side] += order.Add
	m.Out[side] = m.Out[side] || order.Quit
	m.Trace = xxhash.Sum64(fmt.Append(nil, m.Trace, m.Now, side, order))
	return nil
}

func (m *match) Step() {
	if m.Result != nil {
		return
	}
	m.Now++
	if m.Now == m.setup.CrashAt {
		panic(errors.New("the setup asked for this crash"))
	}
	var left []game.Side
	for side := range game.Side(m.Sides()) {
		if m.Scores[side] >= m.setup.Goal {
			m.Result = &game.Outcome{Winners: []game.Side{side}, Reason: "goal", Tick: m.Now}
			return
		}
		if !m.Out[side] {
			left = append(left, side)
		}
	}
	if len(left) < min(2, m.Sides()) {
		m.Result = &game.Outcome{Winners: left, Reason: "elimination", Tick: m.Now}
	}
}

// View shows a side its own score, and Everyone their sum.
type View struct {
	Tick game.Tick `json:"tick"`
	// Gained is the score in a full view, and its change in the others.
	Gained  int    `json:"gained"`
	Ballast string `json:"ballast,omitempty"`
}

type watcher struct {
	match   *match
	side    game.Side
	score   int
	started bool
}

func (m *match) Watch(side game.Side) game.Watcher { return &watcher{match: m, side: side} }

func (w *watcher) Next() game.View {
	before := w.score
	w.score = 0
	for side, score := range w.match.Scores {
		if w.side == game.Everyone || w.side == game.Side(side) {
			w.score += score
		}
	}
	if !w.started {
		w.started = true
		return w.Full()
	}
	return View{Tick: w.match.Now, Gained: w.score - before}
}

func (w *watcher) Full() game.View {
	return View{Tick: w.match.Now, Gained: w.score, Ballast: strings.Repeat(w.match.setup.Ballast, 2)}
}

// Bot adds one to its score at every view.
type Bot struct{}

// Think implements game.Bot.
func (Bot) Think(game.View) []game.Order { return []game.Order{Order{Add: 1}} }
