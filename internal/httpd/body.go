package httpd

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"regexp"
	"strings"

	"github.com/rejeu/rejeu/internal/base/bounded"
)

// escapedNUL matches \u0000 unless its backslash is itself escaped.
var escapedNUL = regexp.MustCompile(`(?:^|[^\\])(?:\\\\)*\\u0000`)

// checkJSON reads a JSON body ahead, to refuse one that is too large, repeats a key or holds the NUL
// character, which PostgreSQL cannot store.
func (req *Request) checkJSON() error {
	kind := req.Header.Get("Content-Type")
	if req.ContentLength == 0 || (kind != "" && !strings.Contains(kind, "json")) {
		return nil
	}
	body, err := io.ReadAll(req.Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return err
	} else if err != nil {
		return ErrInvalidRequest.With("reason", "its body was cut short")
	}
	if escapedNUL.Match(body) {
		return ErrInvalidRequest.With("reason", "text cannot hold the NUL character")
	}
	if err := checkKeys(body); err != nil {
		return ErrInvalidRequest.With("reason", err.Error())
	}
	req.Body = io.NopCloser(bytes.NewReader(body))
	return nil
}

// checkKeys keeps a body from passing validation with one value and being decoded with another.
func checkKeys(body []byte) error {
	if !json.Valid(body) {
		return nil // the route names the fault
	}
	body = bytes.ToValidUTF8(body, []byte("?"))
	return bounded.Limits{Bytes: len(body)}.Check(body)
}
