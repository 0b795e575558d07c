package tournament

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/online/launch"
	"github.com/rejeu/rejeu/internal/online/notify"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/online/social"
	"github.com/rejeu/rejeu/internal/store"
)

// An account organises and enters at most so many unfinished tournaments.
const (
	maxOrganised = 20
	maxEntered   = 20
)

// Refusals of the service.
var (
	ErrUnknown          = fault.NotFound("unknownTournament", "this tournament was cancelled, or never existed")
	ErrStaked           = fault.Invalid("tournamentStaked", "a tournament's matches are played for nothing else")
	ErrTooManyOrganised = fault.Conflict("tooManyTournaments", "you organise {limit} unfinished tournaments: end or cancel one first").With("limit", maxOrganised)
	ErrTooManyEntered   = fault.Conflict("tooManyEntries", "you are in {limit} unfinished tournaments: withdraw from one first").With("limit", maxEntered)
)

// Service keeps tournaments in SQL and checks who may change them.
type Service struct {
	db       *store.DB
	clock    clock.Clock
	notifier *notify.Notifier
	hub      *hub.Hub
	games    launch.Games

	// turn lets a hub make one change at a time. The players of a round act together, and would otherwise
	// take every connection to the database only to queue there.
	turn   chan struct{}
	views  viewCache
	uptime uptime
}

// New gives the service of one hub.
func New(db *store.DB, now clock.Clock, notifier *notify.Notifier, matches *hub.Hub, games launch.Games) *Service {
	return &Service{db: db, clock: now, notifier: notifier, hub: matches, games: games, turn: make(chan struct{}, 1)}
}

// Open makes a tournament and gives its ID. Options is any value that encodes to the JSON of the game's options.
func (s *Service) Open(ctx context.Context, game string, organiser account.ID, terms Terms, options Options) (string, error) {
	now := s.clock.Now()
	t := &Tournament{ID: store.NewID(), Game: game, Terms: terms}
	t.Details = Details{}
	if err := t.complete(); err != nil {
		return "", err
	}
	if err := t.setDetails(terms.Details, now); err != nil {
		return "", err
	}
	checked, err := s.checkOptions(ctx, t, options)
	if err != nil {
		return "", err
	}
	return t.ID, s.db.Tx(ctx, func(tx *store.Tx) error {
		if err := below(ctx, tx, maxOrganised, ErrTooManyOrganised, `tournaments WHERE organiser_id = $1 AND status <> 'finished'`, organiser); err != nil {
			return err
		}
		return tx.Exec(ctx, `INSERT INTO tournaments VALUES ($1, $2, $3, $4, 'open', $5, $6, '[]', 0, 0, 1, $7, $8, NULL, $9)`,
			t.ID, game, organiser, t.Public, store.JSON[Terms]{Value: t.Terms}, store.JSON[launch.Options]{Value: checked}, now, t.Starts, t.Due)
	})
}

// below refuses once the rows of a table that meet a condition have reached a limit.
func below(ctx context.Context, q store.Querier, limit int, refusal error, rows string, args ...any) error {
	count, err := store.One[int](ctx, q, `SELECT COUNT(*) FROM `+rows, args...)
	if err == nil && count >= limit {
		return refusal
	}
	return err
}

// checkOptions lays what was chosen, then the seats of two teams, over the game's default options.
func (s *Service) checkOptions(ctx context.Context, t *Tournament, chosen Options) (launch.Options, error) {
	options := s.games[t.Game].NewOptions()
	for _, layer := range []any{chosen, launch.Layout{Sides: 2 * t.TeamSize, Teams: 2}} {
		text, err := json.Marshal(layer)
		if err = errors.Join(err, json.Unmarshal(text, options)); err != nil {
			return nil, err
		}
	}
	if options.Staked() {
		return nil, ErrStaked
	}
	return options, options.Check(ctx, s.db)
}

// Enter adds a player, changes their race, or brings them back after a withdrawal.
func (s *Service) Enter(ctx context.Context, id string, user account.User, entry Entry) error {
	return s.change(ctx, id, func(tx *store.Tx, t *Tournament) error {
		if err := s.games.Check(t.Game, &entry.Race, nil); err != nil {
			return err
		}
		if _, entered := t.find(user.ID); entered == nil {
			if err := checkNewcomer(ctx, tx, t, user.ID); err != nil {
				return err
			}
		}
		return t.enter(user, entry, s.clock.Now())
	})
}

