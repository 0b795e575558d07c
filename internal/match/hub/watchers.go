package hub

import (
	"context"
	"slices"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/store"
)

// Watchers are the exceptions to what a match's players allow spectators.
type Watchers struct {
	// Observers see the whole match with no delay. The players must have accepted them by entering it.
	Observers []account.ID
	// Barred may not watch while the match is live, even as observers.
	Barred []account.ID
	// Exclusive bars everyone but the observers, signed in or not.
	Exclusive bool
}

// WatchRule gives the watchers of a match, or none if the match is not its concern.
type WatchRule func(ctx context.Context, q store.Querier, match Match) (Watchers, error)

// AddWatchRule adds a rule, which is asked when a socket opens, each minute, and after Changed.
func (h *Hub) AddWatchRule(rule WatchRule) { h.watchRules = append(h.watchRules, rule) }

// Watchers sums up the rules. Whoever has a seat is never an observer, even after leaving it.
func (h *Hub) Watchers(ctx context.Context, q store.Querier, match Match) (all Watchers, err error) {
	for _, rule := range h.watchRules {
		some, err := rule(ctx, q, match)
		if err != nil {
			return Watchers{}, err
		}
		all.Observers, all.Barred = append(all.Observers, some.Observers...), append(all.Barred, some.Barred...)
		all.Exclusive = all.Exclusive || some.Exclusive
	}
	all.Observers = slices.DeleteFunc(all.Observers, func(id account.ID) bool {
		return id == "" || match.SeatOf(id) != protocol.NoSeat || slices.Contains(all.Barred, id)
	})
	slices.Sort(all.Observers)
	all.Observers = slices.Compact(all.Observers)
	return all, nil
}

// Observes reports whether an account is an observer.
func (w Watchers) Observes(id account.ID) bool { return slices.Contains(w.Observers, id) }

// Bars reports whether an account, or a visitor with none, is kept from watching.
func (w Watchers) Bars(id account.ID) bool {
	return w.Exclusive && !w.Observes(id) || slices.Contains(w.Barred, id)
}
