package tournament

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/store"
)

// PersonalData is what tournaments keep about accounts.
func (s *Service) PersonalData() account.PersonalData {
	return account.PersonalData{Name: "tournaments", Export: export, Erase: s.erase}
}

// Renamed has the pages of an account's tournaments read them again.
func (*Service) Renamed(ctx context.Context, tx *store.Tx, id account.ID) error {
	return tx.Exec(ctx, `UPDATE tournaments SET revision = revision + 1 WHERE `+involving+`
		OR id IN (SELECT tournament_id FROM tournament_acts WHERE by_id = $1 OR subject_id = $1)`, id)
}

func export(ctx context.Context, q store.Querier, id account.ID) (any, error) {
	type entry struct {
		Summary
		Part     Part          `json:"you"`
		Entrant  *Entrant      `json:"entrant,omitempty"`
		Pairings []PairingView `json:"pairings,omitempty"`
	}
	found, err := summaries(ctx, q, `t.`+involving+` ORDER BY t.created_at, t.id`, id)
	entries := make([]entry, len(found))
	for i, summary := range found {
		t, err := load(ctx, q, summary.ID, everyRound)
		if err != nil {
			return nil, err
		}
		own := entry{Summary: summary, Part: t.partOf(account.User{ID: id})}
		if number := own.Part.Entrant; number != nil {
			own.Entrant = &t.Entrants[*number]
			for _, p := range t.Pairings {
				if p.Entrants[0] == *number || p.Entrants[1] == *number {
					own.Pairings = append(own.Pairings, t.viewPairing(&p, nil))
				}
			}
		}
		entries[i] = own
	}
	return entries, err
}

// erase withdraws an account, and cancels the tournaments that it had yet to start. Those under way run on by themselves.
func (s *Service) erase(ctx context.Context, tx *store.Tx, id account.ID) error {
	if err := s.Renamed(ctx, tx, id); err != nil {
		return err
	}
	unstarted, err := store.All[string](ctx, tx, `SELECT id FROM tournaments WHERE organiser_id = $1 AND status = 'open'`, id)
	if err != nil {
		return err
	}
	for _, tournament := range unstarted {
		t, err := load(ctx, tx, tournament, inPlay)
		if err != nil {
			return err
		}
		if err := s.delete(ctx, tx, t, account.User{}); err != nil {
			return err
		}
	}
	entered, err := store.All[string](ctx, tx, `SELECT tournament_id FROM tournament_players WHERE account_id = $1`, id)
	for _, tournament := range entered {
		if err := s.edit(ctx, tx, tournament, inPlay, func(t *Tournament) error {
			t.erase(id)
			return nil
		}); err != nil {
			return err
		}
	}
	return err
}
