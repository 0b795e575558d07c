package account

import (
	"context"
	"errors"

	"github.com/rejeu/rejeu/internal/store"
)

// Rename changes the name of a guest or an account.
func (s *Service) Rename(ctx context.Context, id ID, name string) (User, error) {
	name, err := s.freeName(ctx, name, id)
	if err != nil {
		return User{}, err
	}
	user, err := s.changeShown(ctx, id, `name = $2, name_key = CASE WHEN guest THEN NULL ELSE $3 END`, name, NameKey(name))
	if store.IsDuplicate(err) {
		err = ErrNameTaken
	}
	return user, err
}

// MarkBot says whether an account is played by a program.
func (s *Service) MarkBot(ctx context.Context, id ID, bot bool) (User, error) {
	return s.changeShown(ctx, id, `bot = $2`, bot)
}

// OnRename adds work to each transaction that changes how a user is shown: a rename, a sign-up or the mark of a bot.
func (s *Service) OnRename(hook func(ctx context.Context, tx *store.Tx, id ID) error) {
	s.renameHooks = append(s.renameHooks, hook)
}

func (s *Service) changeShown(ctx context.Context, id ID, assignments string, values ...any) (user User, err error) {
	err = s.db.Tx(ctx, func(tx *store.Tx) error {
		if user, err = update(ctx, tx, id, assignments, values...); err != nil {
			return err
		}
		return s.renamed(ctx, tx, id)
	})
	return user, err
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
