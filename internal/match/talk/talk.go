// Package talk keeps what is typed in a live match. It is in SQL, so it outlasts a lost connection,
// hub or node, and it is in no journal or replay.
package talk

import (
	"context"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/plaintext"
	"github.com/rejeu/rejeu/internal/match/bus"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/store"
)

// A match whose Label is FreeText takes typed text. Any other has only set phrases.
const Label, FreeText = "talk", "text"

const (
	// MaxText is the length of a message, in characters.
	MaxText = 300
	// Kept is how many messages of each person a match remembers, so that nobody can push out another's.
	Kept = 50
	// One person sends at most Burst messages in any burstPeriod.
	Burst, burstPeriod = 10, 10 * time.Second
)

// Service stores messages and tells the hubs of them.
type Service struct {
	DB    *store.DB
	Bus   *bus.Bus
	Hub   *hub.Hub
	Clock clock.Clock
	// Blocked lists those whose messages a person never sees.
	Blocked func(ctx context.Context, q store.Querier, reader account.ID) ([]account.ID, error)
}

// Member is a player or an observer of a match that takes typed text.
type Member struct {
	Match   string
	Account account.ID
	// Seat is protocol.NoSeat for an observer, whose Team is 0.
	Seat, Team int
}

// own is the audience that is closed to the member's opponents, or to all players.
func (m Member) own() protocol.Audience {
	if m.Seat == protocol.NoSeat {
		return protocol.Observers
	}
	return protocol.Allies
}

func topic(match string) string { return "talk." + match }

// Say stores a message, or gives a game.Refusal. Repeating one with the same ID does nothing.
func (s *Service) Say(ctx context.Context, from Member, id string, to protocol.Audience, text string) error {
	text = plaintext.OneLine(text)
	if text == "" || utf8.RuneCountInString(text) > MaxText {
		return protocol.BadText
	}
	if to != from.own() && (to != protocol.All || from.Seat == protocol.NoSeat) {
		return protocol.NotAllowed
	}
	return s.DB.Tx(ctx, func(tx *store.Tx) error {
		match, err := s.Hub.Find(ctx, tx, from.Match)
		if err != nil {
			return err
		}
		if match.Status != hub.Live || from.Seat != protocol.NoSeat && match.Seats[from.Seat].Left {
			return protocol.NotAllowed
		}
		return s.add(ctx, tx, from, id, to, text)
	})
}

func (s *Service) add(ctx context.Context, tx *store.Tx, from Member, id string, to protocol.Audience, text string) error {
	type sent struct {
		ID   string
		Sent time.Time
	}
	earlier, err := store.All[sent](ctx, tx, `SELECT id, sent_at FROM match_messages WHERE match_id = $1 AND account_id = $2 ORDER BY sent_at DESC`,
		from.Match, from.Account)
	if err != nil || slices.ContainsFunc(earlier, func(message sent) bool { return message.ID == id }) {
		return err
	}
	now := s.Clock.Now()
	if len(earlier) >= Burst && now.Sub(earlier[Burst-1].Sent) < burstPeriod {
		return protocol.TooFast
	}
	last, err := store.One[int64](ctx, tx, `SELECT COALESCE(MAX(sent_at), 0) FROM match_messages WHERE match_id = $1`, from.Match)
	if err != nil {
		return err
	}
	if err := tx.Exec(ctx, `INSERT INTO match_messages VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		from.Match, max(now.UnixMilli(), last+1), from.Account, id, from.Seat, from.Team, to, text); err != nil {
		return err
	}
	tx.AfterCommit(func() { s.Bus.Notify(topic(from.Match), nil) })
	if len(earlier) < Kept {
		return nil
	}
	return tx.Exec(ctx, `DELETE FROM match_messages WHERE match_id = $1 AND account_id = $2 AND sent_at <= $3`,
		from.Match, from.Account, earlier[Kept-1].Sent)
}

// Read gives the messages for a member that follow a position, oldest first, and the position after them.
// The first position is 0.
func (s *Service) Read(ctx context.Context, reader Member, after int64) (messages []protocol.Said, position int64, err error) {
	rows, err := store.All[struct {
		Position int64
		protocol.Said
	}](ctx, s.DB, `SELECT sent_at AS "position", m.id, account_id AS account, u.name, seat, audience AS "to", text
		FROM match_messages m JOIN users u ON u.id = account_id
		WHERE match_id = $1 AND sent_at > $2 AND (audience = $3 OR audience = $4 AND team = $5) ORDER BY sent_at`,
		reader.Match, after, protocol.All, reader.own(), reader.Team)
	if len(rows) == 0 {
		return nil, after, err
	}
	blocked, err := s.Blocked(ctx, s.DB, reader.Account)
	if err != nil {
		return nil, after, err
	}
	for _, row := range rows {
		if !slices.Contains(blocked, account.ID(row.Account)) {
			messages = append(messages, row.Said)
		}
	}
	return messages, rows[len(rows)-1].Position, nil
}

// OnMessage calls handle after each message of a match, until stop is called. A call can be lost.
func (s *Service) OnMessage(match string, handle func()) (stop func(), err error) {
	return s.Bus.Listen(topic(match), func(string, []byte) { handle() })
}

// Settle deletes the messages of a match that has ended.
func Settle(ctx context.Context, tx *store.Tx, result hub.Result) error {
	return tx.Exec(ctx, `DELETE FROM match_messages WHERE match_id = $1`, result.ID)
}

// Export gives a person's messages in matches that are still live.
func Export(ctx context.Context, q store.Querier, id account.ID) (any, error) {
	return store.All[struct {
		Match string    `json:"match"`
		Sent  time.Time `json:"at"`
		To    string    `json:"to"`
		Text  string    `json:"text"`
	}](ctx, q, `SELECT match_id, sent_at, audience AS "to", text FROM match_messages WHERE account_id = $1 ORDER BY sent_at`, id)
}
