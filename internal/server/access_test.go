package server_test

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/internal/store/storetest"
)

// callers is a set of the five people who try every route.
type callers uint8

const (
	stranger callers = 1 << iota
	guest
	other // an account that has nothing to do with the thing
	owner // the account that the thing belongs to, or is meant for
	admin

	accounts = other | owner | admin
	players  = guest | accounts
	everyone = stranger | players
)

var callerNames = map[callers]string{stranger: "stranger", guest: "guest", other: "other", owner: "owner", admin: "admin"}

// A scene is made afresh for each caller of each route, on a shared server.
type scene struct {
	*servertest.Server
	Owner *servertest.Client
	// Caller is Owner on the owner's turn.
	Caller *servertest.Client
}

// A call is a request that succeeds when the right person makes it.
type call struct {
	// Params fill the wildcards of the route's pattern, in order.
	Params      []any
	Body        any
	ContentType string
}

type preparation func(*testing.T, scene) call

type accessRule struct {
	allowed callers
	// prepare may be nil for a route with no parameter and no body.
	prepare preparation
}

// accessRules is by route pattern. Each area adds its own, from its own file.
var accessRules = map[string]accessRule{}

//nolint:unparam // the result lets a file call it from a declaration
func allow(rules map[string]accessRule) bool {
	maps.Copy(accessRules, rules)
	return true
}

// with prepares a call that needs only a body.
func with(body any) preparation {
	return func(*testing.T, scene) call { return call{Body: body} }
}

// at prepares a call that needs only parameters.
func at(params ...any) preparation {
	return func(*testing.T, scene) call { return call{Params: params} }
}

// on prepares a call on something that create makes, and gives the id of.
func on(create func(*testing.T, scene) string, body any, moreParams ...any) preparation {
	return func(t *testing.T, s scene) call {
		return call{Params: append([]any{create(t, s)}, moreParams...), Body: body}
	}
}

func ownersAccount(_ *testing.T, s scene) string { return string(s.Owner.User.ID) }

var wildcard = regexp.MustCompile(`\{\w+\}`)

// markup starts the owner's name, and must come back from every page as text.
const markup = `<q>"'&`

func TestOnlyTheRightCallersSucceed(t *testing.T) {
	s := servertest.Start(t)
	tryEveryRoute(t, s, func(accessRule) callers { return everyone })
	t.Run("all that they left moves to PostgreSQL", func(t *testing.T) { checkMove(t, s) })
}

func TestEveryRouteWorksOnPostgreSQL(t *testing.T) {
	tryEveryRoute(t, servertest.Start(t, "--database", storetest.PostgresURL(t)), func(rule accessRule) callers {
		return cmp.Or(rule.allowed&owner, rule.allowed&-rule.allowed) // the owner, or else the first who may
	})
}

func tryEveryRoute(t *testing.T, s *servertest.Server, triers func(accessRule) callers) {
	t.Helper()
	mounted := map[string]bool{}
	for _, route := range s.App.Router.Routes() {
		mounted[route.Pattern] = true
		t.Run(route.Pattern, func(t *testing.T) {
			rule, known := accessRules[route.Pattern]
			if !known {
				t.Fatal("this route has no access rule: add one to an access_*_test.go file")
			}
			s.Clock.Advance(time.Minute) // strangers share their rate limits
			for who := stranger; who <= admin; who <<= 1 {
				if triers(rule)&who == 0 {
					continue
				}
				t.Run(callerNames[who], func(t *testing.T) {
					made := newScene(t, s, who)
					checkAccess(t, made, route, rule, rule.allowed&who != 0)
					if who == owner {
						checkDeparture(t, made)
					}
				})
			}
		})
	}
	for pattern := range accessRules {
		if !mounted[pattern] {
			t.Errorf("%s has a rule but is not mounted", pattern)
		}
	}
}

func newScene(t *testing.T, s *servertest.Server, who callers) scene {
	t.Helper()
	made := scene{Server: s, Owner: s.Account(t, markup+store.NewID())}
	switch who {
	case stranger:
		made.Caller = s.Stranger()
	case guest:
		made.Caller = s.Guest(t)
	case other:
		made.Caller = s.Account(t, "")
	case admin:
		made.Caller = s.Admin(t)
	default:
		made.Caller = made.Owner
	}
	return made
}

func checkAccess(t *testing.T, s scene, route httpd.Route, rule accessRule, allowed bool) {
	t.Helper()
	var c call
	if rule.prepare != nil {
		c = rule.prepare(t, s)
	}
	method, path, _ := strings.Cut(strings.TrimSuffix(route.Pattern, "{$}"), " ")
	path = fmt.Sprintf(wildcard.ReplaceAllString(path, "%v"), c.Params...)
	isSocket := strings.HasSuffix(path, "/socket") || path == "/api/live"
	if c.ContentType != "" {
		s.Caller.Header.Set("Content-Type", c.ContentType)
	}
	send := func() servertest.Reply {
		if isSocket {
			_, reply := s.Caller.TryDial(t, path)
			return reply
		}
		return s.Caller.Do(t, method, path, c.Body)
	}

	if allowed && (method != http.MethodGet || isSocket) {
		s.Caller.Header.Set("Origin", "http://elsewhere.example")
		if reply := send(); reply.Code != "crossSite" {
			t.Errorf("from another site: %d %.200s", reply.Status, reply.Body)
		}
		s.Caller.Header.Set("Origin", s.URL)
	}
	switch reply := send(); {
	case strings.Contains(reply.Header.Get("Content-Type"), "html") && strings.Contains(reply.Body, "<q>\""):
		t.Error("the page takes the owner's name for markup")
	case allowed && (isRefusal(reply) || reply.Status >= http.StatusBadRequest):
		t.Errorf("want a success, got %d %.200s", reply.Status, reply.Body)
	case !allowed && !isRefusal(reply):
		t.Errorf("want a refusal, got %d %.200s", reply.Status, reply.Body)
	}
}

// checkDeparture checks that, whatever the call left behind, its owner can export it and leave.
func checkDeparture(t *testing.T, s scene) {
	t.Helper()
	_, exportErr := s.App.Accounts.Export(t.Context(), s.Owner.User.ID)
	for _, err := range []error{exportErr, s.App.Accounts.Delete(t.Context(), s.Owner.User.ID)} {
		if _, explained := errors.AsType[*fault.Error](err); err != nil && !explained {
			t.Errorf("exporting or deleting the owner: %v", err)
		}
	}
}

// isRefusal tells a refusal of the caller from one of a badly prepared call.
func isRefusal(reply servertest.Reply) bool {
	switch reply.Status {
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound, http.StatusConflict:
		return true
	default:
		return strings.Contains(reply.Header.Get("Location"), "?next=")
	}
}
