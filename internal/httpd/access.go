package httpd

import (
	"errors"
	"net/http"
	"strings"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
)

// Access is who may call a route.
type Access string

// Each level admits fewer callers than the one before.
const (
	// Anonymous does not even look at who is calling, and so needs no database.
	Anonymous Access = "anonymous"
	// Entrance admits strangers, whose user is the zero value, even to a private server.
	Entrance Access = "entrance"
	// Public admits them unless the server is private.
	Public Access = "public"
	// Guest admits every player, guests included.
	Guest   Access = "guest"
	Account Access = "account"
	Admin   Access = "admin"
)

// SessionCookie holds the secret of a browser's session.
const SessionCookie = "rejeu_session"

// Refusals of a caller.
var (
	ErrSignInRequired  = fault.Unauthorized("signInRequired", "sign in, or become a guest with POST /api/guests")
	ErrAccountRequired = fault.Forbidden("accountRequired", "this needs an account")
	errSessionChanged  = fault.Conflict("sessionChanged", "this browser is now signed in as someone else")
	ErrAdminRequired   = fault.Forbidden("adminRequired", "this is for the server's admins")
)

// Admission is how far a server is open.
type Admission struct {
	// Private shows strangers nothing but the way in.
	Private bool
	// NoGuests makes an account the least that a player needs.
	NoGuests bool
}

func (a Admission) tighten(access Access) Access {
	if a.Private && access == Public {
		access = Guest
	}
	if a.NoGuests && access == Guest {
		access = Account
	}
	return access
}

// Admission says how far the server is open.
func (req *Request) Admission() Admission { return req.router.config.Admission }

func (a Access) admitsStrangers() bool { return a == Anonymous || a == Entrance || a == Public }

func (a Access) check(user account.User) error {
	switch {
	case a.admitsStrangers():
		return nil
	case user.Banned:
		return account.ErrBanned
	case user.ID == "":
		return ErrSignInRequired
	case a == Account && user.Guest:
		return ErrAccountRequired
	case a == Admin && !user.Admin:
		return ErrAdminRequired
	}
	return nil
}

// identify sets the request's user. A bad token is refused, while a stale cookie makes a stranger.
// So does the cookie of a banned player, so that its browser can still sign in; that stranger is marked Banned.
func (r *Router) identify(req *Request) (err error) {
	secret, isToken := req.secret()
	if r.config.Accounts == nil || secret == "" {
		return nil
	}
	req.User, err = r.config.Accounts.Authenticate(req.Context(), secret)
	if !isToken && errors.Is(err, account.ErrBadCredential) {
		return nil
	}
	if !isToken && errors.Is(err, account.ErrBanned) {
		req.User.Banned = true
		return nil
	}
	return err
}

// checkPlayer refuses a page that was drawn for someone else than the browser's present user.
func (req *Request) checkPlayer() error {
	expected := account.ID(req.Header.Get("Rejeu-Player"))
	if expected == "" || expected == req.User.ID || req.access == Anonymous || req.access == Entrance {
		return nil
	}
	if err := Guest.check(req.User); err != nil {
		return err
	}
	return errSessionChanged
}

func (req *Request) secret() (secret string, isToken bool) {
	if scheme, secret, _ := strings.Cut(req.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(secret), true
	}
	return req.cookie(SessionCookie), false
}

// HasToken reports whether the caller is known by an API token, and not by a session.
func (req *Request) HasToken() bool {
	_, isToken := req.secret()
	return isToken
}

// SignIn gives the browser a new session, in place of the one it had.
func (req *Request) SignIn(user account.User) error {
	secret, err := req.router.config.Accounts.OpenSession(req.Context(), user.ID)
	if err != nil {
		return err
	}
	return req.replaceSession(secret)
}

// SignOut ends the browser's session.
func (req *Request) SignOut() error { return req.replaceSession("") }

func (req *Request) replaceSession(secret string) error {
	if old := req.cookie(SessionCookie); old != "" {
		if err := req.router.config.Accounts.CloseSession(req.Context(), old); err != nil {
			return err
		}
	}
	req.setSessionCookie(secret)
	return nil
}

func (req *Request) setSessionCookie(secret string) {
	life := int(account.SessionLife.Seconds())
	if secret == "" {
		life = -1
	}
	http.SetCookie(req.reply, &http.Cookie{
		Name: SessionCookie, Value: secret, Path: "/", MaxAge: life,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: req.router.isHTTPS(req.Request),
	})
}
