package echelonweb

import (
	"context"
	"io"
	"net/http"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/httpd"
)

// MountFiles adds the download and the import of a career as one file.
func MountFiles(r *httpd.Router, s *seasons.Service) {
	download := route("GET", "/{id}/file", downloads, "Download a career, with its pack and its seasons, as one file")
	r.Handle(download, func(w http.ResponseWriter, req *httpd.Request) error {
		file, team, err := s.Download(req.Context(), req.User.ID, req.PathValue("id"))
		if err != nil {
			return err
		}
		w.Header().Set("Content-Type", "application/octet-stream")
		httpd.Attach(w, team+seasons.FileExtension)
		_, err = w.Write(file)
		return err
	})

	upload := route("POST", "/import", creations, "Import a career, with its file as the body")
	upload.Upload, upload.MaxBody = httpd.RawFile, seasons.MaxFileBytes
	httpd.API(r, upload, func(ctx context.Context, user account.User, _ *httpd.None) (Imported, error) {
		file, err := io.ReadAll(httpd.From(ctx).Body)
		if err != nil {
			return Imported{}, err
		}
		id, err := s.Import(ctx, user.ID, file)
		return Imported{id}, err
	})
}

// Imported gives the identifier of an imported career.
type Imported struct {
	ID string `json:"id"`
}
