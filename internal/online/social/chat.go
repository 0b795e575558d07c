package social

import (
	"context"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/base/plaintext"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	// MaxText is the length of a message, in characters.
	MaxText = 300
	// keptMessages is how many messages a room remembers.
	keptMessages = 40
)

// Phrases are what strangers can say to each other. Each reader sees them in their own language.
var Phrases = []string{"hello", "goodLuck", "ready", "wait", "yes", "no", "thanks", "sorry", "goodGame", "rematch", "bye"}

// Refusals of a message.
var (
	ErrPhrase      = fault.Invalid("unknownPhrase", "there is no such set phrase")
	ErrText        = fault.Invalid("messageText", "a message is a set phrase, or 1 to {limit} characters of text").With("limit", MaxText)
	ErrPhrasesOnly = fault.Forbidden("phrasesOnly", "only set phrases can be used among strangers")
)

// Speech is a set phrase or free text, never both.
type Speech struct {
	Phrase string `json:"phrase,omitempty" doc:"hello, goodLuck, ready, wait, yes, no, thanks, sorry, goodGame, rematch or bye."`
	Text   string `json:"text,omitempty" doc:"Up to 300 characters, in a party or a private lobby."`
}

// Message is something said in a room.
type Message struct {
	Number int             `json:"number"`
	From   presence.Player `json:"from"`
	Speech
	At time.Time `json:"at"`
}

func (s Speech) clean(freeText bool) (Speech, error) {
	s.Text = plaintext.OneLine(s.Text)
	switch {
	case (s.Phrase == "") == (s.Text == ""), utf8.RuneCountInString(s.Text) > MaxText:
		return s, ErrText
	case s.Phrase != "" && !slices.Contains(Phrases, s.Phrase):
		return s, ErrPhrase
	case s.Text != "" && !freeText:
		return s, ErrPhrasesOnly
	}
	return s, nil
}

// Say adds a message to a room, which is a lobby or a party. The caller checks who may speak there.
func Say(ctx context.Context, tx *store.Tx, room string, from account.ID, speech Speech, freeText bool, now time.Time) error {
	speech, err := speech.clean(freeText)
	if err != nil {
		return err
	}
	number, err := store.One[int](ctx, tx, `SELECT COALESCE(MAX(number), 0) + 1 FROM chat_messages WHERE room = $1`, room)
	if err != nil {
		return err
	}
	if err := tx.Exec(ctx, `INSERT INTO chat_messages VALUES ($1, $2, $3, $4, $5, $6)`,
		room, number, from, speech.Phrase, speech.Text, now); err != nil {
		return err
	}
	return tx.Exec(ctx, `DELETE FROM chat_messages WHERE room = $1 AND number <= $2`, room, number-keptMessages)
}

const selectMessages = `SELECT number, account_id AS from_id, users.name AS from_name, phrase, text, sent_at AS at FROM chat_messages JOIN users ON users.id = account_id`

// Messages gives a room's messages, oldest first, but for those of players that the reader blocks.
func Messages(ctx context.Context, q store.Querier, room string, reader account.ID) ([]Message, error) {
	return store.All[Message](ctx, q, selectMessages+`
		WHERE room = $1 AND NOT EXISTS (SELECT 1 FROM blocks WHERE from_id = $2 AND to_id = account_id) ORDER BY number`, room, reader)
}

// DeleteMessages deletes a room's messages.
func DeleteMessages(ctx context.Context, tx *store.Tx, room string) error {
	return tx.Exec(ctx, `DELETE FROM chat_messages WHERE room = $1`, room)
}

// ExportMessages gives the messages of a player that are still kept.
func ExportMessages(ctx context.Context, q store.Querier, id account.ID) (any, error) {
	return store.All[Message](ctx, q, selectMessages+` WHERE account_id = $1 ORDER BY sent_at`, id)
}
