package lobby

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/moat"
	"github.com/rejeu/rejeu/internal/online/chat"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/online/social"
	"github.com/rejeu/rejeu/internal/store"
)

// Service keeps lobbies in SQL and checks who may change them.
type Service struct {
	Presence *presence.Service
	Launcher *moat.Launcher
	// FillTime is how long a public lobby may keep an empty side.
	FillTime time.Duration
}

// Audience says who a lobby is for.
type Audience int

// Audiences.
const (
	// Anyone finds the lobby in the list, and speaks in set phrases.
	Anyone Audience = iota
	// Friends need the link, and write freely.
	Friends
	// Strangers need the link, and speak in set phrases.
	Strangers
)

// Open makes a lobby and gives its ID.
func (s *Service) Open(ctx context.Context, tx *store.Tx, host account.User, audience Audience, options Options) (string, error) {
	l := &Lobby{ID: store.NewID(), Public: audience == Anyone, Terms: Terms{FreeText: audience == Friends}, Opened: s.Presence.Clock.Now()}
	if err := s.configure(ctx, tx, l, options); err != nil {
		return "", err
	}
	if err := s.seat(ctx, tx, l, host); err != nil {
		return "", err
	}
	return l.ID, s.save(ctx, tx, l)
}

// Join seats a player, unless they already have a seat.
func (s *Service) Join(ctx context.Context, tx *store.Tx, id string, user account.User) error {
	return s.edit(ctx, tx, id, func(l *Lobby) error {
		if l.member(user.ID) != nil {
			return nil
		}
		blocked, err := social.Blocked(ctx, tx, l.host().ID, user.ID)
		if err != nil {
			return err
		}
		if blocked {
			return ErrUnwelcome
		}
		if _, err := tx.Exec(ctx, `DELETE FROM invitations WHERE lobby_id = $1 AND to_id = $2`, id, user.ID); err != nil {
			return err
		}
		return s.seat(ctx, tx, l, user)
	})
}

func (s *Service) seat(ctx context.Context, tx *store.Tx, l *Lobby, user account.User) error {
	if err := l.join(user); err != nil {
		return err
	}
	where, err := presence.LocateOne(ctx, tx, user.ID)
	if err != nil {
		return err
	}
	s.Presence.Changed(tx, presence.Topic(user.ID))
	return where.Free()
}

// Leave takes a player out of their lobby, if any. The longest-standing member then hosts.
func (s *Service) Leave(ctx context.Context, tx *store.Tx, player account.ID) error {
	ids, err := store.All[string](ctx, tx, `SELECT lobby_id FROM lobby_members WHERE account_id = $1`, player)
	if len(ids) == 0 {
		return err
	}
	return s.edit(ctx, tx, ids[0], func(l *Lobby) error {
		l.leave(player)
		return nil
	})
}

// ChangeSeat lets a member move, pick a race, get ready, and agree to a rated match or to spectators.
func (s *Service) ChangeSeat(ctx context.Context, id string, player account.ID, change SeatChange) error {
	if err := checkChoices(change.Race, nil); err != nil {
		return err
	}
	return s.asMember(ctx, id, player, func(_ *store.Tx, l *Lobby) error { return l.changeSeat(l.member(player), change) })
}

// Say speaks to a lobby, even during its match.
func (s *Service) Say(ctx context.Context, id string, player account.ID, speech chat.Speech) error {
	return s.Presence.DB.Tx(ctx, func(tx *store.Tx) error {
		l, err := load(ctx, tx, id)
		if err != nil {
			return err
		}
		if l.member(player) == nil {
			return ErrNotMember
		}
		s.Presence.Changed(tx, presence.Topic(id))
		return chat.Say(ctx, tx, id, player, speech, l.FreeText, s.Presence.Clock.Now())
	})
}

// Configure lets the host change the options.
func (s *Service) Configure(ctx context.Context, id string, host account.ID, options Options) error {
	return s.asHost(ctx, id, host, func(tx *store.Tx, l *Lobby) error { return s.configure(ctx, tx, l, options) })
}

func (s *Service) configure(ctx context.Context, tx *store.Tx, l *Lobby, options Options) error {
	if err := l.configure(options); err != nil {
		return err
	}
	return s.Launcher.Check(ctx, tx, l.plan())
}

// ChangeSide lets the host set a side's team or bot.
func (s *Service) ChangeSide(ctx context.Context, id string, host account.ID, side int, change SideChange) error {
	if err := checkChoices(change.Race, change.Bot); err != nil {
		return err
	}
	return s.asHost(ctx, id, host, func(_ *store.Tx, l *Lobby) error { return l.changeSide(side, change) })
}

// FillWithBots lets the host give every empty side to a bot.
func (s *Service) FillWithBots(ctx context.Context, id string, host account.ID, bot string) error {
	if err := checkChoices(nil, &bot); err != nil {
		return err
	}
	return s.asHost(ctx, id, host, func(_ *store.Tx, l *Lobby) error {
		l.fillWithBots(bot)
		return nil
	})
}

// Remove lets the host put a player out for good.
func (s *Service) Remove(ctx context.Context, id string, host, player account.ID) error {
	return s.asHost(ctx, id, host, func(tx *store.Tx, l *Lobby) error {
		if err := l.remove(player); err != nil {
			return err
		}
		return s.Presence.Tell(ctx, tx, presence.RemovedFromLobby, player)
	})
}

// Promote lets the host hand over to a member.
func (s *Service) Promote(ctx context.Context, id string, host, player account.ID) error {
	return s.asHost(ctx, id, host, func(_ *store.Tx, l *Lobby) error { return l.promote(player) })
}

func (s *Service) asHost(ctx context.Context, id string, host account.ID, change func(*store.Tx, *Lobby) error) error {
	return s.asMember(ctx, id, host, func(tx *store.Tx, l *Lobby) error {
		if l.host().ID != host {
			return ErrNotHost
		}
		return change(tx, l)
	})
}

// asMember changes a lobby between matches.
func (s *Service) asMember(ctx context.Context, id string, player account.ID, change func(*store.Tx, *Lobby) error) error {
	return s.Presence.DB.Tx(ctx, func(tx *store.Tx) error {
		return s.edit(ctx, tx, id, func(l *Lobby) error {
			switch {
			case l.member(player) == nil:
				return ErrNotMember
			case l.Match != "":
				return ErrPlaying
			}
			return change(tx, l)
		})
	})
}

func checkChoices(race, bot *string) error {
	if race != nil {
		if err := moat.CheckRace(*race); err != nil {
			return err
		}
	}
	if bot != nil {
		return moat.CheckBot(*bot)
	}
	return nil
}
