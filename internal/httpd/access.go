package httpd

import (
	"errors"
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

// playerHeader is how a page of the site names the player that it was drawn for, or says "visitor".
const playerHeader = "Rejeu-Player"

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

// identify sets the request's user. A bad token is refused.
func (r *Router) identify(req *Request) (err error) {
	switch token, isToken := req.token(); {
	case r.config.Accounts == nil:
	case !isToken:
		err = req.identifySession()
	case token != "":
		req.secret = token
		req.User, err = r.config.Accounts.Authenticate(req.Context(), token)
	}
	return err
}

// identifySession makes a stranger of a browser whose cookie is stale. It does so of a banned player too, who can then
// sign in as someone else; that stranger is marked Banned.
func (req *Request) identifySession() (err error) {
	if err := req.findSession(); err != nil || req.session == nil {
		return err
	}
	req.secret = req.session.Value
	req.User, err = req.router.config.Accounts.Authenticate(req.Context(), req.secret)
	switch refusal, banned := errors.AsType[account.BanError](err); {
	case errors.Is(err, account.ErrBadCredential):
		req.session = nil
	case banned:
		req.User.Banned, req.Ban = true, refusal.Ban
	default:
		return err
	}
	return nil
}

// checkPlayer refuses a page that was drawn for someone else than the browser's present user.
func (req *Request) checkPlayer() error {
	expected := account.ID(req.Header.Get(playerHeader))
	if expected == "" || expected == "visitor" || expected == req.User.ID || req.access == Anonymous || req.access == Entrance {
		return nil
	}
	if err := Guest.check(req.User); err != nil {
		return err
	}
	return errSessionChanged
}

func (req *Request) token() (secret string, isToken bool) {
	scheme, secret, _ := strings.Cut(req.Header.Get("Authorization"), " ")
	return strings.TrimSpace(secret), strings.EqualFold(scheme, "Bearer")
}

// HasToken reports whether the caller is known by an API token, and not by a session.
func (req *Request) HasToken() bool {
	_, isToken := req.token()
	return isToken
}
