package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/compress"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/hosted"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	maxSeats      = 64
	maxSetupBytes = 32 << 20
	// maxSavedMatches bounds the unfinished solo matches of one account.
	maxSavedMatches = 50
)

// Refusals of a new match.
var (
	ErrFull     = fault.Unavailable("serverFull", "the server is full: try again in a moment")
	ErrNoNode   = fault.Unavailable("noNode", "no machine can run a match right now: try again in a moment")
	ErrBadMatch = fault.Invalid("badMatch", "this match cannot be played: {reason}")
	ErrTooMany  = fault.Conflict("tooManySavedMatches", "you have {limit} unfinished matches: finish or delete one first")
)

// An id becomes part of a NATS subject.
var validID = regexp.MustCompile(`^[\w-]{1,64}$`)

// Spec describes a new match.
type Spec struct {
	// ID is drawn unless given. It must never have been used, and is the key to a private match.
	ID    string
	Game  string
	Setup []byte
	// Seats may share a side. A side with no seat does nothing.
	Seats  []Seat
	Policy table.Policy
	// TurnClock is the time for each turn of a turn-based game, or 0 for no limit.
	TurnClock time.Duration
	// Speed is 1 unless set.
	Speed  float64
	Public bool
	// Staked keeps spectators out of a solo match, whose player could be one of them.
	Staked bool
	// Watching is what each person has agreed to. The others take no spectator.
	Watching map[account.ID]protocol.Watching
	// Labels mean nothing to the hub. Players, spectators and the replay all show them.
	Labels map[string]string
	// Past starts the match from a moment of a replay.
	Past hosted.Past
}

// Create adds a match to the directory, and gives its id. It waits for nothing but SQL, so q may be
// the caller's transaction: a hub places the match once that has committed. Only here is a match
// refused for want of room.
func (h *Hub) Create(ctx context.Context, q store.Querier, spec Spec) (string, error) {
	switch anyNode, anyRoom := h.config.Roster.Room(); {
	case !anyNode:
		return "", ErrNoNode
	case !anyRoom:
		return "", ErrFull
	}
	spec.ID, spec.Speed = cmp.Or(spec.ID, store.NewID()), cmp.Or(spec.Speed, 1)
	labels := map[string]string{}
	maps.Copy(labels, spec.Labels)
	rules, err := h.check(spec)
	if err != nil {
		return "", ErrBadMatch.With("reason", err.Error())
	}
	holders := make([]table.Holder, len(spec.Seats))
	for i, seat := range spec.Seats {
		holders[i] = table.Holder{Account: string(seat.Account), Name: seat.Bot, Bot: seat.Bot, Side: seat.Side, Team: seat.Team, Host: seat.Host}
	}
	now := time.UnixMilli(h.config.Clock.Now().UnixMilli())
	settings := table.Settings{Policy: spec.Policy, Delays: h.config.Delays, RealTime: rules.Interval() > 0, TurnClock: spec.TurnClock, Staked: spec.Staked}
	seats := table.New(settings, table.SpeedOf(spec.Speed), holders)
	for i, seat := range spec.Seats {
		seats.Seats[i].Allow(spec.Watching[seat.Account])
	}
	nameless := h.config.SetupNames.Named(spec.Setup, "")
	// Whoever steps into the middle of a battle wants a look at it first.
	seats.Paused = spec.Past.Snapshot != nil && spec.Policy == table.Solo
	setup, opening := compress.Quick(nameless), compress.Quick(hosted.Opening(spec.Game, labels, seats, now, spec.Past))

	return spec.ID, h.inTx(ctx, q, func(tx *store.Tx) error {
		if err := checkSaved(ctx, tx, spec); err != nil {
			return err
		}
		// Other creations may have taken the room since it was checked.
		if reserved := h.config.Roster.Reserve(spec.ID); !reserved {
			return ErrFull
		}
		tx.AfterCommit(func() {
			h.config.Roster.Promise(spec.ID)
			h.sweepSoon()
		})
		if err := tx.Exec(ctx, `INSERT INTO matches (id, game, status, policy, public, labels, created_at, due_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $7)`,
			spec.ID, spec.Game, Live, spec.Policy, spec.Public, store.JSON[map[string]string]{Value: labels}, now); err != nil {
			return err
		}
		if err := markWatchable(ctx, tx, spec.ID, seats.Watching() != protocol.Closed); err != nil {
			return err
		}
		if err := h.config.SetupNames.Save(ctx, tx, spec.ID, spec.Setup); err != nil {
			return err
		}
		for i, seat := range spec.Seats {
			if err := tx.Exec(ctx, `INSERT INTO match_seats (match_id, seat, account_id, name, bot, side, team, host) VALUES ($1, $2, NULLIF($3, ''), $4, $5, $6, $7, $8)`,
				spec.ID, i, seat.Account, seat.Name, seat.Bot, seat.Side, seat.Team, seat.Host); err != nil {
				return err
			}
		}
		if err := resignBanned(ctx, tx, spec.ID); err != nil {
			return err
		}
		return tx.Exec(ctx, `INSERT INTO match_openings (match_id, setup, snapshot) VALUES ($1, $2, $3)`, spec.ID, setup, opening)
	})
}