func checkNewcomer(ctx context.Context, tx *store.Tx, t *Tournament, player account.ID) error {
	blocked, err := social.Blocked(ctx, tx, t.Organiser, player)
	if err != nil {
		return err
	}
	if blocked {
		return ErrUnwelcome
	}
	return below(ctx, tx, maxEntered, ErrTooManyEntered, activeEntries+` AND p.account_id = $1`, player)
}

// activeEntries selects the players p who still take part in an unfinished tournament t, with their entrants e.
const activeEntries = `tournament_players p
	JOIN tournaments t ON t.id = p.tournament_id
	JOIN tournament_entrants e ON e.tournament_id = t.id AND e.number = p.entrant
	WHERE t.status IN ('open', 'running') AND e.state = 'active'`

// Withdraw takes a player out, and resigns their seat if their match is under way.
func (s *Service) Withdraw(ctx context.Context, id string, player account.ID) error {
	return s.change(ctx, id, func(tx *store.Tx, t *Tournament) error {
		if _, entered := t.find(player); entered == nil {
			return ErrNotEntered
		}
		t.withdraw(player)
		if match := t.playing(player); match != "" {
			return s.hub.Resign(ctx, tx, match, player)
		}
		return nil
	})
}

// CheckIn confirms that a player is there for the start.
func (s *Service) CheckIn(ctx context.Context, id string, player account.ID) error {
	return s.change(ctx, id, func(_ *store.Tx, t *Tournament) error { return t.checkIn(player, s.clock.Now()) })
}

// Ready says that a player can begin their next match, which starts if everyone else in it has.
func (s *Service) Ready(ctx context.Context, id string, user account.User) error {
	var due bool
	err := s.change(ctx, id, func(tx *store.Tx, t *Tournament) error {
		if err := t.setReady(user.ID, true); err != nil || t.playing(user.ID) != "" {
			return err
		}
		due = t.nextToLaunch() != nil
		return checkFree(ctx, tx, t, user)
	})
	if err != nil || !due {
		return err
	}
	return s.launchAll(ctx, id)
}

// Unready takes back Ready.
func (s *Service) Unready(ctx context.Context, id string, player account.ID) error {
	return s.change(ctx, id, func(_ *store.Tx, t *Tournament) error { return t.setReady(player, false) })
}

// checkFree refuses a player who could not take a seat now.
func checkFree(ctx context.Context, q store.Querier, t *Tournament, user account.User) error {
	if err := t.admit(user); err != nil {
		return err
	}
	where, err := presence.LocateOne(ctx, q, user.ID)
	if err != nil {
		return err
	}
	return where.CheckFree()
}

// change is edit in a transaction of its own.
func (s *Service) change(ctx context.Context, id string, apply func(*store.Tx, *Tournament) error) error {
	return s.inTurn(ctx, func(tx *store.Tx) error {
		return s.edit(ctx, tx, id, inPlay, func(t *Tournament) error { return apply(tx, t) })
	})
}

func (s *Service) inTurn(ctx context.Context, work func(*store.Tx) error) error {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
		return s.db.TxInTurn(ctx, "tournaments", work)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// edit loads a tournament, changes it, lets it advance, saves it and tells its players.
func (s *Service) edit(ctx context.Context, tx *store.Tx, id string, rounds extent, apply func(*Tournament) error) error {
	// Writing first makes the second of two settlements wait here, before it has read anything.
	if err := tx.Exec(ctx, `UPDATE tournaments SET revision = revision + 1 WHERE id = $1`, id); err != nil {
		return err
	}
	t, err := load(ctx, tx, id, rounds)
	if err != nil {
		return err
	}
	before := t.clone()
	if err := apply(t); err != nil {
		return err
	}
	t.advance(s.clock.Now().Truncate(time.Millisecond))
	if err := s.drawMaps(t); err != nil {
		return err
	}
	if err := save(ctx, tx, before, t); err != nil {
		return err
	}
	s.notifier.Changed(tx, concerned(before, t)...)
	if before.Status != Finished && t.Status != Finished {
		return nil
	}
	return saveTrophies(ctx, tx, id)
}

func saveTrophies(ctx context.Context, tx *store.Tx, id string) error {
	t, err := load(ctx, tx, id, everyRound)
	if err != nil {
		return err
	}
	before := t.clone()
	t.award()
	return saveEntrants(ctx, tx, t, changedEntrants(before, t))
}
