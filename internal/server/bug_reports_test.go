package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/moat/bugreport"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

func TestBugReports(t *testing.T) {
	runStories(t, map[string]func(*testing.T, *servertest.Server){
		"a report opens the replay at its tick": reportOpensTheReplay,
		"a report needs no seat":                reportNeedsNoSeat,
		"a match set aside reports itself":      setAsideMatchReportsItself,
		"reports are limited":                   reportsAreLimited,
	})
}

func reportsOn(t *testing.T, admin *servertest.Client, match, query string) []bugreport.BugReport {
	t.Helper()
	all := read[bugreport.ReportPage](t, admin, "/api/admin/reports"+query).Reports
	return slices.DeleteFunc(all, func(report bugreport.BugReport) bool { return report.Match != match })
}

func reportOpensTheReplay(t *testing.T, s *servertest.Server) {
	player, admin := s.Account(t, ""), s.Admin(t)
	id := createDuel(t, s, s.Guest(t), player, nil)
	player.OK(t, "POST", "/api/reports", bugreport.Complaint{Text: " <b>stuck</b>\a\r\nagain ", Match: id, Tick: 7271})

	report := reportsOn(t, admin, id, "")[0]
	wantText(t, "report", []any{report.AuthorName, report.Text, *report.Side, report.Race, report.Size, report.Rules, report.GameTime(), report.Status, report.HasReplay},
		fmt.Sprintf("[%s <b>stuck</b>\nagain 1 humans 32 %d 12:07 live false]", player.User.Name, rts.Version))
	if report.Version == "" {
		t.Error("the report has no version")
	}
	concede(t, player, id)
	page := admin.OK(t, "GET", "/admin/reports", nil).Body
	if !strings.Contains(page, "/matches/"+id+"/replay?t=7271&side=1") || !strings.Contains(page, "&lt;b&gt;stuck") {
		t.Errorf("the page lacks the link or the text: %s", page)
	}

	admin.OK(t, "PUT", "/api/admin/reports/"+report.ID+"/closed", nil)
	wantText(t, "open and closed", []int{len(reportsOn(t, admin, id, "")), len(reportsOn(t, admin, id, "?closed=true"))}, "[0 1]")
	admin.OK(t, "DELETE", "/api/admin/reports/"+report.ID+"/closed", nil)
	wantText(t, "reopened", len(reportsOn(t, admin, id, "")), "1")

	if export := exportOf(t, s, player, "bugReports"); !strings.Contains(export, "stuck") {
		t.Errorf("export: %s", export)
	}
	must.Succeed(t, s.App.Accounts.Delete(t.Context(), player.User.ID))
	admin.Refused(t, "notFound", "PUT", "/api/admin/reports/"+report.ID+"/closed", nil)
}

func reportNeedsNoSeat(t *testing.T, s *servertest.Server) {
	watcher := s.Guest(t)
	upload := uploadedReplay(t, scene{Server: s, Owner: watcher})
	for _, id := range []string{createDuel(t, s, s.Guest(t), s.Guest(t), nil), upload} {
		watcher.OK(t, "POST", "/api/reports", bugreport.Complaint{Text: "odd", Match: id})
		report := reportsOn(t, s.Admin(t), id, "")[0]
		if report.Side != nil || report.Race != "" || report.Size != 32 || report.HasReplay != (id == upload) {
			t.Errorf("got %+v", report)
		}
	}
}

func setAsideMatchReportsItself(t *testing.T, s *servertest.Server) {
	loser := s.Guest(t)
	id := concede(t, loser, createDuel(t, s, s.Guest(t), loser, nil))
	wantText(t, "reports of a match that ended well", len(reportsOn(t, s.Admin(t), id, "")), "0")
	must.Succeed(t, s.App.DB.Tx(t.Context(), func(tx *store.Tx) error {
		return s.App.BugReports.Settle(t.Context(), tx, hub.Result{Match: hub.Match{ID: id, Game: "moat", Status: hub.SetAside}, Setup: smallMoatSetup()})
	}))
	if report := reportsOn(t, s.Admin(t), id, "")[0]; report.Author != "" || report.Tick == 0 || report.Size != 32 || !report.HasReplay {
		t.Errorf("got %+v", report)
	}
}

func reportsAreLimited(t *testing.T, s *servertest.Server) {
	player := s.Guest(t)
	complaint := bugreport.Complaint{Text: strings.Repeat("é", bugreport.MaxText), Match: createDuel(t, s, player, s.Guest(t), nil)}
	for code, refused := range map[string]bugreport.Complaint{
		"reportText":     {Text: complaint.Text + "e", Match: complaint.Match},
		"matchNotFound":  {Text: "lost", Match: "nowhere"},
		"invalidRequest": {Text: "early", Match: complaint.Match, Tick: -1},
	} {
		player.Refused(t, code, "POST", "/api/reports", refused)
	}
	player.Refused(t, "reportText", "POST", "/api/reports", bugreport.Complaint{Text: " \n", Match: complaint.Match})

	s.Clock.Advance(10 * time.Minute)
	const burst = 10
	for range burst {
		player.OK(t, "POST", "/api/reports", complaint)
	}
	player.Refused(t, "rateLimited", "POST", "/api/reports", complaint)
	for range bugreport.MaxOpen - burst {
		must.Get(s.App.BugReports.File(t.Context(), player.User.ID, complaint))
	}
	s.Clock.Advance(time.Minute)
	player.Refused(t, "tooManyReports", "POST", "/api/reports", complaint)
	if page := read[bugreport.ReportPage](t, s.Admin(t), "/api/admin/reports"); len(page.Reports) != bugreport.PageLength || !page.More {
		t.Errorf("the first page has %d reports", len(page.Reports))
	}
}
