package lobby

import (
	"slices"

	"github.com/rejeu/rejeu/internal/account"
)

// maxRemoved is how many removals a lobby remembers.
const maxRemoved = 100

// Person is a member of any kind of lobby.
type Person interface{ AccountID() account.ID }

// Roster holds the rules of membership and hosting, for the lobbies of this package and for those
// that a game stores with its own data. The host comes first, then the others as they came, so the
// longest-standing member hosts once the host leaves.
type Roster[M Person] []M

// Removed lists those whom the host put out for good, the latest last.
type Removed []account.ID

func (r Roster[M]) index(id account.ID) int {
	return slices.IndexFunc(r, func(m M) bool { return m.AccountID() == id })
}

// Find gives a member, or nil.
func (r Roster[M]) Find(id account.ID) *M {
	if at := r.index(id); at >= 0 {
		return &r[at]
	}
	return nil
}

// IDs lists the members' accounts.
func (r Roster[M]) IDs() []account.ID {
	ids := make([]account.ID, len(r))
	for i, member := range r {
		ids[i] = member.AccountID()
	}
	return ids
}

// CheckHost refuses anyone but the host.
func (r Roster[M]) CheckHost(id account.ID) error {
	if r.index(id) != 0 {
		return ErrNotHost
	}
	return nil
}

// CheckJoin refuses a newcomer who was removed, or who would make more than limit members.
func (r Roster[M]) CheckJoin(id account.ID, removed Removed, limit int) error {
	switch {
	case slices.Contains(removed, id):
		return ErrUnwelcome
	case len(r) >= limit:
		return ErrFull
	}
	return nil
}

// MarkRemoved keeps a member other than the host from joining again. The caller then takes them out.
func (r Roster[M]) MarkRemoved(id account.ID, removed *Removed) error {
	if r.index(id) <= 0 {
		return ErrNoMember
	}
	*removed = append((*removed)[max(0, len(*removed)+1-maxRemoved):], id)
	return nil
}

// promote makes a member the host, and keeps the others in their order.
func (r Roster[M]) promote(id account.ID) error {
	at := r.index(id)
	if at < 0 {
		return ErrNoMember
	}
	host := r[at]
	copy(r[1:], r[:at])
	r[0] = host
	return nil
}
