package httpd

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"regexp"
	"strings"
)

// escapedNUL matches \u0000 unless its backslash is itself escaped.
var escapedNUL = regexp.MustCompile(`(?:^|[^\\])(?:\\\\)*\\u0000`)

// checkJSON reads a JSON body ahead, to refuse one that is too large or that holds the NUL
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
	req.Body = io.NopCloser(bytes.NewReader(body))
	return nil
}
