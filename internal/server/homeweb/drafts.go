package homeweb

import (
	"cmp"

	"github.com/rejeu/rejeu/internal/echelon"
	"github.com/rejeu/rejeu/internal/httpd"
)

func (h *Home) drafts(req *httpd.Request) (items []Unfinished, err error) {
	kept, err := h.echelon.List(req.Context(), req.User.ID)
	for _, summary := range kept {
		items = append(items, Unfinished{
			Title: cmp.Or(summary.Team, "Echelon"), Detail: req.T("echelon.stage."+string(summary.Stage)) + " · " + summary.Pack,
			Icon: "bicycle", Started: summary.Updated, Address: "/echelon/" + summary.ID,
			Urgent: summary.Stage == echelon.Drafting && summary.People > 1,
		})
	}
	return items, err
}
