package server_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/account/accounttest"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

const day = 24 * time.Hour

func TestAClosedServerShowsVisitorsOnlyTheWayIn(t *testing.T) {
	s := servertest.Start(t, "--signup=closed")
	wayIn := []string{
		"GET /signin", "GET /signup", "GET /welcome", "GET /api/session", "POST /api/session", "DELETE /api/session", "POST /api/accounts", "POST /api/guests",
		"GET /healthz", "GET /api/openapi.json", "GET /assets/{file}", "GET /world/{tile}/{picture}",
	}
	formerGuest := s.Guest(t)
	for _, route := range s.App.Router.Routes() {
		if slices.Contains(wayIn, route.Pattern) {
			continue
		}
		method, path, _ := strings.Cut(wildcard.ReplaceAllString(strings.TrimSuffix(route.Pattern, "{$}"), "1"), " ")
		for _, visitor := range []*servertest.Client{s.Stranger(), formerGuest} {
			reply := visitor.Do(t, method, path, nil)
			if !strings.HasSuffix(reply.Code, "Required") && !strings.HasPrefix(reply.Header.Get("Location"), "/sign") && reply.Status != http.StatusForbidden {
				t.Errorf("%s answers %d %.100s", route.Pattern, reply.Status, reply.Body)
			}
		}
	}
	s.Stranger().Refused(t, "guestsOff", "POST", "/api/guests", nil)
	s.Stranger().Refused(t, "signupClosed", "POST", "/api/accounts", login("Eve"))

	member := s.Stranger()
	member.OK(t, "POST", "/api/session", login(accounttest.Account(t, s.App.DB, "Ada").Name))
	member.OK(t, "GET", "/ladder", nil)
}

func TestGuestsCanBeSwitchedApartFromSignUp(t *testing.T) {
	open := servertest.Start(t, "--guests=off").Stranger()
	open.OK(t, "GET", "/ladder", nil)
	open.Refused(t, "guestsOff", "POST", "/api/guests", nil)
	open.OK(t, "POST", "/api/accounts", login("Ada"))

	private := servertest.Start(t, "--signup=invite", "--guests=on").Stranger()
	private.Refused(t, "signInRequired", "GET", "/api/world", nil)
	private.OK(t, "POST", "/api/guests", nil)
	private.OK(t, "GET", "/api/world", nil)
}

func TestAnInvitationMakesSoManyAccounts(t *testing.T) {
	onBothServers(t, func(t *testing.T, s *servertest.Server) {
		admin := s.Admin(t)
		invite := func(uses, days int) (signUp func(name string) string) {
			var made struct{ Link string }
			admin.OK(t, "POST", "/api/admin/invitations", object{"uses": uses, "days": days}).Into(t, &made)
			code := strings.TrimPrefix(made.Link, "http://club.example/signup?invitation=")
			return func(name string) string {
				return s.Stranger().Do(t, "POST", "/api/accounts", object{"name": name, "password": accounttest.Password, "invitation": code}).Code
			}
		}
		for _, terms := range []object{{"uses": 0, "days": 1}, {"uses": 10_001, "days": 1}, {"uses": 1, "days": 366}} {
			admin.Refused(t, "invitationTerms", "POST", "/api/admin/invitations", terms)
		}
		s.Stranger().Refused(t, "badInvitation", "POST", "/api/accounts", login("Eve"))
		pair, expiring, revoked := invite(2, 9), invite(1, 1), invite(1, 5)
		s.Clock.Advance(day)
		links := read[[]account.SignupLink](t, admin, "/api/admin/invitations")
		admin.OK(t, "DELETE", "/api/admin/invitations/"+links[0].ID, nil)

		got := []string{pair("Ada"), pair("ADA"), pair("Bea"), pair("Cy"), expiring("Di"), revoked("Ed")}
		if want := []string{"", "nameTaken", "", "badInvitation", "badInvitation", "badInvitation"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}, "--signup=invite", "--public-url=http://club.example")
}

func TestOnlyAdminsReadAPrivateServersMetrics(t *testing.T) {
	s := servertest.Start(t, "--signup=invite")
	if reply := s.Account(t, "").Do(t, "GET", "/metrics", nil); reply.Status != http.StatusForbidden {
		t.Errorf("a member got %d", reply.Status)
	}
	scraper := s.Stranger()
	scraper.Header.Set("Authorization", "Bearer "+s.Admin(t).NewToken(t, "metrics"))
	if body := scraper.OK(t, "GET", "/metrics", nil).Body; !strings.Contains(body, "go_gc_heap_live_bytes") {
		t.Errorf("an admin's token got %.200s", body)
	}
}
