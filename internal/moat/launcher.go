package moat

import (
	"cmp"
	"context"
	"encoding/json"
	"strconv"

	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/moat/mapcode"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/internal/moat/world"
	"github.com/rejeu/rejeu/internal/online/launch"
	"github.com/rejeu/rejeu/internal/store"
	"github.com/rejeu/rejeu/rts"
)

const (
	// Game is Moat's name in the hub's directory.
	Game = "moat"
	// OnlineKey is Moat's key in launch.Games.
	OnlineKey = ""
)

// Launcher starts matches. It implements launch.Game.
type Launcher struct {
	Hub   *hub.Hub
	Clock clock.Clock
}

// Name implements launch.Game.
func (*Launcher) Name() string { return Game }

// NewOptions implements launch.Game.
func (*Launcher) NewOptions() launch.Options {
	return &Options{Size: rts.DefaultSize, Tuning: tuning.Active}
}

// CheckRace implements launch.Game.
func (*Launcher) CheckRace(name string) error {
	_, err := drawRace(name, new(random.Stream))
	return err
}

// CheckBot implements launch.Game.
func (*Launcher) CheckBot(name string) error { return checkBot(name) }

// Setup implements launch.Game. It claims the tile at stake, if there is one.
func (l *Launcher) Setup(ctx context.Context, tx *store.Tx, plan launch.Plan, spec *hub.Spec) error {
	options := plan.Options.(*Options)
	spec.Speed = cmp.Or(options.speed, spec.Speed)
	setup, err := options.setup(ctx, tx, plan.Sides)
	if err != nil {
		return err
	}
	if err := setup.Validate(); err != nil {
		return ErrSetup.With("reason", err.Error())
	}
	spec.Labels["size"] = strconv.Itoa(setup.Size)
	if code, err := mapcode.Parse(options.Map); err == nil {
		spec.Labels["map"] = code.String()
	}
	if spec.Staked {
		spec.Labels["tile"] = strconv.Itoa(setup.Tile)
		if spec.Labels["mode"] == "lobby" {
			spec.Labels["mode"] = "world"
		}
		if err := world.Claim(ctx, tx, l.Hub, l.Clock.Now(), spec.ID, plan.People(), &setup); err != nil {
			return err
		}
	}
	spec.Setup, err = json.Marshal(setup)
	return err
}
