package server_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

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
	manual, err := os.ReadFile("../../docs/hosting.md")
	if err != nil {
		t.Fatal(err)
	}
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
		if row += " |"; !strings.Contains(string(manual), row) {
			t.Errorf("docs/hosting.md lacks the row\n%s", row)
		}
	}
}
