package account

import (
	"context"
	"errors"

	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/store"
)

// Refusals of the service.
var (
	ErrWrongPassword = fault.Forbidden("wrongPassword", "the name or the password is wrong")
	ErrRegistered    = fault.Conflict("alreadyRegistered", "you already have an account")
)

// Service creates, changes and authenticates users. Once its hooks are set, it is safe for
// concurrent use.
type Service struct {
	db           *store.DB
	clock        clock.Clock
	cost         Cost
	personalData []PersonalData
	renameHooks  []func(context.Context, *store.Tx, ID) error
	banHooks     []func(context.Context, *store.Tx, ID) error
	announcement knownAnnouncement
}

// NewService gives the accounts of a database.
func NewService(db *store.DB, now clock.Clock, cost Cost) *Service {
	return &Service{db: db, clock: now, cost: cost, personalData: []PersonalData{{Name: "adminActs", Export: actsOn, Erase: forgetActsOn}}}
}

// NewGuest creates a guest. An empty name gets a made-up one.
func (s *Service) NewGuest(ctx context.Context, name string) (User, error) {
	var err error
	if name == "" {
		name = guestName()
	} else if name, err = s.freeName(ctx, name, ""); err != nil {
		return User{}, err
	}
	return store.One[User](ctx, s.db, `INSERT INTO users (id, name, guest, created_at, seen_at) VALUES ($1, $2, TRUE, $3, $3) RETURNING `+userColumns,
		store.NewID(), name, s.clock.Now())
}

// Register turns a guest into an account with the same ID, or makes a new one if guest is empty.
func (s *Service) Register(ctx context.Context, guest ID, name, password string) (User, error) {
	return s.register(ctx, guest, name, password, func(*store.Tx) error { return nil })
}

// register makes the account only if admit, in the same transaction, agrees.
func (s *Service) register(ctx context.Context, guest ID, name, password string, admit func(*store.Tx) error) (User, error) {
	name, err := cleanName(name)
	if err != nil {
		return User{}, err
	}
	hash, err := s.cost.hashNew(ctx, password)
	if err != nil {
		return User{}, err
	}
	if guest == "" {
		guest = ID(store.NewID())
	}
	var user User
	err = s.db.Tx(ctx, func(tx *store.Tx) (err error) {
		if err := admit(tx); err != nil {
			return err
		}
		user, err = store.One[User](ctx, tx, `
			INSERT INTO users (id, name, name_key, password, guest, created_at, seen_at) VALUES ($1, $2, $3, $4, FALSE, $5, $5)
			ON CONFLICT (id) DO UPDATE SET name = $2, name_key = $3, password = $4, guest = FALSE WHERE users.guest
			RETURNING `+userColumns, guest, name, NameKey(name), hash, s.clock.Now())
		if err != nil {
			return err
		}
		return s.renamed(ctx, tx, guest)
	})
	switch {
	case store.IsDuplicate(err):
		err = ErrNameTaken
	case errors.Is(err, store.ErrNotFound):
		err = ErrRegistered
	}
	return user, err
}

// Verify gives the account that a name and a password open.
func (s *Service) Verify(ctx context.Context, name, password string) (User, error) {
	// Names are public, so answering an unknown one sooner gives nothing away.
	found, err := store.OneOr[struct {
		User
		Hash string
		Ban
	}](ctx, s.db, ErrWrongPassword, `SELECT `+userColumns+`, password AS hash, `+banColumns+` FROM users
		WHERE name_key = $1 OR former_name_key = $1 ORDER BY name_key = $1 DESC LIMIT 1`, NameKey(name))
	if err != nil {
		return User{}, err
	}
	switch matches, err := passwordMatches(ctx, found.Hash, password); {
	case err != nil:
		return User{}, err
	case !matches:
		return User{}, ErrWrongPassword
	case found.Banned:
		return User{}, BanError{found.Ban}
	}
	return found.User, nil
}

// Find gives a user, or ErrUnknown.
func (s *Service) Find(ctx context.Context, id ID) (User, error) { return Find(ctx, s.db, id) }

// SetPassword replaces an account's password and ends all its sessions.
func (s *Service) SetPassword(ctx context.Context, id ID, password string) error {
	return s.setPassword(ctx, id, password, func(tx *store.Tx) error {
		return tx.Exec(ctx, `DELETE FROM credentials WHERE user_id = $1 AND kind = $2`, id, session)
	})
}

func (s *Service) setPassword(ctx context.Context, id ID, password string, then func(*store.Tx) error) error {
	hash, err := s.cost.hashNew(ctx, password)
	if err != nil {
		return err
	}
	return s.db.Tx(ctx, func(tx *store.Tx) error {
		if err := requireAccount(ctx, tx, id); err != nil {
			return err
		}
		if _, err := update(ctx, tx, id, `password = $2`, hash); err != nil {
			return err
		}
		return then(tx)
	})
}

// update applies assignments, whose values are numbered from $2, to one user.
func update(ctx context.Context, q store.Querier, id ID, assignments string, values ...any) (User, error) {
	return oneUser(ctx, q, `UPDATE users SET `+assignments+` WHERE id = $1 RETURNING `+userColumns, append([]any{id}, values...)...)
}
