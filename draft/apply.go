package draft

import (
	"slices"

	"github.com/rejeu/rejeu/game"
)

func (m *match) Apply(from game.Side, given game.Order) error {
	o, ours := given.(order)
	if !ours || !m.hasSide(from) {
		return game.Malformed
	}
	if m.finished() {
		return game.MatchOver
	}
	if refusal := m.carryOut(&m.sides[from], o); refusal != "" {
		return refusal
	}
	if o.verb != doExpire {
		m.sides[from].absent = false
	}
	if m.live {
		m.playToAPerson()
	}
	return nil
}

func (m *match) carryOut(us *side, o order) game.Refusal {
	switch o.verb {
	case doPick, doStaffPick, doExpire:
		return m.pick(us, o)
	case doHurry:
		if !m.mayHurry(us) || m.waitingFor() == nil {
			return errNotOurTurn
		}
		return m.pick(m.waitingFor(), order{verb: doStaffPick, number: o.number})
	case doNext, doAdvance, doFinish:
		return m.playOn(us, o.verb)
	case doStaffFinish:
		us.delegated = true
		m.playToAPerson()
	default:
		if slices.ContainsFunc(o.riders, func(rider int) bool { return !m.pool.has(rider) }) {
			return errRiderUnknown
		}
		us.queue = slices.Clone(o.riders)
	}
	return ""
}

// mayHurry is the first side's right. All have it once that side has left the draft to its staff, and
// over a side that is absent.
func (m *match) mayHurry(us *side) bool {
	host, awaited := &m.sides[0], m.waitingFor()
	return m.hurry && (us == host || host.delegated || awaited != nil && awaited != us && awaited.absent)
}

func (m *match) pick(us *side, o order) game.Refusal {
	switch {
	case o.number < m.number():
		return errPickPassed
	case o.number > m.number() || m.onTurn().side != us:
		return errNotOurTurn
	case o.verb == doStaffPick:
		m.sign(m.staffChoice(us), byStaff)
	case o.verb == doExpire && m.hurry:
		us.absent = true
	case o.verb == doExpire:
		m.sign(m.staffChoice(us), byClock)
	default:
		if refusal := m.allows(o.riders[0]); refusal != "" {
			return refusal
		}
		m.sign(o.riders[0], byPlayer)
	}
	return ""
}

func (m *match) playOn(us *side, how verb) game.Refusal {
	switch waiting := m.waitingFor(); {
	case waiting == us, how == doFinish && m.squads[us.team].places > 0:
		return errOurTurnPending
	case waiting != nil:
		return errNotOurTurn
	case how == doNext:
		m.playOne()
	default:
		m.playToAPerson()
	}
	return ""
}

// staffChoice is the first rider of the queue that the rule allows, or else the computer's own choice.
func (m *match) staffChoice(us *side) int {
	for _, rider := range us.queue {
		if m.allows(rider) == "" {
			return rider
		}
	}
	return m.computer.choose(m.onTurn(), m.pool)
}

// waitingFor is the side that must make the present pick itself, if any.
func (m *match) waitingFor() *side {
	if m.finished() {
		return nil
	}
	if person := m.onTurn().side; person != nil && !person.delegated {
		return person
	}
	return nil
}

func (m *match) playOne() {
	if team := m.onTurn(); team.side != nil {
		m.sign(m.staffChoice(team.side), byStaff)
	} else {
		m.sign(m.computer.choose(team, m.pool), byComputer)
	}
}

func (m *match) playToAPerson() {
	for !m.finished() && m.waitingFor() == nil {
		m.playOne()
	}
}

// Awaited implements game.Turns. A turn's number is that of its pick. No clock runs for an absent side.
func (m *match) Awaited() (game.Side, int, bool) {
	waiting := m.waitingFor()
	if waiting == nil || waiting.absent {
		return 0, 0, false
	}
	return game.Side(slices.Index(m.plan.Sides, waiting.team)), m.number(), true
}

// Expire implements game.Turns: the staff makes the pick, from the side's queue first. Under
// Setup.Hurry, it only marks the side as absent.
func (m *match) Expire() game.Order { return order{verb: doExpire, number: m.number()} }
