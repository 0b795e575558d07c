package httpd

import (
	"crypto/sha256"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"

	"github.com/rejeu/rejeu/internal/account"
)

// SessionCookie holds the secret of a session, or starts the name of the cookie that does. A browser sends the cookies of a
// host to all its ports, so a server uses the one whose secret it knows, and replaces no other.
const SessionCookie = "rejeu_session"

const (
	// maxSessionCookies bounds those that are looked up for one request.
	maxSessionCookies = 64
	// namesPerAddress bounds the cookies that ended sessions leave in a browser.
	namesPerAddress = 4
)

// findSession notes which cookie holds a session of this server, if any may.
func (req *Request) findSession() error {
	var secrets []string
	cookies := slices.DeleteFunc(req.Cookies(), func(cookie *http.Cookie) bool { return !strings.HasPrefix(cookie.Name, SessionCookie) })
	// Browsers send the oldest first.
	cookies = cookies[max(0, len(cookies)-maxSessionCookies):]
	if len(cookies) == 1 {
		req.session = cookies[0]
	}
	if len(cookies) <= 1 {
		return nil
	}
	for _, cookie := range cookies {
		secrets = append(secrets, cookie.Value)
	}
	index, err := req.router.config.Accounts.Recognize(req.Context(), secrets)
	if index >= 0 {
		req.session = cookies[index]
	}
	return err
}

// SignIn gives the browser a new session, in place of the one it had.
func (req *Request) SignIn(user account.User) error {
	secret, err := req.router.config.Accounts.OpenSession(req.Context(), user.ID)
	if err != nil {
		return err
	}
	name := req.nameForSession()
	if old := req.session; old != nil {
		if err := req.router.config.Accounts.CloseSession(req.Context(), old.Value); err != nil {
			return err
		}
		if old.Name != name {
			req.setSessionCookie(old.Name, "")
		}
	}
	req.setSessionCookie(name, secret)
	return nil
}

// SignOut ends the browser's session.
func (req *Request) SignOut() error {
	if req.access == Anonymous {
		if err := req.identifySession(); err != nil {
			return err
		}
	}
	if req.session == nil {
		return nil
	}
	if err := req.router.config.Accounts.CloseSession(req.Context(), req.session.Value); err != nil {
		return err
	}
	req.setSessionCookie(req.session.Name, "")
	return nil
}

// nameForSession gives the first name that no other server's session may have. A program is offered the plain name. The
// site's pages never are, since their browser may hide that cookie, as it does a secure one from plain HTTP.
func (req *Request) nameForSession() string {
	var names []string
	if req.Header.Get(playerHeader) == "" {
		names = append(names, SessionCookie)
	}
	// A proxy may drop the port from Host, and containers may all listen on the same one.
	var port string
	if local, ok := req.Context().Value(http.LocalAddrContextKey).(net.Addr); ok {
		_, port, _ = net.SplitHostPort(local.String()) // without a port, Host alone tells servers apart
	}
	address := sha256.Sum256([]byte(req.Host + " " + port))
	for number := range namesPerAddress {
		names = append(names, fmt.Sprintf("%s_%x%d", SessionCookie, address[:4], number))
	}
	for _, name := range names {
		if req.cookie(name) == "" || (req.session != nil && req.session.Name == name) {
			return name
		}
	}
	return names[len(names)-1]
}

// setSessionCookie deletes the cookie if the secret is empty.
func (req *Request) setSessionCookie(name, secret string) {
	life := int(account.SessionLife.Seconds())
	if secret == "" {
		life = -1
	}
	http.SetCookie(req.reply, &http.Cookie{
		Name: name, Value: secret, Path: "/", MaxAge: life,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: req.router.isHTTPS(req.Request),
	})
}
