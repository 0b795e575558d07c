package seasons

import (
	"context"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

// WinterPace is what a person asks of the steps between a season's last race and the next season.
type WinterPace string

// The paces of the winter.
const (
	// Deciding holds the present step.
	Deciding WinterPace = "hold"
	// OneStep lets it close on the person's own decisions.
	OneStep WinterPace = "step"
	// WholeWinter has the staff decide all that is left, up to the next season.
	WholeWinter WinterPace = "winter"
)

// SetWinterPace says how far the person lets the winter run. A step closes once everyone allows it.
func (s *Service) SetWinterPace(ctx context.Context, user account.ID, id string, at circuit.Moment, pace WinterPace) (Desk, error) {
	return s.decide(ctx, user, id, at, func(o *openSeason) error {
		if o.inLastSeason() {
			return circuit.ErrLastSeason
		}
		if err := o.circuit.SetReady(o.team(), pace == OneStep); err != nil {
			return err
		}
		o.paces[o.Side].Away = false
		o.wintering = withSide(o.wintering, o.Side, pace == WholeWinter)
		return nil
	})
}

// HurryWinter stops waiting for the others, as Hurry does for a race. Their offers stand.
func (s *Service) HurryWinter(ctx context.Context, user account.ID, id string, at circuit.Moment) (Desk, error) {
	return s.decide(ctx, user, id, at, func(o *openSeason) error {
		if !o.circuit.Waiting() {
			return circuit.ErrWrongPhase
		} else if !o.mayHurry(s.clock.Now()) {
			return ErrTooSoon
		}
		for _, member := range o.Members {
			if member.Side != o.Side && o.holdsStep(member) {
				o.paces[member.Side] = season.Pace{Away: true}
			}
		}
		return nil
	})
}

func (o *openSeason) inLastSeason() bool {
	return o.pack().Season-o.Pack.Season+1 >= circuit.MaxSeasons
}

func (o *openSeason) winterPaceOf(side game.Side) WinterPace {
	switch {
	case slices.Contains(o.wintering, side):
		return WholeWinter
	case o.circuit.Ready(season.Team(o.Sides[side])):
		return OneStep
	default:
		return Deciding
	}
}

func (o *openSeason) asksForStep(member echelon.Member) bool {
	return o.winterPaceOf(member.Side) != Deciding
}

func (o *openSeason) holdsStep(member echelon.Member) bool {
	return o.circuit.Waiting() && !o.paces[member.Side].Away && !o.asksForStep(member)
}

// stepDue reports whether someone asks for the present step of the winter to close, and nobody holds it.
func (o *openSeason) stepDue() bool {
	return o.circuit.Waiting() && !o.inLastSeason() && slices.ContainsFunc(o.Members, o.asksForStep) && !slices.ContainsFunc(o.Members, o.holdsStep)
}

// closeStep keeps only absences into a new season, so that it starts with everyone else's choices.
func (o *openSeason) closeStep() error {
	year := o.pack().Season
	book, err := o.circuit.Advance()
	if book == nil || err != nil {
		return err
	}
	o.closed, o.wintering = &yearbook{year, book}, nil
	for side, pace := range o.paces {
		o.paces[side] = season.Pace{Away: pace.Away}
	}
	return nil
}

// withSide gives the list with the side, or without it.
func withSide(sides []game.Side, side game.Side, listed bool) []game.Side {
	sides = slices.DeleteFunc(sides, func(other game.Side) bool { return other == side })
	if listed {
		return append(sides, side)
	}
	return sides
}
