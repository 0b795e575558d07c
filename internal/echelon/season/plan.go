package season

import (
	"errors"
	"slices"

	"github.com/rejeu/rejeu/internal/echelon/season/state"
)

// ErrNotStarter refuses a role for a rider who is not one of the team's starters, or who has two.
var ErrNotStarter = errors.New("a rider of the plan does not start, or has two roles")

// SetPlan says how a team rides from the next stage to the end of its race. A plan that leaves all to the staff is not kept.
func (s *Season) SetPlan(plan state.Plan) error {
	if err := s.checkPlan(plan); err != nil {
		return err
	}
	starters, _ := s.Starters(plan.Team)
	if slices.ContainsFunc(plan.Roles, func(role state.Role) bool { return !slices.Contains(starters, role.Rider) }) {
		return ErrNotStarter
	}
	s.plans = slices.DeleteFunc(s.plans, func(other state.Plan) bool { return other.Team == plan.Team })
	plan.Roles = slices.DeleteFunc(slices.Clone(plan.Roles), func(role state.Role) bool { return role.Role == 0 })
	if plan.Tactic != 0 || len(plan.Roles) > 0 {
		s.plans = append(s.plans, plan)
	}
	return nil
}

// checkPlan lets through a rider who has lost his place since: his role is then not used.
func (s *Season) checkPlan(plan state.Plan) error {
	if s.Over() {
		return ErrOver
	}
	if !slices.Contains(s.invited, plan.Team) {
		return ErrNotInvited
	}
	for i, role := range plan.Roles {
		twice := slices.ContainsFunc(plan.Roles[:i], func(other state.Role) bool { return other.Rider == role.Rider })
		if twice || !slices.Contains(s.world.Squads[plan.Team], role.Rider) {
			return ErrNotStarter
		}
	}
	return nil
}
