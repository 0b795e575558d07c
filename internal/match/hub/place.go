package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/rejeu/rejeu/internal/base/compress"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/relay"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	// locateTimeout covers an election of the bus, and a settlement on a busy machine.
	locateTimeout = 20 * time.Second
	// maxOpeningBytes is above any setup or snapshot that Create takes.
	maxOpeningBytes = 256 << 20
)

var (
	errJournalGone = fmt.Errorf("%w: it has no entry left", journal.ErrDamaged)
	// errNodeGone lasts until the roster suspects that node, and so picks another.
	errNodeGone = errors.New("its node does not answer")
)

// locate gives the owner of a match, after finding it one if need be, or settles it if it has ended.
func (h *Hub) locate(ctx context.Context, id string) (relay.Location, error) {
	found, err, _ := h.locating.Do(id, func() (any, error) {
		ctx, cancel := context.WithTimeout(ctx, locateTimeout)
		defer cancel()
		location, err := h.tryLocate(ctx, id)
		if !errors.Is(err, journal.ErrDamaged) {
			return location, err
		}
		if err := h.repair(ctx, id); err != nil && !errors.Is(err, journal.ErrFenced) && !errors.Is(err, ErrNotFound) {
			return nil, fmt.Errorf("%w: %w", relay.ErrStorage, err)
		}
		return h.tryLocate(ctx, id)
	})
	location, _ := found.(relay.Location)
	return location, err
}

func (h *Hub) tryLocate(ctx context.Context, id string) (relay.Location, error) {
	last, err := h.wake(ctx, id)
	var farewell protocol.Message
	if err == nil && last.Status.Final() {
		farewell, err = h.settle(ctx, id, last)
	}
	if errors.Is(err, journal.ErrDamaged) {
		err = cmp.Or(h.checkLive(ctx, id), err)
	}
	switch {
	case errors.Is(err, ErrNotFound):
		return h.locateEnded(ctx, id)
	case err != nil:
		return relay.Location{}, fmt.Errorf("%w: %w", relay.ErrStorage, err)
	case farewell != nil:
		return relay.Location{Farewell: farewell}, nil
	}
	return h.place(ctx, id, last)
}

// checkLive gives ErrNotFound for a match that is over, whose journal may rightly be gone.
func (h *Hub) checkLive(ctx context.Context, id string) error {
	match, err := h.Find(ctx, h.config.DB, id)
	if err == nil && match.Status != Live {
		return ErrNotFound
	}
	return err
}

// locateEnded tells a deleted match from one that another hub settled while this one looked.
func (h *Hub) locateEnded(ctx context.Context, id string) (relay.Location, error) {
	match, err := h.Find(ctx, h.config.DB, id)
	if errors.Is(err, ErrNotFound) {
		return relay.Location{Farewell: protocol.Deleted}, nil
	} else if err != nil || match.Status == Live {
		return relay.Location{}, errors.Join(relay.ErrStorage, err)
	}
	return relay.Location{Farewell: match.Farewell()}, nil
}

// wake gives a journal's last entry. It opens a journal that has none, and makes sure that the
// sweep will look after a match that is about to leave its rest.
func (h *Hub) wake(ctx context.Context, id string) (journal.Entry, error) {
	last, err := h.config.Journals.Of(id).Last(ctx)
	if errors.Is(err, journal.ErrUnopened) {
		last, err = h.open(ctx, id)
	}
	if err != nil || last.Status != journal.Resting {
		return last, err
	}
	// Half a lease, so that a sweep which has just claimed the match cannot put it back to sleep.
	// No node plays a match before this has marked it as opened.
	return last, store.ChangeOr(ctx, h.config.DB, ErrNotFound, `UPDATE matches SET due_at = $2, opened = TRUE WHERE id = $1 AND status = $3`,
		id, h.config.Clock.Now().Add(lease/2), Live)
}

func (h *Hub) open(ctx context.Context, id string) (journal.Entry, error) {
	setup, snapshot, err := opening(ctx, h.config.DB, id)
	if err != nil {
		return journal.Entry{}, err
	}
	switch opened, err := store.One[bool](ctx, h.config.DB, `SELECT opened FROM matches WHERE id = $1`, id); {
	case err != nil:
		return journal.Entry{}, err
	case opened:
		return journal.Entry{}, errJournalGone
	}
	book, first := h.config.Journals.Of(id), journal.Entry{Status: journal.Resting}
	if first.Setup, err = book.Put(ctx, journal.SetupBlob, setup); err != nil {
		return first, err
	}
	if first.Snapshot, err = book.Put(ctx, journal.SnapshotBlob, snapshot); err != nil {
		return first, err
	}
	if first, err = book.Append(ctx, first); errors.Is(err, journal.ErrFenced) {
		return book.Last(ctx)
	}
	return first, err
}

func opening(ctx context.Context, q store.Querier, id string) (setup, snapshot []byte, err error) {
	row, err := store.OneOr[struct{ Setup, Snapshot []byte }](ctx, q, ErrNotFound, `SELECT setup, snapshot FROM match_openings WHERE match_id = $1`, id)
	if err == nil {
		setup, err = compress.Expand(row.Setup, maxOpeningBytes)
	}
	if err == nil {
		snapshot, err = compress.Expand(row.Snapshot, maxOpeningBytes)
	}
	return setup, snapshot, err
}

// place asks the owner if it seems alive, and otherwise the least loaded node.
func (h *Hub) place(ctx context.Context, id string, last journal.Entry) (relay.Location, error) {
	node := last.Owner
	if last.Status != journal.Held || h.config.Roster.Suspects(node) {
		var ok bool
		if node, ok = h.config.Roster.Place(); !ok {
			return relay.Location{}, ErrNoNode
		}
	} else if h.config.Roster.Doubts(node) {
		// The heir loads the match at once, and takes it only if the silence lasts.
		heir, _ := h.config.Roster.PlaceAwayFrom(node)
		node = cmp.Or(heir, node)
	}
	ctx, stop := h.config.Roster.WhileAlive(ctx, node)
	defer stop()
	adoption, err := link.Adopt(ctx, h.config.Bus.Conn(), node, id)
	switch {
	case adoption.Damaged:
		err = fmt.Errorf("%w: %w", journal.ErrDamaged, err)
	case errors.Is(err, nats.ErrNoResponders), err != nil && h.config.Roster.Suspects(node):
		err = fmt.Errorf("%w: %w", errNodeGone, err)
	}
	return relay.Location{Node: node, Epoch: adoption.Epoch}, err
}
