package httpd

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/store"
)

// Refusals that any route may give.
var (
	ErrNotFound       = fault.NotFound("notFound", "there is nothing at this address")
	ErrInvalidRequest = fault.Invalid("invalidRequest", "the request is not valid: {reason}")
	errWrongMethod    = fault.New(http.StatusMethodNotAllowed, "wrongMethod", "this address does not take that method")
	errBodyTooLarge   = fault.TooLarge("bodyTooLarge", "the request is too large: the limit is {kilobytes} kB")
	errDatabaseDown   = fault.Unavailable("databaseDown", "the server cannot reach or write its database: try again in a moment")
	errInternal       = fault.New(http.StatusInternalServerError, "internal", "the server failed; its log says why")
)

// Explain gives what the caller may know of an error, and logs what they may not.
func (req *Request) Explain(err error) *fault.Error {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return refusal
	}
	if overflow, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return errBodyTooLarge.With("kilobytes", overflow.Limit>>10)
	}
	if errors.Is(err, store.ErrNotFound) {
		return ErrNotFound
	}
	if req.Context().Err() == nil {
		req.router.config.Log.Error("request failed", "route", req.Pattern, "error", err)
	}
	if store.IsUnavailable(err) {
		return errDatabaseDown
	}
	return errInternal
}

func (req *Request) fail(err error) {
	if req.reply.status != 0 {
		req.router.config.Log.Debug("reply cut short", "route", req.Pattern, "error", err)
		return
	}
	refusal := req.Explain(err)
	req.reply.Header().Del("Content-Disposition")
	if req.wantsPage() && req.failAsPage(refusal) == nil {
		return
	}
	req.reply.Header().Set("Content-Type", "application/json")
	req.reply.WriteHeader(refusal.GetStatus())
	_ = json.NewEncoder(req.reply).Encode(refusal) // the caller has gone
}

func (req *Request) wantsPage() bool {
	return req.router.config.Site != nil && req.Method == http.MethodGet &&
		!strings.HasPrefix(req.URL.Path, "/api/") && !strings.HasPrefix(req.URL.Path, "/assets/")
}

// failAsPage leads a visitor to the way in, if there is one, or else explains.
func (req *Request) failAsPage(refusal *fault.Error) error {
	back := "?next=" + url.QueryEscape(req.URL.RequestURI())
	switch {
	case refusal.Is(ErrSignInRequired) && req.access == Guest && !req.Admission().Private:
		return req.show(Page{Redirect: "/welcome" + back})
	case refusal.Is(ErrSignInRequired), refusal.Is(account.ErrBanned) && req.User.Banned:
		return req.show(Page{Redirect: "/signin" + back})
	case refusal.Is(ErrAccountRequired):
		return req.show(Page{Redirect: "/signup" + back})
	}
	status, title := refusal.GetStatus(), req.T("errorPage.refused")
	if status == http.StatusNotFound {
		title = req.T("errorPage.missing")
	} else if status >= http.StatusInternalServerError {
		title = req.T("errorPage.failed")
	}
	var params []any
	for name, value := range refusal.Params {
		params = append(params, name, value)
	}
	message := req.T("error."+refusal.Code, params...)
	return req.show(Page{Template: "ui/error", Title: title, Status: status, Data: map[string]any{"Status": status, "Message": message}})
}
