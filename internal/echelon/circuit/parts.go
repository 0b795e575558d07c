package circuit

import "slices"

// Part is a share of a manager's work that the staff can take over.
type Part string

// The parts. PartStaff is the hiring of scouts and coaches, and the winter's training.
const (
	PartObjective Part = "objective"
	PartStaff     Part = "staff"
	PartEquipment Part = "equipment"
	PartScouting  Part = "scouting"
	PartRenewals  Part = "renewals"
	PartSignings  Part = "signings"
)

// Parts lists them all. A part is stored by its index, so the list only grows.
var Parts = []Part{PartObjective, PartStaff, PartEquipment, PartScouting, PartRenewals, PartSignings}

type partSet int

func (s partSet) has(part Part) bool { return s>>slices.Index(Parts, part)&1 != 0 }

func (s *partSet) set(part Part, on bool) {
	bit := partSet(1) << slices.Index(Parts, part)
	*s &^= bit
	if on {
		*s |= bit
	}
}

// Delegate leaves a part to the staff from now on, or takes it back.
func (c *Circuit) Delegate(team Team, part Part, toStaff bool) error {
	if !slices.Contains(Parts, part) {
		return ErrBadChoice
	}
	c.teams[team].delegated.set(part, toStaff)
	return nil
}

// staffDoes reports whether the staff acts on a part in the step that is ending.
func (c *Circuit) staffDoes(team Team, part Part) bool {
	return !c.teams[team].ready || c.teams[team].delegated.has(part)
}

// AskStaff has the staff do a part now. The manager can then change what it did.
func (c *Circuit) AskStaff(team Team, part Part) error {
	switch part {
	case PartObjective:
		return c.ChooseObjective(team, c.advisedAmbition(team))
	case PartStaff:
		if c.Waiting() {
			return c.Train(team, c.advisedTraining(team))
		}
		scouts, coaches := c.advisedStaff(team)
		return c.Hire(team, max(scouts, c.teams[team].scoutsAtWork()), coaches)
	case PartEquipment:
		return c.ChooseEquipment(team, c.advisedSupplier(team))
	case PartScouting:
		for _, offer := range c.teams[team].offers {
			_ = c.Scout(team, offer.Rider) // He may be known already, or the reports spent.
		}
		c.scoutTargets(team)
		c.scoutSquad(team)
		return nil
	case PartRenewals, PartSignings:
		if c.phase != Market || part != c.marketPart() {
			return ErrWrongPhase
		}
		c.teams[team].offers = append(c.teams[team].offers, c.Advice(team)...)
		return nil
	default:
		return ErrBadChoice
	}
}
