package account

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	// SessionLife is how long a session outlasts its last use. A token lasts until it is revoked.
	SessionLife = 365 * 24 * time.Hour
	// MaxTokens bounds the API tokens of one account.
	MaxTokens = 20
	// maxSessions bounds the browsers of one account; the one unused for longest is signed out.
	maxSessions = 50
	// usePrecision spares the database a write for each request.
	usePrecision = time.Hour
)

// Refusals about credentials.
var (
	ErrBadCredential = fault.Unauthorized("badCredential", "this session or token is unknown, revoked or expired")
	ErrTooManyTokens = fault.Conflict("tooManyTokens", "an account has at most {limit} tokens").With("limit", MaxTokens)
	ErrUnknownToken  = fault.NotFound("unknownToken", "there is no such token")
)

type credentialKind string

const (
	session credentialKind = "session"
	token   credentialKind = "token"
)

// Token describes an API token, without its secret.
type Token struct {
	ID      string    `json:"id"`
	Label   string    `json:"label"`
	Created time.Time `json:"created"`
	Used    time.Time `json:"used" doc:"Its last use, to within an hour."`
}

// Authenticate gives the user that the secret of a session or of a token stands for.
func (s *Service) Authenticate(ctx context.Context, secret string) (User, error) {
	now, hash := s.clock.Now(), hashSecret(secret)
	found, err := store.One[struct {
		User
		Used time.Time
		Ban
	}](ctx, s.db, `
		SELECT `+userColumns+`, used_at, `+banColumns+` FROM credentials JOIN users ON users.id = user_id
		WHERE secret_hash = $1 AND (kind = $2 OR used_at > $3)`, hash, token, now.Add(-SessionLife))
	switch {
	case errors.Is(err, store.ErrNotFound):
		return User{}, ErrBadCredential
	case err != nil:
		return User{}, err
	case found.Banned:
		return User{}, BanError{found.Ban}
	}
	if now.Sub(found.Used) > usePrecision {
		// A full disk must not sign everyone out; the next request tries again.
		_ = s.db.Exec(ctx, `UPDATE credentials SET used_at = $1 WHERE secret_hash = $2`, now, hash)
		_, _ = update(ctx, s.db, found.ID, `seen_at = $2`, now)
	}
	return found.User, nil
}

// Recognize gives the index of the last of these secrets that is known here and has not expired, or -1.
func (s *Service) Recognize(ctx context.Context, secrets []string) (int, error) {
	var hashes [][]byte
	for _, secret := range secrets {
		hashes = append(hashes, hashSecret(secret))
	}
	list, args := store.In(3, hashes)
	known, err := store.All[struct{ Hash []byte }](ctx, s.db,
		`SELECT secret_hash AS hash FROM credentials WHERE (kind = $1 OR used_at > $2) AND secret_hash IN (`+list+`)`,
		append([]any{token, s.clock.Now().Add(-SessionLife)}, args...)...)
	last := -1
	for _, row := range known {
		last = max(last, slices.IndexFunc(hashes, func(hash []byte) bool { return bytes.Equal(hash, row.Hash) }))
	}
	return last, err
}

// OpenSession gives the secret of a new browser session.
func (s *Service) OpenSession(ctx context.Context, id ID) (secret string, err error) {
	err = s.db.Tx(ctx, func(tx *store.Tx) error {
		err := tx.Exec(ctx, `
			DELETE FROM credentials WHERE user_id = $1 AND kind = $2 AND id NOT IN (
				SELECT id FROM credentials WHERE user_id = $1 AND kind = $2 ORDER BY used_at DESC LIMIT $3)`,
			id, session, maxSessions-1)
		if err == nil {
			_, err = update(ctx, tx, id, `seen_at = $2`, s.clock.Now())
		}
		if err == nil {
			_, secret, err = s.issue(ctx, tx, id, session, "")
		}
		return err
	})
	return secret, err
}

// CloseSession ends the session that has this secret, if any.
func (s *Service) CloseSession(ctx context.Context, secret string) error {
	return s.db.Exec(ctx, `DELETE FROM credentials WHERE secret_hash = $1 AND kind = $2`, hashSecret(secret), session)
}

// NewToken makes an API token. Its secret cannot be had again.
func (s *Service) NewToken(ctx context.Context, id ID, label string) (made Token, secret string, err error) {
	err = s.db.Tx(ctx, func(tx *store.Tx) error {
		held, err := listTokens(ctx, tx, id)
		if err != nil {
			return err
		}
		if len(held) >= MaxTokens {
			return ErrTooManyTokens
		}
		made, secret, err = s.issue(ctx, tx, id, token, label)
		return err
	})
	return made, secret, err
}

// Tokens lists an account's API tokens, oldest first.
func (s *Service) Tokens(ctx context.Context, id ID) ([]Token, error) {
	return listTokens(ctx, s.db, id)
}

// RevokeToken ends one of an account's API tokens.
func (s *Service) RevokeToken(ctx context.Context, id ID, tokenID string) error {
	return store.ChangeOr(ctx, s.db, ErrUnknownToken, `DELETE FROM credentials WHERE id = $1 AND user_id = $2 AND kind = $3`, tokenID, id, token)
}

// Sweep forgets expired sessions.
func (s *Service) Sweep(ctx context.Context) error {
	return s.db.Exec(ctx, `DELETE FROM credentials WHERE kind = $1 AND used_at <= $2`, session, s.clock.Now().Add(-SessionLife))
}

func listTokens(ctx context.Context, q store.Querier, id ID) ([]Token, error) {
	return store.All[Token](ctx, q, `
		SELECT id, label, created_at, used_at FROM credentials WHERE user_id = $1 AND kind = $2 ORDER BY created_at, id`, id, token)
}

func (s *Service) issue(ctx context.Context, q store.Querier, id ID, kind credentialKind, label string) (Token, string, error) {
	secret := "rejeu_" + strings.ToLower(rand.Text())
	made, err := store.One[Token](ctx, q, `
		INSERT INTO credentials (id, secret_hash, user_id, kind, label, created_at, used_at) VALUES ($1, $2, $3, $4, $5, $6, $6)
		RETURNING id, label, created_at, used_at`, store.NewID(), hashSecret(secret), id, kind, label, s.clock.Now())
	return made, secret, err
}

// A secret is 128 random bits, so a quick hash is enough.
func hashSecret(secret string) []byte {
	hash := sha256.Sum256([]byte(secret))
	return hash[:]
}
