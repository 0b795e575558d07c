package moatweb

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strconv"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/rts"
)

type tuningHandlers struct{ tuning.Store }

// MountTunings adds the routes. Reading a tuning is open to all, since every match shows its own.
func MountTunings(r *httpd.Router, tunings tuning.Store) {
	h := tuningHandlers{tunings}
	r.Page(httpd.Route{Pattern: "GET /manual", Access: httpd.Public}, h.manualPage)
	r.Page(httpd.Route{Pattern: "GET /admin/tunings", Access: httpd.Admin}, h.listPage)
	r.Page(httpd.Route{Pattern: "GET /admin/tunings/{number}", Access: httpd.Admin}, h.tuningPage)
	httpd.API(r, httpd.Route{Pattern: "GET /api/tunings", Access: httpd.Public, Summary: "List the tunings on offer, the active one first"}, h.offered)
	httpd.API(r, httpd.Route{Pattern: "GET /api/tunings/{number}", Access: httpd.Public, Summary: "Read a tuning"}, h.read)
	r.Handle(httpd.Route{Pattern: "GET /api/tunings/{number}/file", Access: httpd.Public, Summary: "Download a tuning as TOML"}, h.export)
	httpd.API(r, httpd.Route{Pattern: "GET /api/admin/tunings", Access: httpd.Admin, Summary: "List every tuning, and the last activations"}, h.catalogue)
	httpd.API(r, httpd.Route{Pattern: "POST /api/admin/tunings", Access: httpd.Admin, Summary: "Store a changed copy of a tuning"}, h.copy)
	httpd.API(r, httpd.Route{
		Pattern: "POST /api/admin/tunings/import", Access: httpd.Admin, Upload: httpd.RawFile, MaxBody: tuning.MaxFile, Summary: "Store the TOML file that is the body",
	}, h.importFile)
	httpd.API(r, httpd.Route{Pattern: "POST /api/admin/tunings/{number}/activation", Access: httpd.Admin, Summary: "Make new matches use a tuning"}, h.activate)
}

type numbered struct {
	Number int `path:"number" doc:"0 is the active tuning."`
}

type stored struct {
	tuning.Summary
	Values map[string]float64 `json:"values"`
}

func (h tuningHandlers) offered(ctx context.Context, _ account.User, _ *httpd.None) ([]tuning.Summary, error) {
	return tuning.Offered(ctx, h.DB)
}

func (h tuningHandlers) read(ctx context.Context, _ account.User, in *numbered) (stored, error) {
	found, err := tuning.Find(ctx, h.DB, in.Number)
	return stored{found.Summary, floats(found.Values)}, err
}

func floats(values rts.Tuning) map[string]float64 {
	converted := make(map[string]float64, len(values))
	for key, value := range values {
		converted[key] = float64(value) / 1000
	}
	return converted
}

func (h tuningHandlers) find(req *httpd.Request, number string) (tuning.Tuning, error) {
	parsed, err := strconv.Atoi(number)
	if err != nil {
		return tuning.Tuning{}, httpd.ErrNotFound
	}
	return tuning.Find(req.Context(), h.DB, parsed)
}

func (h tuningHandlers) export(w http.ResponseWriter, req *httpd.Request) error {
	found, err := h.find(req, req.PathValue("number"))
	if err != nil {
		return err
	}
	content, err := tuning.Format(found.Draft())
	if err != nil {
		return err
	}
	httpd.Attach(w, fmt.Sprintf("tuning-%d.toml", found.Number))
	w.Header().Set("Content-Type", "application/toml")
	_, err = w.Write(content)
	return err
}

type catalogue struct {
	Tunings []tuning.Summary    `json:"tunings"`
	History []tuning.Activation `json:"history"`
}

func (h tuningHandlers) catalogue(ctx context.Context, _ account.User, _ *httpd.None) (all catalogue, err error) {
	if all.Tunings, err = tuning.List(ctx, h.DB); err == nil {
		all.History, err = tuning.History(ctx, h.DB)
	}
	return all, err
}

type changedCopy struct {
	Name   string             `json:"name"`
	Note   string             `json:"note,omitempty"`
	Base   int                `json:"base,omitempty" doc:"The tuning to copy; the active one if absent."`
	Values map[string]float64 `json:"values" doc:"The rows to change."`
}

func (h tuningHandlers) copy(ctx context.Context, admin account.User, in *struct{ Body changedCopy }) (tuning.Summary, error) {
	base, err := tuning.Find(ctx, h.DB, in.Body.Base)
	if err != nil {
		return tuning.Summary{}, err
	}
	for key, number := range in.Body.Values {
		if err := tuning.SetRow(base.Values, key, strconv.FormatFloat(number, 'f', -1, 64)); err != nil {
			return tuning.Summary{}, inReadersLanguage(ctx, err)
		}
	}
	return h.add(ctx, admin, tuning.Draft{Name: in.Body.Name, Note: in.Body.Note, Values: base.Values})
}

type upload struct {
	Name string `query:"name" doc:"For a file that does not name itself." default:"imported"`
}

func (h tuningHandlers) importFile(ctx context.Context, admin account.User, in *upload) (tuning.Summary, error) {
	content, err := io.ReadAll(httpd.From(ctx).Body)
	if err != nil {
		return tuning.Summary{}, err
	}
	draft, err := tuning.Parse(content)
	if err != nil {
		return tuning.Summary{}, inReadersLanguage(ctx, err)
	}
	return h.add(ctx, admin, draft.OrNamed(in.Name))
}

func (h tuningHandlers) add(ctx context.Context, admin account.User, draft tuning.Draft) (tuning.Summary, error) {
	number, err := h.Add(ctx, admin.ID, draft)
	if err != nil {
		return tuning.Summary{}, inReadersLanguage(ctx, err)
	}
	added, err := tuning.Find(ctx, h.DB, number)
	return added.Summary, err
}

func (h tuningHandlers) activate(ctx context.Context, admin account.User, in *numbered) (httpd.None, error) {
	return httpd.None{}, h.Activate(ctx, admin.ID, in.Number)
}
