package echelon

import (
	"context"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/store"
)

// exported is a draft in an account's export. It has no rating and no seed.
type exported struct {
	Summary
	Settings Settings        `json:"settings"`
	Founding *draft.Founding `json:"founding,omitempty"`
	Squad    []Identity      `json:"squad,omitempty"`
}

// PersonalData puts a person's drafts in the account's export, and takes the person out of them when it is deleted.
func (s *Service) PersonalData() account.PersonalData {
	return account.PersonalData{Name: "echelon", Export: s.export, Erase: s.erase}
}

func (s *Service) export(ctx context.Context, q store.Querier, person account.ID) (any, error) {
	all := []exported{}
	err := s.eachOf(ctx, q, person, func(summary Summary, r *record) error {
		one := exported{Summary: summary, Settings: r.Choices.Value.Settings, Founding: r.caller.Founding.Value}
		if r.Stage == InCareer {
			c, err := loadCareer(ctx, q, r)
			if err != nil {
				return err
			}
			for _, rider := range c.Teams[c.Sides[c.Side]].Squad {
				one.Squad = append(one.Squad, identityOf(c.Pack, &c.Pack.Riders[rider]))
			}
		}
		all = append(all, one)
		return nil
	})
	return all, err
}

// EachCareer visits a person's careers, open or not.
func (s *Service) EachCareer(ctx context.Context, q store.Querier, person account.ID, visit func(*OpenCareer) error) error {
	return s.eachOf(ctx, q, person, func(_ Summary, r *record) error {
		if r.Stage != InCareer {
			return nil
		}
		c, err := loadCareer(ctx, q, r)
		if err != nil {
			return err
		}
		return visit(c)
	})
}

func (s *Service) erase(ctx context.Context, tx *store.Tx, person account.ID) error {
	return s.eachOf(ctx, tx, person, func(_ Summary, r *record) error { return s.remove(ctx, tx, r, person) })
}

func (s *Service) eachOf(ctx context.Context, q store.Querier, person account.ID, visit func(Summary, *record) error) error {
	summaries, err := s.list(ctx, q, person)
	if err != nil {
		return err
	}
	for _, summary := range summaries {
		r, err := s.readAsMember(ctx, q, person, summary.ID)
		if err != nil {
			return err
		}
		if err := visit(summary, r); err != nil {
			return err
		}
	}
	return nil
}
