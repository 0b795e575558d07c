package seasons

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

const (
	// transfersShown is how many of a market's dearest moves a list gives, besides the person's own.
	transfersShown = 100
	retiredShown   = 5
)

// Found is a page of the riders that a search matches.
type Found struct {
	Riders []circuit.Card `json:"riders"`
	Total  int            `json:"total"`
}

// RiderFile is a rider as the person's scouts see him, and his past.
type RiderFile struct {
	Profile *circuit.Profile     `json:"profile,omitempty" doc:"Absent once he has left the sport."`
	History circuit.RiderHistory `json:"history"`
}

// TeamFile is a team's riders as the person's scouts see them, and its past.
type TeamFile struct {
	Country string              `json:"country"`
	Squad   []circuit.Card      `json:"squad" doc:"This season's riders, then those signed for the next."`
	History circuit.TeamHistory `json:"history"`
}

// Annals are the career's honours and records.
type Annals struct {
	Honours []circuit.Honours   `json:"honours" doc:"Newest first."`
	Winners [][]circuit.Victory `json:"winners" doc:"By race, newest first."`
	Records []circuit.Record    `json:"records"`
	Retired []circuit.Name      `json:"retired" doc:"The riders with the most points who left the sport last winter."`
}

// Search lists riders. It sorts by the person's own ranges.
func (s *Service) Search(ctx context.Context, user account.ID, id string, query circuit.Query) (Found, error) {
	o, err := s.open(ctx, user, id)
	if err != nil {
		return Found{}, err
	}
	return onSpare(ctx, s, func() (found Found, _ error) {
		found.Riders, found.Total = o.circuit.Search(o.team(), query)
		return found, nil
	})
}

// Transfers lists the signings of this year's market so far, or until the last race those of the last winter, dearest first.
func (s *Service) Transfers(ctx context.Context, user account.ID, id string) ([]circuit.Transfer, error) {
	o, err := s.open(ctx, user, id)
	if err != nil {
		return nil, err
	}
	transfers := o.circuit.Transfers()
	if !o.circuit.Waiting() {
		history, err := s.history(ctx, o)
		if err != nil {
			return nil, err
		}
		transfers = history.Moves()
	}
	shown, moves := []circuit.Transfer{}, 0
	for _, transfer := range transfers {
		if transfer.From != transfer.To {
			moves++
		}
		if transfer.From != transfer.To && moves <= transfersShown || transfer.From == o.team() || transfer.To == o.team() {
			shown = append(shown, transfer)
		}
	}
	return shown, nil
}

func (s *Service) openHistory(ctx context.Context, user account.ID, id string) (*openSeason, *circuit.History, error) {
	o, err := s.open(ctx, user, id)
	if err != nil {
		return nil, nil, err
	}
	history, err := s.history(ctx, o)
	return o, history, err
}

// RiderFile describes any rider that the career has had.
func (s *Service) RiderFile(ctx context.Context, user account.ID, id string, rider circuit.RiderID) (file RiderFile, err error) {
	o, history, err := s.openHistory(ctx, user, id)
	if err != nil {
		return file, err
	}
	var known bool
	if file.History, known = history.Rider(rider); !known {
		return file, ErrNoSuchRider
	}
	if profile, races := o.circuit.Profile(o.team(), rider); races {
		file.Profile = &profile
	}
	return file, nil
}

// TeamFile describes a team.
func (s *Service) TeamFile(ctx context.Context, user account.ID, id string, team season.Team) (TeamFile, error) {
	o, history, err := s.openHistory(ctx, user, id)
	if err != nil {
		return TeamFile{}, err
	} else if team < 0 || int(team) >= len(o.Teams) {
		return TeamFile{}, ErrNoSuchTeam
	}
	return TeamFile{o.pack().Teams[team].Country, o.circuit.Squad(o.team(), team), history.Team(team)}, nil
}

// Annals gives the champions, every race's winners, and the records.
func (s *Service) Annals(ctx context.Context, user account.ID, id string) (Annals, error) {
	o, history, err := s.openHistory(ctx, user, id)
	if err != nil {
		return Annals{}, err
	}
	return onSpare(ctx, s, func() (Annals, error) {
		retired := history.Retirements()
		annals := Annals{Honours: history.Honours(), Records: history.Records(), Retired: retired[:min(len(retired), retiredShown)]}
		for race := range season.Race(len(o.pack().Races)) {
			annals.Winners = append(annals.Winners, history.Race(race))
		}
		return annals, nil
	})
}
