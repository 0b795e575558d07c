package seasons

import (
	"context"
	"errors"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

// The refusals of a season.
var (
	ErrOver         = fault.Conflict("seasonOver", "the season is over")
	ErrRaceRun      = fault.Conflict("raceNotNext", "that race is not the next one: the season has moved on")
	ErrRaceNotRun   = fault.NotFound("raceNotRun", "that race has not been run")
	ErrNotInvited   = fault.Conflict("teamNotInvited", "your team is not invited to this race")
	ErrStarterCount = fault.Invalid("starterCount", "this race takes {starters} starters a team")
	ErrNotAvailable = fault.Invalid("riderNotAvailable", "a rider is not in your squad, is named twice, or is still in another race")
	ErrTooSoon      = fault.Forbidden("hurryTooSoon", "only the host can go on without the others, until a race has waited a day")
	ErrUnknownPace  = fault.Invalid("unknownPace", "the pace is one of hold, race, skip and end")
	ErrNewerSave    = fault.Conflict("seasonTooNew", "this season was saved by version {version}, which is newer than this server")
)

// hurryAfter is how long a race waits before anyone, and not just the host, may go on without the absent.
const hurryAfter = 24 * time.Hour

// Pace is what a person asks of the season.
type Pace string

// The paces.
const (
	// Hold takes back an earlier request.
	Hold Pace = "hold"
	// OneRace lets the next race run.
	OneRace Pace = "race"
	// Skip lets races run until the person's team is next invited.
	Skip Pace = "skip"
	// ToTheEnd leaves every remaining race to the staff.
	ToTheEnd Pace = "end"
)

// Enter chooses the person's starters for the next race. With none, the staff chooses.
func (s *Service) Enter(ctx context.Context, user account.ID, id string, race season.Race, riders []season.Rider) (Overview, error) {
	return s.change(ctx, user, id, race, func(o *openSeason) error { return o.enter(riders) })
}

func (o *openSeason) enter(riders []season.Rider) error {
	switch err := o.season.Enter(o.team(), riders); {
	case errors.Is(err, season.ErrNotInvited):
		return ErrNotInvited
	case errors.Is(err, season.ErrStarterCount):
		return ErrStarterCount.With("starters", o.Pack.Races[o.season.Next()].Starters)
	case errors.Is(err, season.ErrNotAvailable):
		return ErrNotAvailable
	default:
		return err
	}
}

// SetPace says how far the person lets the season run. A race starts once everyone in it allows it.
// Unless riders is nil, they are entered in the same change, so the race runs with them or not at all.
func (s *Service) SetPace(ctx context.Context, user account.ID, id string, race season.Race, pace Pace, riders []season.Rider) (Overview, error) {
	return s.change(ctx, user, id, race, func(o *openSeason) error {
		if riders != nil {
			if err := o.enter(riders); err != nil {
				return err
			}
		}
		switch pace {
		case Hold:
			o.paces[o.Side] = season.Pace{}
		case OneRace:
			o.paces[o.Side] = season.Pace{Before: race + 1}
		case Skip:
			o.paces[o.Side] = season.Pace{Skipping: true}
		case ToTheEnd:
			o.paces[o.Side] = o.toTheEnd()
		default:
			return ErrUnknownPace
		}
		return nil
	})
}

// Hurry stops waiting for the others: the staff runs their teams until they come back and hold the season.
func (s *Service) Hurry(ctx context.Context, user account.ID, id string, race season.Race) (Overview, error) {
	return s.change(ctx, user, id, race, func(o *openSeason) error {
		if !o.mayHurry(s.clock.Now()) {
			return ErrTooSoon
		}
		for _, member := range o.Members {
			if side := member.Side; side != o.Side && o.season.Awaits(o.person(side)) {
				o.paces[side] = season.Pace{Away: true}
			}
		}
		return nil
	})
}

func (o *openSeason) toTheEnd() season.Pace {
	return season.Pace{Before: season.Race(len(o.Pack.Races))}
}

func (o *openSeason) mayHurry(now time.Time) bool { return o.Host || now.Sub(o.racedAt) >= hurryAfter }

func (o *openSeason) paceOf(side game.Side) Pace {
	switch pace := o.paces[side]; {
	case pace.Away, pace == o.toTheEnd():
		return ToTheEnd
	case pace.Before > o.season.Next():
		return OneRace
	case pace.Skipping:
		return Skip
	default:
		return Hold
	}
}
