package echelonweb

import (
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/bounded"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/echelon/packs"
	"github.com/rejeu/rejeu/internal/echelon/packs/packfile"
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

// PackPreview is packs.Preview, with what no tag can document: an entry that may be null, and the list of tables.
type PackPreview struct{ packs.Preview }

// TransformSchema implements huma.SchemaTransformer.
func (PackPreview) TransformSchema(registry huma.Registry, schema *huma.Schema) *huma.Schema {
	schema.Properties["entry"] = &huma.Schema{OneOf: []*huma.Schema{schema.Properties["entry"], {Type: "null"}}}
	tables := []any{""}
	for _, table := range packfile.Tables() {
		tables = append(tables, table)
	}
	registry.SchemaFromRef(schema.Properties["sheets"].Items.Ref).Properties["table"].Enum = tables
	return schema
}

func (h routes) preview(ctx context.Context, user account.User, _ *httpd.None) (PackPreview, error) {
	upload, err := readForm(httpd.From(ctx).Request)
	if _, overflow := errors.AsType[*http.MaxBytesError](err); overflow {
		return PackPreview{}, err
	} else if err != nil {
		return PackPreview{}, errBadForm
	}
	preview, err := h.catalogue.Preview(ctx, user.ID, upload)
	return PackPreview{preview}, err
}

func (h routes) add(ctx context.Context, user account.User, none *httpd.None) (packs.Entry, error) {
	preview, err := h.preview(ctx, user, none)
	if err != nil {
		return packs.Entry{}, err
	}
	if len(preview.Faults) > 0 {
		return packs.Entry{}, errHasFaults.With("first", preview.Faults[0].Error(), "faults", preview.Faults)
	}
	return h.catalogue.Add(ctx, user.ID, preview.Pack)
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
