package notify

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	// noticeLife covers a change of page or a short break in the connection.
	noticeLife = time.Minute
	// absenceNoticeLife is for what a player lost by being offline, which they can read only once they are back.
	absenceNoticeLife = time.Hour
)

// Reason says why something happened to a player that they did not ask for.
type Reason string

// Reasons.
const (
	LobbyCancelled     Reason = "lobbyCancelled"
	LobbyClosed        Reason = "lobbyClosed"
	RemovedFromLobby   Reason = "removedFromLobby"
	RemovedFromParty   Reason = "removedFromParty"
	InvitationDeclined Reason = "invitationDeclined"
	PartyChanged       Reason = "partyChanged"
	SearchStopped      Reason = "searchStopped"
	NotConfirmed       Reason = "notConfirmed"
	BackInQueue        Reason = "backInQueue"
	NoRoom             Reason = "noRoom"
	InvitationExpired  Reason = "invitationExpired"
	OfflineInQueue     Reason = "offlineInQueue"
	OfflineInParty     Reason = "offlineInParty"
	OfflineInLobby     Reason = "offlineInLobby"
)

// Notice is the latest reason given to a player.
type Notice struct {
	ID   string `json:"id"`
	Code Reason `json:"code" enum:"lobbyCancelled,lobbyClosed,removedFromLobby,removedFromParty,invitationDeclined,partyChanged,searchStopped,notConfirmed,backInQueue,noRoom,invitationExpired,offlineInQueue,offlineInParty,offlineInLobby"`
}

// Tell gives players a notice.
func (n *Notifier) Tell(ctx context.Context, tx *store.Tx, reason Reason, ids ...account.ID) error {
	for _, id := range ids {
		if err := tx.Exec(ctx, `
			INSERT INTO notices VALUES ($1, $2, $3, $4) ON CONFLICT (account_id) DO UPDATE SET id = $2, code = $3, sent_at = $4`,
			id, store.NewID(), reason, n.Clock.Now()); err != nil {
			return err
		}
	}
	n.Changed(tx, ids...)
	return nil
}

// Notice gives a player's latest notice, or nil if it is stale.
func (n *Notifier) Notice(ctx context.Context, q store.Querier, id account.ID) (*Notice, error) {
	now := n.Clock.Now()
	notices, err := store.All[Notice](ctx, q,
		`SELECT id, code FROM notices WHERE account_id = $1 AND (sent_at > $2 OR (sent_at > $3 AND code IN ($4, $5, $6)))`,
		id, now.Add(-noticeLife), now.Add(-absenceNoticeLife), OfflineInQueue, OfflineInParty, OfflineInLobby)
	if len(notices) == 0 {
		return nil, err
	}
	return &notices[0], nil
}
