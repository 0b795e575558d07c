package moatweb

import (
	"context"
	"strconv"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/moat/bugreport"
)

var reporting = httpd.Limit{Name: "bug reports", Burst: 10, Every: time.Minute}

// FiledReport names a new bug report.
type FiledReport struct {
	ID string `json:"id"`
}

// MountReports adds the routes of bug reports.
func MountReports(r *httpd.Router, reports *bugreport.Service) {
	httpd.API(r, httpd.Route{Pattern: "POST /api/reports", Access: httpd.Guest, Limit: reporting, Summary: "Report a bug at a moment of a match or a replay"},
		func(ctx context.Context, user account.User, in *struct{ Body bugreport.Complaint }) (FiledReport, error) {
			id, err := reports.File(ctx, user.ID, in.Body)
			return FiledReport{id}, err
		})
	httpd.API(r, httpd.Route{Pattern: "GET /api/admin/reports", Access: httpd.Admin, Summary: "List bug reports"},
		func(ctx context.Context, _ account.User, in *struct {
			Closed bool `query:"closed"`
			Page   int  `query:"page" minimum:"0" maximum:"1000000"`
		}) (bugreport.ReportPage, error) {
			return reports.List(ctx, in.Closed, in.Page)
		})
	setClosed := func(closed bool) func(context.Context, account.User, *byID) (httpd.None, error) {
		return func(ctx context.Context, _ account.User, in *byID) (httpd.None, error) {
			return httpd.None{}, reports.SetClosed(ctx, in.ID, closed)
		}
	}
	httpd.API(r, httpd.Route{Pattern: "PUT /api/admin/reports/{id}/closed", Access: httpd.Admin, Summary: "Close a bug report"}, setClosed(true))
	httpd.API(r, httpd.Route{Pattern: "DELETE /api/admin/reports/{id}/closed", Access: httpd.Admin, Summary: "Reopen a bug report"}, setClosed(false))

	r.Page(httpd.Route{Pattern: "GET /admin/reports", Access: httpd.Admin}, func(req *httpd.Request) (httpd.Page, error) {
		closed := req.URL.Query().Get("closed") == "true"
		number, _ := strconv.ParseUint(req.URL.Query().Get("page"), 10, 20) // anything else is the first page
		list, err := reports.List(req.Context(), closed, int(number))
		return httpd.Page{Template: "moat/honours/reports", Title: req.T("admin.reports"), Data: map[string]any{
			"List": list, "Closed": closed, "Page": int(number),
		}}, err
	})
}
