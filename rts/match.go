package rts

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fluid"
	"github.com/rejeu/rejeu/rts/internal/path"
	"github.com/rejeu/rejeu/rts/internal/zone"
)

// Match is a game of Moat in progress. It implements game.Match.
type Match struct {
	setup  Setup
	values *values

	tick    game.Tick
	board   *path.Board
	sides   []side
	teams   []team
	outcome *game.Outcome
	// entities is in order of birth; born counts all that there have been.
	entities   []*entity
	born       Handle
	landmarkAt Cell
	stones     []shot
	flooding

	// The rest is derived from the state above, and a restored match works it out again.
	flow       *fluid.Flow
	blows      []blow
	changes    groundChanges
	decks      decks
	groundHash uint64
	roster
	// farthestLook is the cells within which any kind picks a target.
	farthestLook int
	// reshaped is where the ground has changed since sleepers were last woken. lava holds every zone that ever had any.
	reshaped, lava zone.Set
	// These are set when a phase that seldom has work may have some.
	anyReshaped, anyDead, anyEyeLost bool
	// everyone is the log for watchers without fog.
	everyone   *changeLog
	scratch    []byte
	spareSet   slots
	spareSlots []int32
}

type phase struct {
	name string
	run  func(*Match)
	// needs keeps the phase out of the editions that lack a feature.
	needs feature
}

// phases is a tick, in order.
var phases = []phase{
	{name: "waiting routes", run: (*Match).serveRouteQueues},
	{name: "start", run: (*Match).startTick},
	{name: "targets", run: (*Match).pickTargets},
	{name: "tasks", run: (*Match).pursueTasks},
	{name: "separation", run: (*Match).separate},
	{name: "blows", run: (*Match).strike},
	{name: "stones", run: (*Match).landStones, needs: catapults},
	{name: "answers", run: (*Match).answerBlows, needs: answers},
	{name: "hazards", run: (*Match).sufferHazards, needs: harshFluids},
	{name: "deaths", run: (*Match).removeDead},
	{name: "production", run: (*Match).produce},
	{name: "floods", run: (*Match).runSpills, needs: floods},
	{name: "fluids", run: (*Match).stepFluids},
	{name: "victory", run: (*Match).checkVictory},
	{name: "vision", run: (*Match).updateVision},
	{name: "route revision", run: (*Match).reviseRoutes},
	{name: "statistics", run: (*Match).sampleIfDue},
}

// Step advances one tick.
func (m *Match) Step() { m.Trace(func(string) {}) }

// Trace is Step, and calls done after each phase of the tick, for a profiler to read its clock.
// The phases are not the same in every edition.
func (m *Match) Trace(done func(phase string)) {
	if m.outcome != nil {
		return
	}
	m.tick++
	for i := range phases {
		if p := &phases[i]; m.values.edition.has(p.needs) {
			p.run(m)
			done(p.name)
		}
	}
}

// Tick is the number of steps made.
func (m *Match) Tick() game.Tick { return m.tick }

// Sides is the number of sides.
func (m *Match) Sides() int { return len(m.sides) }

// Playing reports whether a side has neither fallen nor resigned.
func (m *Match) Playing(s game.Side) bool {
	return s >= 0 && int(s) < len(m.sides) && !m.sides[s].resigned && m.sides[s].outAt == 0
}

// Outcome is nil until the match is over.
func (m *Match) Outcome() *game.Outcome { return m.outcome }
