package echelonweb

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/rejeu/rejeu/internal/base/bounded"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
	"github.com/rejeu/rejeu/internal/httpd"
)

const (
	maxChoicesBytes = 32 << 10
	maxBody         = packs.MaxUploadBytes + 2*maxChoicesBytes
	maxNameBytes    = 255
)

var (
	errBadForm   = fault.Invalid("badPackForm", `send a multipart form of 1 to {limit} files, and optionally "choices" in JSON`).With("limit", packs.MaxUploadFiles)
	errHasFaults = fault.Invalid("packHasFaults", "the pack was not added: {first}")
)

func (h routes) preview(w http.ResponseWriter, req *httpd.Request) error {
	preview, err := h.read(req)
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, preview)
}

func (h routes) add(w http.ResponseWriter, req *httpd.Request) error {
	preview, err := h.read(req)
	if err != nil {
		return err
	}
	if len(preview.Faults) > 0 {
		return errHasFaults.With("first", preview.Faults[0].Error(), "faults", preview.Faults)
	}
	entry, err := h.catalogue.Add(req.Context(), req.User.ID, preview.Pack)
	if err != nil {
		return err
	}
	return reply(w, http.StatusCreated, entry)
}

func (h routes) read(req *httpd.Request) (packs.Preview, error) {
	upload, err := readForm(req.Request)
	if _, overflow := errors.AsType[*http.MaxBytesError](err); overflow {
		return packs.Preview{}, err
	} else if err != nil {
		return packs.Preview{}, errBadForm
	}
	return h.catalogue.Preview(req.Context(), req.User.ID, upload)
}

// readForm reads the parts itself, since ParseMultipartForm would spill them to disk.
func readForm(req *http.Request) (upload packs.Upload, err error) {
	form, err := req.MultipartReader()
	if err != nil {
		return upload, err
	}
	for chosen := false; ; {
		part, err := form.NextPart()
		if err == io.EOF && len(upload.Files) > 0 { //nolint:errorlint // a form cut short gives a wrapped EOF
			return upload, nil
		} else if err != nil {
			return upload, err
		}
		data, err := io.ReadAll(part)
		switch name := part.FileName(); {
		case err != nil:
		case name == "" && part.FormName() == "choices" && !chosen:
			chosen, err = true, bounded.Limits{Bytes: maxChoicesBytes}.Unmarshal(data, &upload)
		case name == "" || len(name) > maxNameBytes || len(upload.Files) == packs.MaxUploadFiles:
			err = errBadForm
		default:
			upload.Files = append(upload.Files, sheet.File{Name: name, Data: data})
		}
		if err != nil {
			return upload, err
		}
	}
}

func reply(w http.ResponseWriter, status int, body any) error {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	return json.NewEncoder(w).Encode(body)
}
