package moatweb

import (
	"context"
	"errors"
	"maps"

	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/web"
)

// inReadersLanguage words the "reason" that a refusal hands to the page from its cause. Its message stays English.
func inReadersLanguage(ctx context.Context, err error) error {
	req := httpd.From(ctx)
	refusal, isRefusal := errors.AsType[*fault.Error](err)
	if !isRefusal || req.Language() == web.English {
		return err
	}
	cause, hasCause := refusal.Params["cause"].(string)
	if !hasCause {
		return err
	}
	var values []any
	for name, value := range refusal.Params {
		values = append(values, name, value)
	}
	reason := req.T("tunings.cause."+cause, values...)
	if row, inRow := refusal.Params["row"]; inRow && refusal.Is(tuning.ErrLine) {
		reason = req.T("tunings.inRow", "row", row, "reason", reason)
	}
	translated := *refusal
	translated.Params = maps.Clone(refusal.Params)
	translated.Params["reason"] = reason
	return &translated
}
