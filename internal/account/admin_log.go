package account

import (
	"context"
	"math"
	"time"

	"github.com/rejeu/rejeu/internal/store"
)

// Act is something that an admin or a referee did.
type Act struct {
	Kind   string    `json:"kind" enum:"ban,unban,rename,resetPassword,grant,revoke,announce,withdrawAnnouncement,closeLobby,pause,resume,end,annul"`
	Actor  ID        `json:"actor,omitempty" doc:"Absent for the command line, and for the server itself."`
	Player ID        `json:"player,omitempty" doc:"Whom it was done to; for a lobby, its host."`
	Match  string    `json:"match,omitempty"`
	Detail string    `json:"detail,omitempty" doc:"A ban's reason, the name before a rename, or an announcement's text."`
	Until  time.Time `json:"until,omitzero" required:"false"`
}

// LoggedAct is a line of the admins' log.
type LoggedAct struct {
	Number int64     `json:"number"`
	Done   time.Time `json:"done"`
	Act
	ActorName  string `json:"actorName,omitempty" doc:"Absent once the account is deleted."`
	PlayerName string `json:"playerName,omitempty" doc:"Absent once the account is deleted."`
}

// Record adds an act to the log, in the transaction that does it.
func (s *Service) Record(ctx context.Context, tx *store.Tx, act Act) error {
	last, err := store.One[int64](ctx, tx, `SELECT COALESCE(MAX(number), 0) FROM admin_log`)
	if err != nil {
		return err
	}
	return tx.Exec(ctx, `INSERT INTO admin_log VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		last+1, s.clock.Now(), act.Kind, act.Actor, act.Player, act.Match, act.Detail, act.Until)
}

// Log gives the latest acts whose number is under before, which is 0 for no bound.
func (s *Service) Log(ctx context.Context, before int64, limit int) ([]LoggedAct, error) {
	if before <= 0 {
		before = math.MaxInt64
	}
	return store.All[LoggedAct](ctx, s.db, `
		SELECT number, done_at, kind, actor_id, player_id, match_id, detail, until_at,
			COALESCE(actor.name, '') AS actor_name, COALESCE(player.name, '') AS player_name
		FROM admin_log LEFT JOIN users actor ON actor.id = actor_id LEFT JOIN users player ON player.id = player_id
		WHERE number < $1 ORDER BY number DESC LIMIT $2`, before, limit)
}

// actsOn is a user's share of the log, for their export.
func actsOn(ctx context.Context, q store.Querier, id ID) (any, error) {
	return store.All[struct {
		Done   time.Time `json:"done"`
		Kind   string    `json:"kind"`
		Detail string    `json:"detail,omitempty"`
		Until  time.Time `json:"until,omitzero"`
	}](ctx, q, `SELECT done_at, kind, detail, until_at FROM admin_log WHERE player_id = $1 ORDER BY number`, id)
}

// forgetActsOn keeps the lines, without the names and reasons that they hold.
func forgetActsOn(ctx context.Context, tx *store.Tx, id ID) error {
	return tx.Exec(ctx, `UPDATE admin_log SET detail = '' WHERE player_id = $1`, id)
}
