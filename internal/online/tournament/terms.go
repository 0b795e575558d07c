package tournament

import (
	"cmp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/online/rating"
)

const (
	maxEntrants        = 256
	maxName            = 60
	maxTeamName        = 24
	defaultWaitMinutes = 10
	maxNoticeDays      = 366
)

// Refusals of terms.
var (
	ErrName      = fault.Invalid("tournamentName", "this name needs 1 to {max} characters, and no control character")
	ErrStart     = fault.Invalid("tournamentStart", "the start must be in the future, and within {days} days").With("days", maxNoticeDays)
	ErrCheckIn   = fault.Invalid("checkInNeedsStart", "a check-in needs a start time")
	ErrRounds    = fault.Invalid("roundsNeedSwiss", "only a Swiss has a chosen number of rounds")
	ErrRatedBots = fault.Invalid("ratedIsForPeople", "a rated tournament is for people only")
	ErrNoBots    = fault.Forbidden("tournamentForPeople", "this tournament is for people, not bot accounts")
	ErrNoPeople  = fault.Forbidden("tournamentForBots", "this tournament is for bot accounts")
)

// Format is how entrants are paired.
type Format string

// Formats.
const (
	Swiss      Format = "swiss"
	Knockout   Format = "knockout"
	RoundRobin Format = "round_robin"
)

// Admission says who may enter.
type Admission string

// Admissions.
const (
	Anyone Admission = "anyone"
	People Admission = "people"
	Bots   Admission = "bots"
)

// Terms are what the organiser chooses, beside the game's options. Entering accepts them.
type Terms struct {
	Details
	Format      Format    `json:"format" enum:"swiss,knockout,round_robin"`
	SwissRounds int       `json:"swissRounds,omitempty" minimum:"0" maximum:"20" doc:"Absent for one more than a knockout would take."`
	Series      int       `json:"series,omitempty" enum:"1,3,5" doc:"A pairing is the best of this many matches; absent for 1."`
	TeamSize    int       `json:"teamSize,omitempty" minimum:"1" maximum:"4" doc:"Absent for 1."`
	MaxEntrants int       `json:"maxEntrants,omitempty" minimum:"2" maximum:"256" doc:"Players, or teams; absent for 256."`
	Admits      Admission `json:"admits,omitempty" enum:"anyone,people,bots" doc:"Absent for anyone, or for people if it is rated."`
	Rated       bool      `json:"rated,omitempty" doc:"Every match counts for the ladder, and guests cannot enter."`
	Public      bool      `json:"public,omitempty" doc:"Listed. Otherwise it needs its link."`
	SharedMap   bool      `json:"sharedMap,omitempty" doc:"One map is drawn for all the matches of a round."`
	WaitMinutes int       `json:"waitMinutes,omitempty" minimum:"1" maximum:"10080" doc:"The time to be ready for a match; absent for 10."`
}

// Details are the part of the terms that can change until the start.
type Details struct {
	Name           string    `json:"name" maxLength:"240" doc:"1 to 60 characters."`
	Starts         time.Time `json:"starts,omitzero" required:"false" doc:"When it starts by itself. Without it, the organiser starts it."`
	CheckInMinutes int       `json:"checkInMinutes,omitempty" minimum:"0" maximum:"1440" doc:"How long before the start entrants must confirm that they are there."`
}

// Chosen lets a game's request embed the terms beside its own options.
func (t Terms) Chosen() Terms { return t }

// complete fills in what was left out, and refuses terms that contradict each other.
func (t *Terms) complete() error {
	t.Series, t.TeamSize = cmp.Or(t.Series, 1), cmp.Or(t.TeamSize, 1)
	t.MaxEntrants, t.WaitMinutes = cmp.Or(t.MaxEntrants, maxEntrants), cmp.Or(t.WaitMinutes, defaultWaitMinutes)
	if t.Rated {
		t.Admits = cmp.Or(t.Admits, People)
	}
	t.Admits = cmp.Or(t.Admits, Anyone)
	switch {
	case t.Rated && t.Admits != People:
		return ErrRatedBots
	case t.SwissRounds != 0 && t.Format != Swiss:
		return ErrRounds
	}
	return nil
}

func (t Terms) wait() time.Duration { return time.Duration(t.WaitMinutes) * time.Minute }

func (t Terms) admit(user account.User) error {
	switch {
	case t.Admits == People && user.Bot:
		return ErrNoBots
	case t.Admits == Bots && !user.Bot:
		return ErrNoPeople
	case t.Rated:
		return rating.Eligible(user)
	}
	return nil
}

func (d Details) checkInOpens() time.Time {
	return d.Starts.Add(-time.Duration(d.CheckInMinutes) * time.Minute)
}

// checkingIn reports whether the check-in has opened.
func (d Details) checkingIn(now time.Time) bool {
	return d.CheckInMinutes > 0 && !now.Before(d.checkInOpens())
}

// setDetails sets the name and the start. A check-in counts only for the start that it was made for.
func (t *Tournament) setDetails(d Details, now time.Time) (err error) {
	if d.Name, err = cleanName(d.Name, maxName); err != nil {
		return err
	}
	d.Starts = d.Starts.Truncate(time.Second).UTC()
	moved := !d.Starts.Equal(t.Starts)
	switch {
	case d.Starts.IsZero() && d.CheckInMinutes > 0:
		return ErrCheckIn
	case moved && !d.Starts.IsZero() && (!d.Starts.After(now) || d.Starts.After(now.AddDate(0, 0, maxNoticeDays))):
		return ErrStart
	}
	t.Details = d
	if !t.checkingIn(now) {
		for _, entrant := range t.Entrants {
			for i := range entrant.Players {
				entrant.Players[i].CheckedIn = false
			}
		}
	}
	t.schedule(now)
	return nil
}

// schedule makes an open tournament due at its check-in, or at its start. Past both, it waits for its organiser.
func (t *Tournament) schedule(now time.Time) {
	t.Due = time.Time{}
	for _, moment := range []time.Time{t.Starts, t.checkInOpens()} {
		if moment.After(now) {
			t.Due = moment
		}
	}
}

func cleanName(typed string, longest int) (string, error) {
	name := strings.Join(strings.Fields(typed), " ")
	visible := func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number, unicode.Symbol, unicode.Punct) }
	control := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	if utf8.RuneCountInString(name) > longest || !strings.ContainsFunc(name, visible) || strings.ContainsFunc(name, control) {
		return "", ErrName.With("max", longest)
	}
	return name, nil
}
