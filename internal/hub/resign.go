package hub

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/link"
	"github.com/rejeu/rejeu/internal/protocol"
	"github.com/rejeu/rejeu/internal/store"
)

// resignationWait is long enough for a resting match to be given an owner.
const resignationWait = 30 * time.Second

// Resign gives up a person's seat in a live match once tx commits, as their own socket would.
// It is tried once and not stored, so a hub or a node that dies just then loses it.
func (h *Hub) Resign(ctx context.Context, tx *store.Tx, id string, person account.ID) error {
	match, err := h.Find(ctx, tx, id)
	seat := match.SeatOf(person)
	if err != nil || match.Status != Live || seat == protocol.NoSeat || match.Seats[seat].Left {
		return err
	}
	tx.AfterCommit(func() {
		socket := h.Relay.Open(id, link.Attach{Seat: seat}, nobody{})
		socket.Request(protocol.Request{Type: protocol.Resign}, "")
		time.AfterFunc(resignationWait, socket.Close)
	})
	return nil
}

// nobody is a peer that drops what it is sent.
type nobody struct{}

func (nobody) Send([]byte)   {}
func (nobody) Finish([]byte) {}
func (nobody) Backlog() int  { return 0 }
