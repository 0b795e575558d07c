package lobby

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/online/notify"
	"github.com/rejeu/rejeu/internal/store"
)

// ListAll shows an admin the newest lobbies that are between matches, private ones too, without their messages.
func (s *Service) ListAll(ctx context.Context) ([]View, error) {
	lobbies, err := s.loadAll(ctx, s.DB, `l.id IN (SELECT id FROM lobbies WHERE match_id = '' ORDER BY opened_at DESC LIMIT $1)`, MaxListed)
	views := make([]View, len(lobbies))
	for i, l := range lobbies {
		views[i] = l.view("")
	}
	return views, err
}

// Close sends everyone away, for an admin, and gives the host. A match under way goes on.
func (s *Service) Close(ctx context.Context, tx *store.Tx, id string) (host account.ID, err error) {
	err = s.edit(ctx, tx, id, func(l *Lobby) error {
		members := l.Members.IDs()
		host, l.Members = l.host().ID, nil
		return s.Notifier.Tell(ctx, tx, notify.LobbyClosed, members...)
	})
	return host, err
}
