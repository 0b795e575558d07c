package tournament

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/online/launch"
	"github.com/rejeu/rejeu/internal/online/rating"
	"github.com/rejeu/rejeu/internal/store"
)

// label gives a match the ID of its tournament.
const label = "tournament"

// errNothingToDo undoes an edit that another hub has made needless.
var errNothingToDo = errors.New("nothing to do")

// optionsOf gives the options of a round's matches.
func (s *Service) optionsOf(t *Tournament, round int) (launch.Options, error) {
	game, known := s.games[t.Game]
	if !known {
		return nil, fmt.Errorf("a tournament is for the game %q, which this server does not have", t.Game)
	}
	options, text := game.NewOptions(), t.Options
	if round <= len(t.RoundOptions) {
		text = t.RoundOptions[round-1]
	}
	return options, json.Unmarshal(text, options)
}

// drawMaps gives each new round its map, where a round shares one.
func (s *Service) drawMaps(t *Tournament) error {
	for t.SharedMap && len(t.RoundOptions) < t.Round {
		options, err := s.optionsOf(t, len(t.RoundOptions)+1)
		if err != nil {
			return err
		}
		if drawer, draws := options.(launch.MapDrawer); draws {
			options = drawer.WithDrawnMap()
		}
		text, err := json.Marshal(options)
		if err != nil {
			return err
		}
		t.RoundOptions = append(t.RoundOptions, text)
	}
	return nil
}

// nextToLaunch gives a pairing whose players are all ready, or nil.
func (t *Tournament) nextToLaunch() *Pairing {
	round := t.pairingsOf(t.Round)
	for i := range round {
		if t.allReady(&round[i]) {
			return &round[i]
		}
	}
	return nil
}

// launchAll starts every match whose players are ready. Each has a transaction of its own, so that one that cannot
// start costs nobody their readiness and holds up no result. While the server has no room, sweeps try again.
func (s *Service) launchAll(ctx context.Context, id string) error {
	for more := true; more; {
		err := s.change(ctx, id, func(tx *store.Tx, t *Tournament) error {
			p := t.nextToLaunch()
			if p == nil {
				return errNothingToDo
			}
			err := s.launch(ctx, tx, t, p)
			more = t.nextToLaunch() != nil
			return err
		})
		if errors.Is(err, errNothingToDo) || errors.Is(err, hub.ErrFull) || errors.Is(err, hub.ErrNoNode) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) launch(ctx context.Context, tx *store.Tx, t *Tournament, p *Pairing) error {
	if err := unreadyTheBusy(ctx, tx, t, p); err != nil || !t.allReady(p) {
		return err
	}
	options, err := s.optionsOf(t, p.Round)
	if err != nil {
		return err
	}
	plan := launch.Plan{Options: options, Private: !t.Public, FreeText: !t.Public, Labels: map[string]string{"mode": "tournament", label: t.ID}}
	if t.Rated {
		plan.Labels["rated"] = string(t.mode())
	}
	var teams [2][]account.ID
	for team, number := range p.Entrants {
		teams[team] = t.Entrants[number].accounts()
		for _, player := range t.Entrants[number].Players {
			plan.Sides = append(plan.Sides, launch.Side{Race: player.Race, Team: team, Players: []account.ID{player.ID}})
		}
	}
	match, err := plan.Start(ctx, tx, s.hub, s.games[t.Game])
	if err != nil {
		return err
	}
	t.begin(p, match)
	if err := tx.Exec(ctx, `INSERT INTO tournament_matches VALUES ($1, $2)`, match, t.ID); err != nil || !t.Rated {
		return err
	}
	return rating.Stake(ctx, tx, match, t.mode(), teams)
}

func (t *Tournament) mode() rating.Mode { return rating.ModesOf(t.Game)[t.TeamSize-1] }

func (t *Tournament) begin(p *Pairing, match string) {
	p.Games, p.ReadyBy = append(p.Games, Game{Match: match}), time.Time{}
	t.clearReady(p)
}

// unreadyTheBusy takes back the readiness of those who have since joined a lobby, a queue or another match.
func unreadyTheBusy(ctx context.Context, tx *store.Tx, t *Tournament, p *Pairing) error {
	for _, number := range p.Entrants {
		for i := range t.Entrants[number].Players {
			player := &t.Entrants[number].Players[i]
			user, err := account.Find(ctx, tx, player.ID)
			if err != nil {
				return err
			}
			err = checkFree(ctx, tx, t, user)
			if _, refused := errors.AsType[*fault.Error](err); refused {
				player.Ready = false
			} else if err != nil {
				return err
			}
		}
	}
	return nil
}

// Settle counts a match, in the transaction that settles it. One that was void or set aside is played again.
func (s *Service) Settle(ctx context.Context, tx *store.Tx, result hub.Result) error {
	return s.editGame(ctx, tx, result.Match, func(game *Game) {
		game.Result, game.Paused = Neither, false
		if result.Draw() {
			game.Result = Draw
		} else if won := slices.IndexFunc(result.Seats, func(seat hub.Seat) bool {
			return result.Status == hub.Finished && slices.Contains(result.Outcome.Winners, seat.Side)
		}); won >= 0 {
			game.Result = wins(result.Seats[won].Team)
		}
	})
}

// Ruled shows a referee's pause, be it the organiser's or an admin's.
func (s *Service) Ruled(ctx context.Context, tx *store.Tx, match hub.Match, kind hub.RulingKind, _ account.User) error {
	return s.editGame(ctx, tx, match, func(game *Game) { game.Paused = kind == hub.Pause })
}

// editGame changes a match's game, if a tournament is waiting for its result.
func (s *Service) editGame(ctx context.Context, tx *store.Tx, match hub.Match, apply func(*Game)) error {
	id, err := tournamentOf(ctx, tx, match)
	if id == "" {
		return err
	}
	return s.edit(ctx, tx, id, inPlay, func(t *Tournament) error {
		if p := t.pairingWith(match.ID); p != nil {
			apply(p.live())
		}
		// A ban ends a match sooner than a sweep sees it, and that result may pair the next round.
		banned, err := store.All[account.ID](ctx, tx, `SELECT p.account_id FROM `+bannedEntries+` AND t.id = $1`, id)
		for _, player := range banned {
			t.withdraw(player)
		}
		return err
	})
}

// tournamentOf is empty for a match of no tournament, which its labels tell with no query.
func tournamentOf(ctx context.Context, q store.Querier, match hub.Match) (string, error) {
	if match.Labels[label] == "" {
		return "", nil
	}
	return store.OneOr[string](ctx, q, nil, `SELECT tournament_id FROM tournament_matches WHERE match_id = $1`, match.ID)
}

// Watchers names a match's observers. It bars spectators, who could be entrants that have signed out.
func (s *Service) Watchers(ctx context.Context, q store.Querier, match hub.Match) (watchers hub.Watchers, err error) {
	id, err := tournamentOf(ctx, q, match)
	if id == "" {
		return watchers, err
	}
	t, err := load(ctx, q, id, inPlay)
	if err != nil {
		return watchers, err
	}
	watchers.Exclusive = true
	if t.Organiser != "" {
		watchers.Observers = append(watchers.Observers, t.Organiser)
	}
	for _, observer := range t.Observers {
		watchers.Observers = append(watchers.Observers, observer.ID)
	}
	for number := range t.Entrants {
		if t.mayObserve(number) {
			watchers.Observers = append(watchers.Observers, t.Entrants[number].accounts()...)
		}
	}
	return watchers, nil
}
