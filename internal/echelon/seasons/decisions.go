package seasons

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
)

// Choices are a team's standing decisions. What is left out stays as it is.
type Choices struct {
	Ambition *circuit.Ambition     `json:"ambition,omitempty" enum:"modest,fair,bold"`
	Scouts   *int                  `json:"scouts,omitempty"`
	Coaches  *int                  `json:"coaches,omitempty"`
	Supplier *int                  `json:"supplier,omitempty" doc:"An index of the office's suppliers."`
	Training *circuit.Training     `json:"training,omitempty" doc:"A terrain, or all."`
	Delegate map[circuit.Part]bool `json:"delegate,omitempty" maxProperties:"6" doc:"By part, whether the staff decides it from now on."`
	Share    *bool                 `json:"share,omitempty" doc:"Whether the other managers may download the career."`
}

// decide applies a decision in the step of the year that the person was looking at.
func (s *Service) decide(ctx context.Context, user account.ID, id string, at circuit.Moment, act func(*openSeason) error) (Desk, error) {
	return s.deskAfter(ctx, user, id, func(o *openSeason) error {
		if stepOf(at) != stepOf(o.circuit.Now()) {
			return ErrStepClosed
		}
		return officeRefusal(act(o))
	})
}

// stepOf takes the objectives as part of the racing, since another team's race may end them at any time.
func stepOf(at circuit.Moment) circuit.Moment {
	if at.Phase == circuit.Objectives {
		at.Phase = circuit.Racing
	}
	return at
}

// Choose applies all of the choices, or none.
func (s *Service) Choose(ctx context.Context, user account.ID, id string, at circuit.Moment, choices Choices) (Desk, error) {
	return s.decide(ctx, user, id, at, func(o *openSeason) (err error) {
		c, team := o.circuit, o.team()
		if choices.Ambition != nil {
			err = c.ChooseObjective(team, *choices.Ambition)
		}
		if err == nil && (choices.Scouts != nil || choices.Coaches != nil) {
			office := c.Office(team)
			err = c.Hire(team, given(choices.Scouts, office.Scouts), given(choices.Coaches, office.Coaches))
		}
		if err == nil && choices.Supplier != nil {
			err = c.ChooseEquipment(team, *choices.Supplier)
		}
		if err == nil && choices.Training != nil {
			err = c.Train(team, *choices.Training)
		}
		for part, delegated := range choices.Delegate {
			if err == nil {
				err = c.Delegate(team, part, delegated)
			}
		}
		if choices.Share != nil {
			o.sharing = withSide(o.sharing, o.Side, *choices.Share)
		}
		return err
	})
}

func given(value *int, otherwise int) int {
	if value == nil {
		return otherwise
	}
	return *value
}

// AskStaff has the staff decide one part now. The person can then change what it did.
func (s *Service) AskStaff(ctx context.Context, user account.ID, id string, at circuit.Moment, part circuit.Part) (Desk, error) {
	return s.decide(ctx, user, id, at, func(o *openSeason) error { return o.circuit.AskStaff(o.team(), part) })
}

// MakeOffer replaces any earlier offer to that rider. Nobody else sees it.
func (s *Service) MakeOffer(ctx context.Context, user account.ID, id string, at circuit.Moment, offer circuit.Offer) (Desk, error) {
	return s.decide(ctx, user, id, at, func(o *openSeason) error { return o.circuit.MakeOffer(o.team(), offer) })
}

// Withdraw takes back the offer to a rider.
func (s *Service) Withdraw(ctx context.Context, user account.ID, id string, at circuit.Moment, rider circuit.RiderID) (Desk, error) {
	return s.decide(ctx, user, id, at, func(o *openSeason) error { return o.circuit.Withdraw(o.team(), rider) })
}

// Release buys out the rest of a rider's contract.
func (s *Service) Release(ctx context.Context, user account.ID, id string, at circuit.Moment, rider circuit.RiderID) (Desk, error) {
	return s.decide(ctx, user, id, at, func(o *openSeason) error { return o.circuit.Release(o.team(), rider) })
}

// Scout spends one of the season's reports on a rider.
func (s *Service) Scout(ctx context.Context, user account.ID, id string, at circuit.Moment, rider circuit.RiderID) (Desk, error) {
	return s.decide(ctx, user, id, at, func(o *openSeason) error { return o.circuit.Scout(o.team(), rider) })
}
