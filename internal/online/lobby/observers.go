package lobby

import (
	"context"
	"slices"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	// Observing is the side of a member who watches the match and does not play.
	Observing = -1
	// MaxObservers bounds a lobby's observers, who do not count among its MaxMembers.
	MaxObservers = 8
)

// Refusals about observers.
var (
	ErrNoObservers   = fault.Forbidden("noObservers", "this lobby takes no observers")
	ErrObserversFull = fault.Conflict("observersFull", "a lobby has at most {limit} observers").With("limit", MaxObservers)
	ErrStakeObserved = fault.Conflict("stakeObserved", "a match for a prize cannot have observers")
	ErrObserving     = fault.Conflict("observing", "an observer has no side: take a seat first")
	ErrObserverTalks = fault.Conflict("observerSilent", "observers cannot speak to the players during the match")
)

func (m Member) observes() bool { return m.Side == Observing }

// seated lists the members who play.
func (l *Lobby) seated() []Member { return slices.DeleteFunc(slices.Clone(l.Members), Member.observes) }

func (l *Lobby) observers() []account.ID { return l.players(Observing) }

// checkObserve refuses a member or a newcomer who cannot become an observer. The host needs no leave.
func (l *Lobby) checkObserve(id account.ID) error {
	switch {
	case slices.Contains(l.Removed, id):
		return ErrUnwelcome
	case l.Match != "":
		return ErrPlaying
	case l.Options.Staked():
		return ErrStakeObserved
	case !l.TakesObservers && l.Members.CheckHost(id) != nil:
		return ErrNoObservers
	case len(l.observers()) >= MaxObservers:
		return ErrObserversFull
	}
	return nil
}

// observe makes an observer of a member. Everyone must then get ready again, which is how they accept it.
func (l *Lobby) observe(member *Member) error {
	if err := l.checkObserve(member.ID); err != nil {
		return err
	}
	from := member.Side
	member.Side = Observing
	l.resetIfEmpty(from)
	l.clearReady()
	l.clearWantsRated()
	return nil
}

func (l *Lobby) joinObservers(user account.User) error {
	if err := l.checkObserve(user.ID); err != nil {
		return err
	}
	l.Members = append(l.Members, newMember(user, Observing))
	l.clearReady()
	l.clearWantsRated()
	return nil
}

// Observe adds an observer, unless they are already a member.
func (s *Service) Observe(ctx context.Context, tx *store.Tx, id string, user account.User) error {
	return s.enter(ctx, tx, id, user, (*Lobby).joinObservers)
}

// AllowObservers lets the host decide whether others may become observers. Those who are stay.
func (s *Service) AllowObservers(ctx context.Context, id string, host account.ID, allowed bool) error {
	return s.asHost(ctx, id, host, func(_ *store.Tx, l *Lobby) error {
		l.TakesObservers = allowed
		return nil
	})
}

// Watchers is the hub.WatchRule of lobbies. Nobody joins or moves during a match, so its observers
// are among those whom its players accepted.
func Watchers(ctx context.Context, q store.Querier, match hub.Match) (hub.Watchers, error) {
	if match.Labels["lobby"] == "" {
		return hub.Watchers{}, nil
	}
	observers, err := store.All[account.ID](ctx, q,
		`SELECT account_id FROM lobbies l JOIN lobby_members m ON m.lobby_id = l.id WHERE l.match_id = $1 AND m.side = $2`, match.ID, Observing)
	return hub.Watchers{Observers: observers}, err
}
