package accountweb

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/store"
)

const pageLength = 50

// One stolen admin's session must not be enough to take over the others.
var errResetAdmin = fault.Forbidden("resetAdmin", "an admin's password is reset from the command line")

type adminHandlers struct {
	db       *store.DB
	accounts *account.Service
	router   *httpd.Router
	// invites says whether accounts are created through links.
	invites bool
}

// MountAdmin adds the routes. Admins themselves are named on the command line alone.
func MountAdmin(r *httpd.Router, db *store.DB, accounts *account.Service, invites bool) {
	h := adminHandlers{db, accounts, r, invites}
	httpd.API(r, httpd.Route{Pattern: "GET /api/admin/invitations", Access: httpd.Admin, Summary: "List the links that create accounts"}, h.links)
	httpd.API(r, httpd.Route{Pattern: "POST /api/admin/invitations", Access: httpd.Admin, Summary: "Make a link that creates accounts"}, h.newLink)
	httpd.API(r, httpd.Route{Pattern: "DELETE /api/admin/invitations/{id}", Access: httpd.Admin, Summary: "Revoke such a link"}, h.revokeLink)
	r.Page(httpd.Route{Pattern: "GET /admin", Access: httpd.Admin}, h.playersPage)
	httpd.API(r, httpd.Route{Pattern: "GET /api/admin/players", Access: httpd.Admin, Summary: "Search players"}, h.search)
	httpd.API(r, httpd.Route{Pattern: "PUT /api/admin/players/{id}/ban", Access: httpd.Admin, Summary: "Ban a player"}, h.ban)
	httpd.API(r, httpd.Route{Pattern: "DELETE /api/admin/players/{id}/ban", Access: httpd.Admin, Summary: "Lift a ban"}, h.unban)
	httpd.API(r, httpd.Route{Pattern: "PUT /api/admin/players/{id}/name", Access: httpd.Admin, Summary: "Rename a player"}, h.rename)
	httpd.API(r, httpd.Route{Pattern: "POST /api/admin/players/{id}/password", Access: httpd.Admin, Summary: "Give an account a random password"}, h.resetPassword)
}

func (h adminHandlers) playersPage(req *httpd.Request) (httpd.Page, error) {
	text := req.URL.Query().Get("q")
	number, _ := strconv.ParseUint(req.URL.Query().Get("page"), 10, 20) // anything else is the first page
	players, err := h.accounts.Search(req.Context(), text, pageLength+1, int(number)*pageLength)
	if err != nil {
		return httpd.Page{}, err
	}
	links, err := h.accounts.SignupLinks(req.Context())
	if err != nil {
		return httpd.Page{}, err
	}
	bans, err := h.accounts.BansOf(req.Context(), players)
	if err != nil {
		return httpd.Page{}, err
	}
	census, err := h.accounts.Census(req.Context())
	return httpd.Page{Template: "site/admin/players", Title: req.T("admin.players"), Data: map[string]any{
		"Census": census, "Query": text, "Page": int(number), "Invites": h.invites, "Links": links, "Bans": bans,
		"Players": players[:min(len(players), pageLength)], "More": len(players) > pageLength,
	}}, err
}

type search struct {
	Text string `query:"q" doc:"Part of a name, or an ID."`
	Page int    `query:"page" minimum:"0" maximum:"1000000"`
}

func (h adminHandlers) search(ctx context.Context, _ account.User, in *search) ([]account.User, error) {
	return h.accounts.Search(ctx, in.Text, pageLength, in.Page*pageLength)
}

type player struct {
	ID account.ID `path:"id"`
}

type banTerms struct {
	Reason string `json:"reason,omitempty" doc:"The player reads it."`
	Hours  int    `json:"hours,omitempty" minimum:"0" maximum:"87600" doc:"Without it, the ban lasts until it is lifted."`
}

type newBan struct {
	ID   account.ID `path:"id"`
	Body *banTerms
}

func (h adminHandlers) ban(ctx context.Context, admin account.User, in *newBan) (account.User, error) {
	terms := cmp.Or(in.Body, new(banTerms))
	return h.accounts.Ban(ctx, admin.ID, in.ID, terms.Reason, time.Duration(terms.Hours)*time.Hour)
}

func (h adminHandlers) unban(ctx context.Context, admin account.User, in *player) (account.User, error) {
	return h.accounts.Unban(ctx, admin.ID, in.ID)
}

type imposedName struct {
	Name string `json:"name"`
}

func (h adminHandlers) rename(ctx context.Context, admin account.User, in *httpd.WithBody[imposedName]) (account.User, error) {
	return h.accounts.ImposeName(ctx, admin.ID, account.ID(in.ID), in.Body.Name)
}

type newPassword struct {
	Password string `json:"password"`
}

func (h adminHandlers) resetPassword(ctx context.Context, admin account.User, in *player) (newPassword, error) {
	target, err := account.Find(ctx, h.db, in.ID)
	if err != nil {
		return newPassword{}, err
	}
	if target.Admin {
		return newPassword{}, errResetAdmin
	}
	password, err := h.accounts.ResetPassword(ctx, admin.ID, in.ID)
	return newPassword{password}, err
}

func (h adminHandlers) links(ctx context.Context, _ account.User, _ *httpd.None) ([]account.SignupLink, error) {
	return h.accounts.SignupLinks(ctx)
}

type linkTerms struct {
	Uses int `json:"uses"`
	Days int `json:"days"`
}

type issuedLink struct {
	Link string `json:"link" doc:"Shown this once."`
}

func (h adminHandlers) newLink(ctx context.Context, _ account.User, in *struct{ Body linkTerms }) (issuedLink, error) {
	code, err := h.accounts.NewSignupLink(ctx, in.Body.Uses, in.Body.Days)
	return issuedLink{h.router.Link(httpd.From(ctx).Request, InvitationPath(code))}, err
}

func (h adminHandlers) revokeLink(ctx context.Context, _ account.User, in *httpd.ByID) (httpd.None, error) {
	return httpd.None{}, h.accounts.RevokeSignupLink(ctx, in.ID)
}
