package account

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/store"
)

const maxReason = 300

// Refusals of a ban.
var (
	ErrBanned    = fault.Forbidden("banned", "this account is banned")
	ErrBanAdmin  = fault.Conflict("banAdmin", "an admin cannot be banned: revoke the role first")
	errBanReason = fault.Invalid("banReason", "a reason has at most {limit} characters").With("limit", maxReason)
)

// Ban is what a banned player is told.
type Ban struct {
	Reason string    `json:"reason,omitempty"`
	Until  time.Time `json:"until,omitzero" required:"false" doc:"Absent if it lasts until an admin lifts it."`
}

// BanError is ErrBanned with the ban's terms.
type BanError struct{ Ban }

func (e BanError) Error() string { return e.Unwrap().Error() }

func (e BanError) Unwrap() error {
	refusal := ErrBanned.With()
	if !e.Until.IsZero() {
		until := e.Until.UTC().Format(time.RFC3339)
		refusal.Params["until"], refusal.Message = until, refusal.Message+" until "+until
	}
	if e.Reason != "" {
		refusal.Params["reason"], refusal.Message = e.Reason, refusal.Message+": "+e.Reason
	}
	return refusal
}

const banColumns = `ban_reason AS reason, banned_until AS until`

// OnBan adds work to the transaction that bans a user.
func (s *Service) OnBan(hook func(ctx context.Context, tx *store.Tx, id ID) error) {
	s.banHooks = append(s.banHooks, hook)
}

// Ban has a user's sessions and tokens refused, in place of any earlier ban. With a length of 0 it lasts
// until it is lifted. The admin is empty for the command line.
func (s *Service) Ban(ctx context.Context, admin, id ID, reason string, length time.Duration) (user User, err error) {
	reason, fits := oneLine(reason, maxReason)
	if !fits {
		return User{}, errBanReason
	}
	ban := Ban{Reason: reason, Until: s.after(length)}
	err = s.db.Tx(ctx, func(tx *store.Tx) error {
		if user, err = update(ctx, tx, id, `banned = TRUE, ban_reason = $2, banned_until = $3`, ban.Reason, ban.Until); err != nil {
			return err
		}
		if user.Admin {
			return ErrBanAdmin
		}
		for _, hook := range s.banHooks {
			if err := hook(ctx, tx, id); err != nil {
				return err
			}
		}
		return s.Record(ctx, tx, Act{Kind: "ban", Actor: admin, Player: id, Detail: ban.Reason, Until: ban.Until})
	})
	return user, err
}

const noBan = `banned = FALSE, ban_reason = '', banned_until = NULL`

// Unban lifts a ban, if there is one.
func (s *Service) Unban(ctx context.Context, admin, id ID) (user User, err error) {
	err = s.db.Tx(ctx, func(tx *store.Tx) error {
		if user, err = Find(ctx, tx, id); err != nil || !user.Banned {
			return err
		}
		if user, err = update(ctx, tx, id, noBan); err != nil {
			return err
		}
		return s.Record(ctx, tx, Act{Kind: "unban", Actor: admin, Player: id})
	})
	return user, err
}

// LiftEndedBans lets back in those whose time is up.
func (s *Service) LiftEndedBans(ctx context.Context) error {
	now := s.clock.Now()
	// Reading first keeps an idle server from writing.
	if ended, err := store.All[ID](ctx, s.db, `SELECT id FROM users WHERE banned_until <= $1 LIMIT 1`, now); len(ended) == 0 {
		return err
	}
	return s.db.Exec(ctx, `UPDATE users SET `+noBan+` WHERE banned_until <= $1`, now)
}

// BansOf gives the bans that some users are under.
func (s *Service) BansOf(ctx context.Context, users []User) (map[ID]Ban, error) {
	ids := make([]ID, len(users))
	for i, user := range users {
		ids[i] = user.ID
	}
	list, args := store.In(1, ids)
	rows, err := store.All[struct {
		ID ID
		Ban
	}](ctx, s.db, `SELECT id, `+banColumns+` FROM users WHERE banned AND id IN (`+list+`)`, args...)
	bans := map[ID]Ban{}
	for _, row := range rows {
		bans[row.ID] = row.Ban
	}
	return bans, err
}
