package server_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/server"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func TestASecondServerOnTheSameFolderIsRefused(t *testing.T) {
	first := servertest.Start(t)
	if _, err := server.New(t.Context(), first.App.Config, server.Surroundings{}); err == nil || !strings.Contains(err.Error(), "another server is running") {
		t.Errorf("got %v", err)
	}
	first.Stranger().OK(t, "GET", "/healthz", nil)
}

func TestEveryRateIsInTheTableOfLimits(t *testing.T) {
	manual := must.Get(os.ReadFile("../../docs/hosting.md"))
	limits := map[httpd.Limit]bool{httpd.Requests: true}
	for _, route := range servertest.Start(t).App.Router.Routes() {
		limits[route.Limit] = true
	}
	delete(limits, httpd.Limit{})
	for limit := range limits {
		row := fmt.Sprintf("| Rate of %s | %d, then one each %v s", limit.Name, limit.Burst, limit.Every.Seconds())
		if limit.ByAddress {
			row += ", by address"
		}
		if !strings.Contains(string(manual), row+" |") {
			t.Errorf("docs/hosting.md lacks the row\n%s", row)
		}
	}
}

func TestBadTokensAndUnknownAddressesAreCounted(t *testing.T) {
	s := servertest.Start(t)
	for _, path := range []string{"/api/me", "/api/nothing"} {
		s.Clock.Advance(time.Hour)
		caller, start := s.Stranger(), s.Clock.Now()
		caller.Header.Set("Authorization", "Bearer wrong")
		for tries := 0; caller.Do(t, "GET", path, nil).Code != "rateLimited"; tries++ {
			s.Clock.Advance(start.Sub(s.Clock.Now()))
			if tries > 2*httpd.Requests.Burst {
				t.Fatalf("%s is never limited", path)
			}
		}
	}
}

func TestEveryRateIsEnforced(t *testing.T) {
	s := servertest.Start(t)
	tried := map[httpd.Limit]bool{{}: true}
	for _, route := range append(s.App.Router.Routes(), httpd.Route{Pattern: "GET /api/me", Limit: httpd.Requests}) {
		if tried[route.Limit] {
			continue
		}
		tried[route.Limit] = true
		method, path, _ := strings.Cut(strings.NewReplacer("{", "", "}", "").Replace(route.Pattern), " ")
		caller := s.Admin(t)
		caller.Do(t, method, path, "{")
		start, admitted := s.Clock.Now(), 1
		// The clock is held back, so only the time inside one request refills the burst.
		most := route.Limit.Burst + int(5*time.Second/route.Limit.Every)
		for admitted <= most && caller.Do(t, method, path, "{").Status != http.StatusTooManyRequests {
			admitted++
			s.Clock.Advance(start.Sub(s.Clock.Now()))
		}
		if admitted < route.Limit.Burst || admitted > most {
			t.Errorf("%s: %d calls passed, with a burst of %d", route.Limit.Name, admitted, route.Limit.Burst)
		}
	}
}

func TestAnAddressHasAHundredSoloMatchesOpen(t *testing.T) {
	s := servertest.Start(t)
	open := func(player *servertest.Client) *probetest.Tab { return player.Seat(t, startSoloMoat(t, s, player)) }
	for range 4 {
		guest := s.Guest(t)
		for range 25 {
			open(guest).Await("welcome")
		}
	}
	open(s.Guest(t)).Await("bye", probetest.Code("busy"))
}
