// Package online joins presence, friends, lobbies, queues, tournaments and ratings into one service: invitations,
// what a player is shown, the periodic upkeep, and what the end of a match does. It knows no game.
//
// All their state is in SQL. A hub holds only its sockets, and the bus only says what to read again.
package online

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/match/bus"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/online/launch"
	"github.com/rejeu/rejeu/internal/online/lobby"
	"github.com/rejeu/rejeu/internal/online/notify"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/online/queue"
	"github.com/rejeu/rejeu/internal/online/social"
	"github.com/rejeu/rejeu/internal/online/tournament"
	"github.com/rejeu/rejeu/internal/store"
)

// Delays are the service's settings.
type Delays struct {
	// Offline is the silence after which a player is offline, and Absent that after which they lose
	// their place in a lobby or a party.
	Offline, Absent time.Duration
	// Confirm is the time to accept a ranked match, and Fill that for a public lobby to fill.
	Confirm, Fill time.Duration
}

// Service is the online service of one hub.
type Service struct {
	DB       *store.DB
	Clock    clock.Clock
	Notifier *notify.Notifier
	// Games is filled before the service is used.
	Games launch.Games

	Presence *presence.Service
	Social   *social.Service
	Lobbies  *lobby.Service
	Queue    *queue.Service
	// Tournaments has a sweep of its own, which may take long enough to hold up heartbeats.
	Tournaments *tournament.Service

	followers followers

	upkeep sync.Mutex
	// lastHeartbeat is when this hub last renewed presence, and connectedSince when its last outage ended.
	lastHeartbeat, connectedSince time.Time
}

// New assembles the service. Stop ends its listening to the bus.
func New(db *store.DB, now clock.Clock, messages *bus.Bus, matches *hub.Hub, delays Delays) (s *Service, stop func(), err error) {
	notifier, games := &notify.Notifier{Bus: messages, Clock: now}, launch.Games{}
	s = &Service{
		DB: db, Clock: now, Notifier: notifier, Games: games, connectedSince: now.Now(),
		followers: followers{byPlayer: index[account.ID]{}, byTopic: index[string]{}},
		Presence:  &presence.Service{DB: db, Clock: now, Notifier: notifier, Timeout: delays.Offline},
		Social:    &social.Service{DB: db, Notifier: notifier},
		Lobbies:   &lobby.Service{DB: db, Clock: now, Notifier: notifier, Hub: matches, Games: games, AbsentAfter: delays.Absent, FillTime: delays.Fill},
		Queue:     &queue.Service{DB: db, Clock: now, Notifier: notifier, Hub: matches, Games: games, AbsentAfter: delays.Absent, ConfirmTime: delays.Confirm},

		Tournaments: tournament.New(db, now, notifier, matches, games),
	}
	stop, err = notifier.Listen(s.followers.wake)
	return s, stop, err
}

// Upkeep renews presence, applies every deadline and pairs the queues. Every hub runs it about once a second.
func (s *Service) Upkeep(ctx context.Context) error {
	s.upkeep.Lock()
	defer s.upkeep.Unlock()
	now := s.Clock.Now()
	err := s.renewPresence(ctx, now)
	if err != nil {
		s.connectedSince = s.Clock.Now()
		return err
	}
	// After a restart or a lost database, the silence is the server's: give players time to come back.
	if now.Sub(s.connectedSince) >= s.Presence.Timeout {
		err = s.Presence.Sweep(ctx)
	}
	return errors.Join(err, s.sweepBanned(ctx), s.sweepInvitations(ctx), s.Lobbies.Sweep(ctx), s.Queue.Sweep(ctx), s.Queue.Pair(ctx))
}

// renewPresence sends a heartbeat for this hub's sockets when one is due. It fails while the database is out of
// reach, even once the outage has closed every socket.
func (s *Service) renewPresence(ctx context.Context, now time.Time) error {
	if err := s.DB.Ping(ctx); err != nil || now.Sub(s.lastHeartbeat) < s.Presence.Timeout/3 {
		return err
	}
	if err := s.Presence.Heartbeat(ctx, s.followers.players()...); err != nil {
		return err
	}
	s.lastHeartbeat = now
	return nil
}
