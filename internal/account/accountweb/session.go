// Package accountweb serves signing in, an account's settings and the admins' pages.
package accountweb

import (
	"context"
	"net/url"
	"strings"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/httpd"
)

// Each is sized for a class or a club behind one address.
var (
	newGuests = httpd.Limit{Name: "new guests", Burst: 60, Every: 10 * time.Second, ByAddress: true}
	signUps   = httpd.Limit{Name: "sign-ups", Burst: 40, Every: time.Minute, ByAddress: true}
	signIns   = httpd.Limit{Name: "sign-ins", Burst: 40, Every: 10 * time.Second, ByAddress: true}
)

// guesses is counted for each account, wherever they come from. It refills faster than signIns, so
// that no single address can keep the owner out.
var guesses = httpd.Limit{Name: "password guesses", Burst: 50, Every: 5 * time.Second}

// Refusals of a private server.
var (
	errGuestsOff    = fault.Forbidden("guestsOff", "this server takes no guests: sign in")
	errSignupClosed = fault.Forbidden("signupClosed", "this server's admin creates its accounts")
)

// Signup is who may create an account.
type Signup string

// Anyone, those who hold a link, or nobody.
const (
	SignupOpen   Signup = "open"
	SignupInvite Signup = "invite"
	SignupClosed Signup = "closed"
)

// Mount adds the routes of accounts.
func Mount(r *httpd.Router, accounts *account.Service, signup Signup, keptUntil func(account.User) time.Time) {
	h := handlers{accounts, signup, keptUntil}
	httpd.API(r, httpd.Route{Pattern: "POST /api/guests", Access: httpd.Entrance, Limit: newGuests, Summary: "Become a guest, unless already a player"}, h.becomeGuest)
	httpd.API(r, httpd.Route{Pattern: "POST /api/accounts", Access: httpd.Entrance, Limit: signUps, Summary: "Create an account; a guest keeps everything"}, h.signUp)
	httpd.API(r, httpd.Route{Pattern: "POST /api/session", Access: httpd.Entrance, Limit: signIns, Summary: "Sign in"}, h.signIn)
	httpd.API(r, httpd.Route{Pattern: "GET /api/session", Access: httpd.Entrance, Summary: "Say who is signed in, or why a session has ended"}, h.session)
	httpd.API(r, httpd.Route{Pattern: "DELETE /api/session", Access: httpd.Anonymous, Summary: "Sign out"}, signOut)
	httpd.API(r, httpd.Route{Pattern: "GET /api/me", Access: httpd.Guest, Summary: "Who am I?"},
		func(_ context.Context, user account.User, _ *httpd.None) (account.User, error) { return user, nil })
	r.Page(httpd.Route{Pattern: "GET /welcome", Access: httpd.Entrance}, welcomePage)
	r.Page(httpd.Route{Pattern: "GET /signin", Access: httpd.Entrance}, h.loginPage("signin"))
	r.Page(httpd.Route{Pattern: "GET /signup", Access: httpd.Entrance}, h.loginPage("signup"))
	h.mountSettings(r)
}

type handlers struct {
	accounts  *account.Service
	signup    Signup
	keptUntil func(account.User) time.Time
}

type login struct {
	Name     string `json:"name" maxLength:"200"`
	Password string `json:"password" maxLength:"1000"`
}

type newGuest struct {
	Name string `json:"name,omitempty" doc:"Made up if absent."`
}

func (h handlers) becomeGuest(ctx context.Context, user account.User, in *struct{ Body *newGuest }) (account.User, error) {
	if user.ID != "" {
		return user, nil
	}
	if user.Banned {
		return user, account.ErrBanned
	}
	if httpd.From(ctx).Admission().NoGuests {
		return user, errGuestsOff
	}
	var name string
	if in.Body != nil {
		name = in.Body.Name
	}
	guest, err := h.accounts.NewGuest(ctx, name)
	if err != nil {
		return guest, err
	}
	return guest, httpd.From(ctx).SignIn(guest)
}

type newAccount struct {
	Name       string `json:"name"`
	Password   string `json:"password"`
	Invitation string `json:"invitation,omitempty" doc:"The code of a link, where the server asks for one."`
}

func (h handlers) signUp(ctx context.Context, user account.User, in *struct{ Body newAccount }) (registered account.User, err error) {
	switch h.signup {
	case SignupOpen:
		registered, err = h.accounts.Register(ctx, user.ID, in.Body.Name, in.Body.Password)
	case SignupInvite:
		registered, err = h.accounts.RegisterInvited(ctx, in.Body.Invitation, user.ID, in.Body.Name, in.Body.Password)
	default:
		err = errSignupClosed
	}
	if err != nil {
		return registered, err
	}
	return registered, httpd.From(ctx).SignIn(registered)
}

func (h handlers) signIn(ctx context.Context, _ account.User, in *struct{ Body login }) (account.User, error) {
	user, err := h.verify(ctx, in.Body.Name, in.Body.Password)
	if err != nil {
		return user, err
	}
	return user, httpd.From(ctx).SignIn(user)
}

func (h handlers) verify(ctx context.Context, name, password string) (account.User, error) {
	if err := httpd.From(ctx).SpendFor(guesses, account.NameKey(name)); err != nil {
		return account.User{}, err
	}
	return h.accounts.Verify(ctx, name, password)
}

func signOut(ctx context.Context, _ account.User, _ *httpd.None) (httpd.None, error) {
	return httpd.None{}, httpd.From(ctx).SignOut()
}

// welcomePage makes a guest from a script, so that crawlers and link previews make none.
func welcomePage(req *httpd.Request) (httpd.Page, error) {
	if req.User.ID != "" {
		return httpd.Page{Redirect: nextAddress(req)}, nil
	}
	return httpd.Page{Template: "site/account/welcome", Title: req.T("welcome.title"), Boot: nextAddress(req)}, nil
}

func (h handlers) loginPage(kind string) func(*httpd.Request) (httpd.Page, error) {
	return func(req *httpd.Request) (httpd.Page, error) {
		next := nextAddress(req)
		if req.User.ID != "" && !req.User.Guest {
			return httpd.Page{Redirect: next}, nil
		}
		title := req.T("signin.title")
		if kind == "signup" {
			title = req.T("signup.title")
		}
		return httpd.Page{
			Template: "site/account/login", Title: title, Boot: next,
			Data: map[string]any{
				"New": kind == "signup", "Next": next, "Lengths": lengths, "Signup": string(h.signup),
				"Invitation": req.URL.Query().Get("invitation"), "GuestsEnter": req.Admission().Private && !req.Admission().NoGuests,
			},
		}, nil
	}
}

// nextAddress is where the visitor was going, provided that it is on this site.
func nextAddress(req *httpd.Request) string {
	next := req.URL.Query().Get("next")
	if _, err := url.Parse(next); err != nil || !strings.HasPrefix(next, "/") || strings.Contains(next, "//") || strings.Contains(next, `\`) {
		return "/"
	}
	return next
}

// InvitationPath is the page at which the code of a link creates an account.
func InvitationPath(code string) string { return "/signup?invitation=" + code }
