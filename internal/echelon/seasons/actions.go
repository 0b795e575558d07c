package seasons

import (
	"context"
	"slices"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/season"
	"github.com/rejeu/rejeu/internal/echelon/season/state"
	"github.com/rejeu/rejeu/internal/echelon/stage"
)

// hurryAfter is how long a race waits before anyone, and not just the host, may go on without the absent.
// A live stage takes minutes, so it is waited for less.
const hurryAfter, hurryLiveAfter = 24 * time.Hour, time.Hour

// Pace is what a person asks of the season.
type Pace string

// The paces.
const (
	// Hold takes back an earlier request.
	Hold Pace = "hold"
	// RideLive has the person ride the next stage, and OneStage lets it run without them.
	RideLive Pace = "live"
	OneStage Pace = "stage"
	// OneRace lets the next race run, or what is left of it.
	OneRace Pace = "race"
	// Skip lets races run until the person's team is next invited.
	Skip Pace = "skip"
	// ToTheEnd leaves every remaining race to the staff.
	ToTheEnd Pace = "end"
)

// Plan is how a team rides. What it leaves out, or gives as "staff", is the staff's to decide.
type Plan struct {
	Tactic stage.Plan   `json:"tactic,omitempty" enum:"staff,defend,leader,sprint,break,rest"`
	Roles  []state.Role `json:"roles" required:"false" maxItems:"30"`
}

// Moment is where a person saw the season stand. Stage is nil for an action on a whole race, and Year 0 for the present one.
type Moment struct {
	Year  int
	Race  season.Race
	Stage *int
}

// Start is what a person may settle together with a pace. A nil field stays as it is.
type Start struct {
	Riders []season.Rider
	Plan   *Plan
}

// Enter chooses the person's starters for any race still to begin. With none, the staff chooses.
func (s *Service) Enter(ctx context.Context, user account.ID, id string, race season.Race, riders []season.Rider) (Overview, error) {
	return s.overviewOf(s.change(ctx, user, id, func(o *openSeason) error { return o.enter(race, riders) }))
}

func (o *openSeason) enter(race season.Race, riders []season.Rider) error {
	return o.refusal(race, o.season().EnterIn(race, o.team(), riders))
}

// SetPlan says how the person's team rides the next stage, and the rest of its race.
func (s *Service) SetPlan(ctx context.Context, user account.ID, id string, at Moment, plan Plan) (Overview, error) {
	return s.changeAt(ctx, user, id, at, func(o *openSeason) error { return o.setPlan(plan) })
}

func (o *openSeason) setPlan(plan Plan) error {
	if o.match != "" {
		return ErrStageStarted
	}
	return o.refusal(o.season().Next(), o.season().SetPlan(state.Plan{Team: o.team(), Tactic: plan.Tactic, Roles: plan.Roles}))
}

// SetPace says how far the person lets the season run. A stage starts once everyone in it allows it.
// The start is settled in the same change, so the stage runs with it or not at all.
func (s *Service) SetPace(ctx context.Context, user account.ID, id string, at Moment, pace Pace, start Start) (Overview, error) {
	if at.Stage == nil && (pace == OneStage || pace == RideLive) {
		return Overview{}, ErrStageMissing
	}
	return s.changeAt(ctx, user, id, at, func(o *openSeason) error {
		if start.Riders != nil && !o.startedWith(start.Riders) {
			if err := o.enter(at.Race, start.Riders); err != nil {
				return err
			}
		}
		if start.Plan != nil {
			if err := o.setPlan(*start.Plan); err != nil {
				return err
			}
		}
		return o.setPace(pace)
	})
}

// startedWith reports whether the race is under way with these starters, or with any if none are named.
func (o *openSeason) startedWith(riders []season.Rider) bool {
	if !o.season().Begun() {
		return false
	}
	starters, _ := o.season().Starters(o.team())
	return len(riders) == 0 || slices.Equal(slices.Sorted(slices.Values(riders)), starters)
}

func (o *openSeason) setPace(pace Pace) error {
	race := o.season().Next()
	switch pace {
	case Hold:
		o.paces[o.Side] = season.Pace{}
	case RideLive:
		if !o.season().Racing(o.team()) {
			return ErrNotRacing
		} else if o.match != "" && !o.seated() {
			return ErrStageStarted
		}
		fallthrough
	case OneStage:
		o.paces[o.Side] = season.Pace{Before: race, Stages: o.season().NextStage() + 1, Live: pace == RideLive}
	case OneRace:
		o.paces[o.Side] = season.Pace{Before: race + 1}
	case Skip:
		o.paces[o.Side] = season.Pace{Skipping: true}
	case ToTheEnd:
		o.paces[o.Side] = o.toTheEnd()
	default:
		return ErrUnknownPace
	}
	if o.seated() && pace != Hold && pace != RideLive {
		o.unseat(o.Side)
	}
	return nil
}

// Hurry stops waiting for the others: the staff runs their teams until they come back and hold the
// season. It rides what is left of a live stage only for a person who saw it live, so that a repeated
// request does not end the stage that the first one started.
func (s *Service) Hurry(ctx context.Context, user account.ID, id string, at Moment, sawLive bool) (Overview, error) {
	return s.changeAt(ctx, user, id, at, func(o *openSeason) error {
		switch live := o.match != ""; {
		case live && !sawLive:
			return ErrStageStarted
		case !live && sawLive:
			return ErrStageRun
		case !o.mayHurry(s.clock.Now()):
			return ErrTooSoon
		}
		for _, member := range o.Members {
			side := member.Side
			if side != o.Side && (o.match == "" && o.season().Awaits(o.person(side)) || slices.Contains(o.seats, side)) {
				o.paces[side] = season.Pace{Away: true}
			}
		}
		for _, side := range slices.Clone(o.seats) {
			o.unseat(side)
		}
		return nil
	})
}

func (o *openSeason) toTheEnd() season.Pace {
	return season.Pace{Before: season.Race(len(o.pack().Races))}
}

func (o *openSeason) mayHurry(now time.Time) bool {
	waited := now.Sub(o.racedAt)
	return o.Host || waited >= hurryAfter || o.match != "" && waited >= hurryLiveAfter
}

func (o *openSeason) paceOf(side game.Side) Pace {
	switch pace := o.paces[side]; {
	case pace.Away, pace == o.toTheEnd():
		return ToTheEnd
	case pace.Before > o.season().Next():
		return OneRace
	case o.season().Allows(pace) && pace.Live:
		return RideLive
	case o.season().Allows(pace):
		return OneStage
	case pace.Skipping:
		return Skip
	default:
		return Hold
	}
}
