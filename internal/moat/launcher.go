package moat

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"strconv"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/base/seeds"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/table"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/internal/moat/world"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

// Game is Moat's name in the hub's directory.
const Game = "moat"

// Launcher starts matches.
type Launcher struct {
	Hub   *hub.Hub
	Clock clock.Clock
}

// Check refuses the options of a plan whose sides may still be incomplete.
func (l *Launcher) Check(ctx context.Context, q store.Querier, plan Plan) error {
	_, err := plan.setup(ctx, q)
	return err
}

// Start creates a match and gives its ID. The match runs once the transaction has committed.
func (l *Launcher) Start(ctx context.Context, tx *store.Tx, plan Plan) (string, error) {
	if plan.Ranked {
		plan.Size, plan.Tuning, plan.Tile = rts.DefaultSize, tuning.Active, nil
	}
	setup, err := plan.setup(ctx, tx)
	if err != nil {
		return "", err
	}
	if err := setup.Validate(); err != nil {
		return "", ErrSetup.With("reason", err.Error())
	}
	spec := hub.Spec{ID: store.NewID(), Game: Game, Policy: plan.policy(), Public: !plan.Private, Watching: plan.Watching, Labels: map[string]string{}}
	maps.Copy(spec.Labels, plan.Labels)
	spec.Labels["size"] = strconv.Itoa(setup.Size)
	if plan.Tile != nil {
		spec.Staked = true
		spec.Labels["tile"] = strconv.Itoa(setup.Tile)
		if err := world.Claim(ctx, tx, l.Hub, l.Clock.Now(), spec.ID, plan.people(), &setup); err != nil {
			return "", err
		}
	}
	if spec.Seats, err = plan.seats(ctx, tx); err != nil {
		return "", err
	}
	if spec.Setup, err = json.Marshal(setup); err != nil {
		return "", err
	}
	return l.Hub.Create(ctx, tx, spec)
}

func (p Plan) setup(ctx context.Context, q store.Querier) (rts.Setup, error) {
	setup := rts.Setup{Rules: rts.Version, Size: cmp.Or(p.Size, rts.DefaultSize), Seed: seeds.Draw(Game)}
	dice := random.New(setup.Seed, "launch")
	setup.Tile, setup.Variant = dice.Below(rts.Tiles), randomRace(dice)
	if setup.Size < rts.MinSize || setup.Size > rts.MaxSize {
		return setup, ErrSize
	}
	if p.Tile != nil {
		setup.Tile = *p.Tile
	}
	if err := world.CheckTile(setup.Tile); err != nil {
		return setup, err
	}
	for _, side := range p.Sides {
		race, err := drawRace(side.Race, dice)
		if err := cmp.Or(err, CheckBot(side.Bot)); err != nil {
			return setup, err
		}
		setup.Sides = append(setup.Sides, rts.Party{Race: race, Team: side.Team})
	}
	chosen, err := tuning.Find(ctx, q, p.Tuning)
	setup.Tuning = chosen.Values
	return setup, err
}

func (p Plan) seats(ctx context.Context, q store.Querier) ([]hub.Seat, error) {
	var seats []hub.Seat
	for index, side := range p.Sides {
		if len(side.Players) == 0 {
			seats = append(seats, hub.Seat{Bot: side.Bot, Name: side.Bot, Side: game.Side(index), Team: side.Team})
		}
		for _, id := range side.Players {
			player, err := account.Find(ctx, q, id)
			if err != nil {
				return nil, err
			}
			seats = append(seats, hub.Seat{
				Account: id, Name: player.Name, Side: game.Side(index), Team: side.Team,
				Host: id == p.Host || p.policy() == table.Solo,
			})
		}
	}
	return seats, nil
}
