// Package online joins presence, friends, parties, lobbies, queues and ratings into one service:
// what a player is shown of them, the upkeep that time demands, and what the end of a match does.
//
// All their state is in SQL. A hub holds only its sockets, and the bus only says what to read again.
package online

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/match/bus"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/online/invitation"
	"github.com/rejeu/rejeu/internal/online/lobby"
	"github.com/rejeu/rejeu/internal/online/party"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/online/queue"
	"github.com/rejeu/rejeu/internal/online/social"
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
	Presence    *presence.Service
	Social      *social.Service
	Parties     *party.Service
	Lobbies     *lobby.Service
	Queue       *queue.Service
	Invitations *invitation.Service

	followers followers

	upkeep sync.Mutex
	// lastBeat is when this hub last vouched for its sockets; steadySince, since when it always could.
	lastBeat, steadySince time.Time
}

// New assembles the service. Stop ends its listening to the bus.
func New(db *store.DB, now clock.Clock, messages *bus.Bus, launcher *moat.Launcher, delays Delays) (s *Service, stop func(), err error) {
	here := &presence.Service{
		DB: db, Clock: now, Timeout: delays.Offline, Grace: delays.Absent,
		Announce: func(topics []presence.Topic) { announce(messages, topics) },
	}
	s = &Service{
		Presence:    here,
		Social:      &social.Service{Presence: here},
		Lobbies:     &lobby.Service{Presence: here, Launcher: launcher, FillTime: delays.Fill},
		Queue:       &queue.Service{Presence: here, Launcher: launcher, ConfirmTime: delays.Confirm},
		steadySince: now.Now(),
	}
	s.Parties = &party.Service{Presence: here, StopSearch: s.Queue.Stop}
	s.Invitations = &invitation.Service{Presence: here, Lobbies: s.Lobbies, Parties: s.Parties}
	stop, err = messages.Listen(subject, func(_ string, topics []byte) {
		for topic := range strings.FieldsSeq(string(topics)) {
			s.followers.wake(presence.Topic(topic))
		}
	})
	return s, stop, err
}

const (
	subject = "online"
	// maxAnnouncement keeps a message far under the bus's limit.
	maxAnnouncement = 64 << 10
)

func announce(messages *bus.Bus, topics []presence.Topic) {
	var text []byte
	for i, topic := range topics {
		text = append(append(text, topic...), ' ')
		if i == len(topics)-1 || len(text) > maxAnnouncement {
			messages.Notify(subject, text)
			text = nil
		}
	}
}

// Upkeep does all that the passing of time calls for. Every hub runs it about once a second.
func (s *Service) Upkeep(ctx context.Context) error {
	s.upkeep.Lock()
	defer s.upkeep.Unlock()
	now := s.Presence.Clock.Now()
	err := s.beat(ctx, now)
	if err != nil {
		s.steadySince = s.Presence.Clock.Now()
		return err
	}
	// After a restart or a lost database, the silence is the server's: give players time to come back.
	if now.Sub(s.steadySince) >= s.Presence.Timeout {
		err = s.Presence.Sweep(ctx)
	}
	return errors.Join(err, s.Invitations.Sweep(ctx), s.Parties.Sweep(ctx), s.Lobbies.Sweep(ctx), s.Queue.Sweep(ctx), s.Queue.Pair(ctx))
}

// beat vouches for this hub's sockets when that is due. It fails while the database is out of
// reach, even once the outage has closed every socket.
func (s *Service) beat(ctx context.Context, now time.Time) error {
	if err := s.Presence.DB.Ping(ctx); err != nil || now.Sub(s.lastBeat) < s.Presence.Timeout/3 {
		return err
	}
	if err := s.Presence.Beat(ctx, s.followers.players()...); err != nil {
		return err
	}
	s.lastBeat = now
	return nil
}

// Withdraw takes a player who is banned or deleted out of every queue, party and lobby.
func (s *Service) Withdraw(ctx context.Context, tx *store.Tx, id account.ID) error {
	s.Presence.Changed(tx, presence.Topic(id))
	if err := s.Queue.Stop(ctx, tx, id, presence.PartyChanged); err != nil {
		return err
	}
	if err := s.Parties.Leave(ctx, tx, id); err != nil {
		return err
	}
	return s.Lobbies.Leave(ctx, tx, id)
}