func (h *Hub) check(spec Spec) (game.Rules, error) {
	rules, err := h.config.Games.Find(spec.Game)
	switch {
	case err != nil:
		return nil, err
	case !validID.MatchString(spec.ID):
		return nil, fmt.Errorf("%.80q is not an id", spec.ID)
	case len(spec.Seats) < 1 || len(spec.Seats) > maxSeats:
		return nil, fmt.Errorf("a match has 1 to %d seats", maxSeats)
	case len(spec.Setup) > maxSetupBytes:
		return nil, fmt.Errorf("its setup is over %d MiB", maxSetupBytes>>20)
	case !slices.Contains([]table.Policy{table.Solo, table.PauseAndVote, table.Forfeit, table.PlayOn}, spec.Policy):
		return nil, fmt.Errorf("%q is not a policy for dropped connections", spec.Policy)
	case spec.Speed < protocol.MinSpeed || spec.Speed > protocol.MaxSpeed:
		return nil, fmt.Errorf("its speed must be from %v to %v", protocol.MinSpeed, protocol.MaxSpeed)
	case spec.TurnClock < 0:
		return nil, errors.New("its turn clock is negative")
	}
	match, err := rules.New(spec.Setup)
	if err != nil {
		return nil, err
	}
	return rules, h.checkSeats(spec, match.Sides())
}

func (h *Hub) checkSeats(spec Spec, sides int) error {
	people := 0
	for i, seat := range spec.Seats {
		switch {
		case seat.Side < 0 || int(seat.Side) >= sides:
			return fmt.Errorf("it has no side %d", seat.Side)
		case (seat.Account == "") == (seat.Bot == ""):
			return fmt.Errorf("seat %d needs either an account or a bot", i)
		case seat.Bot != "":
			if err := h.config.CheckBot(spec.Game, seat.Bot); err != nil {
				return err
			}
		case (Match{Seats: spec.Seats}).SeatOf(seat.Account) != i:
			return errors.New("one account has two seats")
		default:
			people++
		}
	}
	if spec.Policy == table.Solo && people != 1 {
		return fmt.Errorf("a solo match has one person, not %d", people)
	}
	return nil
}

func checkSaved(ctx context.Context, tx *store.Tx, spec Spec) error {
	if spec.Policy != table.Solo {
		return nil
	}
	player := spec.Seats[slices.IndexFunc(spec.Seats, func(seat Seat) bool { return seat.Bot == "" })]
	saved, err := store.One[int](ctx, tx, `SELECT COUNT(*) FROM match_seats JOIN matches ON id = match_id
		WHERE account_id = $1 AND status = $2 AND policy = $3`, player.Account, Live, table.Solo)
	if err == nil && saved >= maxSavedMatches {
		return ErrTooMany.With("limit", maxSavedMatches)
	}
	return err
}
