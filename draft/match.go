package draft

import (
	"slices"

	"github.com/rejeu/rejeu/game"
)

// Pick is one rider joining one team.
type Pick struct {
	Team  int `json:"team"`
	Rider int `json:"rider"`
	// By is "player", "staff" or "clock" in a person's team, and empty in the computer's.
	By string `json:"by,omitempty"`
}

// Report is what a match of Rules reports.
type Report struct {
	Picks []Pick `json:"picks"`
}

// author says who made a pick.
type author uint8

const (
	byComputer author = iota
	byPlayer
	byStaff
	byClock
)

var authorNames = [...]string{"", "player", "staff", "clock"}

// signing is a pick, whose team is that of the turn with the same index.
type signing struct {
	rider int32
	by    author
}

// side is what a person adds to a team.
type side struct {
	team int
	// queue is private, and stays as it was sent: taken riders are skipped, not removed.
	queue []int
	// delegated is set for good once the staff is asked to finish.
	delegated bool
	// absent is set from the expiry of one of its turns, under Setup.Hurry, to its next order.
	absent bool
}

// match is a draft in progress.
type match struct {
	plan     *Plan
	turns    []turn
	live     bool
	hurry    bool
	computer computer

	tick     game.Tick
	outcome  *game.Outcome
	signings []signing
	sides    []side
	// The squads and the pool follow from the signings.
	squads []squad
	pool   *pool
}

var (
	_ game.Match = (*match)(nil)
	_ game.Turns = (*match)(nil)
)

// Run plays a whole draft in which the computer picks for every team.
func Run(setup *Setup) (*Plan, []Pick, error) {
	m, err := newMatch(setup)
	if err != nil {
		return nil, nil, err
	}
	for !m.finished() {
		m.sign(m.computer.choose(m.onTurn(), m.pool), byComputer)
	}
	return m.plan, m.picksFrom(0), nil
}

// Check reports whether picks could be the whole draft of a setup: every turn in order, no rider
// twice, and every salary under the rule's ceiling. It gives the setup's plan.
func Check(setup *Setup, picks []Pick) (*Plan, error) {
	m, err := newMatch(setup)
	if err != nil {
		return nil, err
	}
	for i, pick := range picks {
		if m.finished() || int(m.turns[i].team) != pick.Team {
			return nil, refuse(errNotOurTurn, "pick %d is out of turn", i+1)
		}
		if refusal := m.allows(pick.Rider); refusal != "" {
			return nil, refuse(refusal, "pick %d is against the rules", i+1)
		}
		if !slices.Contains(authorNames[:], pick.By) {
			return nil, refuse(game.Malformed, "pick %d has an unknown author", i+1)
		}
		m.sign(pick.Rider, byComputer)
	}
	if !m.finished() {
		return nil, refuse(errDraftNotFinished, "%d picks of %d are made", len(picks), len(m.turns))
	}
	return m.plan, nil
}

func newMatch(setup *Setup) (*match, error) {
	plan, rated, err := setup.planAndRate()
	if err != nil {
		return nil, err
	}
	m := &match{
		plan: plan, turns: plan.schedule(setup.Order), live: setup.Live, hurry: setup.Hurry,
		computer: computer{edition: editions[setup.Rules]},
		sides:    make([]side, len(plan.Sides)), squads: make([]squad, len(plan.Pack.Teams)),
		pool: newPool(plan.Pack.Riders, rated),
	}
	m.signings = make([]signing, 0, len(m.turns))
	days := calendarOf(plan.Pack)
	for i, team := range plan.Pack.Teams {
		s := &m.squads[i]
		s.left, s.places, s.shares = plan.DraftBudget(i), plan.Rounds[i], days.sharesOf(team, setup.Policy)
		s.opening = s.perPlace()
		s.focus, s.focused = team.Focus.Terrain()
	}
	for i, team := range plan.Sides {
		m.sides[i].team = team
		m.squads[team].side = &m.sides[i]
	}
	if setup.Policy == PolicyCareful {
		m.computer.forecast = &forecast{salaries: slices.Clone(m.pool.salaries)}
	}
	m.openRound()
	return m, nil
}

func (m *match) finished() bool { return len(m.signings) == len(m.turns) }

// number is that of the pick to make, from 1.
func (m *match) number() int { return len(m.signings) + 1 }

func (m *match) onTurn() *squad { return &m.squads[m.turns[len(m.signings)].team] }

// allows gives the refusal, if any, of a rider for the team on turn.
func (m *match) allows(rider int) game.Refusal {
	switch {
	case !m.pool.has(rider):
		return errRiderUnknown
	case m.pool.listing(rider).taken:
		return errRiderTaken
	case m.pool.salary(rider) > m.onTurn().ceiling(m.pool):
		return errOverBudget
	}
	return ""
}

// sign gives a rider to the team on turn. Every pick goes through here, whoever makes it.
func (m *match) sign(rider int, by author) {
	played := m.turns[len(m.signings)]
	m.onTurn().sign(m.pool.listing(rider), m.pool.salary(rider))
	m.pool.take(rider)
	if f := m.computer.forecast; f != nil {
		f.signed = append(f.signed, m.pool.salary(rider))
	}
	m.signings = append(m.signings, signing{rider: int32(rider), by: by})
	if m.finished() {
		return
	}
	if next := m.turns[len(m.signings)]; next.round != played.round || next.group != played.group {
		m.openRound()
	}
}

func (m *match) openRound() {
	if f := m.computer.forecast; f != nil {
		made := len(m.signings)
		f.update(m.plan.Groups[m.turns[made].group], m.squads, len(m.turns)-made)
	}
}

func (m *match) picksFrom(first int) []Pick {
	picks := make([]Pick, len(m.signings)-first)
	for i, made := range m.signings[first:] {
		picks[i] = Pick{Team: int(m.turns[first+i].team), Rider: int(made.rider), By: authorNames[made.by]}
	}
	return picks
}

func (m *match) Step() {
	if m.outcome != nil {
		return
	}
	m.tick++
	if m.finished() {
		m.end()
	}
}

func (m *match) end() {
	m.outcome = &game.Outcome{Winners: []game.Side{}, Reason: "drafted", Tick: m.tick}
}

func (m *match) Tick() game.Tick        { return m.tick }
func (m *match) Sides() int             { return len(m.sides) }
func (m *match) Outcome() *game.Outcome { return m.outcome }
func (m *match) Report() any            { return Report{Picks: m.picksFrom(0)} }

// Playing holds to the end: a side whose squad is full still watches, and may finish the draft.
func (m *match) Playing(side game.Side) bool { return m.hasSide(side) && m.outcome == nil }

func (m *match) hasSide(side game.Side) bool { return side >= 0 && int(side) < len(m.sides) }
