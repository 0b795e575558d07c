package accountweb

import (
	"context"
	"errors"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/httpd"
)

// Session is who the caller is, and what became of who they were.
type Session struct {
	User         *account.User         `json:"user,omitempty" doc:"Absent for a stranger."`
	Ended        string                `json:"ended,omitempty" enum:"signedOut,switched,banned,deleted" doc:"Why the caller is no longer the player of 'was'."`
	Ban          *account.Ban          `json:"ban,omitempty"`
	Announcement *account.Announcement `json:"announcement,omitempty" doc:"What the admins say on every page."`
}

type sessionQuery struct {
	Was account.ID `query:"was" maxLength:"64" pattern:"^[\\w-]*$" doc:"The player that the caller last was."`
}

func (h handlers) session(ctx context.Context, user account.User, in *sessionQuery) (Session, error) {
	session, err := h.describe(ctx, user, in)
	session.Announcement = httpd.From(ctx).Announcement()
	return session, err
}

func (h handlers) describe(ctx context.Context, user account.User, in *sessionQuery) (Session, error) {
	switch {
	case user.Banned:
		return Session{Ended: "banned", Ban: &httpd.From(ctx).Ban}, nil
	case user.ID != "" && in.Was != "" && in.Was != user.ID:
		return Session{User: &user, Ended: "switched"}, nil
	case user.ID != "":
		return Session{User: &user}, nil
	case in.Was == "":
		return Session{}, nil
	}
	// A deleted account leaves no session to ask about.
	_, err := h.accounts.Find(ctx, in.Was)
	if errors.Is(err, account.ErrUnknown) {
		return Session{Ended: "deleted"}, nil
	}
	return Session{Ended: "signedOut"}, err
}
