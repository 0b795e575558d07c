package lobby

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/online/notify"
	"github.com/rejeu/rejeu/internal/online/social"
	"github.com/rejeu/rejeu/internal/store"
)

// loadAll reads the lobbies that a condition selects, in one statement, so each is seen whole.
func (s *Service) loadAll(ctx context.Context, q store.Querier, condition string, args ...any) ([]*Lobby, error) {
	rows, err := store.All[struct {
		Lobby, Game    string
		Public         bool
		Terms          string
		Match          string
		Opened, FillBy time.Time
		Member
	}](ctx, q, `
		SELECT l.id AS lobby, l.game, l.public, l.terms, l.match_id, l.opened_at, l.fill_by,
			u.id, u.name, u.guest, u.bot, NOT COALESCE(p.online, FALSE) AS away, m.side, m.ready, m.wants_rated, m.watching
		FROM lobbies l
		JOIN lobby_members m ON m.lobby_id = l.id
		JOIN users u ON u.id = m.account_id
		LEFT JOIN presence p ON p.account_id = u.id
		WHERE `+condition+` ORDER BY l.opened_at, l.id, m.rank`, args...)
	var lobbies []*Lobby
	for i, row := range rows {
		if i == 0 || row.Lobby != rows[i-1].Lobby {
			game, known := s.Games[row.Game]
			if !known {
				return nil, fmt.Errorf("a lobby is for the game %q, which this server does not have", row.Game)
			}
			l := &Lobby{ID: row.Lobby, Game: row.Game, Public: row.Public, Match: row.Match, Opened: row.Opened, FillBy: row.FillBy}
			l.Options = game.NewOptions()
			if err := json.Unmarshal([]byte(row.Terms), &l.Settings); err != nil {
				return nil, err
			}
			lobbies = append(lobbies, l)
		}
		last := lobbies[len(lobbies)-1]
		last.Members = append(last.Members, row.Member)
	}
	return lobbies, err
}

func (s *Service) load(ctx context.Context, q store.Querier, id string) (*Lobby, error) {
	lobbies, err := s.loadAll(ctx, q, `l.id = $1`, id)
	return store.First(lobbies, err, ErrUnknown)
}

// edit loads a lobby, changes it and saves it.
func (s *Service) edit(ctx context.Context, tx *store.Tx, id string, change func(*Lobby) error) error {
	l, err := s.load(ctx, tx, id)
	if err != nil {
		return err
	}
	s.Notifier.Changed(tx, l.Members.IDs()...)
	if err := change(l); err != nil {
		return err
	}
	return s.save(ctx, tx, l)
}

// save writes a lobby, or closes it if nobody is left.
func (s *Service) save(ctx context.Context, tx *store.Tx, l *Lobby) error {
	s.Notifier.GroupChanged(tx, l.ID)
	if len(l.Members) == 0 {
		return closeLobby(ctx, tx, l.ID)
	}
	l.updateFillBy(s.Clock.Now().Add(s.FillTime))
	if err := tx.Exec(ctx, `
		INSERT INTO lobbies VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (id) DO UPDATE SET terms = $3, match_id = $4, opened_at = $5, fill_by = $6`,
		l.ID, l.Public, store.JSON[Settings]{Value: l.Settings}, l.Match, l.Opened, l.FillBy, l.Game); err != nil {
		return err
	}
	if err := tx.Exec(ctx, `DELETE FROM lobby_members WHERE lobby_id = $1`, l.ID); err != nil {
		return err
	}
	for rank, member := range l.Members {
		if err := tx.Exec(ctx, `INSERT INTO lobby_members VALUES ($1, $2, $3, $4, $5, $6, $7)`,
			member.ID, l.ID, rank, member.Side, member.Ready, member.WantsRated, member.Watching); err != nil {
			return err
		}
	}
	return nil
}

func closeLobby(ctx context.Context, tx *store.Tx, id string) error {
	if err := tx.Exec(ctx, `DELETE FROM lobbies WHERE id = $1`, id); err != nil {
		return err
	}
	if err := tx.Exec(ctx, `DELETE FROM invitations WHERE lobby_id = $1`, id); err != nil {
		return err
	}
	return social.DeleteMessages(ctx, tx, id)
}

// Sweep cancels the public lobbies that did not fill in time, and frees the seats of those long gone.
func (s *Service) Sweep(ctx context.Context) error {
	now := s.Clock.Now()
	cutoff := now.Add(-s.AbsentAfter)
	ids, err := store.All[string](ctx, s.DB, `
		SELECT id FROM lobbies WHERE fill_by <= $1
		UNION SELECT l.id FROM lobbies l JOIN lobby_members m ON m.lobby_id = l.id JOIN presence p ON p.account_id = m.account_id
		WHERE NOT p.online AND p.seen_at <= $2 AND l.opened_at <= $2 AND l.match_id = ''`, now, cutoff)
	for _, id := range ids {
		failure := s.DB.Tx(ctx, func(tx *store.Tx) error {
			return s.edit(ctx, tx, id, func(l *Lobby) error { return s.expire(ctx, tx, l, now) })
		})
		if !errors.Is(failure, ErrUnknown) { // another hub may have been quicker
			err = errors.Join(err, failure)
		}
	}
	return err
}

func (s *Service) expire(ctx context.Context, tx *store.Tx, l *Lobby, now time.Time) error {
	if !l.FillBy.IsZero() && !l.FillBy.After(now) {
		members := l.Members.IDs()
		l.Members = nil
		return s.Notifier.Tell(ctx, tx, notify.LobbyCancelled, members...)
	}
	if l.Match != "" {
		return nil
	}
	gone, err := store.All[account.ID](ctx, tx, `
		SELECT account_id FROM lobby_members JOIN presence USING (account_id) WHERE lobby_id = $1 AND NOT online AND seen_at <= $2`,
		l.ID, now.Add(-s.AbsentAfter))
	if err != nil {
		return err
	}
	for _, id := range gone {
		l.leave(id)
	}
	return s.Notifier.Tell(ctx, tx, notify.OfflineInLobby, gone...)
}
