package echelonweb

import (
	"context"
	"net/http"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
	"github.com/rejeu/rejeu/internal/httpd"
)

var (
	// Each change of a column or a setting in the preview sends the files again.
	uploads       = httpd.Limit{Name: "pack uploads", Burst: 60, Every: 2 * time.Second}
	packDownloads = httpd.Limit{Name: "pack downloads", Burst: 20, Every: 3 * time.Second}
)

type routes struct{ catalogue *packs.Catalogue }

// MountPacks adds the routes.
func MountPacks(r *httpd.Router, catalogue *packs.Catalogue) {
	h := routes{catalogue}
	r.Page(httpd.Route{Pattern: "GET /echelon/packs", Access: httpd.Public}, h.page)
	httpd.API(r, httpd.Route{Pattern: "GET /api/packs", Access: httpd.Public, Summary: "List the Echelon packs that you may use"},
		func(ctx context.Context, user account.User, _ *httpd.None) ([]packs.Entry, error) {
			return catalogue.List(ctx, user.ID)
		})
	httpd.API(r, httpd.Route{Pattern: "DELETE /api/packs/{key}", Access: httpd.Guest, Summary: "Delete a pack that you uploaded"},
		func(ctx context.Context, user account.User, in *struct {
			Key string `path:"key"`
		}) (httpd.None, error) {
			return httpd.None{}, catalogue.Delete(ctx, user.ID, in.Key)
		})
	r.Handle(httpd.Route{Pattern: "GET /api/packs/{key}/file", Access: httpd.Public, Limit: packDownloads,
		Summary: "Download a pack as a zip of CSV files, or with ?format=xlsx as a workbook"}, h.download)
	httpd.API(r, httpd.Route{Pattern: "POST /api/packs/preview", Access: httpd.Guest, Limit: uploads, Upload: httpd.FilesForm, MaxBody: maxBody,
		Summary: "Check a pack's files, sent as a multipart form, and store nothing"}, h.preview)
	httpd.API(r, httpd.Route{Pattern: "POST /api/packs", Access: httpd.Guest, Limit: uploads, Upload: httpd.FilesForm, MaxBody: maxBody,
		Status: http.StatusCreated, Summary: "Add a pack from its files, sent as a multipart form"}, h.add)
}

func (h routes) page(req *httpd.Request) (httpd.Page, error) {
	entries, err := h.catalogue.List(req.Context(), req.User.ID)
	return httpd.Page{
		Template: "echelon/packs/packs", Title: req.T("packs.title"),
		Data: map[string]any{"Entries": entries, "Mebibytes": packs.MaxUploadBytes >> 20},
		Boot: map[string]any{
			"entries": entries, "tables": packfile.Tables(), "changeable": packfile.ChangeableFields(),
			"maxBytes": packs.MaxUploadBytes, "maxFiles": packs.MaxUploadFiles,
		},
	}, err
}

func (h routes) download(w http.ResponseWriter, req *httpd.Request) error {
	p, err := h.catalogue.Get(req.Context(), req.User.ID, req.PathValue("key"))
	if err != nil {
		return err
	}
	write, extension, kind := packfile.Zip, ".zip", "application/zip"
	switch req.URL.Query().Get("format") {
	case "", "zip":
	case "xlsx":
		write, extension, kind = packfile.Workbook, ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	default:
		return httpd.ErrInvalidRequest.With("reason", "format is zip or xlsx")
	}
	data, err := write(p)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", kind)
	httpd.Attach(w, packs.Slug(p.ID)+extension)
	_, err = w.Write(data)
	return err
}
