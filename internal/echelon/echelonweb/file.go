package echelonweb

import (
	"io"
	"net/http"

	"github.com/rejeu/rejeu/internal/echelon/seasons"
	"github.com/rejeu/rejeu/internal/httpd"
)

// MountFiles adds the download and the import of a career as one file.
func MountFiles(r *httpd.Router, s *seasons.Service) {
	download := route("GET", "/{id}/file", downloads, "Download a career, with its pack and its season, as one file")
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
	upload.MaxBody = seasons.MaxFileBytes
	r.Handle(upload, func(w http.ResponseWriter, req *httpd.Request) error {
		file, err := io.ReadAll(req.Body)
		if err != nil {
			return err
		}
		id, err := s.Import(req.Context(), req.User.ID, file)
		if err != nil {
			return err
		}
		return reply(w, http.StatusOK, map[string]string{"id": id})
	})
}
