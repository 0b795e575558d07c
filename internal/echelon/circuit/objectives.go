package circuit

import "slices"

// openYear starts the first phase. The staff makes every choice, so that racing never has to wait for one.
// A manager who was there at the end of winter keeps last year's scouts, coaches and kind of supplier.
func (c *Circuit) openYear() {
	c.adults = len(c.riders)
	c.announceRetirements()
	c.addJuniors()
	c.setObjectives()
	for team := range c.teamCount() {
		t := &c.teams[team]
		t.ambition, t.reportsUsed, t.decided = c.advisedAmbition(team), 0, 0
		if c.staffDoes(team, PartStaff) || t.warnings >= frozenAt {
			t.scouts, t.coaches = c.advisedStaff(team)
		}
		if c.staffDoes(team, PartEquipment) {
			t.supplier = c.advisedSupplier(team)
		}
	}
	c.derive()
}

// mayPlan holds until the team's own first race, so that nobody closes the phase on a friend.
func (c *Circuit) mayPlan(team Team) bool {
	racing := c.season.Begun() && slices.Contains(c.season.Invited(), team)
	return !c.season.Over() && !racing && c.season.TeamRecord(team).Starts == 0
}

// ChooseObjective agrees one of the sponsor's three objectives.
func (c *Circuit) ChooseObjective(team Team, ambition Ambition) error {
	switch {
	case !c.mayPlan(team):
		return ErrWrongPhase
	case !slices.Contains(ambitions, ambition):
		return ErrBadChoice
	}
	c.teams[team].ambition = ambition
	c.teams[team].decided.set(PartObjective, true)
	return nil
}

// Hire sets the season's scouts and coaches. They are paid from its accounts, even into debt.
func (c *Circuit) Hire(team Team, scouts, coaches int) error {
	t := &c.teams[team]
	switch {
	case !c.mayPlan(team):
		return ErrWrongPhase
	case min(scouts, coaches) < 0 || max(scouts, coaches) > MaxStaff:
		return ErrBadChoice
	case t.warnings >= frozenAt && scouts+coaches > 0:
		return ErrInDebt
	case scouts < t.scoutsAtWork():
		return ErrScoutsBusy
	}
	t.scouts, t.coaches, c.prices = scouts, coaches, nil
	t.decided.set(PartStaff, true)
	return nil
}

// ChooseEquipment takes one of the season's suppliers, by its index in the team's Office.
func (c *Circuit) ChooseEquipment(team Team, supplier int) error {
	switch {
	case !c.mayPlan(team):
		return ErrWrongPhase
	case supplier < 0 || supplier >= len(deals):
		return ErrBadChoice
	}
	c.teams[team].supplier, c.prices = supplier, nil
	c.teams[team].decided.set(PartEquipment, true)
	// The season shares this list.
	c.world.Edges[team] = c.edge(team, supplier)
	return nil
}
