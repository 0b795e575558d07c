package accountweb

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/httpd"
)

var (
	changes = httpd.Limit{Name: "account changes", Burst: 30, Every: 30 * time.Second}
	exports = httpd.Limit{Name: "account exports", Burst: 5, Every: time.Minute}
)

// A leaked token could otherwise outlive its own revocation.
var errTokenByToken = fault.Forbidden("tokenByToken", "a token cannot make another: sign in with the password")

// lengths lets the forms refuse what the server would.
var lengths = map[string]int{
	"MinName": account.MinName, "MaxName": account.MaxName, "MinPassword": account.MinPassword, "MaxPassword": account.MaxPassword,
}

func (h handlers) mountSettings(r *httpd.Router) {
	r.Page(httpd.Route{Pattern: "GET /account", Access: httpd.Guest}, h.accountPage)
	r.Handle(httpd.Route{Pattern: "GET /api/me/export", Access: httpd.Guest, Limit: exports, Summary: "Download all that the server keeps about me"}, h.export)
	httpd.API(r, httpd.Route{Pattern: "PUT /api/me/name", Access: httpd.Guest, Limit: changes, Summary: "Change my name"}, h.rename)
	httpd.API(r, httpd.Route{Pattern: "PUT /api/me/password", Access: httpd.Account, Limit: changes, Summary: "Change my password, and sign out other browsers"}, h.changePassword)
	httpd.API(r, httpd.Route{Pattern: "PUT /api/me/bot", Access: httpd.Account, Limit: changes, Summary: "Say whether a program plays this account"}, h.markBot)
	httpd.API(r, httpd.Route{Pattern: "DELETE /api/me", Access: httpd.Guest, Summary: "Delete my account"}, h.delete)
	httpd.API(r, httpd.Route{Pattern: "GET /api/me/tokens", Access: httpd.Account, Summary: "List my API tokens"}, h.tokens)
	httpd.API(r, httpd.Route{Pattern: "POST /api/me/tokens", Access: httpd.Account, Limit: changes, Summary: "Make an API token"}, h.newToken)
	httpd.API(r, httpd.Route{Pattern: "DELETE /api/me/tokens/{id}", Access: httpd.Account, Summary: "Revoke an API token"}, h.revokeToken)
}

func (h handlers) accountPage(req *httpd.Request) (httpd.Page, error) {
	tokens, err := h.accounts.Tokens(req.Context(), req.User.ID)
	return httpd.Page{Template: "site/account/account", Title: req.T("account.title"), Data: map[string]any{
		"Tokens": tokens, "Lengths": lengths, "KeptUntil": h.keptUntil(req.User),
	}}, err
}

func (h handlers) export(w http.ResponseWriter, req *httpd.Request) error {
	export, err := h.accounts.Export(req.Context(), req.User.ID)
	if err != nil {
		return err
	}
	httpd.Attach(w, "rejeu-"+req.User.Name+".json")
	w.Header().Set("Content-Type", "application/json")
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(export)
}

type newName struct {
	Name string `json:"name"`
}

func (h handlers) rename(ctx context.Context, user account.User, in *struct{ Body newName }) (account.User, error) {
	return h.accounts.Rename(ctx, user.ID, in.Body.Name)
}

type passwordChange struct {
	Current string `json:"current"`
	New     string `json:"new"`
}

func (h handlers) changePassword(ctx context.Context, user account.User, in *struct{ Body passwordChange }) (none httpd.None, err error) {
	if _, err := h.verify(ctx, user.Name, in.Body.Current); err != nil {
		return none, err
	}
	if err := h.accounts.SetPassword(ctx, user.ID, in.Body.New); err != nil {
		return none, err
	}
	return none, httpd.From(ctx).SignIn(user)
}

type botMark struct {
	Bot bool `json:"bot"`
}

func (h handlers) markBot(ctx context.Context, user account.User, in *struct{ Body botMark }) (account.User, error) {
	return h.accounts.MarkBot(ctx, user.ID, in.Body.Bot)
}

type deletion struct {
	Password string `json:"password,omitempty" doc:"A guest has none."`
}

func (h handlers) delete(ctx context.Context, user account.User, in *struct{ Body deletion }) (none httpd.None, err error) {
	if !user.Guest {
		if _, err := h.verify(ctx, user.Name, in.Body.Password); err != nil {
			return none, err
		}
	}
	if err := h.accounts.Delete(ctx, user.ID); err != nil {
		return none, err
	}
	return none, httpd.From(ctx).SignOut()
}

func (h handlers) tokens(ctx context.Context, user account.User, _ *httpd.None) ([]account.Token, error) {
	return h.accounts.Tokens(ctx, user.ID)
}

type tokenLabel struct {
	Label string `json:"label" minLength:"1" maxLength:"60"`
}

type issuedToken struct {
	account.Token
	Secret string `json:"secret" doc:"Shown this once."`
}

func (h handlers) newToken(ctx context.Context, user account.User, in *struct{ Body tokenLabel }) (issuedToken, error) {
	if httpd.From(ctx).HasToken() {
		return issuedToken{}, errTokenByToken
	}
	token, secret, err := h.accounts.NewToken(ctx, user.ID, in.Body.Label)
	return issuedToken{token, secret}, err
}

func (h handlers) revokeToken(ctx context.Context, user account.User, in *httpd.ByID) (httpd.None, error) {
	return httpd.None{}, h.accounts.RevokeToken(ctx, user.ID, in.ID)
}
