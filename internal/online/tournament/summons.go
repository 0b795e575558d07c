package tournament

import (
	"cmp"
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/store"
)

// Summons is a tournament waiting for a player: to check in, or to be ready for a match.
type Summons struct {
	Tournament string    `json:"tournament"`
	Name       string    `json:"name"`
	Round      int       `json:"round" doc:"0 for the check-in."`
	Opponent   string    `json:"opponent,omitempty" doc:"A player's or a team's name."`
	By         time.Time `json:"by"`
	Ready      bool      `json:"ready"`
}

// SummonsOf lists what a player is awaited for, the oldest tournament first.
func (s *Service) SummonsOf(ctx context.Context, id account.ID) (all []Summons, err error) {
	entries, err := store.All[struct {
		ID               string
		Terms            store.JSON[Terms]
		Round, Entrant   int
		CheckedIn, Ready bool
	}](ctx, s.db, `SELECT t.id, terms, round, entrant, checked_in, ready FROM `+activeEntries+` AND account_id = $1 ORDER BY created_at, t.id`, id)
	for _, entry := range entries {
		terms := entry.Terms.Value
		summons := Summons{Tournament: entry.ID, Name: terms.Name, Round: entry.Round, Ready: entry.Ready}
		if entry.Round > 0 {
			if err := s.addPairing(ctx, &summons, entry.Entrant); err != nil {
				return nil, err
			}
		} else if terms.checkingIn(s.clock.Now()) && !entry.CheckedIn {
			summons.By = terms.Starts
		}
		if !summons.By.IsZero() {
			all = append(all, summons)
		}
	}
	return all, err
}

// addPairing fills in an entrant's opponent and deadline, if a match awaits them.
func (s *Service) addPairing(ctx context.Context, summons *Summons, entrant int) error {
	waiting, err := loadPairings(ctx, s.db, `tournament_id = $1 AND round = $2 AND $3 IN (one, other) AND ready_by IS NOT NULL`,
		summons.Tournament, summons.Round, entrant)
	if len(waiting) == 0 {
		return err
	}
	p := waiting[0]
	opponents, err := loadEntrants(ctx, s.db, `e.tournament_id = $1 AND e.number = $2`, summons.Tournament, p.Entrants[0]+p.Entrants[1]-entrant)
	if len(opponents) == 0 || len(opponents[0].Players) == 0 {
		return err
	}
	summons.By, summons.Opponent = p.ReadyBy, cmp.Or(opponents[0].Team, opponents[0].Players[0].Name)
	return nil
}
