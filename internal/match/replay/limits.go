package replay

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/bounded"
)

// Limits of any replay.
const (
	// MaxFileBytes bounds a file. A long match of eight players takes under 1 MB.
	MaxFileBytes = 16 << 20
	// MaxTicks is a day at ten ticks a second.
	MaxTicks game.Tick = 864_000

	maxBodyBytes    = 64 << 20
	maxOrders       = 2_000_000
	maxHashes       = 2_000_000
	maxSide         = 255
	maxParticipants = 64
)

var headerLimits = bounded.Limits{Bytes: 64 << 10}

// Further limits of an upload.
const (
	// uploadMemory is shared by the unpacked body, the list of orders, and the file, which is held twice as it arrives.
	uploadMemory = 56 << 20
	// The orders of one tick are played without a break.
	maxTickOrders = 4096
	maxTickBytes  = 256 << 10
	maxNameBytes  = 256
	maxLabels     = 32
	maxLabelBytes = 2048
)

// uploadSetupLimits are ten times a tuning with a lesson's scene. A few thousand more values could stage
// a crowd whose every tick takes a second.
var uploadSetupLimits = bounded.Limits{Bytes: 256 << 10, Values: 4096}

func (r *Replay) check() error {
	switch {
	case r.Ticks > MaxTicks:
		return fmt.Errorf("%w: it lasts %d ticks, and the limit is %d", ErrOversized, r.Ticks, MaxTicks)
	case len(r.Participants) > maxParticipants:
		return fmt.Errorf("%w: it names more than %d participants", ErrOversized, maxParticipants)
	case r.Ticks < 0 || len(r.Hashes) != int(r.Ticks/game.HashPeriod):
		return fmt.Errorf("%w: it has %d hashes for %d ticks", ErrCorrupt, len(r.Hashes), r.Ticks)
	case len(r.Orders) > 0 && r.Orders[len(r.Orders)-1].Tick > r.Ticks:
		return fmt.Errorf("%w: it has orders after its last tick", ErrCorrupt)
	}
	return r.checkNotes()
}

// checkUpload bounds what a server would store and show to others.
func (r *Replay) checkUpload() error {
	names := []string{r.Game}
	for _, participant := range r.Participants {
		names = append(names, participant.Name, participant.Bot)
	}
	if r.Outcome != nil {
		names = append(names, r.Outcome.Reason)
	}
	longestLabel := 0
	for name, label := range r.Labels {
		names, longestLabel = append(names, name), max(longestLabel, len(label))
	}
	// Escapes can make the header that is stored six times as long as the one that came.
	stored, err := json.Marshal(r.Header)
	setupErr := uploadSetupLimits.Check(r.Setup)
	switch {
	case kindOf(setupErr) != nil: // any other fault is for the game to name
		return fmt.Errorf("%w: its setup: %w", kindOf(setupErr), setupErr)
	case slices.ContainsFunc(names, func(name string) bool { return len(name) > maxNameBytes }):
		return fmt.Errorf("%w: a name in its header is over %d bytes", ErrOversized, maxNameBytes)
	case len(r.Labels) > maxLabels || longestLabel > maxLabelBytes:
		return fmt.Errorf("%w: it has over %d labels, or one of over %d bytes", ErrOversized, maxLabels, maxLabelBytes)
	case r.hasCrowdedTick():
		return fmt.Errorf("%w: one tick has over %d orders, or %d KiB of them", ErrOversized, maxTickOrders, maxTickBytes>>10)
	case len(stored) > headerLimits.Bytes:
		return fmt.Errorf("%w: its header is over %d KiB", ErrOversized, headerLimits.Bytes>>10)
	}
	return err
}

func (l Log) hasCrowdedTick() bool {
	count, size := 0, 0
	for i, order := range l.Orders {
		if i > 0 && order.Tick != l.Orders[i-1].Tick {
			count, size = 0, 0
		}
		count, size = count+1, size+len(order.Data)
		if count > maxTickOrders || size > maxTickBytes {
			return true
		}
	}
	return false
}

// CheckClaims refuses a replay that its first state already belies, before anything is simulated: its
// header or an order names a side that the match lacks, or it ends after its last tick.
func (r *Replay) CheckClaims(match game.Match) error {
	absent := func(side game.Side) bool { return side < 0 || int(side) >= match.Sides() }
	switch {
	case slices.ContainsFunc(r.Participants, func(p Participant) bool { return absent(p.Side) }):
		return fmt.Errorf("%w: a participant is on a side that the match does not have", ErrMismatch)
	case r.Outcome != nil && (len(r.Outcome.Winners) > match.Sides() || slices.ContainsFunc(r.Outcome.Winners, absent)):
		return fmt.Errorf("%w: it is won by a side that the match does not have", ErrMismatch)
	case r.Outcome != nil && (r.Outcome.Tick < 0 || r.Outcome.Tick > r.Ticks):
		return fmt.Errorf("%w: it ends at tick %d of %d", ErrMismatch, r.Outcome.Tick, r.Ticks)
	case slices.ContainsFunc(r.Notes, func(note Note) bool { return absent(note.Side) }):
		return fmt.Errorf("%w: a note is of a side that the match does not have", ErrMismatch)
	case slices.ContainsFunc(r.Orders, func(order Order) bool { return absent(order.Side) }):
		return fmt.Errorf("%w: an order cannot be read, since the match does not have its side", ErrCorrupt)
	}
	return nil
}
