package lobby

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/online/launch"
	"github.com/rejeu/rejeu/internal/online/notify"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/online/social"
	"github.com/rejeu/rejeu/internal/store"
)

// Service keeps lobbies in SQL and checks who may change them.
type Service struct {
	DB       *store.DB
	Clock    clock.Clock
	Notifier *notify.Notifier
	Hub      *hub.Hub
	Games    launch.Games
	// AbsentAfter is the silence after which a player loses their seat.
	AbsentAfter time.Duration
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

// Listing is embedded, with a game's options, in the request that opens a lobby.
type Listing struct {
	Public bool `json:"public,omitempty" doc:"Listed, with set phrases only. Otherwise it needs its link, and allows free text."`
}

// Audience gives the audience that the request asks for.
func (l Listing) Audience() Audience {
	if l.Public {
		return Anyone
	}
	return Friends
}

// Open makes a lobby and gives its ID.
func (s *Service) Open(ctx context.Context, tx *store.Tx, game string, host account.User, audience Audience, options Options) (string, error) {
	l := &Lobby{ID: store.NewID(), Game: game, Public: audience == Anyone, Opened: s.Clock.Now()}
	l.FreeText, l.TakesObservers = audience == Friends, audience == Friends
	if err := s.configure(ctx, tx, l, options); err != nil {
		return "", err
	}
	if err := s.admit(ctx, tx, l, host, (*Lobby).join); err != nil {
		return "", err
	}
	return l.ID, s.save(ctx, tx, l)
}

// Join seats a player, unless they are already a member.
func (s *Service) Join(ctx context.Context, tx *store.Tx, id string, user account.User) error {
	return s.enter(ctx, tx, id, user, (*Lobby).join)
}

func (s *Service) enter(ctx context.Context, tx *store.Tx, id string, user account.User, place func(*Lobby, account.User) error) error {
	return s.edit(ctx, tx, id, func(l *Lobby) error {
		if l.Members.Find(user.ID) != nil {
			return nil
		}
		blocked, err := social.Blocked(ctx, tx, l.host().ID, user.ID)
		if err != nil {
			return err
		}
		if blocked {
			return ErrUnwelcome
		}
		if err := tx.Exec(ctx, `DELETE FROM invitations WHERE lobby_id = $1 AND to_id = $2`, id, user.ID); err != nil {
			return err
		}
		return s.admit(ctx, tx, l, user, place)
	})
}

func (s *Service) admit(ctx context.Context, tx *store.Tx, l *Lobby, user account.User, place func(*Lobby, account.User) error) error {
	if err := place(l, user); err != nil {
		return err
	}
	where, err := presence.LocateOne(ctx, tx, user.ID)
	if err != nil {
		return err
	}
	s.Notifier.Changed(tx, user.ID)
	return where.CheckFree()
}

// Leave takes a player out of their lobby, if any. The longest-standing member then hosts.
func (s *Service) Leave(ctx context.Context, tx *store.Tx, player account.ID) error {
	ids, err := store.All[string](ctx, tx, `SELECT lobby_id FROM lobby_members WHERE account_id = $1`, player)
	if len(ids) == 0 {
		return err
	}
	return s.edit(ctx, tx, ids[0], func(l *Lobby) error {
		if l.Match != "" {
			s.Hub.Changed(tx, l.Match) // It may have one observer less.
		}
		l.leave(player)
		return nil
	})
}

// ChangeSeat lets a member move, pick a race, get ready, and agree to a rated match or to spectators.
func (s *Service) ChangeSeat(ctx context.Context, id string, player account.ID, change SeatChange) error {
	return s.asMember(ctx, id, player, func(_ *store.Tx, l *Lobby) error {
		return cmp.Or(s.Games.Check(l.Game, change.Race, nil), l.changeSeat(l.Members.Find(player), change))
	})
}

// Say speaks to a lobby. During its match, only the players can.
func (s *Service) Say(ctx context.Context, id string, player account.ID, speech social.Speech) error {
	return s.DB.Tx(ctx, func(tx *store.Tx) error {
		l, err := s.load(ctx, tx, id)
		if err != nil {
			return err
		}
		switch member := l.Members.Find(player); {
		case member == nil:
			return ErrNotMember
		case member.observes() && l.Match != "":
			return ErrObserverTalks
		}
		s.Notifier.GroupChanged(tx, id)
		return social.Say(ctx, tx, id, player, speech, l.FreeText, s.Clock.Now())
	})
}

// Configure lets the host change the options.
func (s *Service) Configure(ctx context.Context, game, id string, host account.ID, options Options) error {
	return s.asHost(ctx, id, host, func(tx *store.Tx, l *Lobby) error {
		if l.Game != game {
			return ErrUnknown
		}
		return s.configure(ctx, tx, l, options)
	})
}

// configure lays what was chosen over the game's default options.
func (s *Service) configure(ctx context.Context, q store.Querier, l *Lobby, chosen Options) error {
	text, err := json.Marshal(chosen)
	if err != nil {
		return err
	}
	options := s.Games[l.Game].NewOptions()
	if err := json.Unmarshal(text, options); err != nil {
		return err
	}
	if err := l.configure(options); err != nil {
		return err
	}
	return options.Check(ctx, q)
}

// ChangeSide lets the host set a side's team or bot.
func (s *Service) ChangeSide(ctx context.Context, id string, host account.ID, side int, change SideChange) error {
	return s.asHost(ctx, id, host, func(_ *store.Tx, l *Lobby) error {
		return cmp.Or(s.Games.Check(l.Game, change.Race, change.Bot), l.changeSide(side, change))
	})
}

// FillWithBots lets the host give every empty side to a bot.
func (s *Service) FillWithBots(ctx context.Context, id string, host account.ID, bot string) error {
	return s.asHost(ctx, id, host, func(_ *store.Tx, l *Lobby) error {
		l.fillWithBots(bot)
		return s.Games.Check(l.Game, nil, &bot)
	})
}

// Remove lets the host put a player out for good.
func (s *Service) Remove(ctx context.Context, id string, host, player account.ID) error {
	return s.asHost(ctx, id, host, func(tx *store.Tx, l *Lobby) error {
		if err := l.remove(player); err != nil {
			return err
		}
		return s.Notifier.Tell(ctx, tx, notify.RemovedFromLobby, player)
	})
}

// Promote lets the host hand over to a member.
func (s *Service) Promote(ctx context.Context, id string, host, player account.ID) error {
	return s.asHost(ctx, id, host, func(_ *store.Tx, l *Lobby) error { return l.Members.promote(player) })
}

func (s *Service) asHost(ctx context.Context, id string, host account.ID, change func(*store.Tx, *Lobby) error) error {
	return s.asMember(ctx, id, host, func(tx *store.Tx, l *Lobby) error {
		if err := l.Members.CheckHost(host); err != nil {
			return err
		}
		return change(tx, l)
	})
}

// asMember changes a lobby between matches.
func (s *Service) asMember(ctx context.Context, id string, player account.ID, change func(*store.Tx, *Lobby) error) error {
	return s.DB.Tx(ctx, func(tx *store.Tx) error {
		return s.edit(ctx, tx, id, func(l *Lobby) error {
			switch {
			case l.Members.Find(player) == nil:
				return ErrNotMember
			case l.Match != "":
				return ErrPlaying
			}
			return change(tx, l)
		})
	})
}
