package packs

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
)

// ErrPastLimits refuses a pack that comes inside another file. Its "cause", "value" and "want" are those of a pack's fault.
var ErrPastLimits = fault.Invalid("packPastLimits", "its pack is past this server's limits: {reason}")

// ErrUndecodable is wrapped by Admit for bytes that are not a valid pack.
var ErrUndecodable = errors.New("its pack cannot be read")

// Admit decodes a stored pack and holds it to the limits of an upload, unless the account is offered that
// pack already. Its size is checked first, since that bounds the work of decoding.
func (c *Catalogue) Admit(ctx context.Context, owner account.ID, stored []byte) (*pack.Pack, error) {
	entries, err := c.List(ctx, owner)
	if err != nil {
		return nil, err
	}
	fingerprint := pack.FingerprintOf(stored)
	offered := slices.ContainsFunc(entries, func(entry Entry) bool { return entry.Fingerprint == fingerprint })
	if !offered && len(stored) > maxStoredBytes {
		return nil, ErrPastLimits.With("reason", fmt.Sprintf("it comes to %d kB, and an upload takes %d", len(stored)/1000, maxStoredBytes/1000),
			"cause", "packTooHeavy", "value", len(stored)/1000, "want", maxStoredBytes/1000)
	}
	p := new(pack.Pack)
	if err := p.UnmarshalBinary(stored); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUndecodable, err)
	}
	if offered {
		return p, nil
	}
	if faults := unplayable(p); len(faults) > 0 {
		return nil, ErrPastLimits.With("reason", faults[0].Cause, "cause", faults[0].Code, "value", faults[0].Value, "want", faults[0].Want)
	}
	return p, nil
}
