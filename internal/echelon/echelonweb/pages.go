package echelonweb

import (
	"slices"

	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/httpd"
)

// stagePages gives the last part of the address of each stage's first page.
var stagePages = map[echelon.Stage]string{echelon.InLobby: "setup", echelon.Drafting: "draft", echelon.InCareer: "career"}

type pageData struct {
	ID    string        `json:"id"`
	Stage echelon.Stage `json:"stage"`
	Link  string        `json:"link"`
}

func mountPages(r *httpd.Router, s *echelon.Service, catalogue *packs.Catalogue) {
	r.Page(httpd.Route{Pattern: "GET /echelon", Access: httpd.Public}, func(req *httpd.Request) (httpd.Page, error) {
		offered, err := catalogue.List(req.Context(), req.User.ID)
		if err != nil {
			return httpd.Page{}, err
		}
		kept, err := s.List(req.Context(), req.User.ID)
		asked := req.URL.Query().Get("pack")
		chosen := max(0, slices.IndexFunc(offered, func(entry packs.Entry) bool { return entry.Key == asked }))
		return httpd.Page{
			Template: "echelon/home/home", Title: "Echelon",
			Data: map[string]any{"Packs": offered, "Chosen": chosen, "Kept": kept}, Boot: map[string]any{"maxBytes": seasons.MaxFileBytes},
		}, err
	})

	// Any of a draft's addresses leads to the page of its present stage.
	stagePage := func(suffix string, stage echelon.Stage, page httpd.Page) {
		r.Page(httpd.Route{Pattern: "GET /echelon/{id}" + suffix, Access: httpd.Guest}, func(req *httpd.Request) (httpd.Page, error) {
			id := req.PathValue("id")
			where, err := s.Locate(req.Context(), req.User.ID, id)
			data := pageData{ID: id, Stage: where.Stage, Link: r.Link(req.Request, "/echelon/"+id)}
			switch {
			case err != nil:
				return httpd.Page{}, err
			case !where.Member && where.Stage != echelon.InLobby:
				return httpd.Page{}, echelon.ErrStarted
			case where.Stage != stage:
				return httpd.Page{Redirect: "/echelon/" + id + "/" + stagePages[where.Stage]}, nil
			case where.Closed:
				return httpd.Page{Template: "echelon/home/closed", Title: "Echelon", Data: data, Boot: data}, nil
			}
			return httpd.Page{Template: page.Template, Title: req.T(page.Title), Bare: page.Bare, Data: data, Boot: data}, nil
		})
	}
	stagePage("", "", httpd.Page{})
	stagePage("/setup", echelon.InLobby, httpd.Page{Template: "echelon/setup/setup", Title: "echelon.setup.title"})
	stagePage("/draft", echelon.Drafting, httpd.Page{Template: "echelon/room/room", Title: "echelon.room.title", Bare: true})
	stagePage("/career", echelon.InCareer, httpd.Page{Template: "echelon/office/office", Title: "echelon.career.title"})
	stagePage("/report", echelon.InCareer, httpd.Page{Template: "echelon/report/report", Title: "echelon.report.title"})
}
