package accountweb

import (
	"context"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/httpd"
)

func (h adminHandlers) mountLinks() {
	httpd.API(h.router, httpd.Route{Pattern: "GET /api/admin/invitations", Access: httpd.Admin, Summary: "List the links that create accounts"}, h.links)
	httpd.API(h.router, httpd.Route{Pattern: "POST /api/admin/invitations", Access: httpd.Admin, Summary: "Make a link that creates accounts"}, h.newLink)
	httpd.API(h.router, httpd.Route{Pattern: "DELETE /api/admin/invitations/{id}", Access: httpd.Admin, Summary: "Revoke such a link"}, h.revokeLink)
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
	return issuedLink{h.router.Link(httpd.RequestOf(ctx), InvitationPath(code))}, err
}

type linkID struct {
	ID string `path:"id"`
}

func (h adminHandlers) revokeLink(ctx context.Context, _ account.User, in *linkID) (httpd.None, error) {
	return httpd.None{}, h.accounts.RevokeSignupLink(ctx, in.ID)
}
