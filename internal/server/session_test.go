package server_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/account/accountweb"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func expectSignedIn(t *testing.T, browser *servertest.Client, name string) {
	t.Helper()
	browser.OK(t, "GET", "/account", nil) // a page sets the cookie again
	if got := servertest.Ask[account.User](t, browser, "GET", "/api/me", nil).Name; got != name {
		t.Errorf("%s is signed in, not %s", got, name)
	}
}

func TestServersOnOneHostKeepTheirOwnSessions(t *testing.T) {
	neighbour := servertest.Start(t)
	servertest.OnEachDatabase(t, func(t *testing.T, s *servertest.Server) {
		for caller, header := range map[string]http.Header{"program": {}, "page": {"Rejeu-Player": {"visitor"}}} {
			// This session has the cookie's plain name, as all had in the first releases.
			there := neighbour.Account(t, "")
			here := s.Stranger()
			here.HTTP.Jar, here.Header, there.Header = there.HTTP.Jar, header, header

			here.OK(t, "DELETE", "/api/session", nil)
			here.OK(t, "POST", "/api/guests", nil)
			here.OK(t, "POST", "/api/accounts", login(caller))
			expectSignedIn(t, there, there.User.Name)
			there.OK(t, "PUT", "/api/me/password", object{"current": accounttest.Password, "new": "another secret"})
			expectSignedIn(t, here, caller)
			expectSignedIn(t, there, there.User.Name)

			here.OK(t, "DELETE", "/api/session", nil)
			here.Refused(t, "signInRequired", "GET", "/api/me", nil)
			expectSignedIn(t, there, there.User.Name)
			here.OK(t, "POST", "/api/session", login(caller))
			there.OK(t, "DELETE", "/api/me", object{"password": "another secret"})
			expectSignedIn(t, here, caller)
		}
	})
}

func TestEndedSessionsLeaveFewCookiesAndProgramsGetThePlainName(t *testing.T) {
	s := servertest.Start(t)
	user, browser := s.Account(t, "Ada").User, s.Stranger()
	if cookie := s.Stranger().OK(t, "POST", "/api/session", login("Ada")).Header.Get("Set-Cookie"); !strings.HasPrefix(cookie, "rejeu_session=") {
		t.Errorf("a program got %s", cookie)
	}
	for range 12 {
		must.Succeed(t, s.App.Accounts.SetPassword(t.Context(), user.ID, accounttest.Password))
		browser.OK(t, "POST", "/api/session", login("Ada"))
		expectSignedIn(t, browser, "Ada")
	}
	if cookies := browser.HTTP.Jar.Cookies(must.Get(http.NewRequestWithContext(t.Context(), "GET", s.URL, nil)).URL); len(cookies) > 5 {
		t.Errorf("the browser holds %d cookies", len(cookies))
	}
}

func TestABrowserLearnsWhyItsSessionEndedAndCanSignIn(t *testing.T) {
	s := servertest.Start(t)
	s.Account(t, "Other")
	for _, end := range []struct {
		reason, refusal string
		cause           func(*servertest.Client)
	}{
		{"signedOut", "signInRequired", func(c *servertest.Client) { c.OK(t, "DELETE", "/api/session", nil) }},
		{"signedOut", "signInRequired", func(*servertest.Client) { s.Exec(t, `UPDATE credentials SET used_at = 0`) }},
		{"switched", "sessionChanged", func(c *servertest.Client) { c.OK(t, "POST", "/api/session", login("Other")) }},
		{"banned", "banned", func(c *servertest.Client) { must.Get(s.App.Accounts.Ban(t.Context(), "", c.User.ID, "", 0)) }},
		{"deleted", "signInRequired", func(c *servertest.Client) { must.Succeed(t, s.App.Accounts.Delete(t.Context(), c.User.ID)) }},
	} {
		browser := s.Account(t, "")
		browser.Header.Set("Rejeu-Player", string(browser.User.ID))
		ended := func() string {
			return servertest.Ask[accountweb.Session](t, browser, "GET", "/api/session?was="+string(browser.User.ID), nil).Ended
		}
		before := ended()
		end.cause(browser)
		if after := ended(); before != "" || after != end.reason {
			t.Errorf("%s: the session went from %q to %q", end.reason, before, after)
		}
		browser.Refused(t, end.refusal, "POST", "/api/lobbies", object{"sides": 2})
		browser.Header.Del("Rejeu-Player")
		browser.OK(t, "GET", "/", nil)
		browser.OK(t, "POST", "/api/session", login("Other"))
		expectSignedIn(t, browser, "Other")
	}
}

func TestABannedBrowserIsLedToTheSignInPage(t *testing.T) {
	s := servertest.Start(t)
	browser := s.Account(t, "")
	must.Get(s.App.Accounts.Ban(t.Context(), "", browser.User.ID, "", 0))
	browser.OK(t, "GET", browser.Do(t, "GET", "/account", nil).Header.Get("Location"), nil)
	browser.Refused(t, "banned", "POST", "/api/guests", nil)
}
