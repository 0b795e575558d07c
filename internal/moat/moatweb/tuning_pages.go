package moatweb

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"sync"

	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/rts"
	"github.com/rejeu/rejeu/web"
)

// The rules describe their rows in English. This gives the French for each note and unit.
//
//go:embed french.json
var frenchFile []byte

var french = sync.OnceValue(func() (texts map[string]string) {
	_ = json.Unmarshal(frenchFile, &texts) // a test reads it
	return texts
})

func translate(req *httpd.Request, english string) string {
	if req.Language() == web.French {
		return cmp.Or(french()[english], english)
	}
	return english
}

func translatedGroups(req *httpd.Request, values rts.Tuning) []tuning.Group {
	groups := tuning.Groups(values)
	for _, group := range groups {
		for i, row := range group.Rows {
			group.Rows[i].Note, group.Rows[i].Unit = translate(req, row.Note), translate(req, row.Unit)
		}
	}
	return groups
}

func (h tuningHandlers) listPage(req *httpd.Request) (httpd.Page, error) {
	all, err := h.catalogue(req.Context(), req.User, nil)
	return httpd.Page{Template: "moat/tuning/tunings", Title: req.T("admin.tunings"), Data: all}, err
}

func (h tuningHandlers) tuningPage(req *httpd.Request) (httpd.Page, error) {
	shown, err := h.find(req, req.PathValue("number"))
	if err != nil {
		return httpd.Page{}, err
	}
	against, err := h.find(req, cmp.Or(req.URL.Query().Get("against"), "0"))
	if err != nil {
		return httpd.Page{}, err
	}
	differences := tuning.Differences(against.Values, shown.Values)
	for i, difference := range differences {
		differences[i].Unit = translate(req, difference.Unit)
	}
	all, err := tuning.List(req.Context(), h.DB)
	return httpd.Page{Template: "moat/tuning/tuning", Title: shown.Name, Boot: shown.Number, Data: map[string]any{
		"Tuning": shown, "Against": against, "All": all, "Differences": differences,
		"Groups": translatedGroups(req, shown.Values), "MaxName": tuning.MaxName, "MaxNote": tuning.MaxNote,
	}}, err
}

func (h tuningHandlers) manualPage(req *httpd.Request) (httpd.Page, error) {
	shown, err := h.find(req, cmp.Or(req.URL.Query().Get("tuning"), "0"))
	if err != nil {
		return httpd.Page{}, err
	}
	var units, buildings, research []string
	for _, kind := range rts.Kinds() {
		switch {
		case !shown.Values.Allows(kind):
		case kind.IsUnit():
			units = append(units, kind.String())
		case kind.IsBuilding():
			buildings = append(buildings, kind.String())
		default:
			research = append(research, kind.String())
		}
	}
	offered, err := tuning.Offered(req.Context(), h.DB)
	return httpd.Page{Template: "moat/manual/manual", Title: req.T("manual.title"), Data: map[string]any{
		"Tuning": shown, "Offered": offered, "Values": floats(shown.Values), "Groups": translatedGroups(req, shown.Values),
		"Units": units, "Buildings": buildings, "Research": research,
	}}, err
}
