package account

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/rejeu/rejeu/internal/base/fault"
)

// The length of a password, in characters.
const (
	MinPassword = 8
	MaxPassword = 256
)

// ErrPasswordLength refuses a new password.
var ErrPasswordLength = fault.Invalid("passwordLength", "a password has {min} to {max} characters").
	With("min", MinPassword, "max", MaxPassword)

// Cost is the work of one argon2id hash. Each hash records its own, so it can be raised later.
type Cost struct{ MemoryKiB, Passes uint32 }

var (
	// FullCost is for real passwords.
	FullCost = Cost{MemoryKiB: 19 * 1024, Passes: 2}
	// TestCost is for tests, which make accounts by the hundred.
	TestCost = Cost{MemoryKiB: 8, Passes: 1}
)

// hashing bounds the memory and the processors that a flood of sign-ins can take from matches.
var hashing = make(chan struct{}, 2)

const hashFormat = "$argon2id$v=19$m=%d,t=%d,p=1$%s"

func (c Cost) hashNew(ctx context.Context, password string) (string, error) {
	if length := utf8.RuneCountInString(password); length < MinPassword || length > MaxPassword {
		return "", ErrPasswordLength
	}
	return c.hash(ctx, password, []byte(rand.Text()))
}

func (c Cost) hash(ctx context.Context, password string, salt []byte) (string, error) {
	select {
	case hashing <- struct{}{}:
		defer func() { <-hashing }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	// Keyboards differ in how they encode the same accented letter.
	key := argon2.IDKey(norm.NFKC.Bytes([]byte(password)), salt, c.Passes, c.MemoryKiB, 1, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(hashFormat, c.MemoryKiB, c.Passes, encode(salt)+"$"+encode(key)), nil
}

func passwordMatches(ctx context.Context, stored, password string) (bool, error) {
	var cost Cost
	var saltAndKey string
	_, formatErr := fmt.Sscanf(stored, hashFormat, &cost.MemoryKiB, &cost.Passes, &saltAndKey)
	encodedSalt, _, _ := strings.Cut(saltAndKey, "$")
	salt, saltErr := base64.RawStdEncoding.DecodeString(encodedSalt)
	if err := errors.Join(formatErr, saltErr); err != nil {
		return false, fmt.Errorf("unreadable password hash: %w", err)
	}
	hash, err := cost.hash(ctx, password, salt)
	return subtle.ConstantTimeCompare([]byte(hash), []byte(stored)) == 1, err
}
