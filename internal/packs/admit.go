package packs

import (
	"context"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/fault"
)

// ErrPastLimits refuses a pack that comes inside another file.
var ErrPastLimits = fault.Invalid("packPastLimits", "its pack is past this server's limits: {reason}")

// Admits holds a valid pack to the limits of an upload, unless the account is offered that pack already.
func (c *Catalogue) Admits(ctx context.Context, owner account.ID, p *pack.Pack) error {
	offered, err := c.List(ctx, owner)
	fingerprint := p.Fingerprint()
	if err != nil || slices.ContainsFunc(offered, func(entry Entry) bool { return entry.Fingerprint == fingerprint }) {
		return err
	}
	if faults := unplayable(p); len(faults) > 0 {
		return ErrPastLimits.With("reason", faults[0].Cause)
	}
	return nil
}
