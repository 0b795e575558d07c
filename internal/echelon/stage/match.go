package stage

import (
	"fmt"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
)

// Match is a stage being ridden.
type Match struct {
	setup *Setup
	route *Route
	road  []stretch
	luck  luck
	tick  int
	// at is the stretch being ridden, or between two ticks the next one.
	at *stretch

	riders []rider
	teams  []team
	// favourites are those whose group is the peloton.
	favourites []*rider
	ill        []*rider

	// groups are in road order, and peloton is one of them.
	groups    []*group
	peloton   *group
	lastGroup int
	// headMillis is when the head of the race ended each tick, from tick 0.
	headMillis []int32
	// breakGone is set while the peloton has let a breakaway go.
	breakGone bool
	// escapees are those of the day's breakaway who led the race at the last tick.
	escapees                 []*rider
	split, gruppetto, warned bool
	// alert is a decision that the race called for at alertTick.
	alert     Decision
	alertTick int

	orders []given
	events []Event
	outs   []Out
	result *Result

	// These only save allocations.
	spare   []*group
	ranking []ranked
}

var _ game.Match = (*Match)(nil)

type rider struct {
	id    Rider
	team  *team
	group *group
	// order is the manager's. task is what the rider does: the order, or else what the staff says.
	order, task Task
	role        Role
	doing       activity
	// effort is the percentage of his limit at which he works, if his task is to work.
	effort          int32
	energy, reserve int32
	// limit is the power that he can hold on this stretch, and offer the one that he would pull at.
	limit, offer int32
	// guards counts the teammates who shelter him.
	guards int32
	// exposure is the share of the air that he meets beyond his group's, in percent.
	exposure int32
	// launch is what lead-outs have added to his sprint, in tenths of a rating.
	launch int32
	// drivingUntil is the tick until which he presses on after an attack.
	drivingUntil int
	// millis is his time in a time trial.
	millis int32
	// delayed is set from a mishap until he is back, and escaped while he is in the day's breakaway.
	delayed, escaped, out, reported bool
	// harm is the load that crashes and illness add to his day.
	harm int
	// quitMetres is where an illness will stop him, or 0.
	quitMetres                       int
	bonus, sprintPoints, climbPoints int

	body   body
	belief belief
}

type activity uint8

const (
	sheltered activity = iota
	pulling
	attacking
	struggling
)

type team struct {
	plan   Plan
	riders []*rider
	// leader and sprinter may be nil.
	leader, sprinter *rider
	// ahead counts its riders in front of the peloton, as of the start of the tick.
	ahead int
	// patience is the distance over which the team chases breakaways that it has missed.
	patience int
	// likesWind is set when the staff believes that it has the riders to split the field.
	likesWind bool
	// chased and ledOut are set once the account has said so.
	chased, ledOut bool
	// troubleTick is when the captain last lost the peloton.
	troubleTick int
}

// New puts the riders on the start line. The setup must not change afterwards.
func New(setup *Setup) (*Match, error) {
	if err := setup.check(); err != nil {
		return nil, fmt.Errorf("stage setup: %w", err)
	}
	m := assess(setup)
	m.road, m.luck = layRoad(m.route), luck(random.New(setup.Seed, "stage/v1/luck").Uint64())
	m.at, m.headMillis = &m.road[0], make([]int32, 1, len(m.road)+1)
	for i := range m.riders {
		r, entrant := &m.riders[i], &setup.Riders[i]
		legs := m.luck.bell(legsSpread, 0, forLegs, r.id) - m.drawIllness(r)
		r.body, r.task = newBody(entrant, m.route, int32(legs)), Follow
		r.energy, r.reserve = full-percent(int32(entrant.Fatigue))/8, full
	}
	if !m.timeTrial() {
		m.peloton = m.newGroup(0)
		for i := range m.riders {
			m.peloton.add(&m.riders[i])
		}
		for side := range m.teams {
			m.teams[side].patience = m.patience(Rider(side))
		}
	}
	m.direct()
	return m, nil
}

// Run rides a whole stage in which no manager gives an order.
func Run(setup *Setup) (*Result, error) {
	m, err := New(setup)
	if err != nil {
		return nil, err
	}
	return m.Finish(), nil
}

// Finish rides what is left of the stage.
func (m *Match) Finish() *Result {
	for m.result == nil {
		m.Step()
	}
	return m.result
}

// Step implements game.Match: every group rides the next stretch.
func (m *Match) Step() {
	if m.result != nil {
		return
	}
	m.tick++
	m.direct()
	if m.timeTrial() {
		m.rideAlone()
	} else {
		m.waitForCaptains()
		m.launchAttacks()
		m.rideGroups()
		m.strike()
		m.regroup()
		m.followBreak()
		m.tellBreakOver()
		m.crossLines()
	}
	if m.tick == len(m.road) {
		m.finish()
	} else {
		m.at = &m.road[m.tick]
	}
}

func (m *Match) timeTrial() bool { return m.route.Terrain == pack.TimeTrial }

// metresLeft counts from the start of the stretch.
func (m *Match) metresLeft() int { return m.route.Metres - m.at.from }

// Result is nil until the stage is over.
func (m *Match) Result() *Result { return m.result }

// Tick implements game.Match.
func (m *Match) Tick() game.Tick { return game.Tick(m.tick) }

// Sides implements game.Match: every team is one.
func (m *Match) Sides() int { return len(m.teams) }

// Playing implements game.Match. A team with no rider left still follows the race.
func (m *Match) Playing(side game.Side) bool { return m.result == nil && m.hasSide(side) }

func (m *Match) hasSide(side game.Side) bool { return side >= 0 && int(side) < len(m.teams) }

// Outcome implements game.Match.
func (m *Match) Outcome() *game.Outcome {
	if m.result == nil {
		return nil
	}
	return &game.Outcome{Winners: []game.Side{m.setup.Riders[m.result.Places[0].Rider].Team}, Reason: "finished", Tick: m.Tick()}
}

// Report implements game.Match with the *Result.
func (m *Match) Report() any { return m.result }
