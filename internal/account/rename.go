package account

import (
	"context"
	"errors"

	"github.com/rejeu/rejeu/internal/store"
)

// Rename changes the name of a guest or an account, at their own wish.
func (s *Service) Rename(ctx context.Context, id ID, name string) (User, error) {
	return s.rename(ctx, id, name, func(tx *store.Tx, _ User) error {
		return tx.Exec(ctx, `UPDATE users SET former_name_key = NULL WHERE id = $1`, id)
	})
}

// ImposeName is an admin's rename. The player may not hear of it, so the name that they chose still
// signs them in, unless another account takes it.
func (s *Service) ImposeName(ctx context.Context, admin, id ID, name string) (User, error) {
	return s.rename(ctx, id, name, func(tx *store.Tx, before User) error {
		if err := tx.Exec(ctx, `UPDATE users SET former_name_key = CASE WHEN id = $1 THEN COALESCE(former_name_key, name_key) END
			WHERE id = $1 OR former_name_key = (SELECT name_key FROM users WHERE id = $1)`, id); err != nil {
			return err
		}
		return s.Record(ctx, tx, Act{Kind: "rename", Actor: admin, Player: id, Detail: before.Name})
	})
}

// rename runs first in its transaction, while the user has their old name.
func (s *Service) rename(ctx context.Context, id ID, name string, first func(tx *store.Tx, before User) error) (user User, err error) {
	if name, err = s.freeName(ctx, name, id); err != nil {
		return User{}, err
	}
	err = s.db.Tx(ctx, func(tx *store.Tx) error {
		if user, err = Find(ctx, tx, id); err != nil || user.Name == name {
			return err
		}
		if err := first(tx, user); err != nil {
			return err
		}
		if user, err = update(ctx, tx, id, `name = $2, name_key = CASE WHEN guest THEN NULL ELSE $3 END`, name, NameKey(name)); err != nil {
			return err
		}
		return s.renamed(ctx, tx, id)
	})
	if store.IsDuplicate(err) {
		err = ErrNameTaken
	}
	return user, err
}

// MarkBot says whether an account is played by a program.
func (s *Service) MarkBot(ctx context.Context, id ID, bot bool) (user User, err error) {
	err = s.db.Tx(ctx, func(tx *store.Tx) error {
		if user, err = update(ctx, tx, id, `bot = $2`, bot); err != nil {
			return err
		}
		return s.renamed(ctx, tx, id)
	})
	return user, err
}

// OnRename adds work to each transaction that changes how a user is shown: a rename, a sign-up or the mark of a bot.
func (s *Service) OnRename(hook func(ctx context.Context, tx *store.Tx, id ID) error) {
	s.renameHooks = append(s.renameHooks, hook)
}

func (s *Service) renamed(ctx context.Context, tx *store.Tx, id ID) error {
	for _, hook := range s.renameHooks {
		if err := hook(ctx, tx, id); err != nil {
			return err
		}
	}
	return nil
}

// freeName cleans a name and checks that no other account holds it, so that no guest passes for one.
func (s *Service) freeName(ctx context.Context, typed string, self ID) (string, error) {
	name, err := cleanName(typed)
	if err != nil {
		return "", err
	}
	switch holder, err := FindByName(ctx, s.db, name); {
	case errors.Is(err, ErrUnknown):
		return name, nil
	case err == nil && holder.ID != self:
		return "", ErrNameTaken
	default:
		return name, err
	}
}
