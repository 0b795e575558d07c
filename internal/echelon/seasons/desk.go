package seasons

import (
	"context"
	"slices"
	"time"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

// Desk is all that a person decides outside the races. It holds ranges, and no offer but their own.
type Desk struct {
	Revision int            `json:"revision"`
	Team     season.Team    `json:"team"`
	Teams    []Team         `json:"teams"`
	Races    []string       `json:"races" doc:"The names of the calendar's races, which are the same every year."`
	Next     season.Race    `json:"next" doc:"How many of them have been run this season."`
	Office   circuit.Office `json:"office"`
	Inbox    circuit.Inbox  `json:"inbox"`
	Squad    []circuit.Card `json:"squad" doc:"This season's riders, then those signed for the next."`
	Wanted   []circuit.Card `json:"wanted" doc:"The riders to whom the office's offers are made."`

	Managers    []Manager `json:"managers"`
	MayHurry    bool      `json:"may_hurry"`
	MayDownload bool      `json:"may_download"`
	LastSeason  bool      `json:"last_season" doc:"Whether no season can follow this one."`
}

// Manager is a person, and where they stand in the winter.
type Manager struct {
	Name    string      `json:"name"`
	Team    season.Team `json:"team"`
	Pace    WinterPace  `json:"pace" enum:"hold,step,winter"`
	Awaited bool        `json:"awaited"`
	Away    bool        `json:"away" doc:"The others went on without this person, whose staff runs the team until their next pace."`
	Shares  bool        `json:"shares" doc:"Whether they let the others download the career."`
}

// Desk gives the person's office.
func (s *Service) Desk(ctx context.Context, user account.ID, id string) (Desk, error) {
	return s.deskAfter(ctx, user, id, nil)
}

func (s *Service) deskAfter(ctx context.Context, user account.ID, id string, act func(*openSeason) error) (Desk, error) {
	o, err := s.change(ctx, user, id, act)
	if err != nil {
		return Desk{}, err
	}
	return onSpare(ctx, s, func() (Desk, error) { return o.desk(s.clock.Now()), nil })
}

func (o *openSeason) desk(now time.Time) Desk {
	team := o.team()
	desk := Desk{
		Revision: o.revision, Team: team, Teams: o.teams(), Races: each(o.pack().Races, func(race pack.Race) string { return race.Name }), Next: o.season().Next(),
		Office: o.circuit.Office(team), Inbox: o.circuit.Inbox(team), Squad: o.circuit.Squad(team, team),
		Managers: each(o.Members, o.manager), MayHurry: o.mayHurry(now), MayDownload: o.mayDownload(), LastSeason: o.inLastSeason(),
	}
	desk.Wanted = each(desk.Office.Offers, func(offer circuit.Offer) circuit.Card {
		profile, _ := o.circuit.Profile(team, offer.Rider) // An offer is to a rider who still races.
		return profile.Card
	})
	return desk
}

func (o *openSeason) manager(member echelon.Member) Manager {
	person := o.person(member.Side)
	return Manager{member.Name, person.Team, o.winterPaceOf(member.Side), o.holdsStep(member), person.Away, slices.Contains(o.sharing, member.Side)}
}
